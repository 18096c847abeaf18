"""Structured control flow: loops and conditionals as regions."""

from passopt.dialects.scf import ops, parallel
from passopt.dialects.scf.ops import *
from passopt.dialects.scf.parallel import *
from passopt.ir.dialect import Dialect

DIALECT = Dialect("scf", ops, parallel)
