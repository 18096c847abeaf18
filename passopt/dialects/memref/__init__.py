"""Buffers: allocation, access and views."""

from passopt.dialects.memref import access, allocation, reshapes, views
from passopt.dialects.memref.access import *
from passopt.dialects.memref.allocation import *
from passopt.dialects.memref.reshapes import *
from passopt.dialects.memref.views import *
from passopt.ir.dialect import Dialect

DIALECT = Dialect("memref", access, allocation, reshapes, views)
