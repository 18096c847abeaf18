"""Lowerings to the llvm dialect: a module for each source dialect, and what they share."""
