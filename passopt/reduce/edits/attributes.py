"""Edits that remove attributes, and simplify constants."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from passopt.ir.attributes import DictionaryAttr, TypedAttr
from passopt.ir.constants import splat
from passopt.ir.core import Operation
from passopt.ir.definition import UNREGISTERED
from passopt.ir.elements import ElementsAttr
from passopt.reduce.edits.editor import Edit, Editor, is_constant
from passopt.reduce.edits.ops import Strategy


def attributes(editor: Editor) -> Iterator[Edit]:
    """Drop an attribute, or give a property its default."""
    for op in (editor.root, *editor.ops):
        for name in (*op.attributes.names, *_unknown_properties(op)):
            yield partial(op.set_attribute, name, None)
        definition = op.definition
        for number, field in enumerate(definition.properties):
            default = definition.default_properties[number]
            if not field.required and op.properties[number] is not default:
                yield partial(op.set_attribute, field.name, default)


def _unknown_properties(op: Operation) -> tuple[str, ...]:
    if op.definition.flags & UNREGISTERED and isinstance(op.properties[0], DictionaryAttr):
        return op.properties[0].names
    return ()


def constants_set_to(number: int) -> Strategy:
    """Make a constant, or any other dense value such as a global's, this number throughout."""

    def edits(editor: Editor) -> Iterator[Edit]:
        for op in editor.ops:
            declared = [field.name for field in op.definition.properties]
            for name in (*declared, *op.attributes.names, *_unknown_properties(op)):
                old = op.get_attribute(name)
                if isinstance(old, TypedAttr if is_constant(op) else ElementsAttr):
                    new = splat(number, old.type)
                    if new is not None and new is not old:
                        yield partial(op.set_attribute, name, new)

    return edits
