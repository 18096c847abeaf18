"""The standard analyses."""
