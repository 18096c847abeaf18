"""Guesses where a type or an attribute ends, so that its text can be looked up before a parse.

A wrong guess costs time only: a text is remembered only after a parse that ended at the guess.
"""

from typing import Final

from mypy_extensions import i64

_LONGEST_PHRASE: Final = 512


def phrase_end(text: str, start: int) -> int:
    """The first delimiter outside brackets, reading on over ` : ` and ` -> `; -1 if too far."""
    limit: i64 = min(len(text), start + _LONGEST_PHRASE)
    if start >= limit:
        return -1
    opener = ord(text[start])
    depth: i64 = 0
    position: i64 = start
    while position < limit:
        code: i64 = ord(text[position])
        if code == ord("<") or code == ord("(") or code == ord("[") or code == ord("{"):
            depth += 1
        elif code == ord(">") or code == ord(")") or code == ord("]") or code == ord("}"):
            if depth == 0:
                return position
            depth -= 1
        elif code == ord("-"):
            if position + 1 < limit and ord(text[position + 1]) == ord(">"):
                position += 1
        elif depth == 0 and (code <= ord(" ") or code == ord(",")):
            if code != ord(" ") or position + 3 >= limit:
                return position
            following = ord(text[position + 1])
            if following == ord(":") and opener != ord("{"):
                position += 2
            elif following == ord("-") and opener == ord("("):
                position += 3
            else:
                return position
        position += 1
    return -1


def may_continue(text: str, end: int, following: int) -> bool:
    """Whether the token at `following` could be more of the phrase that stops at `end`."""
    if following >= len(text) or ord(text[end - 1]) == ord("}"):
        return False
    code = ord(text[following])
    return code == ord(":") or code == ord("<") or code == ord("-") or code == ord("(")
