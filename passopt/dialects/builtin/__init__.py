"""The module, and the cast that stands in for an unfinished conversion."""

from passopt.dialects.builtin import ops
from passopt.dialects.builtin.ops import *
from passopt.ir.dialect import Dialect

DIALECT = Dialect("builtin", ops)
