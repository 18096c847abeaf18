"""From pipeline text, in the language of `grammars/pipeline.lark`, to passes in a manager."""

from __future__ import annotations

from functools import cache

from passopt import registry
from passopt.grammar.engine import TableParser
from passopt.grammar.tables import Grammar
from passopt.ir.diagnostics import DiagnosticError, error
from passopt.ir.dialect import find_dialect
from passopt.pm.manager import ANY, OpPassManager, anchor_name
from passopt.pm.options import OptionError, parse_options
from passopt.pm.plugins import find_pass
from passopt.support.limits import MAX_NESTING, TOO_DEEP, Malformed
from passopt.support.source import Source
from passopt.support.suggest import did_you_mean

Options = list[tuple[str, list[str]]]

_UNBALANCED = "',' or ')': encountered unbalanced parentheses while parsing pipeline"
_EXPECTED: dict[object, str] = {
    "element": "the name of a pass",
    ("nested", "')'"): _UNBALANCED,
    **{
        (
            rule,
            f"'{closer}'",
        ): f"an option: missing closing '{closer}' while processing pass options"
        for rule in ("pass_with_options", "as_written")
        for closer in "}>"
    },
}


class Element:
    """A pass with its options, or an anchor with its children."""

    def __init__(
        self, name: str, offset: int, options: Options, children: list[Element] | None = None
    ) -> None:
        self.name = name
        self.offset = offset
        self.options = options
        self.children = children
        self.depth: int = 1 + max((child.depth for child in children or ()), default=0)


class _NextKey:
    def __init__(self, key: str) -> None:
        self.key = key


@cache
def _grammar() -> Grammar:
    return Grammar("pipeline", lambda name: getattr(_Reader, name), _EXPECTED)


class _Reader(TableParser):
    """Its methods are the grammar's actions."""

    def __init__(self, text: str, name: str) -> None:
        super().__init__(_grammar(), text)
        self.source = Source(text, name)

    def error(self, message: str, offset: int = -1) -> DiagnosticError:
        return error(message, self.source, self.position if offset < 0 else offset)

    def name(self, token: str) -> str:
        return token.rstrip(" \t\n\r\f\v")

    def bare_pass(self, name: str) -> Element:
        return Element(name, self.start, [])

    def pass_with_options(self, name: str, options: Options | None) -> Element:
        return Element(name, self.start, options or [])

    def nested(self, name: str, children: list[Element] | None) -> Element:
        element = Element(anchor_name(name), self.start, [], children or [])
        if element.depth > MAX_NESTING:
            raise Malformed(TOO_DEEP)
        return element

    def more_options(self, earlier: Options | None, added: Options) -> Options:
        options = earlier or []
        options += added
        return options

    def option(self, key: str, value: list[str | _NextKey] | None = None) -> Options:
        """One option, and any that follow it after commas."""
        options: Options = [(key, [])]
        for part in value or ():
            if isinstance(part, _NextKey):
                options.append((part.key, []))
            else:
                options[-1][1].append(part)
        return options

    def next_key(self, token: str) -> _NextKey:
        return _NextKey(token[1:-1].strip())

    def as_written(self, *children: object) -> str:
        return self.text[self.start : self.last_end]


def add_pipeline(manager: OpPassManager, text: str, may_be_wrapped: bool = True) -> str | None:
    """Append the passes that the text names.

    If it `may_be_wrapped`, text that is one anchor, the manager's own, stands for what is inside.
    Returns the anchor of text that is one anchor.
    """
    reader = _Reader(text, "<pipeline>")
    elements = _read(reader)
    inside = elements[0].children if len(elements) == 1 else None
    anchor = None if inside is None else elements[0].name
    is_wrapper = may_be_wrapped and anchor in (manager.anchor, ANY)
    _add_all(manager, (inside or []) if is_wrapper else elements, reader)
    return anchor


def read_anchored(text: str, implicit_nesting: bool = False) -> OpPassManager:
    """A manager from text that is one anchor, as mlir-opt wants it."""
    reader = _Reader(text, "<pipeline>")
    elements = _read(reader)
    if len(elements) != 1 or elements[0].children is None:
        raise reader.error(
            "expected pass pipeline to be wrapped with the anchor operation type, e.g. "
            "'builtin.module(...)'",
            0,
        )
    _check_anchor(elements[0], reader)
    manager = OpPassManager(elements[0].name, implicit_nesting=implicit_nesting)
    _add_all(manager, elements[0].children, reader)
    return manager


def add_flag(manager: OpPassManager, name: str, options: str) -> None:
    """Append the pass or pipeline of a command-line flag, `--name=options`."""
    reader = _Reader(options, f"<--{name}>")
    given = reader.parse_whole("options", "expected an option, as in `name=value`")
    _add_all(manager, [Element(name, 0, given or [])], reader)


def read_elements(text: str) -> list[Element]:
    """The structure of the text, whether or not its passes exist."""
    return _read(_Reader(text, "<pipeline>"))


def _read(reader: _Reader) -> list[Element]:
    elements: list[Element] | None = reader.parse("pipeline")
    if reader.position < len(reader.text):
        extra = reader.text[reader.position] == ")"
        raise reader.error(
            "encountered extra closing ')' creating unbalanced parentheses while parsing pipeline"
            if extra
            else "expected ',' after parsing pipeline"
        )
    return elements or []


def _add_all(manager: OpPassManager, elements: list[Element], reader: _Reader) -> None:
    for element in elements:
        if element.children is not None:
            _check_anchor(element, reader)
            _add_all(manager.nest(element.name), element.children, reader)
            continue
        entry = find_pass(element.name)
        if entry is None:
            message = f"'{element.name}' does not refer to a registered pass or pass pipeline"
            known = registry.PASSES.names() + registry.PIPELINES.names()
            raise reader.error(message, element.offset).hint(
                did_you_mean(element.name, known) or "--list-passes shows those that there are"
            )
        try:
            values = parse_options(entry.options(), element.options, manager.implicit_nesting)
        except OptionError as problem:
            raise reader.error(f"in '{element.name}': {problem}", element.offset) from None
        if isinstance(entry, type):
            manager.add(entry(**values))
        else:
            entry(manager, **values)


def _check_anchor(element: Element, reader: _Reader) -> None:
    name = element.name
    if name in registry.PASSES or name in registry.PIPELINES:
        message = f"'{name}' is a pass, so its options go in braces: {name}{{...}}"
        raise reader.error(message, element.offset)
    dialect = find_dialect(name.partition(".")[0])
    if dialect is not None and name not in dialect.ops:
        message = f"dialect '{dialect.name}' has no op '{name}' to anchor a pipeline on"
        raise reader.error(message, element.offset).hint(did_you_mean(name, dialect.ops))
