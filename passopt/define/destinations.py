"""The interface of ops that are told where their results go."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from passopt.define.op import Op, verifier
from passopt.ir.core import OpResult, Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.shaped import BaseMemRefType, TensorType


class DestinationStyle(Op):
    """Writes into some operands: a buffer in place, and a tensor as a result of the same type.

    The other operands are its inputs.
    """

    # Whether an operand may be swapped for one with a more static shape, with no other change.
    takes_refined_operands: ClassVar[bool] = True

    def destinations(self) -> Sequence[Value]:
        """The init operands, which are neighbours."""
        raise NotImplementedError

    def first_destination(self) -> int:
        """Where the destinations start among the operands. By default they come last."""
        return len(self.operands) - len(self.destinations())

    def destination_positions(self) -> range:
        start = self.first_destination()
        return range(start, start + len(self.destinations()))

    def input_values(self) -> list[Value]:
        positions = self.destination_positions()
        return self.operands[: positions.start] + self.operands[positions.stop :]

    def tied_destination(self, result: OpResult) -> Value:
        """The tensor that this result is an update of."""
        return self.destinations()[result.index]

    def tied_result(self, position: int) -> OpResult:
        """The result that updates the destination at this position among the operands."""
        return self.results[position - self.first_destination()]

    def is_on_tensors(self) -> bool:
        """Whether some operand is a tensor, and none is a buffer."""
        return self._has_operand(TensorType) and not self._has_operand(BaseMemRefType)

    def is_on_buffers(self) -> bool:
        """Whether some operand is a buffer, and none is a tensor."""
        return self._has_operand(BaseMemRefType) and not self._has_operand(TensorType)

    def _has_operand(self, kind: type) -> bool:
        return any(isinstance(operand.type, kind) for operand in self.operands)

    @verifier(SIGNATURE, after_regions=True)
    def _results_match_destinations(self) -> None:
        tensors: list[int] = []
        for position in self.destination_positions():
            type_ = self.operands[position].type
            if isinstance(type_, TensorType):
                tensors.append(position)
            elif not isinstance(type_, BaseMemRefType):
                raise self.error(f"expected that operand #{position} is a tensor or a memref")
        results = [result.type for result in self.results if isinstance(result.type, TensorType)]
        if len(results) != len(tensors):
            raise self.error(
                f"expected the number of tensor results ({len(results)}) to be equal to the "
                f"number of output tensors ({len(tensors)})"
            )
        for position, result in zip(tensors, results, strict=True):
            if (type_ := self.operands[position].type) is not result:
                raise self.error(
                    f"expected type of operand #{position} ('{type_}') to match type of "
                    f"corresponding result ('{result}')"
                )
