"""Finding the pass that broke a program."""
