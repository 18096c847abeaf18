"""Typed options: from the text in a pipeline to Python values, and back."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import Any, Self, get_args, get_origin

from passopt.pm.option_text import Parts, protect, split, unwrap
from passopt.support.suggest import did_you_mean

_BOOLEANS = {"true": True, "1": True, "": True, "false": False, "0": False}


class OptionError(ValueError):
    pass


class PipelineValue:
    """What options need of `OpPassManager`, which is defined in terms of them."""

    @classmethod
    def from_option(cls, text: str, anchored: bool, implicit_nesting: bool) -> Self:
        raise NotImplementedError

    def as_option(self, anchored: bool) -> str:
        raise NotImplementedError


class Option:
    """One option of a pass or a pipeline. `kind` is its annotation."""

    def __init__(
        self,
        field: str,
        kind: Any,
        default: Any,
        description: str = "",
        name: str = "",
        within: range | None = None,
    ) -> None:
        self.field = field
        self.name = name or field.replace("_", "-")
        self.is_list = get_origin(kind) in (tuple, list, Sequence)
        self.kind = get_args(kind)[0] if self.is_list else kind
        self.default = default
        self.description = description
        self.within = within
        self.is_pipeline = _derives(self.kind, PipelineValue)
        if not (self.kind in (bool, int, float, str) or _derives(self.kind, (Enum, PipelineValue))):
            raise TypeError(f"option '{self.name}' has a type that text cannot give: {kind}")

    @property
    def kind_name(self) -> str:
        if _derives(self.kind, Enum):
            name = "|".join(_spelling(member) for member in self.kind)
        elif self.is_pipeline:
            name = "pipeline"
        else:
            name = "string" if self.kind is str else self.kind.__name__
        return f"{name},..." if self.is_list else name

    def parse(self, parts: Parts, implicit_nesting: bool) -> Any:
        if self.is_list:
            return tuple(self._parse_item(item, implicit_nesting) for item in split(parts))
        return self._parse_item(unwrap(parts), implicit_nesting)

    def accept(self, value: Any) -> Any:
        """A value from Python, checked. A pipeline may be given as its text."""
        if not self.is_list:
            return self._accept_item(value)
        if not isinstance(value, (tuple, list)):
            raise TypeError(f"option {self.name} takes a tuple, but got {value!r}")
        return tuple(map(self._accept_item, value))

    def text(self, value: Any) -> str:
        if self.is_list:
            return "{" + ",".join(map(self._item_text, value)) + "}"
        return self._item_text(value)

    def _parse_item(self, text: str, implicit_nesting: bool) -> Any:
        if self.is_pipeline:
            return self.kind.from_option(text, self.is_list, implicit_nesting)
        value: Any
        try:
            if self.kind is bool:
                value = _BOOLEANS[text.lower()]
            elif self.kind is int:
                is_octal = text.lstrip("-")[:1] == "0" and text.lstrip("-").isdigit()
                value = int(text, 8 if is_octal else 0)
            elif _derives(self.kind, Enum):
                value = {_spelling(member): member for member in self.kind}[text]
            else:
                value = self.kind(text)
        except (KeyError, ValueError):
            raise OptionError(self._refusal(f"'{text}'")) from None
        return self._accept_item(value)

    def _accept_item(self, value: Any) -> Any:
        if self.is_pipeline and isinstance(value, str):
            return self._parse_item(value, implicit_nesting=True)
        if self.kind is float and isinstance(value, int):
            return float(value)
        if not isinstance(value, self.kind):
            raise TypeError(self._refusal(repr(value)))
        if self.within is not None and value not in self.within:
            low, high = self.within[0], self.within[-1]
            raise OptionError(f"option {self.name} takes {low} to {high}, but got '{value}'")
        return value

    def _refusal(self, given: str) -> str:
        return f"option {self.name} takes {self.kind_name.removesuffix(',...')}, but got {given}"

    def _item_text(self, value: Any) -> str:
        if isinstance(value, Enum):
            return _spelling(value)
        if isinstance(value, PipelineValue):
            text = value.as_option(self.is_list)
            return text if self.is_list else protect(text)
        if isinstance(value, str):
            return protect(value, self.is_list)
        if self.kind is float and float(f"{value:e}") == value:
            return f"{value:e}"
        return str(value).lower()


def parse_options(
    options: Sequence[Option], given: Sequence[tuple[str, Parts]], implicit_nesting: bool
) -> dict[str, Any]:
    """Values by field. A repeated option extends a list, and replaces anything else."""
    by_name = {option.name: option for option in options}
    values: dict[str, Any] = {}
    for name, parts in given:
        option = by_name.get(name)
        if option is None:
            known = f"the options are {', '.join(sorted(by_name))}" if by_name else "there are none"
            raise OptionError(f"no such option {name}; {did_you_mean(name, by_name) or known}")
        value = option.parse(parts, implicit_nesting)
        values[option.field] = values.get(option.field, ()) + value if option.is_list else value
    return values


def _derives(kind: Any, bases: type | tuple[type, ...]) -> bool:
    return isinstance(kind, type) and issubclass(kind, bases)


def _spelling(member: Enum) -> str:
    return member.name.rstrip("_").replace("_", "-")
