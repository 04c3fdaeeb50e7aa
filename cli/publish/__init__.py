"""Rulebooks, reference cards and play mats, and the drawings that they share with the web page."""
