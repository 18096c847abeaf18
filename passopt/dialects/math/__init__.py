"""Elementary functions on numbers, vectors and tensors."""

from passopt.dialects.math import ops
from passopt.dialects.math.ops import *
from passopt.ir.dialect import Dialect

DIALECT = Dialect("math", ops)
