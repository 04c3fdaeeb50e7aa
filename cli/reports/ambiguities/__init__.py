"""The reports of `ambiguities` and `explain`."""
