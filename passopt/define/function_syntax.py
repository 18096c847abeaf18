"""The custom form and the checks of function-like ops. They run once for every function."""

from __future__ import annotations

from typing import Any, Final, final

from passopt.asm.parser import Argument, Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Syntax
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import NO_ATTRIBUTES, ArrayAttr, DictionaryAttr, StringAttr
from passopt.ir.core import Operation, Region, Value
from passopt.ir.dialect import dialect_of
from passopt.ir.fields import get_property_field
from passopt.ir.state import OpState
from passopt.ir.symbols import NESTED, PRIVATE, PUBLIC, symbol_name
from passopt.ir.types import FunctionType

_IN_SIGNATURE: Final = ("sym_visibility", "sym_name", "function_type", "arg_attrs", "res_attrs")
_VISIBILITIES: Final = (PUBLIC, PRIVATE, NESTED)


def function_type_of(op: Operation) -> FunctionType:
    """The inputs and results, whichever type the function stores them in."""
    stored = op.get_attribute("function_type")
    if isinstance(stored, FunctionType):
        return stored
    type_: FunctionType = get_property_field(op.definition.property_index["function_type"], op)
    return type_


def _dictionaries(op: Operation, name: str, count: int) -> list[DictionaryAttr]:
    array = op.get_attribute(name)
    if not isinstance(array, ArrayAttr):
        return [NO_ATTRIBUTES] * count
    return [element for element in array.elements if isinstance(element, DictionaryAttr)]


def _set(state: OpState, name: str, attribute: Attribute) -> None:
    state.set_property_at(state.definition.property_index[name], attribute)


def _set_dictionaries(state: OpState, name: str, dictionaries: list[DictionaryAttr]) -> None:
    if any(dictionary is not NO_ATTRIBUTES for dictionary in dictionaries):
        _set(state, name, ArrayAttr(tuple(dictionaries)))


@final
class Header:
    """`@name(%a: i32 {...}, ...) -> (i32 {...})`, as read. Name and attributes go to the state."""

    def __init__(self, parser: Parser, state: OpState, may_be_variadic: bool = False) -> None:
        if not parser.at("@"):
            raise parser.syntax_error("expected valid '@'-identifier for symbol name")
        _set(state, "sym_name", StringAttr(parser.symbol_name()))
        self.arguments: list[Argument] = []
        self.is_variadic = False
        self._parse_arguments(parser, may_be_variadic)
        self.inputs = tuple([argument.type for argument in self.arguments])
        self.results = tuple(parse_results(parser, state))
        _set_dictionaries(state, "arg_attrs", [argument.attributes for argument in self.arguments])

    def _parse_arguments(self, parser: Parser, may_be_variadic: bool) -> None:
        """All are `%name: type`, or all are types only."""
        arguments = self.arguments
        parser.expect("(")
        if parser.accept(")"):
            return
        while not arguments or parser.accept(","):
            if may_be_variadic and parser.accept("..."):
                self.is_variadic = True
                if parser.accept(","):
                    raise parser.syntax_error(
                        "variadic arguments must be in the end of the argument list"
                    )
                break
            is_named = parser.at_operand()
            if arguments and is_named != bool(arguments[0].name):
                problem = "type instead of SSA identifier" if is_named else "SSA identifier"
                raise parser.syntax_error(f"expected {problem}")
            if is_named:
                arguments.append(parser.typed_argument(with_attributes=True))
            else:
                arguments.append(Argument("", parser.position, parser.type()))
                arguments[-1].attributes = parser.optional_dictionary()
                parser.optional_location()
        parser.expect(")")

    def parse_body(self, parser: Parser, state: OpState) -> None:
        if not parser.at("{"):
            state.add_region(Region())
            return
        start, arguments = parser.position, self.arguments
        body = parser.region(state, arguments if arguments and arguments[0].name else None)
        if not body.blocks:
            raise parser.syntax_error("expected non-empty function body", start)
        state.add_region(body)


def print_header(printer: Printer, function: Operation, is_variadic: bool = False) -> None:
    printer.symbol_name(symbol_name(function) or "")
    type_, body = function_type_of(function), function.regions[0]
    printer.write("(")
    dictionaries = _dictionaries(function, "arg_attrs", len(type_.inputs))
    for index, argument_type in enumerate(type_.inputs):
        if index:
            printer.write(", ")
        if body.blocks:
            printer.argument(body.entry.arguments[index], dictionaries[index])
        else:
            _print_with_attributes(printer, argument_type, dictionaries[index])
    if is_variadic:
        printer.write(", ..." if type_.inputs else "...")
    printer.write(")")
    _print_results(printer, function, type_.results)


def print_body(printer: Printer, function: Operation) -> None:
    if function.regions[0].blocks:
        printer.write(" ")
        printer.region(function.regions[0], entry_arguments=False)


@final
class FunctionSyntax(Syntax):
    """`private @name(%a: i32 {...}) -> (i32 {...}) attributes {...} { body }`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        for visibility in _VISIBILITIES:
            if parser.accept(visibility):
                _set(state, "sym_visibility", StringAttr(visibility))
                break
        header = Header(parser, state)
        _set(state, "function_type", FunctionType(header.inputs, header.results))
        if parser.accept("attributes"):
            _parse_attributes(parser, state)
        header.parse_body(parser, state)

    def print(self, printer: Printer, op: Any) -> None:
        function: Operation = op
        visibility = function.get_attribute("sym_visibility")
        printer.write(f" {visibility.value} " if isinstance(visibility, StringAttr) else " ")
        print_header(printer, function)
        printer.attribute_dictionary(function, _IN_SIGNATURE, keyword=True)
        print_body(printer, function)


def parse_annotated_types(parser: Parser, state: OpState, name: str) -> list[Type]:
    """`(i32 {...}, f32)`. The dictionaries go to the property `name`."""
    types: list[Type] = []
    parser.expect("(")
    if parser.accept(")"):
        return types
    dictionaries: list[DictionaryAttr] = []
    while not types or parser.accept(","):
        types.append(parser.type())
        dictionaries.append(parser.optional_dictionary())
    parser.expect(")")
    _set_dictionaries(state, name, dictionaries)
    return types


def parse_results(parser: Parser, state: OpState) -> list[Type]:
    if not parser.accept("->"):
        return []
    return parse_annotated_types(parser, state, "res_attrs") if parser.at("(") else [parser.type()]


def print_call_type(printer: Printer, call: Operation, arguments: list[Value]) -> None:
    """`(i32 {...}) -> (i32 {...})`, with the attributes of the arguments and the results."""
    inputs = tuple([argument.type for argument in arguments])
    _print_annotated_types(printer, inputs, _dictionaries(call, "arg_attrs", len(inputs)))
    _print_results(printer, call, tuple([result.type for result in call.results]))
    if not call.results:
        printer.write(" -> ()")


def _parse_attributes(parser: Parser, state: OpState) -> None:
    start = parser.position
    attributes: DictionaryAttr = parser.parse("dictionary")
    for name in _IN_SIGNATURE[:3]:
        if name in attributes.names:
            raise parser.syntax_error(
                f"'{name}' is an inferred attribute and should not be specified in the explicit "
                "attribute dictionary",
                start,
            )
    state.add_attributes(attributes)


def _print_with_attributes(printer: Printer, type_: Type, attributes: DictionaryAttr) -> None:
    printer.attribute(type_)
    if attributes is not NO_ATTRIBUTES:
        printer.write(" ")
        printer.attribute(attributes)


def _print_annotated_types(
    printer: Printer, types: tuple[Type, ...], dictionaries: list[DictionaryAttr]
) -> None:
    printer.write("(")
    for index, type_ in enumerate(types):
        if index:
            printer.write(", ")
        attributes = dictionaries[index] if index < len(dictionaries) else NO_ATTRIBUTES
        _print_with_attributes(printer, type_, attributes)
    printer.write(")")


def _print_results(printer: Printer, op: Operation, types: tuple[Type, ...]) -> None:
    dictionaries = _dictionaries(op, "res_attrs", len(types))
    if not types or all(dictionary is NO_ATTRIBUTES for dictionary in dictionaries):
        printer.arrow_types(types)
    else:
        printer.write(" -> ")
        _print_annotated_types(printer, types, dictionaries)


def check_function(op: Operation) -> None:
    type_ = function_type_of(op)
    _check_dictionaries(op, "arg_attrs", "argument", type_.inputs)
    _check_dictionaries(op, "res_attrs", "result", type_.results)
    if not op.regions[0].blocks:
        return
    arguments = op.regions[0].entry.arguments
    if len(arguments) != len(type_.inputs):
        count = len(type_.inputs)
        raise op.error(f"entry block must have {count} arguments to match function signature")
    for argument in arguments:
        expected = type_.inputs[argument.index]
        if argument.type is not expected:
            raise op.error(
                f"type of entry block argument #{argument.index}('{argument.type}') must match the "
                f"type of the corresponding argument in function signature('{expected}')"
            )


def _check_dictionaries(op: Operation, name: str, noun: str, types: tuple[Type, ...]) -> None:
    if op.get_attribute(name) is None:
        return
    count = len(types)
    dictionaries = _dictionaries(op, name, count)
    if len(dictionaries) != count:
        raise op.error(
            f"expects {noun} attribute array to have the same number of elements as the number of "
            f"function {noun}s, got {len(dictionaries)}, but expected {count}"
        )
    for index, dictionary in enumerate(dictionaries):
        for key, value in dictionary.to_dict().items():
            if "." not in key:
                raise op.error(f"{noun}s may only have dialect attributes")
            dialect = dialect_of(key)
            if dialect is not None:
                dialect.check_parameter(op, key, value, types[index], noun == "result")


def check_return(op: Operation) -> None:
    """The operands are the results of the function that the op stands in."""
    function = op.parent_op
    assert function is not None
    expected = function_type_of(function).results
    if len(op.operands) != len(expected):
        raise op.error(
            f"has {len(op.operands)} operands, but enclosing function (@{symbol_name(function)}) "
            f"returns {len(expected)}"
        )
    for index, operand in enumerate(op.operands):
        if operand.type is not expected[index]:
            raise op.error(
                f"type of return operand {index} ('{operand.type}') doesn't match function result "
                f"type ('{expected[index]}') in function @{symbol_name(function)}",
                prefix=False,
            )
