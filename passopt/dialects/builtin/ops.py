"""The builtin ops."""

from collections.abc import Sequence

from passopt.define import traits
from passopt.define.fields import TypedOutputs, prop, region, typed_outputs, variadic
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import StringProp, SymbolNameProp
from passopt.ir.core import Block, Region, Value
from passopt.ir.definition import SIGNATURE


class Module(
    Op,
    name="builtin.module",
    traits=[
        traits.AffineScope,
        traits.IsolatedFromAbove,
        traits.NoRegionArguments,
        traits.IsSymbolTable,
        traits.Symbol,
        traits.NoTerminator,
        traits.SingleBlock,
        traits.GraphRegions,
    ],
):
    """A container of ops, and the table of their symbols."""

    sym_name: str | None = prop(SymbolNameProp, default=None)
    sym_visibility: str | None = prop(StringProp, default=None)
    body_region: Region = region(name="bodyRegion", min_blocks=1, max_blocks=1)
    syntax = "($sym_name^)? attr-dict-with-keyword $body_region"
    default_dialect = "builtin"

    @property
    def body(self) -> Block:
        return self.body_region.entry

    @verifier(SIGNATURE)
    def _attributes_have_dialects(self) -> None:
        for name in self.attributes.names:
            if "." not in name:
                raise self.error(
                    f"can only contain attributes with dialect-prefixed names, found: '{name}'"
                )


class UnrealizedConversionCast(Op, name="builtin.unrealized_conversion_cast", traits=[traits.Pure]):
    """Stands between two type systems until both sides have been converted."""

    inputs: Sequence[Value] = variadic()
    outputs: TypedOutputs = typed_outputs()
    syntax = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict"

    @verifier(SIGNATURE)
    def _has_results(self) -> None:
        if not self.results:
            raise self.error("expected at least one result for cast operation")
