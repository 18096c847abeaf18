"""The standard traits."""

from __future__ import annotations

from functools import cache, partial

from passopt.define import structure_checks
from passopt.define.trait import Trait
from passopt.ir import definition as bits
from passopt.ir.attribute import Type
from passopt.ir.core import Operation
from passopt.ir.definition import OUTLINE, SIGNATURE, Check, OpDefinition
from passopt.ir.shaped import TensorType, VectorType, element_type_of, shapes_compatible
from passopt.ir.visibility import check_isolation

Commutative = Trait("Commutative", flags=bits.COMMUTATIVE)
ConstantLike = Trait("ConstantLike", flags=bits.CONSTANT_LIKE)
AffineScope = Trait("AffineScope", flags=bits.AFFINE_SCOPE)
AutomaticAllocationScope = Trait("AutomaticAllocationScope", flags=bits.ALLOCATION_SCOPE)
# The custom form depends on more than the op's signature and text, so none of it is reused.
ContextualSyntax = Trait("ContextualSyntax", flags=bits.CONTEXTUAL_SYNTAX)
# `result_names` reads more than the signature, so it is asked for each op.
NamedByOperands = Trait("NamedByOperands", flags=bits.NAMED_BY_OPERANDS)
SameVariadicOperandSize = Trait("SameVariadicOperandSize")

# An op with none of these, and no `effects` on a field, may do anything.
NoMemoryEffect = Trait("NoMemoryEffect", flags=bits.KNOWN_EFFECTS)
RecursiveMemoryEffects = Trait("RecursiveMemoryEffects", flags=bits.RECURSIVE_EFFECTS)
Speculatable = Trait("Speculatable", flags=bits.SPECULATABLE)
Pure = Trait("Pure", implies=[NoMemoryEffect, Speculatable])


@cache
def MemoryEffects(kinds: int) -> Trait:
    """The op has these effects on memory that none of its values stands for."""

    def configure(definition: OpDefinition) -> None:
        definition.effects |= kinds

    return Trait(f"MemoryEffects({kinds})", flags=bits.KNOWN_EFFECTS, configure=configure)


Terminator = Trait("Terminator", Check(structure_checks.is_last), flags=bits.TERMINATOR)
ReturnLike = Trait("ReturnLike", flags=bits.RETURN_LIKE, implies=[Terminator])
NoTerminator = Trait("NoTerminator", flags=bits.NO_TERMINATOR)
GraphRegions = Trait("GraphRegions", flags=bits.GRAPH_REGIONS)
SingleBlock = Trait(
    "SingleBlock", Check(structure_checks.has_single_blocks, OUTLINE), structural=True
)
NoRegionArguments = Trait(
    "NoRegionArguments", Check(structure_checks.has_no_region_arguments, OUTLINE)
)
IsolatedFromAbove = Trait(
    "IsolatedFromAbove", Check(check_isolation, after_regions=True), flags=bits.ISOLATED
)
Symbol = Trait("Symbol", Check(structure_checks.is_valid_symbol), flags=bits.SYMBOL)
IsSymbolTable = Trait(
    "IsSymbolTable",
    Check(structure_checks.is_valid_symbol_table, after_regions=True),
    flags=bits.SYMBOL_TABLE,
)


@cache
def HasParent(*names: str) -> Trait:
    """The op stands directly inside an op with one of these names."""
    check = Check(partial(structure_checks.has_parent, names))
    return Trait(f"HasParent{names}", check, structural=True)


@cache
def ImplicitTerminator(name: str) -> Trait:
    """Each region is one block that ends with this op, which the custom form may leave out."""

    def configure(definition: OpDefinition) -> None:
        definition.implicit_terminator = name

    check = Check(partial(structure_checks.ends_with, name), OUTLINE, after_regions=True)
    label = f"ImplicitTerminator({name})"
    return Trait(label, check, structural=True, implies=[SingleBlock], configure=configure)


def _operand_types(op: Operation) -> list[Type]:
    return [operand.type for operand in op.operands]


def _all_types(op: Operation) -> list[Type]:
    return _operand_types(op) + [result.type for result in op.results]


def _same(what: str, with_results: bool, op: Operation) -> None:
    types = _all_types(op) if with_results else _operand_types(op)
    same = shapes_compatible(types) if what == "shape" else len({*map(element_type_of, types)}) < 2
    if not same:
        raise op.error(f"requires the same {what} for all operands{' and results' * with_results}")


def _same_trait(name: str, what: str, with_results: bool) -> Trait:
    return Trait(name, Check(partial(_same, what, with_results), SIGNATURE))


SameOperandsShape = _same_trait("SameOperandsShape", "shape", False)
SameOperandsAndResultShape = _same_trait("SameOperandsAndResultShape", "shape", True)
SameOperandsElementType = _same_trait("SameOperandsElementType", "element type", False)
SameOperandsAndResultElementType = _same_trait(
    "SameOperandsAndResultElementType", "element type", True
)


def _maps_elementwise(op: Operation) -> None:
    operands = [t for t in _operand_types(op) if isinstance(t, (VectorType, TensorType))]
    results = [r.type for r in op.results if isinstance(r.type, (VectorType, TensorType))]
    if results and not operands:
        raise op.error("if a result is non-scalar, then at least one operand must be non-scalar")
    if operands and not results:
        raise op.error(
            "if an operand is non-scalar, then there must be at least one non-scalar result"
        )
    if operands and len(results) != len(op.results):
        raise op.error("if an operand is non-scalar, then all results must be non-scalar")
    types: list[Type] = [*operands, *results]
    if len({type(each) for each in types}) > 1 or not shapes_compatible(types):
        raise op.error("all non-scalar operands/results must have the same shape and base type")


Elementwise = Trait("Elementwise", Check(_maps_elementwise, SIGNATURE))
