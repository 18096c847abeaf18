"""The interpreter from Python."""

import pytest

from passopt import api

SUM = """
func.func @sum(%m: memref<?xf64>, %scale: f64) -> f64 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f64
  %n = memref.dim %m, %c0 : memref<?xf64>
  %total = affine.for %i = 0 to %n iter_args(%sum = %zero) -> f64 {
    %x = affine.load %m[%i] : memref<?xf64>
    %y = arith.mulf %x, %scale : f64
    affine.store %y, %m[%i] : memref<?xf64>
    %next = arith.addf %sum, %y : f64
    affine.yield %next : f64
  }
  vector.print %total : f64
  return %total : f64
}"""


def test_lists_are_updated_in_place_and_output_is_captured():
    numbers, printed = [1, 2.5], []
    assert api.run_function(api.parse(SUM), "sum", numbers, 2, write=printed.append) == [7.0]
    assert (numbers, "".join(printed)) == ([2.0, 5.0], "7\n")


def test_limits():
    with pytest.raises(api.LimitReached, match="20 steps"):
        api.run_function(api.parse(SUM), "sum", [0] * 9, 1, limits=api.Limits(steps=20))
    with pytest.raises(api.LimitReached, match="8 elements"):
        api.run_function(api.parse(SUM), "sum", [0] * 9, 1, limits=api.Limits(memory=8))


def test_only_live_tensors_count_against_memory():
    module = api.parse("""
    func.func @f(%x: i8) -> tensor<300xi8> {
      %first = tensor.splat %x : tensor<300xi8>
      %last = affine.for %i = 0 to 20 iter_args(%t = %first) -> tensor<300xi8> {
        %next = arith.addi %t, %first : tensor<300xi8>
        affine.yield %next : tensor<300xi8>
      }
      return %last : tensor<300xi8>
    }""")
    assert api.run_function(module, "f", 1, limits=api.Limits(memory=1_300)) == [[21] * 300]
    with pytest.raises(api.LimitReached):
        api.run_function(module, "f", 1, limits=api.Limits(memory=500))


def test_endless_recursion_is_an_error_at_any_recursion_limit():
    module = api.parse("func.func @f() { call @f() : () -> () \n return }")
    with pytest.raises(api.LimitReached, match="calls are nested"):
        api.run_function(module, "f", limits=api.Limits(depth=10**9))


class Twice(api.Op, name="toy.twice"):
    """Applies its region to a number, and again to what that gives."""

    x: api.Value = api.operand(api.I64)
    result: api.Value = api.output(api.I64)
    body: api.Region = api.region()


class Give(api.Op, name="toy.give", traits=[api.ReturnLike]):
    x: api.Value = api.operand(api.I64)


@api.semantics(Twice)
def run_twice(op, t):
    body, get, result = t.region(op.body), t.fetch([op.x]), t.slot(op.result)

    def step(registers):
        (registers[result],) = body(registers, body(registers, get(registers)))

    return step


TWICE = """
func.func @f(%x: i64) -> i64 {
  %y = "toy.twice"(%x) ({
  ^bb0(%n: i64):
    %square = arith.muli %n, %n : i64
    "toy.give"(%square) : (i64) -> ()
  }) : (i64) -> i64
  return %y : i64
}"""


def test_a_plugin_adds_semantics_for_as_long_as_it_is_registered(register):
    register(Twice, Give)
    with api.registry_scope():
        api.register(run_twice)
        assert api.run_function(api.parse(TWICE), "f", 3) == [81]
    with pytest.raises(api.Unsupported, match="no kernel and no semantics"):
        api.run_function(api.parse(TWICE), "f", 3)


def test_a_mistake_in_semantics_is_an_error_at_the_op(register):
    register(Twice, Give, api.semantics(Twice)(lambda op, t: t.apply(op, lambda x: x // 0)))
    with pytest.raises(api.RunError, match=r"'toy\.twice' op cannot be run: ZeroDivisionError"):
        api.run_function(api.parse(TWICE), "f", 3)
