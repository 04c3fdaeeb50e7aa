"""The charts of `ambiguities` and `explain`."""
