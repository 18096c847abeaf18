"""FileCheck in this process, with the verdicts of LLVM's.

The `filecheck` package reads the patterns. Its matcher is not used, because it passes tests that
LLVM's fails and the reverse; docs/testing.md has examples. Whatever is not certain to get LLVM's
verdict raises `Unsupported`, and goes to LLVM's own program.

Text is decoded as Latin-1 throughout, so that a character is a byte, as it is for LLVM.
"""
