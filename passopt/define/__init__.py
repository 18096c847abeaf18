"""Declaring ops, types and attributes. Built-in dialects and plugins use the same means."""
