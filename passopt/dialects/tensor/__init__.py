"""Immutable arrays: making them, reading them, and changing their shape."""

from passopt.dialects.tensor import creation, elements, reshapes, slices
from passopt.dialects.tensor.creation import *
from passopt.dialects.tensor.elements import *
from passopt.dialects.tensor.reshapes import *
from passopt.dialects.tensor.slices import *
from passopt.ir.dialect import Dialect

DIALECT = Dialect("tensor", creation, elements, reshapes, slices)
