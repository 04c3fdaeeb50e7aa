"""One module for each command, holding a function of the same name.

`--help` imports them all, so each imports the engine, and whatever else is slow to load, inside its function.
"""
