"""Functions and calls."""

from passopt.dialects.func import ops
from passopt.dialects.func.ops import *
from passopt.ir.dialect import Dialect

DIALECT = Dialect("func", ops)
