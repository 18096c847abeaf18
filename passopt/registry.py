"""The global registry: dialects, passes and pipelines by name.

Built-ins are rows of the form `"module:object"`, imported when first named, so a run pays only
for what it uses and this module can name anything without an import cycle.
"""

from importlib import import_module
from typing import Any


class DuplicateName(ValueError):
    pass


class Table:
    """Names of one kind, and the object that each stands for."""

    def __init__(self, kind: str, rows: dict[str, Any]) -> None:
        self.kind = kind
        self._rows = rows

    def __contains__(self, name: str) -> bool:
        return name in self._rows

    def names(self) -> list[str]:
        return sorted(self._rows)

    def loaded(self) -> frozenset[str]:
        """The names whose objects have been imported."""
        return frozenset(name for name, entry in self._rows.items() if not isinstance(entry, str))

    def get(self, name: str) -> Any:
        """The object, imported if need be, or None for an unknown name."""
        entry = self._rows.get(name)
        if isinstance(entry, str):
            entry = self._rows[name] = load(entry)
        return entry

    def add(self, name: str, entry: object) -> None:
        """Register an object or its `"module:object"` path."""
        if name in self._rows and self.get(name) is not entry:
            raise DuplicateName(f"a {self.kind} named '{name}' is already registered")
        self._rows[name] = entry

    def remove(self, name: str) -> None:
        del self._rows[name]


def load(path: str) -> Any:
    module, _, name = path.partition(":")
    return getattr(import_module(module), name)


_DIALECT_NAMES = """
    affine arith bufferization builtin cf complex dlti func index linalg llvm math memref scf tensor
    ub vector
"""

DIALECTS = Table(
    "dialect", {name: f"passopt.dialects.{name}:DIALECT" for name in _DIALECT_NAMES.split()}
)

# Each dialect's folds and canonicalisation patterns.
REWRITES = Table(
    "set of rewrites",
    {
        name: f"passopt.dialects.{name}.patterns:REWRITES"
        for name in _DIALECT_NAMES.split()
        if name != "dlti"
    },
)

# Each dialect's part of `convert-to-llvm`.
LLVM_LOWERINGS = Table(
    "lowering to llvm",
    {
        name: f"passopt.conversions.llvm.{name}:LOWERING"
        for name in ("arith", "cf", "complex", "func", "index", "math", "memref", "ub", "vector")
    },
)

# The dialects that mlir-opt 22 has. It prints their ops in custom form, even where we cannot.
UPSTREAM_DIALECTS = frozenset(
    f"""{_DIALECT_NAMES} acc amdgpu amx arm_neon arm_sme arm_sve async dlti
    emitc gpu irdl llvm ml_program mpi nvgpu nvvm omp pdl pdl_interp ptr quant rocdl shape
    shard smt sparse_tensor spirv tosa transform wasmssa x86vector xegpu
    xevm""".split()
)

PASSES = Table(
    "pass",
    {
        "arith-expand": "passopt.conversions.arith_expand.expand:ArithExpand",
        "convert-math-to-libm": "passopt.conversions.math_to_libm:MathToLibm",
        "lower-affine": "passopt.conversions.lower_affine:LowerAffine",
        "lower-vector-mask": "passopt.conversions.vector.unmasking:LowerVectorMask",
        "lower-vector-multi-reduction": "passopt.conversions.vector.multi_reductions:Lower",
        "vector-expand": "passopt.conversions.vector.expand:VectorExpand",
        "canonicalize": "passopt.transforms.canonicalize:Canonicalize",
        "convert-linalg-to-affine-loops": "passopt.conversions.linalg_to_loops:ToAffineLoops",
        "convert-linalg-to-loops": "passopt.conversions.linalg_to_loops:ToLoops",
        "convert-linalg-to-parallel-loops": "passopt.conversions.linalg_to_loops:ToParallelLoops",
        "linalg-generalize-named-ops": "passopt.conversions.linalg_to_generic:GeneralizeNamedOps",
        "convert-scf-to-cf": "passopt.conversions.scf_to_cf:SCFToControlFlow",
        "convert-vector-to-llvm": "passopt.conversions.vector.to_llvm:VectorToLLVM",
        "convert-vector-to-scf": "passopt.conversions.vector.to_scf:VectorToSCF",
        "cse": "passopt.transforms.cse:CSE",
        "control-flow-sink": "passopt.transforms.control_flow_sink:ControlFlowSink",
        "duplicate-function-elimination": "passopt.transforms.duplicate_functions:Deduplicate",
        "expand-strided-metadata": "passopt.conversions.strided_metadata:ExpandStridedMetadata",
        "memref-expand": "passopt.conversions.memref_expand:MemRefExpand",
        "inline": "passopt.transforms.inline:Inliner",
        "loop-invariant-code-motion": "passopt.transforms.licm:LoopInvariantCodeMotion",
        "convert-arith-to-llvm": "passopt.conversions.llvm.passes:Arith",
        "convert-cf-to-llvm": "passopt.conversions.llvm.passes:CF",
        "convert-complex-to-llvm": "passopt.conversions.llvm.complex:Complex",
        "convert-func-to-llvm": "passopt.conversions.llvm.passes:Func",
        "convert-index-to-llvm": "passopt.conversions.llvm.passes:Index",
        "convert-math-to-llvm": "passopt.conversions.llvm.passes:Math",
        "convert-to-llvm": "passopt.conversions.llvm.passes:All",
        "convert-ub-to-llvm": "passopt.conversions.llvm.passes:UB",
        "finalize-memref-to-llvm": "passopt.conversions.llvm.passes:MemRef",
        "llvm-request-c-wrappers": "passopt.conversions.llvm.passes:RequestCWrappers",
        "mem2reg": "passopt.transforms.mem2reg:Mem2Reg",
        "reconcile-unrealized-casts": "passopt.conversions.reconcile_casts:ReconcileCasts",
        "require-llvm": "passopt.conversions.llvm.leftovers:RequireLLVM",
        "remove-dead-values": "passopt.transforms.remove_dead_values:RemoveDeadValues",
        "sccp": "passopt.transforms.sccp:SCCP",
        "sroa": "passopt.transforms.sroa:SROA",
        "topological-sort": "passopt.transforms.topological_sort:TopologicalSort",
        "view-op-graph": "passopt.transforms.view_op_graph:ViewOpGraph",
        "composite-fixed-point-pass": "passopt.transforms.composite:CompositeFixedPoint",
        "print-ir": "passopt.transforms.print_ir:PrintIR",
        "print-op-stats": "passopt.transforms.print_op_stats:PrintOpStats",
        "strip-debuginfo": "passopt.transforms.strip_debuginfo:StripDebugInfo",
        "symbol-dce": "passopt.transforms.symbol_dce:SymbolDCE",
        "symbol-privatize": "passopt.transforms.symbol_privatize:SymbolPrivatize",
    },
)

PIPELINES = Table(
    "pipeline",
    {"lower-to-llvm": "passopt.pipelines:lower_to_llvm", "optimize": "passopt.pipelines:optimize"},
)

# Accepted for an op in IR and as an anchor in a pipeline. Output always has the full name.
SHORT_OP_NAMES = {"module": "builtin.module", "func": "func.func"}

# The printer sits above the IR, yet `str(op)` and diagnostics have to reach it.
PRINTER = "passopt.asm.writer:to_text"

# Loads the plugins that installed packages declare. It is called when a name is not found.
INSTALLED_PLUGINS = "passopt.pm.loading:load_installed"
