"""The interpreter: it runs functions, and finds their undefined behaviour."""
