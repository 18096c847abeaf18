"""Expands the ops of arith that have no counterpart in LLVM into those that do."""
