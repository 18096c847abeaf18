"""Runs the Lark grammars in `grammars/` from cached tables, without importing Lark."""
