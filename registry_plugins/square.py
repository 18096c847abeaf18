"""A dialect and a pass in one file. Try `passopt --load-pass-plugin=square.py --demo-expand`."""

from passopt import api
from passopt.dialects import arith, func

T = api.SameType(api.SignlessIntegerLike)


class Square(api.Op, name="demo.square", traits=[api.Pure]):
    """The operand times itself."""

    x: api.Value = api.operand(T)
    result: api.Value = api.output(T)
    syntax = "$x attr-dict `:` type($x)"


class Expand(api.Pass[func.Func], name="demo-expand"):
    """Replace each square with a product."""

    no_wrap: bool = api.option("Promise that the products do not overflow", default=False)
    expanded: int = api.statistic("Squares replaced")

    def run(self, op: func.Func, analyses: api.Analyses) -> api.Preserved:
        flags = arith.Overflow.nsw if self.no_wrap else arith.Overflow.none
        squares = op.walk(Square)
        for square in squares:
            product = api.Builder.before(square).insert(arith.MulI(square.x, square.x, flags))
            square.replace_all_uses_with(product.results)
            square.erase()
        self.expanded += len(squares)
        return api.Preserved.NONE if squares else api.Preserved.ALL


PLUGIN = api.Plugin(Square, Expand, api_version=1)
