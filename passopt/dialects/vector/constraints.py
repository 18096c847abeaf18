"""The constraints and rules that vector ops share."""

from passopt.define.fields import AnyType
from passopt.define.trait import Trait
from passopt.define.type_constraints import I1, AnyInteger, Index, container_of
from passopt.dialects.vector.shapes import is_scalable
from passopt.ir.attribute import Type
from passopt.ir.constraint import TypeConstraint
from passopt.ir.core import Operation
from passopt.ir.definition import SIGNATURE, Check
from passopt.ir.diagnostics import DiagnosticError, quoted
from passopt.ir.shaped import VectorType, element_type_of


def vector_with(element: TypeConstraint) -> TypeConstraint:
    """Vectors of any rank, even zero."""
    return container_of(VectorType, "vector", element)


def _with_dimensions(vectors: TypeConstraint) -> TypeConstraint:
    return vectors.where(vectors.summary, lambda vector: vector.rank > 0)


def _fixed(vectors: TypeConstraint) -> TypeConstraint:
    return vectors.where(f"fixed-length {vectors.summary}", lambda vector: not is_scalable(vector))


AnyRankVector = vector_with(AnyType)
FixedVector = _fixed(AnyRankVector)
AnyRankMask = vector_with(I1)
AnyMask = _with_dimensions(AnyRankMask)
FixedMask = _fixed(AnyMask)
IndexVector = _with_dimensions(vector_with(AnyInteger | Index))


def SameElementType(first: str, second: str, subject: str) -> Trait:
    """Two fields have one element type. `subject` is what the error calls them."""

    def check(op: Operation) -> None:
        if len({element_type_of(getattr(op, field).type) for field in (first, second)}) > 1:
            raise op.error(f"failed to verify that {subject} have same element type")

    return Trait(f"SameElementType({first}, {second})", Check(check, SIGNATURE))


def wrong_result_type(op: Operation, inferred: Type) -> DiagnosticError:
    return op.error(
        f"inferred type(s) '{inferred}' are incompatible with return type(s) of operation "
        + quoted(op.results[0].type)
    )
