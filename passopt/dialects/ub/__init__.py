"""Undefined behaviour: poison values and unreachable code."""

from passopt.dialects.ub import ops
from passopt.dialects.ub.ops import *
from passopt.ir.dialect import Dialect

DIALECT = Dialect("ub", ops)
