"""Actions for the rules of `grammars/ir.lark` that make ops, blocks and regions."""

from __future__ import annotations

from passopt import registry
from passopt.asm.parser import Argument, LocationAlias, Parser
from passopt.asm.scopes import OperandName, canonical_name
from passopt.asm.syntax import Syntax
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import DenseArrayAttr, DictionaryAttr
from passopt.ir.core import Block, BlockArgument, Operation, Region
from passopt.ir.definition import TERMINATOR, UNREGISTERED, OpDefinition
from passopt.ir.diagnostics import DiagnosticError, advise
from passopt.ir.dialect import definition_of, find_dialect, find_op
from passopt.ir.locations import Location, resolve
from passopt.ir.state import OpState
from passopt.ir.types import FunctionType, i32
from passopt.support.integers import parse_integer
from passopt.support.limits import Malformed
from passopt.support.strings import unquote
from passopt.support.suggest import did_you_mean


class ResultName:
    """`%name` or `%name:count`."""

    def __init__(self, name: str, count: int, offset: int) -> None:
        self.name = name
        self.count = count
        self.offset = offset


def result(parser: Parser, name: str, digits: str | None) -> ResultName:
    count = 1 if digits is None else parse_integer(digits)
    if count == 0:
        raise Malformed("expected named operation to have at least 1 result")
    return ResultName(name, count, parser.start)


def operation(
    parser: Parser,
    names: list[ResultName] | None,
    op: Operation,
    location: Location | LocationAlias | None,
) -> None:
    parser.scopes.block().append(op)
    if location is not None:
        _locate(parser, op, location)
    if names is not None:
        _name_results(parser, op, names)
    if parser.remembers_lines:
        if location is None:
            counts = [name.count for name in names or []]
            parser.lines.remember(
                op, parser.start, parser.last_end, counts, parser.default_dialect()
            )
        parser.skip_known_lines()


def _name_results(parser: Parser, op: Operation, names: list[ResultName]) -> None:
    if not op.results:
        raise Malformed("cannot name an operation with no results")
    total = 0
    for name in names:
        total += name.count
    if total != len(op.results):
        raise Malformed(
            f"operation defines {len(op.results)} results but was provided {total} to bind"
        )
    first = 0
    for name in names:
        parser.scopes.define_results(name.name, op, first, name.count, name.offset)
        first += name.count


def _locate(
    parser: Parser, target: Operation | BlockArgument, location: Location | LocationAlias
) -> None:
    if isinstance(location, LocationAlias):
        parser.deferred_locations.append((target, location))
    else:
        target.origin = location


def custom_operation(parser: Parser, name: str) -> Operation:
    start, outer = parser.start, parser.custom_op
    definition = parser.definitions.get(name)
    if definition is None:
        definition = _custom_definition(parser, name, start)
    syntax: Syntax | None = definition.syntax
    if syntax is None:
        raise Malformed(f"custom op '{definition.name}' has no custom assembly form")
    state = OpState(definition, parser.source, start)
    parser.custom_op = definition
    syntax.parse(parser, state)
    parser.custom_op = outer
    return state.create()


def _custom_definition(parser: Parser, name: str, offset: int) -> OpDefinition:
    """A name without a dot is an op of the default dialect, or failing that a short name."""
    full_name = name if "." in name else f"{parser.default_dialect()}.{name}"
    definition = parser.definitions.get(full_name) or find_op(full_name)
    if definition is None and name in registry.SHORT_OP_NAMES:
        definition = find_op(registry.SHORT_OP_NAMES[name])
    if definition is None:
        raise _unknown_custom_op(parser, name, full_name, offset)
    parser.definitions[definition.name] = definition
    return definition


def _unknown_custom_op(parser: Parser, name: str, full_name: str, offset: int) -> DiagnosticError:
    prefix = full_name.partition(".")[0]
    dialect = find_dialect(prefix)
    tried = "" if name == full_name else f" (tried '{full_name}' as well)"
    if dialect is not None:
        failure = parser.error(f"custom op '{name}' is unknown{tried}", offset)
        unlisted = "" if prefix in registry.UPSTREAM_DIALECTS else "does its plugin list the op?"
        return failure.hint(did_you_mean(full_name, dialect.ops) or unlisted)
    failure = parser.error(f"Dialect `{prefix}' not found for custom op '{name}' {tried}", offset)
    if not prefix:
        return failure.hint("an op needs its dialect's prefix here, as in `func.call`")
    is_upstream = prefix in registry.UPSTREAM_DIALECTS
    return failure.hint(
        (not is_upstream and did_you_mean(prefix, registry.DIALECTS.names()))
        or f"passopt has no '{prefix}' dialect. To pass its ops through, write them in generic "
        "form (mlir-opt --mlir-print-op-generic) and use --allow-unregistered-dialect"
    )


def operation_name(parser: Parser, literal: str) -> OpDefinition:
    definition = parser.definitions.get(literal)
    if definition is None:
        name = unquote(literal)
        if not name:
            raise Malformed("empty operation name is invalid")
        if "\0" in name:
            raise Malformed("null character not allowed in operation name")
        definition = parser.definitions[literal] = definition_of(name)
        if not parser.allow_unregistered and definition.dialect not in registry.DIALECTS:
            raise parser.error(
                "operation being parsed with an unregistered dialect. If this is intended, please "
                "use -allow-unregistered-dialect with the MLIR tool used"
            )
    return definition


def generic_operation(
    parser: Parser,
    definition: OpDefinition,
    operands: list[OperandName] | None,
    successors: list[Block] | None,
    properties: Attribute | None,
    regions: list[Region] | None,
    attributes: DictionaryAttr | None,
    type_: Type,
) -> Operation:
    state = OpState(definition, parser.source, parser.start)
    if not isinstance(type_, FunctionType):
        raise parser.error("expected function type", parser.child_offset(7))
    count = 0 if operands is None else len(operands)
    if count != len(type_.inputs):
        raise parser.error(
            f"expected {count} operand type{'' if count == 1 else 's'} but had {len(type_.inputs)}",
            parser.child_offset(7),
        )
    if operands is not None:
        for index in range(count):
            state.operands.append(parser.scopes.use(operands[index], type_.inputs[index]))
    state.result_types = list(type_.results)
    if successors is not None:
        if not definition.flags & (UNREGISTERED | TERMINATOR):
            raise parser.error("successors in non-terminator", parser.child_offset(2))
        for block in successors:
            state.add_successor(block)
    if regions is not None:
        for member in regions:
            state.add_region(member)
    if attributes is not None:
        state.add_attributes(attributes)
    if properties is not None:
        _set_properties(parser, state, properties)
    return state.create()


def _set_properties(parser: Parser, state: OpState, properties: Attribute) -> None:
    definition = state.definition
    if definition.flags & UNREGISTERED:
        state.set_property_at(0, properties)
        return
    if not definition.properties:
        raise _invalid(definition, properties, "this operation does not support properties")
    if not isinstance(properties, DictionaryAttr):
        raise _invalid(definition, properties, "expected DictionaryAttr to set properties")
    for position, name in enumerate(properties.names):
        value = properties.values[position]
        index = definition.property_index.get(name, -1)
        if index < 0:
            where = resolve(state.origin, state.offset)
            advise(f"'{definition.name}' at {where} has no property '{name}', so it is dropped")
            parser.lines.forget_line()
        elif not definition.properties[index].kind.stores(value):
            current = definition.properties[index].kind.older_forms.get(value)
            if current is not None:
                state.set_property_at(index, current)
                continue
            problem = f"Invalid attribute `{name}` in property conversion: {value}"
            if index == definition.segments_index:
                problem = "expected DenseI32ArrayAttr for key `value`"
                if isinstance(value, DenseArrayAttr) and value.element_type is i32:
                    sizes = f"{len(value.values)} vs {len(definition.operands)}"
                    problem = f"size mismatch in attribute conversion: {sizes}"
            raise _invalid(definition, properties, problem)
        else:
            state.set_property_at(index, value)


def _invalid(definition: OpDefinition, properties: Attribute, problem: str) -> Malformed:
    return Malformed(f"invalid properties {properties} for op {definition.name}: {problem}")


def operand(parser: Parser, name: str) -> OperandName:
    return OperandName(canonical_name(name), parser.start)


def successor(parser: Parser, name: str) -> Block:
    return parser.scopes.use_block(name, parser.start)


def region_start(parser: Parser) -> None:
    scopes, arguments = parser.scopes, parser.entry_arguments
    parser.entry_arguments = None
    scopes.open_region(parser.start)
    if arguments:
        scopes.current.has_named_arguments = True
        for argument in arguments:
            value = _add_argument(parser, scopes.block(), argument)
            scopes.define_entry_argument(argument.name, value, argument.offset)
    parser.lines.forget_line()
    parser.skip_known_lines()


def region(parser: Parser, start: None, items: None) -> Region:
    parser.lines.forget_line()
    return parser.scopes.close_region()


def block_argument(
    parser: Parser, name: str, type_: Type, location: Location | LocationAlias | None
) -> Argument:
    argument = Argument(name, parser.start, type_)
    argument.location = location
    return argument


def block_label(parser: Parser, name: str, arguments: list[Argument] | None) -> None:
    block = parser.scopes.define_block(name, parser.start)
    for argument in arguments or []:
        parser.scopes.define(argument.name, _add_argument(parser, block, argument), argument.offset)
    parser.skip_known_lines()


def _add_argument(parser: Parser, block: Block, argument: Argument) -> BlockArgument:
    value = block.add_argument(argument.type, parser.source)
    if argument.location is not None:
        _locate(parser, value, argument.location)
    return value
