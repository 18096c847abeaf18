"""Multiplying and accumulating: elementwise, as an outer product, and as a general contraction."""

from __future__ import annotations

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Syntax
from passopt.define.describe import all_same_message
from passopt.define.fields import (
    SameType,
    TypedOutput,
    operand,
    optional_operand,
    output,
    prop,
    typed_output,
)
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import AffineMapProp, array_of
from passopt.define.traits import Elementwise, Pure
from passopt.define.type_constraints import AnyFloat, AnyVector
from passopt.dialects.vector.attributes import (
    CombiningKind,
    CombiningKindProp,
    IteratorKind,
    IteratorKindAttr,
    IteratorKindProp,
)
from passopt.dialects.vector.constraints import SameElementType, vector_with
from passopt.dialects.vector.masks import Maskable
from passopt.dialects.vector.shapes import (
    Dim,
    dims_of,
    is_scalable,
    mask_type_of,
    shape_of,
    vector_of,
    vector_type,
)
from passopt.ir.affine import AffineInput
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attribute import Attribute
from passopt.ir.attributes import ArrayAttr, DictionaryAttr, StringAttr
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.shaped import VectorType, element_type_of
from passopt.ir.state import OpState
from passopt.ir.types import IntegerType, i1, is_signless_integer

_Floats = SameType(vector_with(AnyFloat), all_same_message("lhs", "rhs", "acc", "result"))


class FMA(Op, name="vector.fma", traits=[Pure, Elementwise]):
    """`lhs * rhs + acc`, which may be rounded only once."""

    lhs: Value = operand(_Floats)
    rhs: Value = operand(_Floats)
    acc: Value = operand(_Floats)
    result: Value = output(_Floats)
    syntax = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)"


class _OuterProductSyntax(Syntax):
    """`%lhs, %rhs, %acc {kind = ...} : lhs type, rhs type`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        names = parser.operands()
        parser.attribute_dictionary(state)
        parser.expect(":")
        lhs = parser.type()
        parser.expect(",")
        rhs = parser.type()
        if len(names) < 2:
            raise parser.syntax_error("expected at least 2 operands", state.offset)
        if not isinstance(lhs, VectorType):
            raise parser.syntax_error("expected vector type for operand #1", state.offset)
        result = vector_of(dims_of(lhs)[:1] + dims_of(rhs)[:1], lhs.element_type)
        state.operands = parser.resolve_all(names, [lhs, rhs, result][: len(names)])
        state.result_types = [result]

    def print(self, printer: Printer, op: OuterProduct) -> None:
        printer.write(" ")
        printer.values(op.operands)
        # The kind counts only with an accumulator, and then even the default is shown.
        entries = op.attributes.to_dict()
        if op.acc is not None:
            entries["kind"] = CombiningKindProp.encode(op.kind)
        if entries:
            printer.write(" ")
            printer.attribute(DictionaryAttr.of(entries))
        printer.write(" : ")
        printer.types_of(op.operands[:2])


class OuterProduct(
    Maskable,
    name="vector.outerproduct",
    traits=[
        Pure,
        SameElementType("lhs", "result", "lhs operand and result"),
        SameElementType("rhs", "result", "rhs operand and result"),
    ],
):
    """Each element of `lhs` times `rhs`, which is a vector or a scalar, combined with `acc`."""

    lhs: Value = operand(AnyVector)
    rhs: Value = operand()
    acc: Value | None = optional_operand(AnyVector)
    result: TypedOutput = typed_output(AnyVector)
    kind: CombiningKind = prop(CombiningKindProp, default=CombiningKind.add)
    syntax = _OuterProductSyntax()

    def expected_mask_type(self) -> VectorType:
        return mask_type_of(vector_type(self.result))

    @verifier(SIGNATURE)
    def _result_spans_the_operands(self) -> None:
        factors = [v.type for v in (self.lhs, self.rhs) if isinstance(v.type, VectorType)]
        result = vector_type(self.result)
        for number, factor in enumerate(factors, 1):
            if factor.rank != 1:
                raise self.error(f"expected 1-d vector for operand #{number}")
        if result.rank != len(factors):
            raise self.error(f"expected {len(factors)}-d vector result")
        for number, factor in enumerate(factors, 1):
            if factor.shape[0] != result.shape[number - 1]:
                raise self.error(f"expected #{number} operand dim to match result dim #{number}")
        if is_scalable(factors[0]) and not is_scalable(factors[-1]):
            raise self.error("expected either both or only #2 operand dim to be scalable")
        if self.acc is not None and self.acc.type is not result:
            raise self.error("expected operand #3 of same type as result type")
        if not self.kind.suits(result.element_type):
            raise self.error("unsupported outerproduct type")


class _ContractSyntax(Syntax):
    """`{maps, iterators, kind} %lhs, %rhs, %acc : lhs type, rhs type into result type`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        start = parser.position
        entries = parser.parse_as(DictionaryAttr).to_dict()
        names = [parser.operand()]
        for _ in range(2):
            parser.expect(",")
            names.append(parser.operand())
        entries |= parser.optional_dictionary().to_dict()
        parser.expect(":")
        types = parser.types()
        parser.expect("into")
        state.result_types = [parser.type()]
        state.operands = parser.resolve_all(names, types[:2] + state.result_types)
        iterators = entries.get("iterator_types")
        if not isinstance(iterators, ArrayAttr):
            raise parser.syntax_error('expected "iterator_types" array attribute', start)
        kinds = [self._iterator(parser, word, start) for word in iterators.elements]
        state.add_attributes(DictionaryAttr.of(entries | {"iterator_types": ArrayAttr(kinds)}))

    def _iterator(self, parser: Parser, word: Attribute, start: int) -> Attribute:
        if isinstance(word, IteratorKindAttr):
            return word
        name = word.value if isinstance(word, StringAttr) else str(word)
        if name not in IteratorKind.__members__:
            raise parser.syntax_error(f"unexpected iterator_type ({name})", start)
        return IteratorKindAttr(IteratorKind[name])

    def print(self, printer: Printer, op: Contract) -> None:
        traits: dict[str, Attribute] = {
            "indexing_maps": ArrayAttr(op.indexing_maps),
            "iterator_types": ArrayAttr([StringAttr(kind.name) for kind in op.iterator_types]),
            "kind": CombiningKindProp.encode(op.kind),
        }
        printer.write(" ")
        printer.attribute(DictionaryAttr.of(traits))
        printer.write(" ")
        printer.values(op.operands)
        printer.attribute_dictionary(op, traits)
        printer.write(" : ")
        printer.types_of(op.operands[:2])
        printer.write(" into ")
        printer.attribute(op.result.type)


def axes_of(map_: AffineMap) -> list[int]:
    """The dimension that each result names, for those that name one."""
    return [result.position for result in map_.results if isinstance(result, AffineInput)]


class Contract(
    Maskable,
    name="vector.contract",
    traits=[
        Pure,
        SameElementType("lhs", "rhs", "lhs and rhs"),
        SameElementType("acc", "result", "third operand acc and result"),
    ],
):
    """Combines `acc` with the products of `lhs` and `rhs` along the reduction iterators.

    Each map says which iterators index its operand.
    """

    lhs: Value = operand(AnyVector)
    rhs: Value = operand(AnyVector)
    acc: Value = operand()
    indexing_maps: tuple[AffineMap, ...] = prop(array_of(AffineMapProp, "array attribute"))
    iterator_types: tuple[IteratorKind, ...] = prop(
        array_of(IteratorKindProp, "Iterator type should be an enum.")
    )
    result: TypedOutput = typed_output()
    kind: CombiningKind = prop(CombiningKindProp, default=CombiningKind.add)
    syntax = _ContractSyntax()

    def extents(self) -> dict[int, Dim]:
        """The range of each iterator that indexes `lhs` or `rhs`."""
        found: dict[int, Dim] = {}
        for side in (1, 0):
            axes = axes_of(self.indexing_maps[side])
            found.update(zip(axes, dims_of(self.operands[side].type), strict=True))
        return found

    def expected_mask_type(self) -> VectorType:
        return vector_of([dim for _, dim in sorted(self.extents().items())], i1)

    @verifier(SIGNATURE)
    def _maps_index_the_operands(self) -> None:
        element = element_type_of(self.lhs.type)
        if isinstance(element, IntegerType) and not is_signless_integer(element):
            raise self.error("only supports signless integer types")
        if len(self.indexing_maps) != 3:
            raise self.error("expected an indexing map for each vector operand")
        count = len(self.iterator_types)
        for number, map_ in enumerate(self.indexing_maps):
            rank = len(shape_of(self.operands[number].type))
            for holds, rule in (
                (map_.symbols == 0, "have no symbols"),
                (map_.dimensions == count, f"have {count} number of inputs"),
                (len(map_.results) == rank, f"have {rank} number of outputs"),
                (len(set(axes_of(map_))) == rank, "be a projected permutation of its inputs"),
            ):
                if not holds:
                    raise self.error(f"expected indexing map {number} to {rule}")

    @verifier(SIGNATURE)
    def _sizes_agree(self) -> None:
        lhs, rhs = (
            dict(zip(axes_of(map_), shape_of(value.type), strict=True))
            for map_, value in zip(self.indexing_maps[:2], self.operands, strict=False)
        )
        shared = lhs.keys() & rhs.keys()
        contracted = {i for i in shared if self.iterator_types[i] is IteratorKind.reduction}
        if not contracted:
            raise self.error("expected at least one contracting dimension pair")
        for noun, axes in (("contracting", contracted), ("batch", shared)):
            if any(lhs[axis] != rhs[axis] for axis in axes):
                raise self.error(f"invalid {noun} dimension map")
        self._check_result(lhs | rhs, has_free_axes=len(lhs | rhs) > len(contracted))
        if not self.kind.suits(element_type_of(self.result.type)):
            raise self.error("unsupported contraction type")
        if len(lhs | rhs) != len(self.iterator_types):
            results = tuple(result for map_ in self.indexing_maps for result in map_.results)
            joined = AffineMap(len(self.iterator_types), 0, results).body_text()
            raise self.error(f"invalid indexing maps are non-invertible: ({joined})")

    def _check_result(self, sizes: dict[int, int], has_free_axes: bool) -> None:
        result, problem = self.result.type, "invalid accumulator/result vector shape"
        if any(isinstance(type_, VectorType) != has_free_axes for type_ in (result, self.acc.type)):
            raise self.error(problem)
        if not isinstance(result, VectorType):
            return
        if len(sizes) != len(self.iterator_types):
            raise self.error("expected all dimensions to be either a LHS or a RHS dimension")
        shape = [sizes[axis] for axis in axes_of(self.indexing_maps[2])]
        scalable = (*result.scalable, *[False] * len(shape))[: len(shape)]
        expected = VectorType(shape, result.element_type, scalable)
        if result is not expected or self.acc.type is not expected:
            raise self.error(f"{problem}, expected: '{expected}'")
