"""The notation that named ops give their maps in, which is that of einsum.

`mk,kn->mn` has a letter for each axis of each input, and then of the output. A scalar has none.
`[hH]` is an axis under a sliding window: `h * stride + H * dilation`. The loops are the letters of
the output and then the others, unless a prefix such as `kmn:` orders them. Those that the output
lacks are reductions.
"""

from __future__ import annotations

import re
from functools import cache

from passopt.dialects.linalg.indexing import Iterators, Maps, reducing_all_but
from passopt.ir.affine import AffineExpr, dimension
from passopt.ir.affine_maps import AffineMap

Steps = tuple[int, ...] | None  # None for all ones


def _split(subscripts: str) -> tuple[list[str], list[str]]:
    """The letter of each loop, and the text of each operand."""
    order, _, equation = subscripts.rpartition(":")
    inputs, _, output = equation.partition("->")
    loops = dict.fromkeys(order or filter(str.isalpha, output + inputs))
    return list(loops), [*inputs.split(","), output]


@cache
def maps_of(subscripts: str, strides: Steps = None, dilations: Steps = None) -> Maps:
    loops, operands = _split(subscripts)

    def subscripts_in(operand: str) -> tuple[AffineExpr, ...]:
        steps = iter(zip(strides or [1] * len(loops), dilations or [1] * len(loops), strict=False))
        results = []
        for axis in re.findall(r"(?<=\[)\w\w|\w", operand):
            counters = [dimension(loops.index(letter)) for letter in axis]
            if len(counters) == 2:
                stride, dilation = next(steps)
                counters = [counters[0] * stride + counters[1] * dilation]
            results += counters
        return tuple(results)

    return tuple(AffineMap(len(loops), 0, subscripts_in(operand)) for operand in operands)


@cache
def iterators_of(subscripts: str) -> Iterators:
    loops, operands = _split(subscripts)
    return reducing_all_but(len(loops), [loops.index(letter) for letter in operands[-1]])
