"""Turns each `memref.reshape` whose new rank is known into a `memref.reinterpret_cast`.

    %r = memref.reshape %m(%shape) : ... -> memref<?x4xf32>
=>  %n = memref.load %shape[%c0]
    %r = memref.reinterpret_cast %m to offset: [0], sizes: [%n, 4], strides: [4, 1]
"""

from passopt.define.slices import Slice
from passopt.dialects import arith, memref
from passopt.dialects.affine.builders import Index, as_value
from passopt.dialects.memref.common import memref_type
from passopt.dialects.shaped.sizes import as_index
from passopt.ir.attributes import DYNAMIC
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import BaseMemRefType, MemRefType
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, statistic
from passopt.rewrite.rewriter import Rewriter


class MemRefExpand(Pass[Operation], name="memref-expand"):
    """Turn reshapes of buffers to a known rank into reinterpret_cast."""

    expanded: int = statistic("Reshapes expanded")

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        rw = Rewriter()
        for reshape in op.walk(memref.Reshape):
            if memref_type(reshape.shape).has_static_shape:
                _expand(reshape, rw.before(reshape))
                self.expanded += 1
        return Preserved.NONE if rw.changes else Preserved.ALL


def _expand(op: memref.Reshape, rw: Rewriter) -> None:
    result = op.result.type
    assert isinstance(result, BaseMemRefType)
    shape = result.shape if result.has_rank else (DYNAMIC,) * memref_type(op.shape).shape[0]
    ranked = MemRefType(shape, result.element_type, result.layout, result.memory_space)
    place = _row_major(rw, shape, op.shape)
    view = rw.value(memref.ReinterpretCast(op.source, ranked, *place.fields()))
    rw.replace(op, view if result.has_rank else memref.Cast(view, result))


def _row_major(rw: Rewriter, shape: tuple[int, ...], given: Value) -> Slice:
    """The layout of a contiguous buffer. Its dynamic sizes are loaded from `given`."""
    sizes: list[Index] = list(shape)
    strides: list[Index] = [1] * len(shape)
    for position in reversed(range(len(shape))):
        if shape[position] == DYNAMIC:
            loaded = rw.value(memref.Load(given, [as_value(rw, position)]))
            size = sizes[position] = as_index(rw, loaded)
        else:
            size = as_value(rw, shape[position])
        if position == 0:
            break
        stride = strides[position]
        if isinstance(stride, int) and shape[position] != DYNAMIC:
            strides[position - 1] = stride * shape[position]
        else:
            strides[position - 1] = rw.value(arith.MulI(as_value(rw, stride), size))
    return Slice([0], sizes, strides)
