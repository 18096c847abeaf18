"""Arithmetic on complex numbers."""

from passopt.dialects.complex import attributes, ops
from passopt.dialects.complex.attributes import *
from passopt.dialects.complex.ops import *
from passopt.ir.dialect import Dialect

DIALECT = Dialect("complex", attributes, ops)
