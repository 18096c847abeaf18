"""The graph's own operations."""

import pickle

import pytest
from hypothesis import given, strategies as st

from passopt import api
from passopt.dialects import arith, cf, func, memref, scf
from passopt.support.graphs import immediate_dominators

TEXT = """
func.func @f(%x: i8, %c: i1) -> i8 {
  %a = arith.addi %x, %x : i8
  cf.cond_br %c, ^left, ^join(%a : i8)
^left:
  %b = scf.if %c -> i8 {
    %m = arith.muli %a, %x : i8
    scf.yield %m : i8
  } else {
    scf.yield %a : i8
  }
  cf.br ^join(%b : i8)
^join(%r: i8):
  return %r : i8
}
"""


@pytest.fixture
def function():
    return api.parse(TEXT).walk(func.Func)[0]


def test_uses_follow_every_change(function):
    (add,), (multiply,) = function.walk(arith.AddI), function.walk(arith.MulI)
    x = add.lhs
    assert sorted(use.index for use in x.uses()) == [0, 1, 1]
    multiply.rhs = add.result
    assert x.users() == [add]
    add.result.replace_all_uses_with(x)
    assert not add.result.is_used
    assert multiply.operands == [x, x]
    add.erase()
    assert add not in x.users()
    api.verify(function)


def test_a_used_op_cannot_be_erased(function):
    with pytest.raises(ValueError, match="still uses it"):
        function.walk(arith.AddI)[0].erase()
    api.verify(function)


def test_erasing_an_op_releases_what_its_regions_used(function):
    (conditional,), (add,) = function.walk(scf.If), function.walk(arith.AddI)
    conditional.replace_all_uses_with([add.lhs])
    conditional.erase()
    assert [user.name for user in add.result.users()] == ["cf.cond_br"]


def test_setting_a_variadic_field_updates_the_segments(function):
    (branch,) = function.walk(cf.CondBranch)
    branch.true_arguments = [branch.condition, branch.condition]
    assert str(branch.get_attribute("operandSegmentSizes")) == "array<i32: 1, 2, 1>"
    assert branch.false_arguments[0].defining_op.name == "arith.addi"


def test_the_verifier_sees_changes_made_after_it_last_ran(function):
    (add,) = function.walk(arith.AddI)
    add.result.type = api.i16
    with pytest.raises(api.DiagnosticError, match="requires the same type"):
        api.verify(function)
    add.result.type = api.i8
    function.body.blocks[2].add_argument(api.i8)
    with pytest.raises(api.DiagnosticError, match="branch has 1 operands for successor #1"):
        api.verify(function)


def test_what_one_verification_proved_is_not_kept_for_the_next():
    module = api.parse("""
        func.func @f(%m: memref<4xindex>, %n: index) {
          affine.for %i = 0 to 4 {
            %loaded = memref.load %m[%i] : memref<4xindex>
            %twice = arith.addi %n, %n : index
            %0 = affine.load %m[%twice] : memref<4xindex>
          }
          return
        }""")
    module.walk(arith.AddI)[0].lhs = module.walk(memref.Load)[0].result
    with pytest.raises(api.DiagnosticError, match="cannot be used as a dimension"):
        api.verify(module)


def test_invalid_ir_prints_in_generic_form(function):
    function.walk(func.Return)[0].erase()
    assert '"arith.addi"' in str(function)


def test_traits_and_interfaces_can_be_asked_about():
    module = api.parse("func private @g(i8)\nfunc @f(%x: i8) { call @g(%x) : (i8) -> ()\n return }")
    (declared, defined), (call,) = module.walk(api.FunctionLike), module.walk(api.CallLike)
    assert declared.is_declaration and declared.is_private and not defined.is_declaration
    assert api.SymbolTables().lookup(call, call.call_target()) is declared
    assert call.call_arguments() == defined.body.entry.arguments
    assert defined.has_trait(api.IsolatedFromAbove) and not call.has_trait(api.Pure)


def test_erasing_a_block_argument(function):
    block = function.body.blocks[2]
    kept = block.add_argument(api.i8)
    with pytest.raises(ValueError, match="still used"):
        block.erase_argument(0)
    block.arguments[0].replace_all_uses_with(kept)
    block.erase_argument(0)
    assert (block.arguments, kept.index) == ([kept], 0)


def test_a_misspelt_print_option_is_refused(function):
    with pytest.raises(TypeError, match="debuginfo"):
        api.to_text(function, debuginfo=True)


def test_walk_orders(function):
    (conditional,) = function.walk(scf.If)
    inside = ["arith.muli", "scf.yield", "scf.yield"]
    assert [op.name for op in conditional.walk()] == ["scf.if", *inside]
    assert [op.name for op in conditional.walk(post_order=True)] == [*inside, "scf.if"]


def test_a_clone_is_equal_and_separate(function):
    copy = api.clone(function)
    assert isinstance(copy, func.Func)
    assert api.equivalent(function, copy, locations=True)
    (multiply,) = copy.walk(arith.MulI)
    multiply.set_operands(reversed(multiply.operands))
    assert not api.equivalent(function, copy)


def test_commuted_operands_are_equivalent_only_on_request(function):
    (multiply,) = function.walk(arith.MulI)
    swapped = arith.MulI(multiply.rhs, multiply.lhs)
    assert not api.equivalent(multiply, swapped)
    assert api.equivalent(multiply, swapped, commute=True)


def test_a_clone_can_redirect_outside_values(function):
    (conditional,), (add,) = function.walk(scf.If), function.walk(arith.AddI)
    copy = api.clone(conditional, {add.result: add.lhs})
    assert copy.walk(arith.MulI)[0].operands == [add.lhs, add.lhs]


def test_equivalence_sees_branch_targets():
    text = "func.func @f(%c: i1) {{\ncf.cond_br %c, {}\n^a: return\n^b: ub.unreachable\n}}"
    assert not api.equivalent(api.parse(text.format("^a, ^b")), api.parse(text.format("^b, ^a")))


def test_order_survives_many_insertions_at_one_place(function):
    (add,) = function.walk(arith.AddI)
    builder = api.Builder.after(add)
    made = [builder.insert(arith.Constant(api.IntegerAttr(n, api.i8))) for n in range(40)]
    assert all(first.is_before(second) for first, second in zip([add, *made], made, strict=False))
    assert made[0].location is add.location


def test_dominance(function):
    dominance = api.Dominance()
    entry, left, join = function.body.blocks
    (add,), (multiply,) = function.walk(arith.AddI), function.walk(arith.MulI)
    assert dominance.block_dominates(entry, join)
    assert not dominance.block_dominates(left, join)
    assert dominance.op_dominates(add, multiply)
    assert not dominance.op_dominates(multiply.parent_op, multiply)
    assert not dominance.value_dominates(join.arguments[0], add)


@given(st.lists(st.lists(st.integers(0, 7), max_size=3), min_size=8, max_size=8))
def test_dominators_against_the_definition(edges):
    def reachable(without):
        seen, pending = set(), [0]
        while pending:
            if (node := pending.pop()) != without and node not in seen:
                seen.add(node)
                pending += edges[node]
        return seen

    parents = immediate_dominators(edges)
    for node in range(1, 8):
        chain, above = set(), parents[node]
        while above >= 0:
            chain.add(above)
            above = parents[above]
        expected = {other for other in range(8) if other != node and node not in reachable(other)}
        assert chain == (expected if node in reachable(None) else set())


def test_symbol_tables():
    module = api.parse("func.func private @f()\nmodule @m { func.func nested @g() }")
    tables = api.SymbolTables()
    inner = tables.lookup(module, api.SymbolRefAttr("m", ("g",)))
    assert inner.sym_name == "g"
    assert tables.lookup(inner, "f") is None
    table = tables.table(module)
    assert table.add(api.clone(table.get("f"))) == "f_0"
    table.erase("f")
    assert [api.symbol_name(op) for op in module.body] == ["m", "f_0"]


def test_building_a_function():
    function = func.Func("sum", api.FunctionType((api.MemRefType((4,), api.f32),), (api.f32,)))
    builder = api.Builder.at_start(function.add_entry_block())
    zero, four, one = (
        builder.insert(arith.Constant(api.IntegerAttr(n, api.index))) for n in (0, 4, 1)
    )
    start = builder.insert(arith.Constant(api.FloatAttr.of(0.0, api.f32)))
    loop = builder.insert(scf.For(zero.result, four.result, one.result, [start.result]))
    builder.insert(func.Return(loop.results))
    builder, (counter, total) = api.Builder(loop.body.entry), loop.body.entry.arguments
    element = builder.insert(memref.Load(function.body.entry.arguments[0], [counter]))
    builder.insert(scf.Yield(builder.insert(arith.AddF(total, element.result)).results))
    assert str(function).splitlines()[5:9] == [
        "  %0 = scf.for %arg1 = %c0 to %c4 step %c1 iter_args(%arg2 = %cst) -> (f32) {",
        "    %1 = memref.load %arg0[%arg1] : memref<4xf32>",
        "    %2 = arith.addf %arg2, %1 : f32",
        "    scf.yield %2 : f32",
    ]


def test_types_and_attributes_are_interned():
    vector = api.VectorType([4], api.IntegerType(32))
    assert vector is api.parse_type("vector<4xi32>")
    assert pickle.loads(pickle.dumps(vector)) is vector
    assert api.IntegerAttr(255, api.i8) is api.IntegerAttr(-1, api.i8)
    assert api.FloatAttr.of(0.0) is not api.FloatAttr.of(-0.0)


def test_pythons_recursion_limit_gives_a_diagnostic():
    with pytest.raises(api.DiagnosticError, match="setrecursionlimit"):
        api.parse("func.func @f(%c: i1) {" + "scf.if %c {" * 990 + "}" * 990 + "return }")


def test_a_splat_is_never_expanded():
    splat = api.parse_attribute("dense<2.0> : tensor<1000000x1000000xf32>")
    assert len(splat.data) == 4
    assert splat.splat_value().value == 2.0


def test_resources_of_one_name_from_two_files_stay_apart():
    text = """%0 = arith.constant dense_resource<blob> : tensor<1xi8>
    {{-# dialect_resources: {{builtin: {{blob: "0x01000000{}"}}}} #-}}"""
    first, second = api.parse(text.format("AA")), api.parse(text.format("BB"))
    first.body.append(second.body.first)
    assert 'blob: "0x01000000AA",\n      blob_1: "0x01000000BB"' in str(first)
