"""Typed options: from the text in a pipeline to Python values, and back."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import Any, get_args, get_origin

from passopt.support.suggest import did_you_mean

# An option's value as written, cut at its commas and around each quoted or braced part.
Parts = Sequence[str]

_BOOLEANS = {"true": True, "1": True, "": True, "false": False, "0": False}
_NEEDS_QUOTES = frozenset("{}()\"'")
_NEEDS_BRACES = _NEEDS_QUOTES | frozenset(" \t\n,<>")


class OptionError(ValueError):
    pass


class Option:
    """One option of a pass or a pipeline. `kind` is its annotation."""

    def __init__(self, field: str, kind: Any, default: Any, description: str = "") -> None:
        self.field = field
        self.name = field.replace("_", "-")
        self.is_list = get_origin(kind) in (tuple, list, Sequence)
        self.kind = get_args(kind)[0] if self.is_list else kind
        self.default = default
        self.description = description
        if not (self.kind in (bool, int, float, str) or _is_enum(self.kind)):
            raise TypeError(f"option '{self.name}' has a type that text cannot give: {kind}")

    @property
    def kind_name(self) -> str:
        if _is_enum(self.kind):
            name = "|".join(_spelling(member) for member in self.kind)
        else:
            name = "string" if self.kind is str else self.kind.__name__
        return f"{name},..." if self.is_list else name

    def parse(self, parts: Parts) -> Any:
        if not self.is_list:
            return self._scalar(_unwrap(parts))
        return tuple(self._scalar(item) for item in _split(parts))

    def text(self, value: Any) -> str:
        if self.is_list:
            return "{" + ",".join(map(_scalar_text, value)) + "}"
        return _scalar_text(value)

    def _scalar(self, text: str) -> Any:
        try:
            if self.kind is bool:
                return _BOOLEANS[text.lower()]
            if self.kind is int:
                is_octal = text.lstrip("-")[:1] == "0" and text.lstrip("-").isdigit()
                return int(text, 8 if is_octal else 0)
            if _is_enum(self.kind):
                return {_spelling(member): member for member in self.kind}[text]
            return self.kind(text)
        except (KeyError, ValueError):
            expected = self.kind_name.removesuffix(",...")
            raise OptionError(f"option {self.name} takes {expected}, but got '{text}'") from None


def parse_options(options: Sequence[Option], given: Sequence[tuple[str, Parts]]) -> dict[str, Any]:
    """Values by field. A repeated option extends a list, and replaces anything else."""
    by_name = {option.name: option for option in options}
    values: dict[str, Any] = {}
    for name, parts in given:
        option = by_name.get(name)
        if option is None:
            known = f"the options are {', '.join(sorted(by_name))}" if by_name else "there are none"
            raise OptionError(f"no such option {name}; {did_you_mean(name, by_name) or known}")
        value = option.parse(parts)
        values[option.field] = values.get(option.field, ()) + value if option.is_list else value
    return values


def _is_enum(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Enum)


def _spelling(member: Enum) -> str:
    return member.name.replace("_", "-")


def _scalar_text(value: Any) -> str:
    if isinstance(value, Enum):
        return _spelling(value)
    if not isinstance(value, str):
        return str(value).lower()
    if _NEEDS_BRACES.isdisjoint(value):
        return value
    if _NEEDS_QUOTES.isdisjoint(value):
        return f"{{{value}}}"
    return f"'{value}'" if '"' in value else f'"{value}"'


def _unwrap(parts: Parts) -> str:
    """Quotes or braces around a whole value only protect it."""
    if len(parts) == 1 and parts[0][0] in "\"'{":
        return parts[0][1:-1]
    return "".join(parts)


def _split(parts: Parts) -> list[str]:
    """The items of a list. Commas inside quotes, braces or parentheses do not separate."""
    text = _unwrap(parts) if len(parts) == 1 and parts[0][0] == "{" else "".join(parts)
    items: list[str] = []
    closers: list[str] = []
    start = 0
    for position, char in enumerate(text):
        if closers and char == closers[-1]:
            closers.pop()
        elif char in "\"'{(" and not (closers and closers[-1] in "\"'"):
            closers.append({"{": "}", "(": ")"}.get(char, char))
        elif char == "," and not closers:
            items.append(text[start:position].strip())
            start = position + 1
    items += [text[start:].strip()] if text else []
    return [item[1:-1] if item[:1] + item[-1:] in ('""', "''", "{}") else item for item in items]
