"""Arithmetic on the index type, whatever its width."""

from passopt.dialects.index import ops
from passopt.dialects.index.ops import *
from passopt.ir.dialect import Dialect

DIALECT = Dialect("index", ops)
