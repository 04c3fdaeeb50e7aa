"""Turning the engine's results into reports: one module for each kind of result."""
