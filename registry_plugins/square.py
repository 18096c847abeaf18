"""An op, its arithmetic and a pattern. Try `passopt --load-pass-plugin=square.py --demo-expand`."""

from collections.abc import Callable

from passopt import api
from passopt.dialects import arith

T = api.SameType(api.SignlessIntegerLike)


class Square(api.Op, name="demo.square", traits=[api.Pure]):
    """The operand times itself."""

    x: api.Value = api.operand(T)
    result: api.Value = api.output(T)
    syntax = "$x attr-dict `:` type($x)"


@api.kernel(Square)
def arithmetic(op: Square) -> Callable[[int], int]:
    return lambda x: x * x


@api.pattern(Square)
def expand(op: Square, rw: api.Rewriter) -> None:
    rw.replace(op, arith.MulI(op.x, op.x))


PLUGIN = api.Plugin(
    Square,
    api.Rewrites("demo", arithmetic),
    api.rewrite_pass("demo-expand", expand, description="Replace each square with a product."),
    api_version=1,
)
