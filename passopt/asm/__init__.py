"""Textual IR: the parser, the printer, and the hooks for custom syntax."""
