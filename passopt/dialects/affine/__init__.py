"""Loops, conditions and memory accesses whose indices are affine expressions."""

from passopt.dialects.affine import control, indexing, memory
from passopt.dialects.affine.control import *
from passopt.dialects.affine.indexing import *
from passopt.dialects.affine.memory import *
from passopt.ir.dialect import Dialect

DIALECT = Dialect("affine", control, indexing, memory)
