"""Integer and float arithmetic on scalars, vectors and tensors."""

from passopt.dialects.arith import attributes, casts, ops
from passopt.dialects.arith.attributes import *
from passopt.dialects.arith.casts import *
from passopt.dialects.arith.ops import *
from passopt.ir.dialect import Dialect

DIALECT = Dialect("arith", attributes, casts, ops)
