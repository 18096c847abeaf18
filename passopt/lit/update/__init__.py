"""`--update`: CHECK lines written from the output that a test's RUN lines give.

It works on text, not on IR, so it serves any dialect and any tool. As in `check`, text is Latin-1.
"""
