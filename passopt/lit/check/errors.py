"""The ways in which a check can end, other than by passing."""


class Unsupported(Exception):
    """Only LLVM's FileCheck can give the verdict."""


class Malformed(Exception):
    """The check file is wrong whatever the input."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line
