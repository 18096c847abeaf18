"""Structured ops through Python: their constructors, and the interface that they share."""

import pytest

from passopt import api
from passopt.dialects import linalg

PARALLEL, REDUCTION = linalg.IteratorType


def values(*types):
    return api.Block(map(api.parse_type, types)).arguments


def test_a_constructor_makes_the_body_and_the_results():
    a, b, out = values("tensor<2x3xi8>", "tensor<3x5xi8>", "tensor<2x5xi32>")
    op = linalg.Matmul([a, b], [out], cast=linalg.TypeFn.cast_unsigned)
    names = [inner.name for inner in op.scalar_body()]
    assert names == ["arith.extui", "arith.extui", "arith.muli", "arith.addi", "linalg.yield"]
    assert [result.type for result in op.results] == [out.type]
    assert op.iterator_kinds() == (PARALLEL, PARALLEL, REDUCTION)
    assert op.loop_sizes() == [2, 5, 3]


def test_a_convolution_takes_its_maps_from_its_layout():
    image, filter_, out = values("memref<1x9x3xf32>", "memref<2x3x8xf32>", "memref<1x3x8xf32>")
    op = linalg.named_op("conv_1d_nwc_wcf")([image, filter_], [out], strides=[2], dilations=[4])
    assert op.operand_maps()[0].body_text() == "(d0, d1, d2, d3, d4) -> (d0, d1 * 2 + d3 * 4, d4)"
    assert op.loop_sizes() == [1, 3, 8, 2, 3]
    assert not op.results


def test_wrong_names_and_counts_are_refused():
    with pytest.raises(ValueError, match="conv_4d"):
        linalg.named_op("conv_4d")
    with pytest.raises(TypeError, match="takes 3 operands"):
        linalg.named_op("add")(values("f32"), values("tensor<f32>"))


def test_maps_that_are_out_of_date_are_not_trusted():
    stale = "affine_map<(i) -> (0)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>"
    module = api.parse(f"""
        func.func @f(%v: memref<4xf32>, %s: memref<f32>) {{
          linalg.dot {{linalg.memoized_indexing_maps = [{stale}]}}
              ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%s : memref<f32>)
          return
        }}
    """)
    assert "-> (0)" not in api.to_text(module, generic=True)
