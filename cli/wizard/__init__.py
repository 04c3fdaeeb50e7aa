"""The questions of `knights-trial new`."""
