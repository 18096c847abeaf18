"""The folds of the builtin ops."""

from passopt.dialects.builtin import UnrealizedConversionCast
from passopt.ir.constants import Constants, Folded
from passopt.rewrite.patterns import Rewrites, fold


@fold(UnrealizedConversionCast)
def fold_round_trip(op: UnrealizedConversionCast, known: Constants) -> Folded:
    wanted = [result.type for result in op.results]
    if [value.type for value in op.operands] == wanted:
        return op.operands
    inner = op.operands[0].defined_by(UnrealizedConversionCast) if op.operands else None
    if inner is None or list(inner.results) != op.operands:
        return None
    return inner.operands if [value.type for value in inner.operands] == wanted else None


REWRITES = Rewrites("builtin", fold_round_trip)
