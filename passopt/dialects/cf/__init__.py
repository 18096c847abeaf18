"""Unstructured control flow: branches between blocks."""

from passopt.dialects.cf import ops
from passopt.dialects.cf.ops import *
from passopt.ir.dialect import Dialect

DIALECT = Dialect("cf", ops)
