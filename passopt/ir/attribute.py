"""What all types and attributes share: they are interned, and they know their own text."""

from __future__ import annotations

from typing import Any, ClassVar, Final, Self

from mypy_extensions import mypyc_attr

from passopt.support.limits import MAX_ATTRIBUTE_TEXT, MAX_NESTING, TOO_DEEP, TOO_LARGE, Malformed

_INTERNED: Final[dict[object, dict[object, Any]]] = {}  # by class, then by parameters


@mypyc_attr(allow_interpreted_subclasses=True)
class Interned:
    """An immutable value. Equal parameters give the same object, so compare with `is`.

    A subclass names its parameters in `__match_args__`, and each becomes an instance attribute.
    """

    __match_args__: ClassVar[tuple[str, ...]] = ()

    parameters: tuple[Any, ...]
    depth: int  # bounded, so that code may recurse over parameters
    refers_to_symbols: bool

    def __new__(cls, *parameters: Any) -> Self:
        table = _INTERNED.get(cls)
        if table is None:
            table = _INTERNED[cls] = {}
        found: Self | None = table.get(parameters)
        if found is not None:
            return found
        value = object.__new__(cls)
        value.parameters = parameters
        value.depth = 1
        value.refers_to_symbols = False
        _absorb(value, parameters)
        if value.depth > MAX_NESTING:
            raise Malformed(TOO_DEEP)
        names = cls.__match_args__
        for index in range(len(names)):
            setattr(value, names[index], parameters[index])
        value.initialize()
        table[parameters] = value
        return value

    def initialize(self) -> None:
        """Runs once for each distinct value. Raise `Malformed` to refuse the parameters."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.parameters


def _absorb(value: Interned, parameters: tuple[Any, ...]) -> None:
    for parameter in parameters:
        if isinstance(parameter, tuple):
            _absorb(value, parameter)
        elif not isinstance(parameter, (int, str)) and isinstance(parameter, Interned):
            value.depth = max(value.depth, parameter.depth + 1)
            value.refers_to_symbols = value.refers_to_symbols or parameter.refers_to_symbols


@mypyc_attr(allow_interpreted_subclasses=True)
class Attribute(Interned):
    """Constant data on an op."""

    def render(self, out: Renderer) -> str:
        """This attribute's text. Nested attributes and types go through `out`."""
        raise NotImplementedError

    def render_in_array(self, out: Renderer) -> str:
        """The text where a default type may be left out."""
        return out.text(self)

    def alias(self) -> str | None:
        """The name to define this under at the top of a file, if it is not printed in place."""
        return None

    def __str__(self) -> str:
        return Renderer().text(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({Renderer().text(self)})"


@mypyc_attr(allow_interpreted_subclasses=True)
class Type(Attribute):
    """The type of a value. A type is an attribute too; there is no wrapper around it."""


class Renderer:
    """Turns attributes into text, each distinct one once."""

    def __init__(self, elide_elements_over: int = -1, hex_elements_over: int = 100) -> None:
        self.elide_elements_over = elide_elements_over
        self.hex_elements_over = hex_elements_over
        self.resources: dict[str, Any] = {}  # those met so far, by their printed names
        self._texts: dict[Attribute, str] = {}
        self._distinct_numbers: dict[Attribute, int] = {}

    def text(self, attribute: Attribute) -> str:
        text = self._texts.get(attribute)
        if text is None:
            text = self._texts[attribute] = attribute.render(self)
        return text

    def join(self, attributes: tuple[Attribute, ...]) -> str:
        return self.concatenate([self.text(attribute) for attribute in attributes], ", ")

    def concatenate(self, texts: list[str], separator: str = "") -> str:
        """Join the texts of nested attributes. Aliases let a short file describe an endless one."""
        total = longest = 0
        for text in texts:
            total += len(text)
            longest = max(longest, len(text))
        # One big constant is as long as its data; only repetition multiplies.
        if total - longest > MAX_ATTRIBUTE_TEXT // 2:
            raise Malformed(TOO_LARGE)
        return separator.join(texts)

    def quiet_text(self, attribute: Attribute) -> str:
        """The text in a place that uses an alias if there is one, but does not cause one."""
        return self.text(attribute)

    def trailing_location(self, location: Attribute) -> str:
        return self.text(location)

    def argument_location(self, location: Attribute) -> str:
        return self.text(location)

    def finish(self, chunks: list[str]) -> None:
        """Complete, in place, a file that was put together from this renderer's texts."""

    def nested_location(self, location: Attribute) -> str:
        """A location inside another, which drops its own `loc(...)`."""
        return self.text(location)[4:-1]

    def distinct_number(self, attribute: Attribute) -> str:
        return str(self._distinct_numbers.setdefault(attribute, len(self._distinct_numbers)))

    def resource_name(self, resource: Any) -> str:
        """A name of its own: resources that came from different files may share one."""
        name: str = resource.name
        suffix = 0
        while (
            resource.data is not None and self.resources.setdefault(name, resource) is not resource
        ):
            suffix += 1
            name = f"{resource.name}_{suffix}"
        return name
