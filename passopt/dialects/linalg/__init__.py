"""Loop nests over tensors and buffers, described by indexing maps and a scalar body."""

from typing import Any

from passopt.dialects.linalg import attributes, generic, matmuls, named, packing, structured, whole
from passopt.dialects.linalg.attributes import *
from passopt.dialects.linalg.generic import *
from passopt.dialects.linalg.matmuls import *
from passopt.dialects.linalg.named import *
from passopt.dialects.linalg.packing import *
from passopt.dialects.linalg.structured import *
from passopt.dialects.linalg.table import NAMED_OPS
from passopt.dialects.linalg.whole import *
from passopt.ir.attribute import Attribute
from passopt.ir.core import Operation
from passopt.ir.dialect import Dialect


class _Linalg(Dialect):
    def check_attribute(self, op: Operation, name: str, value: Attribute) -> None:
        if name != named.MEMOIZED_MAPS:
            raise op.error(
                f"attribute '\"{name}\"' not supported by the linalg dialect", prefix=False
            )


DIALECT = _Linalg(
    "linalg", attributes, structured, generic, named, matmuls, packing, whole, NAMED_OPS
)


def named_op(name: str) -> Any:
    """The class of an op in the table, as in `named_op("matvec")([matrix, vector], [output])`."""
    found = DIALECT.find(Operation, f"linalg.{name}")
    if found is None:
        raise ValueError(f"there is no op 'linalg.{name}'")
    return found
