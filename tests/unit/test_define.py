"""Defining ops, types and attributes, as a plugin would."""

from __future__ import annotations

import enum
from collections.abc import Sequence

import pytest

from passopt import api
from passopt.dialects import arith


class Mode(enum.Enum):
    fast, careful = range(2)


class Tile(api.DialectType, name="toy.tile"):
    size: int
    element: api.Type
    mode: Mode = Mode.fast


class Tag(api.DialectAttribute, name="toy.tag"):
    text: str
    loud: bool
    payload: api.Attribute


AnyTile = api.instance_of(Tile, "a tile")


class Make(api.Op, name="toy.make", traits=[api.Pure]):
    result: api.TypedOutput = api.typed_output(AnyTile)
    seed: api.Value | None = api.optional_operand(api.I32, default=None)
    extras: Sequence[api.Value] = api.variadic(default=())
    count: int = api.prop(api.I64Prop, default=1)
    mode: Mode | None = api.prop(api.integer_enum(Mode), default=None)
    pinned: bool = api.prop(api.UnitProp, default=False)
    syntax = """
        (`from` $seed^):(`blank`)? (`[` $extras^ `:` type($extras) `]`)?
        oilist(`count` `(` $count `)` | `mode` $mode | `pinned` $pinned) attr-dict `:` type($result)
    """

    def result_names(self):
        return ("1 tile",)

    @api.verifier(api.SIGNATURE)
    def _count_is_positive(self):
        if self.count < 1:
            raise self.error("needs a positive count")


class First(api.Op, name="toy.first"):
    tile: api.Value = api.operand(AnyTile, effects=api.READ)
    result: api.Value = api.output(api.TypeFrom("tile", lambda t: t.element, "it is an element"))
    syntax = "operands attr-dict `:` type($tile)"


class Each(api.Op, name="toy.each", traits=[api.NoTerminator]):
    body: api.Region = api.region(min_blocks=1)
    syntax = "$body attr-dict-with-keyword"
    default_dialect = "toy"

    def argument_names(self, region):
        return ("item",)


@pytest.fixture(autouse=True)
def toy(register):
    register(api.Dialect("toy", Tile, Tag, Make, First, Each))


TEXT = """\
#map = affine_map<(d0) -> (d0)>
module {
  %c7_i32 = arith.constant 7 : i32
  %_1_tile = toy.make blank : !toy.tile<4, f32, fast>
  %_1_tile_0 = toy.make from %c7_i32[%c7_i32 : i32] count(3) mode careful pinned : !toy.tile<2, i8, careful>
  toy.each {
  ^bb0(%item: !toy.tile<1, i1, fast>):
    %0 = first %item {tag = #toy.tag<"x", true, #map>} : !toy.tile<1, i1, fast>
  } attributes {note}
}"""  # noqa: E501


def test_custom_and_generic_forms():
    module = api.parse(TEXT)
    assert str(module) == TEXT
    assert str(api.parse(api.to_text(module, generic=True))) == TEXT


def test_the_default_dialect_comes_before_a_short_name(register):
    class Func(api.Op, name="own.func", traits=[api.NoTerminator]):
        body: api.Region = api.region()
        syntax = "$body attr-dict"
        default_dialect = "own"

    register(api.Dialect("own", Func))
    assert len(api.parse("own.func { func {} }").walk(Func)) == 2


def test_clauses_come_in_any_order_but_once():
    text = "%0 = toy.make blank {} : !toy.tile<1, i1, fast>"
    assert "count(2) pinned" in str(api.parse(text.format("pinned count(2)")))
    with pytest.raises(api.DiagnosticError, match="at most once"):
        api.parse(text.format("pinned pinned"))


def test_constructor_accessors_and_match():
    seed = arith.Constant(api.IntegerAttr(7, api.i32)).result
    made = Make(Tile(4, api.f32), seed, mode=Mode.careful)
    assert (made.seed, made.extras, made.count, made.pinned) == (seed, [], 1, False)
    made.pinned, made.seed = True, None
    assert made.get_attribute("pinned") is api.UNIT
    assert not seed.is_used
    match First(made.result):
        case First(api.OpResult(op=Make(mode=mode))) as first:
            assert (mode, first.result.type) == (Mode.careful, api.f32)
        case _:
            pytest.fail("no match")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Make(), "missing the argument 'result'"),
        (lambda: Make(api.i8, colour=1), "takes the arguments result, seed"),
        (lambda: First(3), "takes values"),
        (lambda: arith.Wrapping(None, None), "a family and not an op"),
        (lambda: arith.Constant(3), "'value' must be TypedAttr instance"),
        (lambda: Tile(1), "takes the parameters size, element, mode"),
    ],
)
def test_misuse_of_a_constructor(make, message):
    with pytest.raises(TypeError, match=message):
        make()


def test_a_misspelt_field_cannot_be_set():
    with pytest.raises(AttributeError):
        Make(Tile(4, api.f32)).cuont = 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("%0 = toy.make blank count(0) : !toy.tile<1, i1, fast>", "'toy.make' op needs a positive"),
        ("%0 = toy.make blank : i8", "result #0 must be a tile, but got 'i8'"),
        ("%0 = toy.first %0 : i8", "'tile' must be a tile, but got 'i8'"),
        ('%0 = "toy.first"(%0) : (!toy.tile<1, i1, slow>) -> i1', r"one of \[fast, careful\]"),
        ("%0 = toy.make blank : !toy.tiel<1>", "did you mean 'tile'"),
        ("%0 = toy.make blank : !toy.tile<1, i1, fast, 2>", "expected '>'"),
    ],
)
def test_bad_uses(text, message):
    with pytest.raises(api.DiagnosticError, match=message):
        api.parse(text)


def test_cse_works_through_traits_and_effects():
    module = api.parse("""
        func.func @f() -> (i1, i1) {
          %a = toy.make blank : !toy.tile<1, i1, fast>
          %b = toy.make blank : !toy.tile<1, i1, fast>
          %0 = toy.first %a : !toy.tile<1, i1, fast>
          %1 = toy.first %b : !toy.tile<1, i1, fast>
          return %0, %1 : i1, i1
        }""")
    api.run_pipeline(module, "cse")
    assert (len(module.walk(Make)), len(module.walk(First))) == (1, 1)


@pytest.mark.parametrize(
    ("syntax", "message"),
    [
        ("$inptu attr-dict", "no field 'inptu'; did you mean 'input'"),
        ("$input `:` type($input)", "`attr-dict` must appear once"),
        ("attr-dict", "'input' does not appear"),
        ("$input attr-dict", "the type of 'input' is neither written nor inferable"),
        ("($input)? attr-dict", "needs one anchor"),
        ("custom<Nope>($input) attr-dict", "'Nope' is not among"),
        ("$input attr-dict type(", "expected values"),
    ],
)
def test_mistakes_in_a_format(syntax, message):
    class Bad(api.Op, name="toy.bad"):
        input: api.Value = api.operand()

    Bad.syntax = syntax
    with pytest.raises(TypeError, match=f"in the syntax of 'toy.bad': .*{message}"):
        Bad.describe()


def test_a_field_cannot_hide_part_of_an_op():
    with pytest.raises(TypeError, match=r"would hide Op\.results"):

        class Bad(api.Op, name="toy.bad"):
            results: api.TypedOutputs = api.typed_outputs()
