"""How quotes and braces protect the text of an option's value."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

# An option's value as written, cut at its commas and around each quoted or braced part.
Parts = Sequence[str]

_QUOTES = "\"'"
_CLOSERS = {'"': '"', "'": "'", "{": "}", "(": ")"}
_UNBALANCED = -1


def unwrap(parts: Parts) -> str:
    """Quotes or braces around a whole value only protect it."""
    if len(parts) == 1 and parts[0][0] in "\"'{":
        return parts[0][1:-1]
    return "".join(parts)


def split(parts: Parts) -> list[str]:
    """The items of a list. Commas inside quotes, braces or parentheses do not separate."""
    text = unwrap(parts) if len(parts) == 1 and parts[0][0] == "{" else "".join(parts)
    commas = [at for at in _outside(text, "\"'{(") if at != _UNBALANCED and text[at] == ","]
    ends = zip([-1, *commas], [*commas, len(text)], strict=True)
    items = [text[before + 1 : after].strip() for before, after in ends] if text else []
    return [item[1:-1] if _is_wrapped(item) else item for item in items]


def protect(text: str, in_list: bool = False) -> str:
    """The text so that it reads back as one value. That is mlir-opt's spelling where it does."""
    outside = list(_outside(text, "\"'{"))
    if _UNBALANCED in outside or (in_list and _UNBALANCED in _outside(text, "\"'{(")):
        return f"'{text}'" if '"' in text else f'"{text}"'
    splits = in_list and (not text or split([" " + text]) != [text])
    if splits or _is_wrapped(text) or any(text[at].isspace() for at in outside):
        return f"{{{text}}}"
    return text


def _is_wrapped(text: str) -> bool:
    return text[:1] + text[-1:] in ('""', "''", "{}") and list(_outside(text, "\"'{")) == [0]


def _outside(text: str, openers: str) -> Iterator[int]:
    """The positions that no opener before them protects, and `_UNBALANCED` for each mismatch."""
    closers: list[str] = []
    for position, char in enumerate(text):
        if not closers:
            yield position
        if closers and char == closers[-1]:
            closers.pop()
        elif closers and closers[-1] in _QUOTES:
            continue
        elif char in openers:
            closers.append(_CLOSERS[char])
        elif char == "}":
            yield _UNBALANCED
    if closers:
        yield _UNBALANCED
