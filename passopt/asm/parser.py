"""The parser as the custom syntax of an op sees it."""

from __future__ import annotations

from typing import Any, Final, final

from passopt.asm.attribute_parser import AttributeParser
from passopt.asm.lines import LineMemo
from passopt.asm.scopes import OperandName, Scopes, canonical_name
from passopt.grammar.tables import Grammar
from passopt.ir.affine import AffineExpr
from passopt.ir.attribute import Type
from passopt.ir.attributes import NO_ATTRIBUTES, DictionaryAttr
from passopt.ir.core import Block, BlockArgument, Operation, Region, Value
from passopt.ir.definition import ONE, TERMINATOR, OpDefinition
from passopt.ir.diagnostics import DiagnosticError
from passopt.ir.dialect import definition_of
from passopt.ir.locations import Location
from passopt.ir.state import OpState
from passopt.ir.types import none
from passopt.support.source import Source

# In a shorter text than this, too few lines repeat.
_FEW_LINES: Final = 4096


@final
class Argument:
    """A block argument, as written before its block exists."""

    def __init__(self, name: str, offset: int, type: Type) -> None:
        self.name = name
        self.offset = offset
        self.type = type
        self.attributes = NO_ATTRIBUTES
        self.location: Location | LocationAlias | None = None


@final
class LocationAlias:
    """`loc(#name)`, where the alias may be defined further down."""

    def __init__(self, name: str, offset: int) -> None:
        self.name = name
        self.offset = offset


@final
class AffineOperands:
    """The values that stand for dimensions and symbols in expressions such as `%i + symbol(%n)`."""

    def __init__(self) -> None:
        self.dimensions: list[OperandName] = []
        self.symbols: list[OperandName] = []
        self.inputs: dict[str, AffineExpr] = {}


@final
class Parser(AttributeParser):
    """Reads IR. An op's custom syntax and its directives are given one."""

    def __init__(self, grammar: Grammar, source: Source, allow_unregistered: bool) -> None:
        super().__init__(grammar, source, allow_unregistered)
        self.scopes = Scopes(source)
        self.custom_op: OpDefinition | None = None  # whose syntax is being read
        self.definitions: dict[str, OpDefinition] = {}  # by name as written
        self.entry_arguments: list[Argument] | None = None  # for the region about to open
        self.affine_operands: AffineOperands | None = None
        self.deferred_locations: list[tuple[Operation | BlockArgument, LocationAlias]] = []
        self.external_resources: dict[str, dict[str, str]] = {}
        self._value_use = grammar.terminal("VALUE_USE")
        self._block_id = grammar.terminal("BLOCK_ID")
        self.lines = LineMemo(source, self.scopes, grammar)
        self.remembers_lines = len(source.text) >= _FEW_LINES

    def learn_from(self, earlier: Parser) -> None:
        """Take over the memos of a parser that read another text under the same aliases."""
        self._memos = earlier._memos
        self.lines.known = earlier.lines.known

    def default_dialect(self) -> str:
        return "builtin" if self.custom_op is None else self.custom_op.default_dialect

    def skip_known_lines(self) -> None:
        """Where an op may start: add the ops of the lines ahead that repeat earlier ones."""
        lines = self.lines
        while self.remembers_lines and lines.split(self.position):
            following = self.skip(lines.end)
            if not lines.repeat(following, self.default_dialect()):
                self.scopes.use_offsets.clear()
                return
            self.last_end, self.position = lines.end, following

    def syntax_error(self, message: str, offset: int = -1) -> DiagnosticError:
        op = self.custom_op
        return self.error(message if op is None else f"custom op '{op.name}' {message}", offset)

    def at_operand(self) -> bool:
        return self.next_character() == ord("%")

    def operand(self) -> OperandName:
        start = self.position
        name = self.take(self._value_use)
        if name is None:
            raise self.unexpected("expected SSA operand")
        return OperandName(canonical_name(name), start)

    def operands(self, opener: str = "") -> list[OperandName]:
        """Any number, with commas between, and in brackets if `opener` is `(` or `[`."""
        if opener:
            self.expect(opener)
        operands: list[OperandName] = []
        if self.at_operand():
            operands.append(self.operand())
            while self.accept(","):
                operands.append(self.operand())
        if opener:
            self.expect(")" if opener == "(" else "]")
        return operands

    def resolve(self, operand: OperandName, type: Type) -> Value:
        return self.scopes.use(operand, type)

    def resolve_each(self, operands: list[OperandName], type: Type) -> list[Value]:
        return [self.scopes.use(operand, type) for operand in operands]

    def resolve_all(self, operands: list[OperandName], types: list[Type]) -> list[Value]:
        if len(operands) != len(types):
            raise self.syntax_error(
                "number of operands and types do not match: "
                f"got {len(operands)} operands and {len(types)} types",
                operands[0].offset if operands else self.last_end,
            )
        return [self.scopes.use(operand, types[index]) for index, operand in enumerate(operands)]

    def successor(self) -> Block:
        start = self.position
        name = self.take(self._block_id)
        if name is None:
            raise self.unexpected("expected block name")
        return self.scopes.use_block(name, start)

    def attribute_dictionary(self, state: OpState, keyword: bool = False) -> None:
        """An optional `{...}`, or with `keyword` an optional `attributes {...}`."""
        if self.accept("attributes") if keyword else self.at("{"):
            state.add_attributes(self.parse("dictionary"))

    def optional_dictionary(self) -> DictionaryAttr:
        dictionary: DictionaryAttr = self.parse("dictionary") if self.at("{") else NO_ATTRIBUTES
        return dictionary

    def optional_location(self) -> Any:
        return self.parse("trailing_location") if self.at("loc") else None

    def argument(self, type: Type) -> Argument:
        """`%name`, for a region that comes later. Its type may still be changed."""
        argument = self._argument_name(type)
        argument.location = self.optional_location()
        return argument

    def typed_argument(self, with_attributes: bool = False) -> Argument:
        """`%name: type`, then attributes if they are allowed."""
        argument = self._argument_name(none)
        self.expect(":")
        argument.type = self.type()
        if with_attributes:
            argument.attributes = self.optional_dictionary()
        argument.location = self.optional_location()
        return argument

    def _argument_name(self, type_: Type) -> Argument:
        operand = self.operand()
        if "#" in operand.name:
            raise self.error("result number not allowed in argument list", operand.offset)
        return Argument(operand.name, operand.offset, type_)

    def assignments(self) -> tuple[list[Argument], list[OperandName]]:
        """`(%argument = %operand, ...)`. The caller gives the arguments their types."""
        arguments: list[Argument] = []
        operands: list[OperandName] = []
        self.expect("(")
        while not self.accept(")"):
            if arguments:
                self.expect(",")
            arguments.append(self.argument(none))
            self.expect("=")
            operands.append(self.operand())
        return arguments, operands

    def bind(
        self, arguments: list[Argument], operands: list[OperandName], types: list[Type]
    ) -> list[Value]:
        """Give both sides of `assignments` their types, and resolve the operands."""
        if len(types) != len(operands):
            raise self.syntax_error("mismatch in number of loop-carried values and defined values")
        for index, argument in enumerate(arguments):
            argument.type = types[index]
        return self.resolve_all(operands, types)

    def region(self, state: OpState, arguments: list[Argument] | None = None) -> Region:
        """A region of the op, with its terminator added if that may be left out."""
        self.entry_arguments = arguments
        region: Region = self.parse("region")
        if state.definition.implicit_terminator:
            if not region.blocks:
                region.append(Block())
            block = region.blocks[-1]
            last = block.last
            if last is None or not last.definition.flags & TERMINATOR:
                block.append(self._terminator_for(state))
        return region

    def _terminator_for(self, owner: OpState) -> Operation:
        name = owner.definition.implicit_terminator
        definition = self.definitions.get(name)
        if definition is None:
            definition = self.definitions[name] = definition_of(name)
        state = OpState(definition, owner.origin, owner.offset)
        for field in definition.regions:
            if field.arity == ONE:
                state.add_blank_region(field)
        return state.create()

    def affine_expressions(
        self, operands: AffineOperands, opener: str = "["
    ) -> tuple[AffineExpr, ...]:
        """Expressions over values, which are collected in `operands`; just one without brackets."""
        self.affine_operands = operands
        self.affine_names = {}
        expressions = self.separated(self._affine_sum, opener) if opener else [self._affine_sum()]
        self.affine_operands = None
        return tuple(expressions)

    def _affine_sum(self) -> AffineExpr:
        expression: AffineExpr = self.parse("affine_sum")
        return expression
