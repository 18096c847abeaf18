"""The named ops that may be given other maps than their own, to transpose or broadcast inputs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, Final

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.define.fields import outputs, prop, region
from passopt.define.op import verifier
from passopt.dialects.linalg import bodies
from passopt.dialects.linalg.attributes import (
    ElementwiseKind,
    ElementwiseKindAttr,
    ElementwiseKindProp,
    MapsProp,
    TypeFn,
    TypeFnProp,
)
from passopt.dialects.linalg.indexing import (
    Iterators,
    Maps,
    loops_in,
    reducing_all_but,
    shape_of,
    uses_loop,
)
from passopt.dialects.linalg.named import Contraction, Named, NamedSyntax
from passopt.dialects.linalg.structured import AnyShaped, updates_of
from passopt.dialects.linalg.subscripts import iterators_of, maps_of
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attributes import ArrayAttr
from passopt.ir.core import Region, Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.shaped import ShapedType
from passopt.ir.state import OpState

_MAPS: Final = "indexing_maps"


class _MappedSyntax(NamedSyntax):
    """`indexing_maps = [...]`, unless they are the op's own, and then as any named op."""

    elided: tuple[str, ...] = (*NamedSyntax.elided, _MAPS)

    def parse(self, parser: Parser, state: OpState) -> None:
        op_class, maps = state.definition.op_class, None
        if parser.accept(_MAPS):
            parser.expect("=")
            maps = parser.parse_as(ArrayAttr)
            if not MapsProp.accepts(maps):
                raise parser.syntax_error("element of indexing_maps array is not an affine_map")
        elif op_class is Contract:
            raise parser.syntax_error(f"expected '{_MAPS}' attribute")
        self.parse_rest(parser, state)
        position = state.definition.property_index[_MAPS]
        if maps is not None or state.property_at(position) is None:
            state.set_property_at(position, maps or ArrayAttr(op_class.own_maps(state.operands)))

    def parse_rest(self, parser: Parser, state: OpState) -> None:
        super().parse(parser, state)

    def print(self, printer: Printer, op: Any) -> None:
        maps = op.operand_maps()
        if maps != op.own_maps(op.operands):
            printer.write(f" {_MAPS} = ")
            printer.attribute(ArrayAttr(maps))
        super().print(printer, op)


class _Mapped(Named):
    syntax = _MappedSyntax()

    @classmethod
    def own_maps(cls, operands: Sequence[Value]) -> Maps:
        """The maps of an op that is given none."""
        return ()

    def build(self) -> None:
        super().build()
        self.set_attribute(_MAPS, ArrayAttr(self.operand_maps()))

    def operand_maps(self) -> Maps:
        maps = self.get_attribute(_MAPS)
        return self.own_maps(self.operands) if maps is None else tuple(MapsProp.decode(maps))


class MatrixProduct(_Mapped, Contraction):
    indexing_maps: Sequence[AffineMap] | None = prop(MapsProp, default=None)
    cast: TypeFn | None = prop(TypeFnProp, default=None)
    subscripts: ClassVar[str]

    @classmethod
    def own_maps(cls, operands: Sequence[Value]) -> Maps:
        return maps_of(cls.subscripts)

    def iterator_kinds(self) -> Iterators:
        return iterators_of(self.subscripts)

    def _map_pairs(self) -> list[tuple[AffineMap, AffineMap]]:
        """The map of each operand, with the one that it has by default."""
        return list(zip(self.operand_maps(), maps_of(self.subscripts), strict=False))


def _follows(map_: AffineMap, loops: Sequence[int]) -> bool:
    """Whether the map has a result for each of the loops, which depends on it."""
    return len(map_.results) == len(loops) and all(map(uses_loop, map_.results, loops))


class Matmul(MatrixProduct, name="linalg.matmul"):
    """The product of two matrices, added to the output."""

    subscripts = "mk,kn->mn"

    @verifier(SIGNATURE)
    def _inputs_keep_their_loops(self) -> None:
        for given, own in self._map_pairs()[:2]:
            if not set(given.results) <= set(own.results):
                raise self.error("Unexpected dim expression in map result.")
            if len(given.results) < 2 and not _follows(given, [given.dimensions - 1]):
                raise self.error("Invalid broadcast requested, should be (d2).")


_BATCH, _M, _N, _K = range(4)
# The loops that each input of a batched product may be left with.
_BROADCASTS = (((_K,), (_BATCH, _K), (_M, _K)), ((_K,), (_BATCH, _K), (_K, _N)))


class _Batched(MatrixProduct):
    @verifier(SIGNATURE)
    def _inputs_keep_their_loops(self) -> None:
        if len(self.operand_maps()) != 3:
            raise self.error("Indexing_map attribute must have 3 affine maps.")
        for (given, own), broadcasts in zip(self._map_pairs(), _BROADCASTS, strict=False):
            if not set(given.results) <= set(own.results):
                raise self.error(
                    "Unexpected result dim expression (outside the set of default result dims)."
                )
            if len(given.results) > 3:
                raise self.error("no. of result dim expressions exceeds 3.")
            if len(given.results) == 3 and not uses_loop(given.results[0], _BATCH):
                raise self.error("Invalid batch dimension expression.")
            if len(given.results) < 3 and not any(_follows(given, kept) for kept in broadcasts):
                raise self.error("Invalid broadcast requested.")

    @verifier(SIGNATURE)
    def _output_keeps_its_loops(self) -> None:
        given, own = self._map_pairs()[2]
        if len(given.results) != len(own.results):
            raise self.error(f"expects {len(own.results)} dims, but got ({len(given.results)}).")
        if not _follows(given, loops_in(own) or ()):
            raise self.error("Invalid output map result dimension.")


class BatchMatmul(_Batched, name="linalg.batch_matmul"):
    """The products of pairs of matrices, each added to a matrix of the output."""

    subscripts = "bmk,bkn->bmn"


class BatchReduceMatmul(_Batched, name="linalg.batch_reduce_matmul"):
    """The products of pairs of matrices, all added to one output."""

    subscripts = "bmnk:bmk,bkn->mn"


class Contract(_Mapped, Contraction, name="linalg.contract"):
    """Any contraction of two inputs. The loops that the output's map lacks are summed over."""

    indexing_maps: Sequence[AffineMap] = prop(MapsProp)
    cast: TypeFn | None = prop(TypeFnProp, default=None)
    tensors: Sequence[Value] = outputs(updates_of("destination_values", AnyShaped))
    body: Region = region(name="combiner", min_blocks=1, max_blocks=1)

    def iterator_kinds(self) -> Iterators:
        last = self.indexing_maps[-1]
        return reducing_all_but(last.dimensions, loops_in(last) or ())

    @verifier(SIGNATURE)
    def _maps_contract(self) -> None:
        maps = self.operand_maps()[: min(3, len(self.operands))]
        problems = [_map_problem(*pair, maps[0]) for pair in zip(maps, self.operands, strict=False)]
        if problem := next(filter(None, problems), "") or _loop_problem(maps):
            raise self.error(problem, prefix=False)


def _map_problem(map_: AffineMap, operand: Value, first: AffineMap) -> str:
    if loops_in(map_) is None:
        return "provided affine_map is not a projected permutation"
    if not isinstance(operand.type, ShapedType):
        if map_.results:
            return "affine_map specifies shaped access while operand has non-shaped type"
    elif len(map_.results) != operand.type.rank:
        return "ranks of shaped operand and results of corresponding affine_map differ"
    is_alike = map_.dimensions == first.dimensions
    return "" if is_alike else "iteration spaces of provided affine_maps differ"


def _loop_problem(maps: Maps) -> str:
    read = [loop for map_ in maps[:2] for loop in loops_in(map_) or ()]
    written = [loop for map_ in maps[2:] for loop in loops_in(map_) or ()]
    summed = [loop for loop in range(maps[0].dimensions if maps else 0) if loop not in written]
    for loop in summed:
        if loop not in read:
            return f"iteration space dim at index {loop} not used to access any operand"
        if read.count(loop) == 1:
            return (
                f"iteration space dim at index {loop} is neither a contracting dim nor of "
                "parallel iteration type"
            )
    return "" if summed else "'indexing_maps' do not specify a contracting dimension"


class _ElementwiseSyntax(_MappedSyntax):
    """`kind=#linalg.elementwise_kind<add>`, and then as a matmul."""

    elided = (*_MappedSyntax.elided, "kind")

    def parse(self, parser: Parser, state: OpState) -> None:
        parser.expect("kind")
        parser.expect("=")
        kind = parser.attribute()
        if not isinstance(kind, ElementwiseKindAttr):
            raise parser.syntax_error("expected ElementwiseKind attribute")
        state.set("kind", kind.value)
        super().parse(parser, state)

    def parse_rest(self, parser: Parser, state: OpState) -> None:
        kind = ElementwiseKindProp.decode(
            state.property_at(state.definition.property_index["kind"])
        )
        self.parse_with_body(parser, state, bodies.applying(kind.name))

    def print(self, printer: Printer, op: Any) -> None:
        printer.write(" kind=")
        printer.attribute(op.get_attribute("kind"))
        super().print(printer, op)


class Elementwise(_Mapped, name="linalg.elementwise"):
    """Applies the scalar function that `kind` names to the elements at each place."""

    kind: ElementwiseKind = prop(ElementwiseKindProp)
    indexing_maps: Sequence[AffineMap] | None = prop(MapsProp, default=None)
    syntax = _ElementwiseSyntax()

    @classmethod
    def own_maps(cls, operands: Sequence[Value]) -> Maps:
        rank = len(shape_of(operands[-1].type)) if operands else 0
        return (AffineMap.identity(rank),) * len(operands)

    def body_recipe(self) -> bodies.Body:
        return bodies.applying(self.kind.name)
