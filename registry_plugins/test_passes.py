"""Passes that exercise the pass manager. They behave as mlir-opt's of the same names do.

passopt --load-pass-plugin=test_passes.py --test-stats-pass --mlir-pass-statistics in.mlir
"""

import sys
from enum import Enum

from passopt import api
from passopt.dialects import builtin, func

INT32 = range(-(2**31), 2**31)


class Choice(Enum):
    zero, one, two = range(3)


class NeedsAttribute(api.Op, name="test.any_attr_of_i32_str"):
    """An op that is invalid without its attribute."""

    attr: api.Attribute = api.prop(api.AnyAttr)


class Call(api.SymbolUser, name="test.call"):
    """An op that is invalid, once its module is verified, unless its callee exists."""

    callee: str = api.prop(api.FlatSymbolRefProp)
    syntax = "$callee `(` `)` attr-dict `:` ` ` `(` `)` `->` ` ` `(` `)`"

    def verify_symbol_uses(self, tables: api.SymbolTables) -> None:
        if not isinstance(tables.lookup(self, self.callee), api.FunctionLike):
            raise self.error(f"'{self.callee}' does not reference a valid function")


class TestDialect(api.Dialect):
    allows_unknown_ops = True


class TestModulePass(api.Pass[builtin.Module], name="test-module-pass"):
    """Do nothing to a module."""

    def run(self, op: builtin.Module, analyses: api.Analyses) -> api.Preserved:
        return api.Preserved.NONE


class TestFunctionPass(api.Pass[func.Func], name="test-function-pass"):
    """Do nothing to a function."""

    def run(self, op: func.Func, analyses: api.Analyses) -> api.Preserved:
        return api.Preserved.NONE


class TestInterfacePass(api.Pass[api.FunctionLike], name="test-interface-pass"):
    """Emit a remark on anything that is like a function."""

    def run(self, op: api.FunctionLike, analyses: api.Analyses) -> api.Preserved:
        op.report("remark", "Executing interface pass on operation")
        return api.Preserved.NONE


class TestOptionsPass(TestFunctionPass, name="test-options-pass"):
    """Do nothing, with options of several kinds."""

    enum: Choice = api.option("A choice", default=Choice.zero)
    list: tuple[int, ...] = api.option("Some integers", default=(), within=INT32)
    string: str = api.option("A string", default="")
    string_list: tuple[str, ...] = api.option("Some strings", default=())


class TestFailurePass(api.Pass[api.Operation], name="test-pass-failure"):
    """Fail."""

    gen_diagnostics: bool = api.option("Give an error too", default=False)

    def run(self, op: api.Operation, analyses: api.Analyses) -> api.Preserved:
        if self.gen_diagnostics:
            raise api.DiagnosticError(api.Diagnostic("error", "illegal operation", op.location))
        raise api.PassFailure


class TestCrashRecoveryPass(api.Pass[api.Operation], name="test-pass-crash"):
    """Raise a Python exception."""

    def run(self, op: api.Operation, analyses: api.Analyses) -> api.Preserved:
        raise RuntimeError("this pass always crashes")


def _start_body(function: api.Operation, op: api.Operation) -> None:
    for block in function.regions[0].blocks[:1]:
        block.insert(op, block.first)


class TestInvalidIRPass(api.Pass[api.FunctionLike], name="test-pass-create-invalid-ir"):
    """Start a function with an op that does not verify."""

    emit_invalid_ir: bool = api.option("Add the op", default=True)
    signal_pass_failure: bool = api.option("Fail as well", default=False)

    def run(self, op: api.FunctionLike, analyses: api.Analyses) -> api.Preserved:
        if self.emit_invalid_ir:
            _start_body(op, api.create(NeedsAttribute.full_name))
        if self.signal_pass_failure:
            raise api.PassFailure
        return api.Preserved.NONE


class TestInvalidParentPass(api.Pass[api.FunctionLike], name="test-pass-invalid-parent"):
    """Start a function with a call that makes its module invalid."""

    def run(self, op: api.FunctionLike, analyses: api.Analyses) -> api.Preserved:
        call = Call("some_unknown_func")
        call.location = op.location
        _start_body(op, call)
        return api.Preserved.NONE


class TestStatisticPass(api.Pass[api.Operation], name="test-stats-pass"):
    """Count ops, twice over."""

    num_ops: int = api.statistic("Number of operations counted")
    num_ops2: int = api.statistic("Number of operations counted one more time")

    def run(self, op: api.Operation, analyses: api.Analyses) -> api.Preserved:
        count = len(op.walk())
        self.num_ops += count
        self.num_ops2 += count
        return api.Preserved.NONE


def _narrate(text: str) -> None:
    print(text, file=sys.stderr)


class TestDynamicPipelinePass(api.Pass[api.Operation], name="test-dynamic-pipeline"):
    """Run a pipeline from within a pass."""

    dynamic_pipeline: api.OpPassManager = api.option("The passes to run", default="")
    op_name: tuple[str, ...] = api.option("If given, the only symbols to run on", default=())
    run_on_nested_operations: bool = api.option("Run on inner ops of this kind", default=False)
    run_on_parent: bool = api.option("Try to run on the op around this one", default=False)

    def run(self, op: api.Operation, analyses: api.Analyses) -> api.Preserved:
        text, name = self.dynamic_pipeline.as_option(anchored=False), api.symbol_name(op)
        _narrate(f"Dynamic execute '{text}' on {op.name}")
        if not text:
            _narrate("Empty pipeline")
        elif name is None:
            op.report("warning", "Ignoring because not implementing SymbolOpInterface\n")
        elif self.op_name and name not in self.op_name:
            _narrate(f"dynamic-pipeline skip op name: {name}")
        elif self.run_on_parent and op.parent_op:
            try:
                self.run_pipeline(self.dynamic_pipeline, op.parent_op, analyses)
            except api.DiagnosticError as refusal:
                refusal.report()
        elif self.run_on_nested_operations:
            _narrate("Run on nested op")
            for inner in op.walk(type(op), post_order=True)[:-1]:
                _narrate(f"Run on {inner}")
                self.run_pipeline(self.dynamic_pipeline, inner, analyses)
        else:
            self.run_pipeline(self.dynamic_pipeline, op, analyses)
        return api.Preserved.NONE


@api.pipeline("test-pm-nested-pipeline")
def nested(manager: api.OpPassManager) -> None:
    """Passes at several depths, added by calls."""
    inner = manager.nest(builtin.Module).add(TestModulePass())
    inner.nest(func.Func).add(TestFunctionPass())
    manager.nest(func.Func).add(TestFunctionPass())


@api.pipeline("test-textual-pm-nested-pipeline")
def nested_as_text(manager: api.OpPassManager) -> None:
    """The same, added as text."""
    inner = "func.func(test-function-pass)"
    manager.add_pipeline(f"builtin.module(test-module-pass,{inner}),{inner}")


@api.pipeline("test-options-pass-pipeline")
def with_options(
    manager: api.OpPassManager,
    *,
    enum: Choice = Choice.zero,
    list: tuple[int, ...] = (),
    string: str = "",
    string_list: tuple[str, ...] = (),
) -> None:
    """One test-options-pass, with this pipeline's options."""
    forwarded = TestOptionsPass(enum=enum, string=string)
    if list:
        forwarded.list = list
    if string_list:
        forwarded.string_list = string_list
    manager.add(forwarded)


PLUGIN = api.Plugin(
    TestDialect("test", NeedsAttribute, Call),
    TestModulePass,
    TestFunctionPass,
    TestInterfacePass,
    TestOptionsPass,
    TestFailurePass,
    TestCrashRecoveryPass,
    TestInvalidIRPass,
    TestInvalidParentPass,
    TestStatisticPass,
    TestDynamicPipelinePass,
    nested,
    nested_as_text,
    with_options,
    api_version=1,
)
