"""LLVM's intrinsics, `llvm.intr.*`, as rows of a table. A row becomes classes on first use.

The constructor takes the fields in the order of the row, less a result whose type follows:
`intrinsic("sin")(x)`, but `intrinsic("powi")(x, n, f32)`.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from functools import partial
from types import new_class
from typing import Any

from passopt.define import property_kinds as kinds
from passopt.define.describe import all_same_message
from passopt.define.enums import integer_enum
from passopt.define.fields import (
    SameType,
    TypeFrom,
    operand,
    optional_operand,
    output,
    prop,
    typed_output,
    variadic,
)
from passopt.define.op import Op
from passopt.define.trait import Trait
from passopt.define.traits import Pure, SameOperandsAndResultElementType, SameOperandsElementType
from passopt.define.type_constraints import I1, I32, AnyFloat, AnyInteger, SignlessInteger, exactly
from passopt.dialects.llvm import intrinsic_rules as rules
from passopt.dialects.llvm.attributes import FastMathProp, FlagProp, metadata
from passopt.dialects.llvm.constraints import (
    Compatible,
    Float,
    Floats,
    Integers,
    Mask,
    Pointer,
    Pointers,
    Token,
    Vector,
    vector_of,
)
from passopt.dialects.llvm.enums import FastMath
from passopt.dialects.llvm.slots import Forwarding, Marker
from passopt.dialects.llvm.types import ptr
from passopt.ir.types import i8

OPS: dict[str, Callable[[], type]] = {}


def _row(
    names: str, doc: str, syntax: str | None, *traits: Trait | type[Op], **fields: Any
) -> None:
    """In `doc`, `{}` stands for the last part of the name. A trait may also be an interface."""
    for name in names.split():
        namespace = {"__doc__": doc.format(name.rpartition(".")[2]), "syntax": syntax} | fields
        OPS[f"llvm.intr.{name}"] = partial(_make, name, traits, namespace)


def _make(name: str, traits: tuple[Trait | type[Op], ...], namespace: dict[str, Any]) -> type:
    bases = tuple(each for each in traits if not isinstance(each, Trait)) or (Op,)
    options = {
        "name": f"llvm.intr.{name}",
        "traits": [each for each in traits if each not in bases],
    }
    title = name.title().replace(".", "")
    return new_class(
        title, bases, options, lambda body: body.update(namespace, __module__=__name__)
    )


def _each(prefix: str, names: str) -> str:
    return " ".join(f"{prefix}.{name}" for name in names.split())


class Rounding(Enum):
    towardzero, tonearest, upward, downward, tonearestaway, dynamic = 0, 1, 2, 3, 4, 7


class Exceptions(Enum):
    """What a float op must do about the exception flags."""

    ignore, maytrap, strict = range(3)


_TYPES = "attr-dict `:` functional-type(operands, results)"
CALL, LIST = f"`(` operands `)` {_TYPES}", f"operands {_TYPES}"
ON_POINTER, GIVES = "$pointer attr-dict `:` type($pointer)", "attr-dict `:` type($result)"

FLOATS, INTEGERS, INTEGER = operand(Floats), operand(Integers), operand(SignlessInteger)
POINTER, VECTOR, MASK, TOKEN = operand(Pointer), operand(Vector), operand(Mask), operand(Token)
INTEGER_VECTOR, FLOAT_VECTOR = operand(vector_of(SignlessInteger)), operand(vector_of(AnyFloat))
POINTER_VECTOR, INT32, BOOL = operand(vector_of(Pointer)), operand(I32), operand(I1)
ANY, RESULT, VECTOR_RESULT = operand(Compatible), typed_output(Compatible), typed_output(Vector)
LIKE_X = output(TypeFrom("x", constraint=Compatible))
FAST = prop(FastMathProp, name="fastmathFlags", default=FastMath.none)
NUMBER, NUMBER64, FLAG = prop(kinds.I32Prop), prop(kinds.I64Prop), prop(FlagProp)
VOLATILE = prop(FlagProp, name="isVolatile")
ATTRIBUTES = dict.fromkeys(
    ["arg_attrs", "res_attrs"], prop(kinds.DictionaryArrayProp, default=None)
)
SAME = (Pure, rules.SameTypes)
REDUCES = (Pure, SameOperandsAndResultElementType)

# fmt: off
# Floats
_row("acos asin atan ceil cos cosh exp exp10 exp2 fabs floor log log10 log2 nearbyint rint round "
     "roundeven sin sinh sqrt tan tanh trunc", "C's `{}`, of a float or of each element.",
     CALL, *SAME, x=FLOATS, fastmath=FAST, result=LIKE_X)
_row("atan2 copysign pow", "C's `{}`, of two floats or of each pair of elements.",
     CALL, *SAME, x=FLOATS, y=FLOATS, fastmath=FAST, result=LIKE_X)
_row("maximum minimum", "The {} of two floats, or NaN if either is.",
     CALL, *SAME, x=FLOATS, y=FLOATS, fastmath=FAST, result=LIKE_X)
_row("maxnum minnum", "IEEE 754's `{}`: of a number and a NaN, it is the number.",
     CALL, *SAME, x=FLOATS, y=FLOATS, fastmath=FAST, result=LIKE_X)
_row("fma fmuladd", "`x * y + z`. `fma` rounds once, and `fmuladd` may.",
     CALL, *SAME, x=FLOATS, y=FLOATS, z=FLOATS, fastmath=FAST, result=LIKE_X)
_row("ldexp powi", "`x * 2**n` for `ldexp`, and `x**n` for `powi`.",
     CALL, Pure, x=FLOATS, n=INTEGER, result=RESULT, fastmath=FAST)
_row("frexp", "A float's fraction and exponent, as a struct.",
     CALL, Pure, x=FLOATS, result=RESULT, fastmath=FAST)
_row("sincos", "The sine and the cosine, as a struct.",
     CALL, Pure, rules.GivesPair, x=FLOATS, result=RESULT, fastmath=FAST)
_row("llrint lrint lround", "C's `{}`: a float rounded to an integer.",
     CALL, Pure, x=FLOATS, result=RESULT)
_row("llround", "C's `{}`: a float rounded to an integer.",
     CALL, Pure, x=operand(Float), result=RESULT)
_row("is.fpclass", "Whether a float is in one of the classes that `bit` lists.",
     None, Pure, x=FLOATS, bit=NUMBER, result=RESULT)

_CAST = "$exceptions attr-dict `:` type($x) `to` type(results)"
EXCEPTIONS = prop(integer_enum(Exceptions, summary="LLVM Exception Behavior"),
                  name="fpExceptionBehavior")
ROUNDING = prop(integer_enum(Rounding, summary="LLVM Rounding Mode whose minimum value is 0"),
                name="roundingmode")
_row("experimental.constrained.fpext", "`{}`, with its effect on the exception flags stated.",
     f"$x {_CAST}", Pure, x=ANY, exceptions=EXCEPTIONS, result=RESULT)
_row(_each("experimental.constrained", "fptrunc sitofp uitofp"),
     "`{}`, with its rounding and its effect on the exception flags stated.",
     f"$x $rounding {_CAST}", Pure, x=ANY, rounding=ROUNDING, exceptions=EXCEPTIONS, result=RESULT)

# Integers
_row("abs", "The magnitude of a signed integer.",
     None, Pure, x=INTEGERS, is_int_min_poison=FLAG, result=LIKE_X)
_row("ctlz cttz", "The number of leading (`ctlz`) or trailing (`cttz`) zero bits.",
     None, *SAME, x=INTEGERS, is_zero_poison=FLAG, result=LIKE_X)
_row("ctpop", "The number of bits that are set.", CALL, *SAME, x=INTEGERS, result=LIKE_X)
_row("bitreverse bswap", "The bits (`bitreverse`) or the bytes (`bswap`) in reverse order.",
     CALL, *SAME, x=INTEGERS, result=LIKE_X)
_row("smax smin umax umin", "The greater or the lesser of two signed (s) or unsigned (u) integers.",
     CALL, *SAME, x=INTEGERS, y=INTEGERS, result=LIKE_X)
_row("sadd.sat ssub.sat sshl.sat uadd.sat usub.sat ushl.sat",
     "Signed (s) or unsigned (u) arithmetic that stops at the ends of the range.",
     CALL, *SAME, x=INTEGERS, y=INTEGERS, result=LIKE_X)
_row(" ".join(f"{sign}{op}.with.overflow" for sign in "su" for op in ("add", "sub", "mul")),
     "Signed (s) or unsigned (u) arithmetic, as a struct of the result and whether it wrapped.",
     None, Pure, SameOperandsElementType, x=INTEGERS, y=INTEGERS, result=RESULT)
_row("fshl fshr", "Shifts two integers as one, and gives the high (`fshl`) or low (`fshr`) half.",
     CALL, *SAME, x=INTEGERS, y=INTEGERS, z=INTEGERS, result=LIKE_X)
_COMPARED = operand(SameType(Integers))
_row("scmp ucmp", "-1, 0 or 1, as one signed (s) or unsigned (u) integer compares with another.",
     CALL, Pure, x=_COMPARED, y=_COMPARED, result=typed_output(Integers))

# Vectors
_row(_each("vector.reduce", "add and mul or smax smin umax umin xor"),
     "The `{}` of all the elements.", None, *REDUCES, x=INTEGER_VECTOR, result=RESULT)
_row(_each("vector.reduce", "fmax fmaximum fmin fminimum"), "The `{}` of all the elements.",
     CALL, *REDUCES, x=FLOAT_VECTOR, result=RESULT, fastmath=FAST)
_row(_each("vector.reduce", "fadd fmul"), "The `{}` of a first value and all the elements.",
     None, *REDUCES, start=operand(AnyFloat), x=FLOAT_VECTOR, result=RESULT, fastmath=FAST)
_row("vector.extract", "The part of a vector that starts at `pos`.",
     "$x `[` $pos `]` attr-dict `:` type($result) `from` type($x)",
     Pure, rules.Extracts, x=VECTOR, pos=NUMBER64, result=VECTOR_RESULT)
_WHOLE = SameType(Vector, all_same_message("dstvec", "res"))
_row("vector.insert", "A vector with the part that starts at `pos` replaced.",
     "$part `,` $x `[` $pos `]` attr-dict `:` type($part) `into` type($result)",
     Pure, rules.Inserts, x=operand(_WHOLE), part=VECTOR, pos=NUMBER64, result=output(_WHOLE))
_HALF = operand(SameType(Vector, all_same_message("vec1", "vec2")))
_row("vector.interleave2", "The elements of two vectors, in turn.",
     None, Pure, rules.Doubles, x=_HALF, y=_HALF, result=RESULT)
_row("vector.deinterleave2", "The even and the odd elements, as a struct.",
     None, Pure, x=VECTOR, result=RESULT)
_row("stepvector", "The vector 0, 1, 2 and so on.",
     GIVES, Pure, result=typed_output(vector_of(SignlessInteger)))
_row("vscale", "How many times its least size a scalable vector is.", None, result=RESULT)
_row("get.active.lane.mask", "For each lane, whether `base` plus its number is below `n`.",
     "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($result)",
     Pure, base=INTEGER, n=INTEGER, result=RESULT)

_MASKED = "$x `,` $pointer `,` $mask attr-dict `:` type($x) `,` type($mask) `into` type($pointer)"
_row("masked.load", "Reads the lanes that the mask enables.", LIST,
     pointer=POINTER, mask=MASK, pass_thru=optional_operand(Vector), alignment=NUMBER,
     result=VECTOR_RESULT, nontemporal=prop(kinds.UnitProp, default=False))
_row("masked.store", "Writes the lanes that the mask enables.", _MASKED,
     x=VECTOR, pointer=POINTER, mask=MASK, alignment=NUMBER)
_row("masked.gather", "Reads each enabled lane from its own address.", LIST, rules.Gathers,
     pointer=POINTER_VECTOR, mask=MASK, pass_thru=variadic(Vector), alignment=NUMBER,
     result=VECTOR_RESULT)
_row("masked.scatter", "Writes each enabled lane to its own address.", _MASKED, rules.Scatters,
     x=VECTOR, pointer=POINTER_VECTOR, mask=MASK, alignment=NUMBER)
_row("masked.expandload", "Reads consecutive elements into the enabled lanes.", None,
     pointer=POINTER, mask=MASK, pass_thru=VECTOR, result=RESULT, **ATTRIBUTES)
_row("masked.compressstore", "Writes the enabled lanes to consecutive elements.", None,
     x=VECTOR, pointer=POINTER, mask=MASK, **ATTRIBUTES)

# Matrices, which are vectors in column-major order
_STRIDED = "$pointer `,` `<` `stride` `=` $stride `>` attr-dict `:`"
_row("matrix.column.major.load", "Reads a matrix whose columns are `stride` elements apart.",
     f"{_STRIDED} type($result) `from` type($pointer) `stride` type($stride)",
     pointer=POINTER, stride=INTEGER, volatile=VOLATILE, rows=NUMBER, columns=NUMBER,
     result=VECTOR_RESULT)
_row("matrix.column.major.store", "Writes a matrix with its columns `stride` elements apart.",
     f"$x `,` {_STRIDED} type($x) `to` type($pointer) `stride` type($stride)",
     x=VECTOR, pointer=POINTER, stride=INTEGER, volatile=VOLATILE, rows=NUMBER, columns=NUMBER)
_row("matrix.multiply", "The product of two matrices.",
     "$x `,` $y attr-dict `:` `(` type($x) `,` type($y) `)` `->` type($result)",
     x=VECTOR, y=VECTOR, lhs_rows=NUMBER, lhs_columns=NUMBER, rhs_columns=NUMBER,
     result=VECTOR_RESULT)
_row("matrix.transpose", "A matrix with its rows as columns.",
     "$x attr-dict `:` type($x) `into` type($result)",
     x=VECTOR, rows=NUMBER, columns=NUMBER, result=VECTOR_RESULT)

# Vector predication
_ON_LANES = "`{}` on the first `length` lanes, where the mask is set."
LANES: dict[str, Any] = {"mask": MASK, "length": INT32, "result": RESULT}
_row(_each("vp", "add and ashr lshr mul or sdiv shl smax smin srem sub udiv umax umin urem xor"),
     _ON_LANES, None, Pure, x=INTEGER_VECTOR, y=INTEGER_VECTOR, **LANES)
_row(_each("vp", "fadd fdiv fmul frem fsub"),
     _ON_LANES, None, Pure, x=FLOAT_VECTOR, y=FLOAT_VECTOR, **LANES)
_row(_each("vp", "fma fmuladd"),
     _ON_LANES, None, Pure, x=FLOAT_VECTOR, y=FLOAT_VECTOR, z=FLOAT_VECTOR, **LANES)
_row(_each("vp", "fneg fpext fptosi fptoui fptrunc"),
     _ON_LANES, None, Pure, x=FLOAT_VECTOR, **LANES)
_row(_each("vp", "inttoptr sext sitofp trunc uitofp zext"),
     _ON_LANES, None, Pure, x=INTEGER_VECTOR, **LANES)
_row("vp.ptrtoint", _ON_LANES, None, Pure, x=POINTER_VECTOR, **LANES)
_row(_each("vp.reduce", "add and mul or smax smin umax umin xor"), f"Reduces by {_ON_LANES}",
     None, Pure, start=INTEGER, x=INTEGER_VECTOR, **LANES)
_row(_each("vp.reduce", "fadd fmax fmin fmul"), f"Reduces by {_ON_LANES}",
     None, Pure, start=operand(AnyFloat), x=FLOAT_VECTOR, **LANES)
_row("vp.merge vp.select", "`select` on the first `length` lanes. `merge` fills the rest from `y`.",
     None, Pure, mask=MASK, x=VECTOR, y=VECTOR, length=INT32, result=RESULT)
_row("vp.load", _ON_LANES, None, pointer=POINTER, **LANES)
_row("vp.store", _ON_LANES, None, x=VECTOR, pointer=POINTER, mask=MASK, length=INT32)
_row("experimental.vp.strided.load", f"A strided {_ON_LANES}", None,
     pointer=POINTER, stride=INTEGER, **LANES)
_row("experimental.vp.strided.store", f"A strided {_ON_LANES}", None,
     x=VECTOR, pointer=POINTER, stride=INTEGER, mask=MASK, length=INT32)

# Memory
_row("stacksave", "The top of the stack.", GIVES, result=RESULT)
_row("stackrestore", "Frees what was allocated since a `stacksave`.", ON_POINTER, pointer=POINTER)
_row("lifetime.start lifetime.end", "Marks the {} of the time in which an alloca holds anything.",
     ON_POINTER, Marker, pointer=POINTER)
_Promise = exactly(ptr, "LLVM pointer in address space 0")
_row("invariant.start", "Promises that `size` bytes stay as they are.", f"$size `,` {ON_POINTER}",
     Marker, size=NUMBER64, pointer=POINTER, result=output(_Promise))
_row("invariant.end", "Ends the promise of an `invariant.start`.",
     f"$start `,` $size `,` {ON_POINTER}", Marker,
     start=operand(_Promise), size=NUMBER64, pointer=POINTER)
_ADDRESS = SameType(Pointer)
_row("launder.invariant.group strip.invariant.group",
     "The same pointer, apart from what `invariant_group` accesses promised of it.",
     ON_POINTER, Forwarding, pointer=operand(_ADDRESS), result=output(_ADDRESS))
_MASKED_ADDRESS = SameType(Pointers, all_same_message("ptr", "res"))
_row("ptrmask", "A pointer with some bits of its address cleared.", f"$x `,` $mask {_TYPES}", Pure,
     x=operand(_MASKED_ADDRESS), mask=operand(AnyInteger | vector_of(AnyInteger)),
     result=output(_MASKED_ADDRESS))
_row("prefetch", "Hints that an address will soon be read or written.", None,
     pointer=POINTER, rw=NUMBER, hint=NUMBER, cache=NUMBER)
_row("threadlocal.address", "This thread's copy of a global.", None, Pure,
     pointer=POINTER, result=RESULT)
_row("experimental.noalias.scope.decl", "Marks where an alias scope starts.", "$scope attr-dict",
     scope=prop(metadata("alias_scope", "LLVM dialect alias scope")))
_row("vastart", "C's `va_start`.", ON_POINTER, rules.TiedToItsFunction, pointer=POINTER)
_row("vaend", "C's `va_end`.", ON_POINTER, pointer=POINTER)
_row("vacopy", "C's `va_copy`.", "$source `to` $target attr-dict `:` type(operands)",
     target=POINTER, source=POINTER)

# Hints, traps and debug information
_LIKELY = SameType(SignlessInteger)
_row("expect", "A value, with the one that it probably has.",
     "$x `,` $likely attr-dict `:` type($x)", Pure,
     x=operand(_LIKELY), likely=operand(_LIKELY), result=output(_LIKELY))
_PROBABLE = SameType(SignlessInteger, all_same_message("val", "expected", "res"))
_row("expect.with.probability", "A value, with one that it may have and how likely that is.",
     "$x `,` $likely `,` $prob attr-dict `:` type($x)", Pure,
     x=operand(_PROBABLE), likely=operand(_PROBABLE), result=output(_PROBABLE),
     prob=prop(rules.ProbabilityProp))
_row("is.constant", "Whether the compiler finds the value to be a constant.",
     None, Pure, x=ANY, result=output(I1))
_row("ssa.copy", "The same value, under another name.", "$x attr-dict `:` type($x)",
     *SAME, x=operand(), result=LIKE_X)
_row("trap debugtrap", "Stops the program, or with `debugtrap` hands it to a debugger.",
     "attr-dict")
_row("ubsantrap", "Stops the program for a kind of undefined behaviour.",
     "` ` `<` `{` `failureKind` `=` qualified($failureKind) `}` `>` attr-dict",
     failureKind=prop(kinds.integer_of(i8, "8-bit signless integer attribute")))
_row("eh.typeid.for", "The number by which a landing pad knows a type.", f"$pointer {_TYPES}",
     pointer=POINTER, result=RESULT)

_TEXT = operand(SameType(Pointer, all_same_message("annotation", "fileName")))
_TEXTS = operand(SameType(Pointer, all_same_message("annotation", "fileName", "attr")))
_NOTED = SameType(SignlessInteger, all_same_message("res", "integer"))
_NOTED_POINTER = SameType(Pointer, all_same_message("res", "ptr"))
NOTE: dict[str, Any] = {"text": _TEXTS, "file": _TEXTS, "line": INT32, "arguments": _TEXTS}
_row("annotation", "An integer, with a note from the source.", None,
     x=operand(_NOTED), text=_TEXT, file=_TEXT, line=INT32, result=output(_NOTED))
_row("ptr.annotation", "A pointer, with a note from the source.", None,
     pointer=operand(_NOTED_POINTER), **NOTE, result=output(_NOTED_POINTER))
_row("var.annotation", "Puts a note from the source on a variable.", None, pointer=POINTER, **NOTE)

_row("dbg.label", "Tells a debugger the place of a label.", "$label attr-dict",
     label=prop(metadata("di_label")))

# Coroutines
_row("coro.align coro.size", "The `{}` of the coroutine's frame.", GIVES, result=RESULT)
_row("coro.id", "The token that stands for a coroutine.", LIST,
     alignment=INT32, promise=POINTER, coroutine=POINTER, functions=POINTER, result=RESULT)
_row("coro.begin", "Sets up a frame in some memory, and gives its handle.", LIST,
     token=TOKEN, memory=POINTER, result=RESULT)
_row("coro.free", "The memory of a frame, for freeing.", LIST,
     token=TOKEN, pointer=POINTER, result=RESULT)
_row("coro.end", "Marks where a coroutine is over.", LIST,
     pointer=POINTER, unwinds=BOOL, values=TOKEN, result=RESULT)
_row("coro.promise", "The promise of a handle, or the handle of a promise.", LIST,
     pointer=POINTER, alignment=INT32, from_promise=BOOL, result=typed_output(Pointer))
_row("coro.save", "Makes a coroutine ready to be resumed.", LIST, pointer=POINTER, result=RESULT)
_row("coro.suspend", "Suspends a coroutine, and says how it was woken.",
     f"$token `,` $is_final {GIVES}", token=operand(rules.TheToken), is_final=BOOL, result=RESULT)
_row("coro.resume", "Runs a suspended coroutine.", ON_POINTER, pointer=POINTER)
# fmt: on
