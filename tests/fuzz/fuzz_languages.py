"""The small languages: samples of each, and what must hold of any text in it."""

import contextlib

from fuzz_targets import check_text

from passopt import api
from passopt.define.directives import STANDARD_DIRECTIVES
from passopt.define.format_compiler import FormatError, compile_format
from passopt.dialects import arith, cf, memref, scf
from passopt.ir.dialect import definition_of
from passopt.rewrite.rules import RuleError, Rules

FORMATTED_OPS = [
    (definition_of(name), op)
    for dialect in (arith, cf, memref, scf)
    for name, op in dialect.DIALECT.ops.items()
    if isinstance(op.syntax, str)
]


def check_pipeline(text):
    try:
        printed = str(api.PassManager(implicit_nesting=True).add_pipeline(text))
    except api.DiagnosticError as failure:
        assert str(failure)
        return
    if '"' in text and "'" in text:  # options have no escapes, so such a value may not print
        return
    assert str(api.PassManager().add_pipeline(printed)) == printed, "unstable"


def check_format(text):
    """The first character chooses the op."""
    definition, op = FORMATTED_OPS[ord(text[:1] or "a") % len(FORMATTED_OPS)]
    with contextlib.suppress(FormatError):
        compile_format(text[1:], definition, STANDARD_DIRECTIVES | op.directives)


def check_rules(text):
    with contextlib.suppress(RuleError):
        Rules("arith", text).rewrites()


def check_attribute(text):
    check_text(f'"some.op"() {{a = {text}}} : () -> ()')


PIPELINES = """
builtin.module(func.func(cse,canonicalize{max-iterations=3 top-down=false}),symbol-dce)
module(func(canonicalize<max-iterations=0x3,region-simplify=aggressive>), any(cse))
symbol-privatize{exclude=a,"b c",{d,e},'f'},optimize,lower-to-llvm
inline{default-pipeline={canonicalize{top-down},cse} op-pipelines=func.func(cse)}
composite-fixed-point-pass{name="a b" pipeline="cse,func.func(sccp)" max-iterations=2}
convert-vector-to-scf{target-rank=2 full-unroll},convert-to-llvm{filter-dialects=arith}
"""
RULES = """
addi(subi(x, y), _) => x // a fold
Merge: addi[f](s@addi[g](x, #a), #b) => addi[f & g](x, #(a + b)) if a > 0
Widen: arith.mulf(negf(x), #-1.5) => extf(#+inf as x) as x
"""
ATTRIBUTES = r"""
[1 : i8, -0x7F : si8, 1.5e-3 : f16, 0x7FC00000 : f32, true, unit, "a\n\22" : i1, @a::@"b c"]
{a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi3>, "b c" = dense<"0x0102"> : vector<2xi8>}
[dense<(1.0, 2.0)> : tensor<1xcomplex<f32>>, dense<["a"]> : tensor<1x!some.s>, array<f32: 1.0>]
[sparse<[[0, 1]], [2.0]> : tensor<2x2xf8E5M2>, dense_resource<key> : tensor<3xi1>]
affine_map<(d0, d1)[s0] -> (d0 * 2 + s0 - 1, d1 floordiv 3 mod s0, -d0 ceildiv 4)>
[affine_set<(d0)[s0] : (d0 >= 0, s0 - d0 == 1)>, strided<[?, -1], offset: 4>, distinct[0]<1>]
[memref<?x4xf32, strided<[4, 1]>, 2>, tensor<*xindex>, vector<2x[4]xi1>, (i1) -> tuple<none>]
loc(fused<"m">["f":1:2 to 3:4, callsite("n"("g":1:1) at unknown)])
[#some.thing<"a" [b] -> {c}>, !llvm.struct<"s", (ptr<1>, array<2 x struct<packed (i8)>>)>]
[#arith.fastmath<nnan,ninf>, #dlti.dl_spec<i8 = dense<8> : vector<2xi64>>, #llvm.linkage<weak>]
"""

LANGUAGES = {
    "pipelines": (check_pipeline, PIPELINES.strip().split("\n")),
    "formats": (check_format, [chr(n) + op.syntax for n, (_, op) in enumerate(FORMATTED_OPS)]),
    "rules": (check_rules, RULES.strip().split("\n")),
    "attributes": (check_attribute, ATTRIBUTES.strip().split("\n")),
}
