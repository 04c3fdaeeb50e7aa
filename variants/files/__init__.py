"""Variant files: from bytes to checked content, and back."""
