"""The table of named ops. A row is a family, a body, and subscripts as in `subscripts.py`.

An op's class, maps and body are made from its row when the op is first used.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from passopt.dialects.linalg import bodies
from passopt.dialects.linalg.attributes import UnaryFn
from passopt.dialects.linalg.named import (
    Contraction,
    Convolution,
    Memoized,
    Named,
    Pointwise,
    strided,
)

# What makes each op's class, by its full name.
NAMED_OPS: Final[dict[str, Callable[[], type]]] = {}

# Each op's scalar function.
_POINTWISE = {name: name for name in UnaryFn.__members__} | {
    "add": "add", "sub": "sub", "mul": "mul", "div": "div", "div_unsigned": "div_unsigned",
    "max": "max_signed", "min": "min_signed", "powf": "powf", "select": "select",
}  # fmt: skip

_CONTRACTIONS = {
    "dot": ("k,k->", "The dot product of two vectors"),
    "matvec": ("mk,k->m", "A matrix times a vector"),
    "vecmat": ("k,kn->n", "A vector times a matrix"),
    "batch_matvec": ("bmk,bk->bm", "Matrices times vectors"),
    "batch_vecmat": ("bk,bkn->bn", "Vectors times matrices"),
    "mmt4d": ("MNKmnk:MKmk,NKnk->MNmn", "A tiled matrix times the transpose of another"),
    "batch_mmt4d": ("bMNKmnk:bMKmk,bNKnk->bMNmn", "Tiled matrices times the transposes of others"),
}
_QUANTIZED = {
    "quantized_matmul": ("mk,kn,,->mn", "A matrix product"),
    "quantized_batch_matmul": ("bmk,bkn,,->bmn", "Matrix products"),
}

# The layouts of the input and of the filter; with `_q`, two zero points follow those. The axes are
# n: batch, g: group, c: channel, f: output channel, m: channel multiplier, and d, h, w: space.
_CONVOLUTIONS = """
    nwc_wcf ncw_fcw
    nhwc_hwcf nhwc_hwcf_q nhwc_fhwc nhwc_fhwc_q nchw_fchw nchw_fchw_q
    ngchw_fgchw ngchw_gfchw ngchw_gfchw_q nhwgc_gfhwc nhwgc_gfhwc_q
    ndhwc_dhwcf ndhwc_dhwcf_q ncdhw_fcdhw
"""
_DEPTHWISE_CONVOLUTIONS = """
    nwc_wc nwc_wcm ncw_cw
    nhwc_hwc nhwc_hwc_q nhwc_hwcm nhwc_hwcm_q nchw_chw
    ndhwc_dhwc ndhwc_dhwcm ncdhw_cdhw
"""
# Each way to pool: its scalar function, and the layouts that have it.
_POOLINGS = {
    "sum": ("add", "nwc ncw nhwc nchw ndhwc"),
    "max": ("max_signed", "nwc ncw nhwc nchw ndhwc"),
    "min": ("min_signed", "nwc nhwc ndhwc"),
    "max_unsigned": ("max_unsigned", "nwc nhwc"),
    "min_unsigned": ("min_unsigned", "nwc nhwc"),
}

_ACCUMULATES = ", added to the output."
_ZERO_POINTS = " A zero point is first subtracted from each input."
_SLIDING = str.maketrans({axis: f"[{axis}{axis.upper()}]" for axis in "dhw"})
_WINDOW = str.maketrans("dhw", "DHW")


def _define(name: str, families: tuple[type[Named], ...], doc: str, **row: Any) -> None:
    metaclass: Any = type(Named)
    namespace = row | {"__doc__": doc, "__module__": __name__}
    title = name.title().replace("_", "")
    full_name = f"linalg.{name}"
    NAMED_OPS[full_name] = partial(metaclass, title, families, namespace, name=full_name)


def _space(layout: str) -> str:
    return "".join([axis for axis in layout if axis in "dhw"])


def _windowed(image: str, window: str, output: str, scalars: int = 0) -> str:
    return f"{image.translate(_SLIDING)},{window.translate(_WINDOW)}{',' * scalars}->{output}"


def _define_convolution(layouts: str, depthwise: bool) -> None:
    image, filter_, *quantized = layouts.split("_")
    space, multiplier = _space(image), "m" * ("m" in filter_)
    output, order = image.replace("c", "f"), ""
    if depthwise:  # whatever the layout, its loops come in one order
        output, window = image + multiplier, space.upper()
        order = (
            f"n{space}{multiplier}{window}c"
            if len(space) == 3
            else f"n{space}c{multiplier}{window}"
        )
    kind = "depthwise " * depthwise + "convolution"
    _define(
        f"{'depthwise_' * depthwise}conv_{len(space)}d_{layouts}",
        (strided(len(space)),),
        f"The {kind} of an {image.upper()} input with the filter {filter_.upper()}{_ACCUMULATES}"
        + _ZERO_POINTS * len(quantized),
        recipe=bodies.quantized_sum_of_products if quantized else bodies.sum_of_products,
        subscripts=f"{order}:{_windowed(image, filter_, output, 2 * len(quantized))}",
    )


def _define_windowed_ops() -> None:
    for space in ("w", "hw", "dhw"):
        doc = f"The convolution of a {len(space)}-D input without channels{_ACCUMULATES}"
        row = {"recipe": bodies.sum_of_products, "subscripts": _windowed(space, space, space)}
        _define(f"conv_{len(space)}d", (Convolution,), doc, **row)
    for table, depthwise in ((_CONVOLUTIONS, False), (_DEPTHWISE_CONVOLUTIONS, True)):
        for layouts in table.split():
            _define_convolution(layouts, depthwise)
    for kind, (function, images) in _POOLINGS.items():
        for image in images.split():
            _define(
                f"pooling_{image}_{kind}",
                (strided(len(_space(image))),),
                f"Folds each window of an {image.upper()} input into the output by `{function}`.",
                recipe=bodies.pooling(function),
                subscripts=_windowed(image, _space(image), image),
                unsigned=kind.endswith("unsigned"),
            )


def _define_other_ops() -> None:
    for name, function in _POINTWISE.items():
        doc = f"Applies `{function}` to the elements at each place."
        _define(name, (Pointwise,), doc, recipe=bodies.applying(function))
    for name, (subscripts, doc) in _CONTRACTIONS.items():
        _define(name, (Memoized, Contraction), doc + _ACCUMULATES, subscripts=subscripts)
    for name, (subscripts, doc) in _QUANTIZED.items():
        row = {"recipe": bodies.quantized_sum_of_products, "subscripts": subscripts}
        _define(name, (Memoized,), doc + _ACCUMULATES + _ZERO_POINTS, **row)
    doc = "Fills a matrix with pseudo-random numbers between two bounds, from a seed."
    _define("fill_rng_2d", (Memoized,), doc, recipe=bodies.uniform_random, subscripts=",,->mn")


_define_windowed_ops()
_define_other_ops()
