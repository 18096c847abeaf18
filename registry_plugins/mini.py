"""A small language that shares no op with the standard dialects, yet gets all their passes.

Each op says what it is through traits and interfaces. Try `--optimize`.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence

from passopt import api


class Func(api.FunctionLike, name="mini.func"):
    """A function."""


class Return(api.FunctionReturn, name="mini.return", traits=[api.HasParent("mini.func")]):
    """Leaves a function."""


class Call(api.CallLike, name="mini.call"):
    """Calls a function."""

    callee: str = api.prop(api.FlatSymbolRefProp)
    arguments: Sequence[api.Value] = api.variadic(default=())
    outputs: api.TypedOutputs = api.typed_outputs(default=())
    syntax = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $outputs)"

    def call_target(self) -> api.SymbolRefAttr:
        return api.SymbolRefAttr(self.callee)

    def call_arguments(self) -> Sequence[api.Value]:
        return self.arguments


class Number(api.Op, name="mini.number", traits=[api.ConstantLike, api.Pure]):
    """A constant."""

    value: int = api.prop(api.I64Prop)
    result: api.Value = api.output(api.I64)
    syntax = "$value attr-dict"


class Add(api.Op, name="mini.add", traits=[api.Pure, api.Commutative]):
    """The sum."""

    lhs: api.Value = api.operand(api.I64)
    rhs: api.Value = api.operand(api.I64)
    result: api.Value = api.output(api.I64)
    syntax = "$lhs `,` $rhs attr-dict"


class Print(api.Op, name="mini.print", traits=[api.MemoryEffects(api.WRITE)]):
    """Shows a number."""

    value: api.Value = api.operand(api.I64)
    syntax = "$value attr-dict"


class End(api.Op, name="mini.end", traits=[api.Pure, api.ReturnLike]):
    """Ends the body of a loop or a conditional."""

    syntax = "attr-dict"


class WithBody(
    api.RegionBranchLike, traits=[api.RecursiveMemoryEffects, api.ImplicitTerminator("mini.end")]
):
    count: api.Value = api.operand(api.I64)
    body: api.Region = api.region(min_blocks=1, max_blocks=1)
    syntax = "$count $body attr-dict"

    def can_take(self, edge: api.Edge, known: api.Constants) -> bool:
        return edge.target is None or known.integer(self.count) != 0


class Repeat(WithBody, api.LoopLike, name="mini.repeat"):
    """Runs its body a number of times."""


class When(WithBody, name="mini.when"):
    """Runs its body unless the number is zero."""

    def runs_at_most_once(self, region: api.Region) -> bool:
        return True


class Cells(api.DialectType, name="mini.cells"):
    """A place for some numbers."""

    count: int


AnyCells = api.instance_of(Cells, "cells")


class Variable(api.Allocation, name="mini.var"):
    """New cells, which hold zeros."""

    cells: api.TypedOutput = api.typed_output(AnyCells, effects=api.ALLOCATE)
    syntax = "attr-dict `:` type($cells)"

    def parts(self) -> Mapping[Hashable, api.Type] | None:
        type_ = self.cells.type
        assert isinstance(type_, Cells)
        return dict.fromkeys(range(type_.count), api.i64) if type_.count > 1 else None

    def allocate_part(self, key: Hashable, type: api.Type, rw: api.Rewriter) -> api.Value:
        return rw.value(Variable(Cells(1)))

    def slot_type(self) -> api.Type | None:
        return None if self.parts() else api.i64

    def initial_value(self, slot: api.Slot, rw: api.Rewriter) -> api.Value:
        return rw.value(Number(0))


class Access(api.SlotUser):
    index: int = api.prop(api.I64Prop)

    def parts_used(self, slot: api.Allocation) -> Sequence[Hashable] | None:
        return [self.index] if self.index in (slot.parts() or ()) else None

    def use_parts(
        self, slot: api.Allocation, parts: Mapping[Hashable, api.Value], rw: api.Rewriter
    ) -> None:
        rw.set_operand(self, 0, parts[self.index])
        self.index = 0

    def can_promote(self, slot: api.Slot, pointers: Sequence[api.Value]) -> tuple[()] | None:
        return () if self.index == 0 else None


class Get(Access, name="mini.get"):
    """Reads a cell."""

    cells: api.Value = api.operand(AnyCells, effects=api.READ)
    result: api.Value = api.output(api.I64)
    syntax = "$cells `[` $index `]` attr-dict `:` type($cells)"

    def reads(self, slot: api.Slot) -> bool:
        return True

    def promote(self, slot: api.Slot, held: api.Value | None, rw: api.Rewriter) -> None:
        assert held is not None
        rw.replace(self, held)


class Set(Access, name="mini.set"):
    """Writes a cell."""

    cells: api.Value = api.operand(AnyCells, effects=api.WRITE)
    value: api.Value = api.operand(api.I64)
    syntax = "$cells `[` $index `]` `=` $value attr-dict `:` type($cells)"

    def writes(self, slot: api.Slot) -> bool:
        return True

    def written_value(
        self, slot: api.Slot, before: api.Value | None, rw: api.Rewriter
    ) -> api.Value:
        return self.value


@api.kernel(Add)
def add(op: Add) -> Callable[[int, int], int]:
    return lambda a, b: a + b


def make_constant(value: api.Attribute, type_: api.Type) -> api.Operation | None:
    return Number(value.value) if isinstance(value, api.IntegerAttr) and type_ is api.i64 else None


RULES = api.Rules(
    "mini",
    """
    add(x, #0) => x
    MergeAdds: add(add(x, #a), #b) => add(x, #(a + b))
    """,
)

PLUGIN = api.Plugin(
    *(Func, Return, Call, Number, Add, Print, End, Repeat, When, Cells, Variable, Get, Set),
    api.Rewrites("mini", add, RULES, constants=make_constant),
    api_version=1,
)
