"""What an op may ask of the types of its values and of its properties."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, final

from passopt.ir.attribute import Attribute, Type


@final
class TypeConstraint:
    """A test of types, with the words that errors use for it.

    `only` is the one type that passes, if there is just one: syntax and constructors infer it.
    """

    def __init__(self, summary: str, test: Callable[[Any], bool], only: Type | None = None) -> None:
        self.summary = summary
        self.only = only
        self._test = test
        self._verdicts: dict[Type, bool] = {}

    def accepts(self, type_: Type) -> bool:
        verdict = self._verdicts.get(type_)
        if verdict is None:
            verdict = self._verdicts[type_] = bool(self._test(type_))
        return verdict

    def __or__(self, other: TypeConstraint) -> TypeConstraint:
        return TypeConstraint(
            f"{self.summary} or {other.summary}",
            lambda type_: self.accepts(type_) or other.accepts(type_),
        )

    def where(self, summary: str, test: Callable[[Any], bool]) -> TypeConstraint:
        """A narrower constraint. `test` sees only types that this one accepts."""
        return TypeConstraint(summary, lambda type_: self.accepts(type_) and test(type_))


@final
class BareSyntax:
    """How a custom form writes a property, when that is shorter than the whole attribute."""

    def __init__(
        self,
        starts: Callable[[Any], bool],
        parse: Callable[[Any], Attribute],
        text: Callable[[Any, Any], str],
    ) -> None:
        self.starts = starts  # (parser) -> whether one comes next
        self.parse = parse  # (parser) -> attribute
        self.text = text  # (attribute, renderer) -> text


def _same(value: Any) -> Any:
    return value


@final
class AttrConstraint:
    """A kind of property: the attributes that it accepts, and the Python values that they mean.

    An attribute that fails `stores` cannot be put in the property at all; one that fails `test`
    is refused by the verifier. `decode` and `encode` convert for accessors and constructors.
    """

    def __init__(
        self,
        summary: str,
        stores: Callable[[Any], bool],
        test: Callable[[Any], bool] | None = None,
        decode: Callable[[Any], Any] = _same,
        encode: Callable[[Any], Any] = _same,
        syntax: BareSyntax | None = None,
    ) -> None:
        self.summary = summary
        self.stores = stores
        self.decode = decode
        self.encode = encode
        self.syntax = syntax
        self.older_forms: dict[Attribute, Attribute] = {}  # still read in the generic form
        self._test = test

    def accepts(self, attribute: Attribute) -> bool:
        return self.stores(attribute) and (self._test is None or self._test(attribute))

    def where(self, summary: str, test: Callable[[Any], bool]) -> AttrConstraint:
        """A narrower constraint. `test` sees the decoded value of what this one accepts."""
        return AttrConstraint(
            summary,
            self.stores,
            lambda attribute: self.accepts(attribute) and test(self.decode(attribute)),
            self.decode,
            self.encode,
            self.syntax,
        )
