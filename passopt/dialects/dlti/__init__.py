"""Data layouts and descriptions of targets, as attributes of modules."""

from passopt.dialects.dlti import attributes
from passopt.dialects.dlti.attributes import *
from passopt.ir.dialect import Dialect


class _DLTI(Dialect):
    check_attribute = staticmethod(attributes.check_attribute)


DIALECT = _DLTI("dlti", attributes)
