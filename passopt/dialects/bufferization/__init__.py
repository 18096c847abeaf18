"""The border between tensors and buffers, while a program moves from one to the other."""

from passopt.dialects.bufferization import ops
from passopt.dialects.bufferization.attributes import Bufferization
from passopt.dialects.bufferization.ops import *

DIALECT = Bufferization("bufferization", ops)
