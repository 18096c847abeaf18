"""The patterns of `scf.for`, in the order in which they are tried."""

from passopt.dialects import scf
from passopt.dialects.scf.carried_shapes import forgetful_cast, keeps_shape
from passopt.dialects.scf.trip_counts import trip_count
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


@pattern(scf.For)
def simplify_trivial_loops(op: scf.For, rw: Rewriter) -> None:
    lower, upper, step, *inits = op.operands
    count = trip_count(lower, upper, step, op.unsigned)
    if count is None:
        return
    body = op.body.entry
    end = body.terminator
    if count == 0:
        rw.replace(op, inits)
    elif count == 1:
        rw.replace_with_region(op, op.body, [lower, *inits])
    elif body.first is end and all(value.block is not body for value in end.operands):
        rw.replace(op, list(end.operands))


@pattern(scf.For)
def for_op_tensor_cast_folder(op: scf.For, rw: Rewriter) -> None:
    """A loop carries a tensor as it was before a cast forgot its shape, if that shape stays."""
    for result in op.results:
        position = result.index
        cast = forgetful_cast(op.operands[position - len(op.results)])
        if cast is None or not result.has_one_use or not keeps_shape(op, position, cast.source):
            continue
        convert, loose, exact = type(cast), result.type, cast.source.type
        inits = list(op.inits)
        inits[position] = cast.source
        loop = scf.For(op.lower, op.upper, op.step, inits, op.unsigned)
        loop.attributes = op.attributes
        body = rw.insert(loop).body.entry
        arguments = [*loop.induction_variables(), *loop.carried_arguments()]
        arguments[position + 1] = rw.at_end(body).value(convert(arguments[position + 1], loose))
        rw.inline_block(op.body.entry, arguments)
        end = body.terminator
        rw.anchor = end
        rw.set_operand(end, position, rw.value(convert(end.operands[position], exact)))
        results = list(loop.outputs)
        results[position] = rw.after(loop).value(convert(results[position], loose))
        rw.replace(op, results)
        return
