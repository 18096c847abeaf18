"""What the ops on tensors share."""

from typing import ClassVar

from passopt.define.op import Op
from passopt.ir.core import Value
from passopt.ir.shaped import RankedTensorType


def tensor_type(value: Value) -> RankedTensorType:
    """The type of a value whose constraint makes it a ranked tensor."""
    assert isinstance(value.type, RankedTensorType)
    return value.type


class Named(Op):
    """An op whose result always prints as `%` and its `result_name`."""

    result_name: ClassVar[str]

    def result_names(self) -> tuple[str]:
        return (self.result_name,)
