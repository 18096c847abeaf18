import pytest

from passopt import api
from passopt.dialects import arith, scf
from passopt.rewrite.rules import RuleError

SUMS = """
func.func @f(%x: i8, %y: i8) -> i8 {
  %a = arith.addi %x, %y : i8
  %b = arith.addi %a, %y : i8 loc("second")
  return %b : i8
}"""


@api.pattern(arith.AddI)
def add_to_xor(op, rw):
    rw.replace(op, arith.XOrI(op.lhs, op.rhs))


@api.pattern(arith.XOrI)
def xor_to_add(op, rw):
    rw.replace(op, arith.AddI(op.lhs, op.rhs))


def names(module):
    return [op.name.removeprefix("arith.") for op in module.walk() if op.results]


def test_a_listener_hears_each_change_and_new_ops_get_the_location():
    heard = []

    class Log(api.Listener):
        def inserted(self, op):
            heard.append(("inserted", op.name, str(op.location)))

        def modified(self, op):
            heard.append(("modified", op.name))

        def replacing(self, op, values):
            heard.append(("replacing", op.name))

        def erasing(self, op):
            heard.append(("erasing", op.name))

    op = api.parse(SUMS).walk(arith.AddI)[1]
    product = arith.MulI(op.lhs, op.rhs)
    api.Rewriter(Log()).before(op).replace(op, arith.SubI(product.result, op.rhs))
    assert heard == [
        ("inserted", "arith.muli", 'loc("second")'),
        ("inserted", "arith.subi", 'loc("second")'),
        ("replacing", "arith.addi"),
        ("modified", "func.return"),
        ("erasing", "arith.addi"),
    ]


def test_an_op_that_is_used_cannot_be_erased():
    with pytest.raises(ValueError, match="still uses it"):
        api.Rewriter().erase(api.parse(SUMS).walk(arith.AddI)[0])


def test_a_higher_benefit_is_tried_first():
    better = api.pattern(arith.IntegerBinary, name="Better", benefit=2)(
        lambda op, rw: rw.replace(op, op.lhs)
    )
    outcome = api.apply_once(api.parse(SUMS), api.PatternSet([add_to_xor, better]))
    assert outcome.applied == {"Better": 2}


def test_a_single_walk_does_not_revisit():
    module = api.parse(SUMS)
    api.apply_once(module, api.PatternSet([add_to_xor, xor_to_add]))
    assert names(module) == ["xori", "xori"]


def test_patterns_that_undo_each_other_stop():
    module = api.parse(SUMS)
    outcome = api.apply_greedily(module, api.PatternSet([add_to_xor, xor_to_add]), fold=False)
    assert not outcome.converged
    api.verify(module)


def test_only_the_given_ops_and_what_they_reach_are_rewritten():
    module = api.parse(SUMS.replace("%a, %y", "%y, %y").replace("%b :", "%a :"))
    api.apply_to_ops(module.walk(arith.AddI)[:1], api.PatternSet([add_to_xor]))
    assert names(module) == ["xori", "addi"]


def test_an_application_is_an_action_that_can_be_skipped():
    seen = []

    def all_but_the_first(action, step):
        seen.append((action.tag, action.name))
        if action.op is not first:
            step()

    module = api.parse(SUMS)
    first = module.walk(arith.AddI)[0]
    with api.handling_actions(all_but_the_first):
        api.apply_once(module, api.PatternSet([add_to_xor]))
    assert seen == [("apply-pattern", "AddToXor")] * 2
    assert names(module) == ["addi", "xori"]


def test_a_region_takes_the_place_of_its_op():
    module = api.parse("""
    func.func @f(%c: i1, %x: i8) -> i8 {
      %r = scf.if %c -> i8 { %y = arith.muli %x, %x : i8
                             scf.yield %y : i8 } else { scf.yield %x : i8 }
      return %r : i8
    }""")
    (op,) = module.walk(scf.If)
    api.Rewriter().replace_with_region(op, op.then_region)
    api.verify(module)
    assert names(module) == ["muli"]


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("A: addd(x, y) => x", "there is no op 'addd'"),
        ("A: addi(x) => x", "needs one result and 2 operands"),
        ("A: addi(x, y) => z", "does not bind 'z'"),
        ("addi(x, y) => subi(x, y)", "needs a name"),
        ("A: addi(x, y) -> x", "expected '=>'"),
        ("A: addi[f, g](x, y) => x", "has 1 properties"),
        ("A: addi(x, y) => x if x +", "invalid syntax"),
    ],
)
def test_a_mistake_in_a_rule_is_shown(rule, message):
    with pytest.raises(RuleError, match=message) as caught:
        api.apply_once(api.parse(SUMS), api.PatternSet([api.Rules("arith", rule)]))
    assert rule in str(caught.value)


def test_the_solver_takes_any_domain():
    class Even(api.Domain):
        def unknown(self, value):
            return "any"

        def join(self, first, second):
            return first if first == second else "any"

        def transfer(self, op, solver):
            evens = [solver.facts[each] == "even" for each in op.operands]
            is_even = op.value.value % 2 == 0 if isinstance(op, arith.Constant) else any(evens)
            return ["even"] if is_even and isinstance(op, (arith.Constant, arith.MulI)) else None

    module = api.parse("""
    func.func @f(%n: index) -> index {
      %two = arith.constant 2 : index
      %r = scf.for %i = %n to %n step %n iter_args(%p = %two) -> index {
        %q = arith.muli %p, %i : index
        scf.yield %q : index
      }
      return %r : index
    }""")
    (loop,) = module.walk(scf.For)
    facts = api.Solver(module, Even()).facts
    assert [facts[each] for each in (*loop.body.entry.arguments, *loop.results)] == [
        "any",
        "even",
        "even",
    ]


def test_the_call_graph_groups_recursion_and_puts_callees_first():
    calls = {"main": "a leaf", "a": "b", "b": "a leaf", "leaf": ""}
    module = api.parse(
        "".join(
            f"func.func @{name}() {{ {''.join(f'call @{c}() : () -> () ' for c in row.split())}"
            "return }\n"
            for name, row in calls.items()
        )
    )
    groups = api.Analyses(module).get(api.call_graph).bottom_up()
    assert [sorted(each.sym_name for each in group) for group in groups] == [
        ["leaf"],
        ["a", "b"],
        ["main"],
    ]
