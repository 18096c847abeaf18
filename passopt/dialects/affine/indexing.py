"""Computing indices."""

from collections.abc import Mapping, Sequence

from passopt.define.directives import mixed
from passopt.define.fields import TypedOutputs, operand, output, prop, typed_outputs, variadic
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import AffineMapProp, DenseI64Prop
from passopt.define.ranges import is_positive
from passopt.define.traits import Pure
from passopt.define.type_constraints import Index
from passopt.dialects.affine.composition import canonicalize
from passopt.dialects.affine.inlining import AffineOp, role_when_inlined
from passopt.dialects.affine.syntax import Application
from passopt.dialects.affine.validity import (
    DIMENSION,
    SYMBOL,
    is_valid_dimension,
    is_valid_symbol,
    role_of,
)
from passopt.ir.affine import dimension, may_trap
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attributes import DYNAMIC, FALSE, TRUE, UNIT
from passopt.ir.constraint import AttrConstraint
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE

Size = int | Value | None


class MapApplication(AffineOp, traits=[Pure]):
    map: AffineMap = prop(AffineMapProp)
    inputs: Sequence[Value] = variadic(Index, default=())
    result: Value = output(Index)
    directives = {"Application": Application(strict=True)}
    syntax = "custom<Application>($map, $inputs) attr-dict"

    def can_speculate(self) -> bool:
        rows = zip(self.map.leaves(), self.operands, strict=True)
        return not may_trap(self.map.results[0], {leaf for leaf, v in rows if is_positive(v)})

    def stays_valid(self, values: Mapping[Value, Value]) -> bool:
        """A symbol may turn out to be a dimension, unless it is a divisor or multiplies one."""
        applied = self.map
        inputs = [
            leaf if role_when_inlined(value, values) == SYMBOL else dimension(position)
            for position, (leaf, value) in enumerate(
                zip(applied.leaves(), self.operands, strict=True)
            )
        ]
        return applied.substituted(inputs, applied.inputs, applied.symbols).is_well_formed

    def after_inlining(self) -> None:
        if DIMENSION in map(role_of, self.operands[self.map.dimensions :]):
            self.map, self.inputs = canonicalize(self.map, self.operands)

    @verifier(SIGNATURE)
    def _has_an_operand_for_each_input(self) -> None:
        if len(self.operands) != self.map.inputs:
            raise self.error("operand count and affine map dimension and symbol count must match")


class Apply(MapApplication, name="affine.apply"):
    """The one result of a map."""

    @verifier()
    def _has_one_result_and_true_symbols(self) -> None:
        applied = self.map
        if len(applied.results) != 1:
            raise self.error("mapping must produce one value")
        for value in self.operands[applied.dimensions :]:
            if not is_valid_symbol(value, self) and is_valid_dimension(value, self):
                raise self.error("dimensional operand cannot be used as a symbol", prefix=False)


class Extremum(MapApplication):
    directives = {"Application": Application(strict=False)}

    @verifier(SIGNATURE)
    def _has_a_result(self) -> None:
        if not self.map.results:
            raise self.error("affine map expect at least one result")


class Min(Extremum, name="affine.min"):
    """The smallest result of a map."""


class Max(Extremum, name="affine.max"):
    """The largest result of a map."""


def _check_basis(op: Op, static: Sequence[int], dynamic: Sequence[Value]) -> None:
    if static.count(DYNAMIC) != len(dynamic):
        raise op.error(
            "mismatch between dynamic and static basis (kDynamic marker but no corresponding "
            "dynamic basis entry) -- this can only happen due to an incorrect fold/rewrite"
        )


def _full_basis(digits: int, static: Sequence[int], dynamic: Sequence[Value]) -> list[Size]:
    return [*[None] * (digits - len(static)), *mixed(static, dynamic)]


class DelinearizeIndex(AffineOp, name="affine.delinearize_index", traits=[Pure]):
    """The digits of an index in a mixed basis. The basis may leave out the outermost size."""

    linear_index: Value = operand(Index)
    multi_index: TypedOutputs = typed_outputs(Index)
    static_basis: Sequence[int] = prop(DenseI64Prop)
    dynamic_basis: Sequence[Value] = variadic(Index, default=())
    syntax = """
        $linear_index `into` custom<ParenthesizedIndexList>($dynamic_basis, $static_basis)
        attr-dict `:` type($multi_index)
    """

    def basis(self) -> list[Size]:
        """A size for each digit. The first is None if it is left out."""
        return _full_basis(len(self.results), self.static_basis, self.dynamic_basis)

    def can_speculate(self) -> bool:
        return not any(isinstance(size, Value) for size in self.basis()[1:])  # it could be zero

    @verifier(SIGNATURE)
    def _basis_fits(self) -> None:
        if len(self.results) - len(self.static_basis) not in (0, 1):
            raise self.error(
                "should return an index for each basis element and up to one extra index"
            )
        _check_basis(self, self.static_basis, self.dynamic_basis)
        if any(size <= 0 and size != DYNAMIC for size in self.static_basis):
            raise self.error("no basis element may be statically non-positive")


# Unlike a unit attribute, it shows as `false` in the generic form when it is not set.
_UnitFlag = AttrConstraint(
    "unit property",
    lambda attribute: attribute in (UNIT, TRUE, FALSE),
    decode=lambda attribute: attribute is not FALSE,
    encode=lambda value: UNIT if value else FALSE,
)


class LinearizeIndex(AffineOp, name="affine.linearize_index", traits=[Pure]):
    """The index with these digits. If `disjoint`, each is known to be below its size."""

    multi_index: Sequence[Value] = variadic(Index)
    static_basis: Sequence[int] = prop(DenseI64Prop)
    dynamic_basis: Sequence[Value] = variadic(Index, default=())
    disjoint: bool = prop(_UnitFlag, default=False)
    linear_index: Value = output(Index)
    syntax = """
        (`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by`
        custom<ParenthesizedIndexList>($dynamic_basis, $static_basis)
        attr-dict `:` type($linear_index)
    """

    def basis(self) -> list[Size]:
        """A size for each digit. The first is None if it is left out."""
        return _full_basis(len(self.multi_index), self.static_basis, self.dynamic_basis)

    @verifier(SIGNATURE)
    def _basis_fits(self) -> None:
        if len(self.multi_index) - len(self.static_basis) not in (0, 1):
            raise self.error(
                "should be passed a basis element for each index except possibly the first"
            )
        _check_basis(self, self.static_basis, self.dynamic_basis)
