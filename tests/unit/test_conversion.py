import pytest

from passopt import api
from passopt.dialects import arith

TEXT = """
func.func @f(%x: i8, %c: i1) -> i8 {
  %a = arith.addi %x, %x : i8
  %b = arith.muli %a, %x : i8
  cf.cond_br %c, ^done(%a : i8), ^done(%b : i8)
^done(%r: i8):
  return %r : i8
}"""


def widening():
    types = api.TypeConverter()
    types.rule(api.IntegerType)(lambda type_: api.i32 if type_ is api.i8 else None)
    return types


def convert(target, *patterns, types=None, text=TEXT, **options):
    module = api.parse(text)
    api.convert(module, target, api.PatternSet(patterns), types or widening(), **options)
    api.verify(module)
    return str(module)


def test_retyping_everything_leaves_no_cast():
    types = widening()
    text = convert(api.Target().legal_if(types.is_legal), api.retype, types=types, full=True)
    assert "i8" not in text and "cast" not in text
    assert "^bb1(%2: i32)" in text


def test_casts_stand_at_the_edges_of_a_partial_conversion():
    types = widening()
    text = convert(api.Target().legal_if(types.is_legal, "arith").legal("cf", "func"), api.retype)
    assert text.count("i8 to i32") == 1 and text.count("i32 to i8") == 2


def test_a_materializer_replaces_the_casts():
    types = widening()

    @types.materializer
    def resize(rw, values, wanted, original):
        kind = arith.TruncI if wanted == (original,) else arith.ExtSI
        return [rw.value(kind(values[0], wanted[0]))]

    target = api.Target().legal_if(types.is_legal, "arith").legal("cf", "func")
    text = convert(target, api.retype, types=types)
    assert "cast" not in text and text.count("extsi") == 1 and text.count("trunci") == 2


def test_a_type_may_become_nothing():
    types = api.TypeConverter()
    types.rule(api.TupleType)(lambda type_: type_.types)
    source = """
    func.func @f(%none: tuple<>, %two: tuple<i8, f32> {t.a}) -> tuple<i8, f32> {
      %r = call @f(%none, %two) : (tuple<>, tuple<i8, f32>) -> tuple<i8, f32>
      return %r : tuple<i8, f32>
    }"""
    text = convert(api.Target().legal_if(types.is_legal), api.retype, types=types, text=source)
    assert "@f(%arg0: i8 {t.a}, %arg1: f32 {t.a}) -> (i8, f32)" in text
    assert "return %0#0, %0#1" in text


def test_a_failure_names_the_op_its_types_and_the_reason():
    @api.pattern(arith.MulI)
    def refuse(op, rw):
        rw.insert(arith.SubI(rw[op.lhs], rw[op.rhs]))
        raise api.Unconvertible("there is no multiplier")

    with pytest.raises(api.DiagnosticError) as caught:
        convert(api.Target().illegal(arith.MulI), refuse)
    assert ":4:8: error: failed to legalize operation 'arith.muli'" in str(caught.value)
    assert "('i8', 'i8') -> ('i8'); Refuse: there is no multiplier" in str(caught.value)
    assert convert(api.Target(), refuse) == str(api.parse(TEXT))


def test_a_full_conversion_refuses_what_the_target_does_not_mention():
    with pytest.raises(api.DiagnosticError, match=r"failed to legalize operation 'cf\.cond_br'"):
        convert(api.Target().legal("arith", "func"), full=True)


def test_new_ops_are_converted_too_and_a_cycle_is_an_error():
    rules = "A: addi(x, y) => subi(x, y)\n B: subi(x, y) => {}(x, y)"
    target = api.Target().illegal(arith.AddI, arith.SubI)
    source = TEXT.replace("%x, %x", "%x, %y").replace("%c: i1", "%c: i1, %y: i8")
    options = {"types": api.TypeConverter(), "text": source}
    assert "arith.ori" in convert(target, api.Rules("arith", rules.format("ori")), **options)
    with pytest.raises(api.DiagnosticError, match="keep replacing"):
        convert(target, api.Rules("arith", rules.format("addi")), **options)


def test_erasing_an_op_that_is_still_used_is_an_error():
    erase = api.pattern(arith.AddI, name="Erase")(lambda op, rw: rw.erase(op))
    with pytest.raises(api.DiagnosticError, match="was erased, but its result of type 'i8'"):
        convert(api.Target().illegal(arith.AddI), erase)
