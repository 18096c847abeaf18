"""The ways to make IR smaller. Each lists the edits that it could make to a module."""
