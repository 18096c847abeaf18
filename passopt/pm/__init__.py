"""Passes, their options, and the managers that run them."""
