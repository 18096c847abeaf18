"""The border between tensors and buffers, while a program moves from one to the other."""

from passopt.dialects.bufferization import ops
from passopt.dialects.bufferization.ops import *
from passopt.ir.dialect import Dialect

DIALECT = Dialect("bufferization", ops)
