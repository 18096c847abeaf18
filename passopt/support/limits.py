"""The stated limits on input, and the error for a value that breaks a rule."""

from typing import Final

MAX_NESTING: Final = 1_000
MAX_ATTRIBUTE_TEXT: Final = 64 << 20
MAX_LITERAL_DIGITS: Final = 100_000

TOO_DEEP: Final = f"nesting is deeper than the limit of {MAX_NESTING:,} levels"
TOO_LARGE: Final = f"an attribute expands past the limit of {MAX_ATTRIBUTE_TEXT >> 20} MB"


class Malformed(ValueError):
    """A value cannot be built as asked. The parser adds the place in the source."""
