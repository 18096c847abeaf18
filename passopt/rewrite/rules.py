"""Tables of one-line rewrite rules, in the language of `grammars/rules.lark`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from passopt.grammar.engine import SyntaxProblem, TableParser
from passopt.grammar.tables import Grammar
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import FloatAttr
from passopt.ir.constants import from_numbers, splat
from passopt.ir.core import Operation, Value
from passopt.ir.definition import OpDefinition
from passopt.ir.dialect import find_op
from passopt.ir.shaped import element_type_of
from passopt.ir.types import ScalarType
from passopt.rewrite import terms
from passopt.rewrite.patterns import Fold, Pattern, Rewrite, RewriteSource
from passopt.rewrite.rewriter import Rewriter
from passopt.support.limits import Malformed

Bound = list[Any]


class RuleError(TypeError):
    """A mistake in a table of rules."""


class Rules(RewriteSource):
    """A rule with a name is a pattern, and one without is a fold. `docs/patterns.md` has the rest.

    Ops of `dialect` go without their prefix. The rules' Python sees the caller's globals.
    """

    def __init__(self, dialect: str, text: str) -> None:
        self.dialect = dialect
        self.text = text
        self._globals = sys._getframe(1).f_globals
        self._rewrites: list[Rewrite] | None = None

    def rewrites(self) -> list[Rewrite]:
        if self._rewrites is None:
            compiler = _Compiler(self.text, self.dialect, self._globals | _HELPERS)
            try:
                self._rewrites = compiler.parse_whole("rules", "expected a rule")
            except SyntaxProblem as problem:
                raise _error(problem.message, self.text, problem.offset) from None
        return self._rewrites or []


def _width(value: Value) -> int:
    element = element_type_of(value.type)
    assert isinstance(element, ScalarType)
    return element.width


_HELPERS = {"type": lambda value: value.type, "width": _width}


class _Target:
    """The right side of a rule. This one is a value that the left side bound."""

    def __init__(self, slot: int) -> None:
        self.slot = slot  # for a new op or constant, of the value whose type it has

    def can_build(self, bound: Bound) -> bool:
        return True

    def fold(self, bound: Bound) -> Value | Attribute | None:
        value: Value = bound[self.slot]
        return value

    def build(self, bound: Bound, rewriter: Rewriter) -> Value:
        value: Value = bound[self.slot]
        return value

    def rewrite(self, bound: Bound, op: Operation, rewriter: Rewriter) -> None:
        if self.can_build(bound):
            rewriter.replace(op, self.build(bound, rewriter))


class _Constant(_Target):
    def __init__(self, slot: int, compute: Callable[..., Any], dialect: str) -> None:
        super().__init__(slot)
        self.compute = compute
        self.dialect = dialect

    def can_build(self, bound: Bound) -> bool:
        return self.fold(bound) is not None  # a dynamic shape has no constants

    def fold(self, bound: Bound) -> Attribute | None:
        value, type_ = self.compute(*bound), bound[self.slot].type
        if isinstance(value, FloatAttr):
            return from_numbers(type_, [value.bits])
        return splat(value, type_)

    def build(self, bound: Bound, rewriter: Rewriter) -> Value:
        value = self.fold(bound)
        assert value is not None
        return rewriter.constant(value, bound[self.slot].type, self.dialect)


class _NewOp(_Target):
    def __init__(
        self,
        slot: int,
        definition: OpDefinition,
        properties: Callable[..., Any],
        operands: list[_Target],
    ) -> None:
        super().__init__(slot)
        self.definition = definition
        self.properties = properties
        self.operands = operands

    def can_build(self, bound: Bound) -> bool:
        return all(operand.can_build(bound) for operand in self.operands)

    def build(self, bound: Bound, rewriter: Rewriter) -> Value:
        definition = self.definition
        given: dict[str, Value | Type] = {
            field.field: operand.build(bound, rewriter)
            for field, operand in zip(definition.operands, self.operands, strict=False)
        }
        names = [field.field for field in definition.properties]
        given.update(zip(names, self.properties(*bound), strict=False))
        result = definition.results[0].field
        if result in definition.op_class.__match_args__:
            given[result] = bound[self.slot].type
        return rewriter.value(definition.op_class(**given))


@cache
def _grammar() -> Grammar:
    return Grammar("rules", lambda name: getattr(_Compiler, name))


class _Compiler(TableParser):
    """Its methods are the grammar's actions."""

    def __init__(self, text: str, dialect: str, scope: dict[str, Any]) -> None:
        super().__init__(_grammar(), text)
        self.dialect = dialect
        self.scope = scope
        self.names = ["root"]  # those of the current rule, by slot

    def rule(
        self, label: str | None, source: terms.Term, target: _Target, guard: str | None
    ) -> Rewrite:
        if not isinstance(source, terms.Produced):
            raise Malformed("a rule starts with an op")
        matcher = terms.Matcher(source, len(self.names), self._python(guard[3:]) if guard else None)
        self.names = ["root"]
        roots = (source.definition.op_class,)
        if label:
            return Pattern(roots, target.rewrite, label[:-1], _op_count(source), matcher)
        if isinstance(target, _NewOp):
            raise Malformed("a rule that makes an op is a pattern, and needs a name")
        return Fold(roots, target.fold, matcher)

    def any_value(self, name: str, constant: bool = False) -> terms.Term:
        if name == "_" and not constant:
            return terms.Term()
        repeats = name in self.names and name != "_"
        return terms.Name(self._slot(name) if repeats else self._bind(name), repeats, constant)

    def any_constant(self, token: str) -> terms.Term:
        return self.any_value(token[1:], constant=True)

    def number(self, token: str) -> terms.Term:
        return terms.Number(_number(token))

    def produced(self, token: str, operands: list[terms.Term] | None) -> terms.Term:
        definition, listed = self._op(token, operands or [])
        names = [name.strip() for name in listed.split(",") if name]
        if len(names) > len(definition.properties):
            raise Malformed(f"'{definition.name}' has {len(definition.properties)} properties")
        return terms.Produced(definition, list(map(self._bind, names)), operands or [])

    def captured(self, token: str, term: terms.Term) -> terms.Term:
        return terms.Captured(self._bind(token[:-1]), term)

    def bound_value(self, name: str) -> _Target:
        return _Target(self._slot(name))

    def new_constant(self, token: str, like: str | None) -> _Target:
        code = "float(" + repr(token[1:]) + ")" if token.endswith("inf") else token[1:]
        return _Constant(self._type_slot(like), self._python(code), self.dialect)

    def new_op(self, token: str, operands: list[_Target] | None, like: str | None) -> _Target:
        definition, code = self._op(token, operands or [])
        return _NewOp(self._type_slot(like), definition, self._python(f"[{code}]"), operands or [])

    def _op(self, token: str, operands: list[Any]) -> tuple[OpDefinition, str]:
        name, _, brackets = token[:-1].partition("[")
        definition = find_op(f"{self.dialect}.{name}") or find_op(name)
        if definition is None:
            raise Malformed(f"there is no op '{name}'")
        if len(definition.results) != 1 or len(definition.operands) != len(operands):
            count = len(definition.operands)
            raise Malformed(f"'{definition.name}' needs one result and {count} operands here")
        return definition, brackets[:-1]

    def _bind(self, name: str) -> int:
        if name in self.names:
            if name != "_":
                raise Malformed(f"'{name}' is bound twice")
            name = f"_{len(self.names)}"
        self.names.append(name)
        return len(self.names) - 1

    def _slot(self, name: str) -> int:
        if name not in self.names:
            raise Malformed(f"the left side does not bind '{name}'")
        return self.names.index(name)

    def _type_slot(self, like: str | None) -> int:
        return self._slot(like[3:]) if like else 0

    def _python(self, code: str) -> Callable[..., Any]:
        """A function of the rule's names. Most are never called, so each compiles when it is."""
        source = f"lambda {', '.join(self.names)}: ({code}\n)"
        text, offset = self.text, self.start

        @cache
        def compiled() -> Any:
            try:
                return eval(compile(source, f"<rule {code.strip()}>", "eval"), self.scope)
            except SyntaxError as problem:
                raise _error(problem.msg, text, offset) from None

        return lambda *bound: compiled()(*bound)


def _error(message: str, text: str, offset: int) -> RuleError:
    start = text.rfind("\n", 0, offset) + 1
    line = text[start:].partition("\n")[0]
    return RuleError(f"in a rule: {message}\n{line}\n{' ' * (offset - start)}^")


def _number(token: str) -> int | float:
    return int(token[1:]) if token[1:].lstrip("-").isdigit() else float(token[1:])


def _op_count(term: terms.Term) -> int:
    """A rule's benefit: one that matches more is tried first."""
    if isinstance(term, terms.Produced):
        return 1 + sum(map(_op_count, term.operands))
    return _op_count(term.term) if isinstance(term, terms.Captured) else 0
