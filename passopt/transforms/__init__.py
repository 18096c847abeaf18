"""The built-in passes, a file each, named for the flag."""
