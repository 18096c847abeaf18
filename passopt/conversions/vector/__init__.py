"""Lowering the vector dialect: to loops, to flat vectors, and then to the llvm dialect."""
