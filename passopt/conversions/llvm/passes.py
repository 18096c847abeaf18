"""The passes that lower to llvm, a dialect at a time or all at once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import Any, ClassVar

from passopt import registry
from passopt.conversions.llvm import descriptors
from passopt.conversions.llvm.c_interface import REQUEST
from passopt.conversions.llvm.emitter import Emitter, Settings
from passopt.dialects import func
from passopt.dialects.builtin import UnrealizedConversionCast
from passopt.ir.attribute import Type
from passopt.ir.attributes import UNIT, IntegerAttr
from passopt.ir.core import Operation
from passopt.ir.diagnostics import error
from passopt.ir.types import index
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, option, statistics
from passopt.rewrite.applicator import PatternSet
from passopt.rewrite.conversion import Target, convert
from passopt.support.suggest import did_you_mean


class ToLLVM(Pass[Operation]):
    """Applies the lowerings of some dialects. What they do not convert is left as it is."""

    dependent_dialects = ("llvm",)
    sources: ClassVar[tuple[str, ...]] = ()
    applied: Counter[str] = statistics("Applications of the pattern")

    def dialects(self, op: Operation) -> list[str]:
        return list(self.sources)

    def target(self) -> Target:
        return Target().legal("llvm", UnrealizedConversionCast)

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        lowerings = [registry.LLVM_LOWERINGS.get(name) for name in self.dialects(op)]
        patterns = PatternSet(member for each in lowerings for member in each.members)
        types = Settings(getattr(self, "index_bitwidth", 0) or _index_bitwidth(op), self)
        _add_plugin_types(types)
        types.materializer(lambda rw, *rest: descriptors.materialize(Emitter(rw, types), *rest))
        outcome = convert(op, self.target(), patterns, types)
        self.applied.update(outcome.applied)
        return Preserved.NONE if outcome.changed else Preserved.ALL


def _add_plugin_types(types: Settings) -> None:
    """A dialect's types may stand in a function that has none of its ops."""

    def through(lower: Callable[[Any], Type]) -> Callable[[Type], Type]:
        return lambda type_: types.convert(lower(type_))

    for name in sorted(registry.LLVM_LOWERINGS.loaded()):
        for kind, lower in registry.LLVM_LOWERINGS.get(name).types.items():
            types.rule(kind)(through(lower))


def _index_bitwidth(op: Operation) -> int:
    """From the closest data layout that gives one."""
    owner: Operation | None = op
    while owner is not None:
        for entry in getattr(owner.get_attribute("dlti.dl_spec"), "entries", ()):
            if entry.key is index and isinstance(entry.value, IntegerAttr):
                return entry.value.value
        owner = owner.parent_op
    return index.width


class WithIndexWidth(ToLLVM):
    index_bitwidth: int = option(
        "The width of an index; 0 for that of the data layout", default=0, within=range(1 << 16)
    )


class Arith(WithIndexWidth, name="convert-arith-to-llvm", display_name="ArithToLLVMConversionPass"):
    """Lower arith to llvm."""

    sources = ("arith",)


class Index(WithIndexWidth, name="convert-index-to-llvm", display_name="ConvertIndexToLLVMPass"):
    """Lower index to llvm."""

    sources = ("index",)

    def target(self) -> Target:
        return super().target().illegal("index")


class UB(WithIndexWidth, name="convert-ub-to-llvm", display_name="UBToLLVMConversionPass"):
    """Lower ub to llvm."""

    sources = ("ub",)


class CF(WithIndexWidth, name="convert-cf-to-llvm", display_name="ConvertControlFlowToLLVMPass"):
    """Lower cf to llvm."""

    sources = ("cf",)

    def target(self) -> Target:
        return super().target().legal_if(lambda op: True).unknown("cf")


class Math(ToLLVM, name="convert-math-to-llvm", display_name="ConvertMathToLLVMPass"):
    """Lower math to llvm's intrinsics."""

    sources = ("math",)
    approximate_log1p: bool = option("Lower log1p(x) as log(1 + x)", default=True)


class Func(WithIndexWidth, name="convert-func-to-llvm", display_name="ConvertFuncToLLVMPass"):
    """Lower func to llvm."""

    sources = ("func",)
    use_bare_ptr_memref_call_conv: bool = option(
        "Pass a memref of static shape as one pointer", default=False
    )


class MemRef(
    WithIndexWidth,
    name="finalize-memref-to-llvm",
    display_name="FinalizeMemRefToLLVMConversionPass",
):
    """Lower memref to llvm, after expand-strided-metadata."""

    sources = ("memref",)
    use_aligned_alloc: bool = option("Allocate with aligned_alloc, not malloc", default=False)
    use_generic_functions: bool = option(
        "Call _mlir_memref_to_llvm_alloc and its kin, not the C library", default=False
    )

    def target(self) -> Target:
        return super().target().legal(func.Func)


class All(ToLLVM, name="convert-to-llvm", display_name="ConvertToLLVMPass"):
    """Lower every dialect that has a lowering to llvm."""

    filter_dialects: tuple[str, ...] = option("If given, the only dialects to lower", default=())

    def initialize(self) -> None:
        for name in self.filter_dialects:
            if name not in registry.LLVM_LOWERINGS:
                failure = error(f"dialect does not implement ConvertToLLVMPatternInterface: {name}")
                raise failure.hint(did_you_mean(name, registry.LLVM_LOWERINGS.names()))

    def dialects(self, op: Operation) -> list[str]:
        if self.filter_dialects:
            return list(self.filter_dialects)
        present = {inner.definition.dialect for inner in op.walk()}
        names = [name for name in registry.LLVM_LOWERINGS.names() if name in present]
        for name in names:  # it grows; folds make arith's constants, and poison
            needs = (*registry.LLVM_LOWERINGS.get(name).needs, "arith", "ub")
            names += [each for each in needs if each not in names]
        return names


class RequestCWrappers(Pass[func.Func], name="llvm-request-c-wrappers"):
    """Ask convert-func-to-llvm for a C interface to the function."""

    def run(self, op: func.Func, analyses: Analyses) -> Preserved:
        op.set_attribute(REQUEST, UNIT)
        return Preserved.NONE
