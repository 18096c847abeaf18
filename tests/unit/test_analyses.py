"""The cache of analyses, and the standard analyses."""

import pytest
from driving import SIBLINGS, Call
from hypothesis import given, strategies as st

from passopt import api
from passopt.dialects import func


@pytest.fixture
def computed():
    return []


@pytest.fixture
def name(computed):
    @api.analysis
    def name(op, analyses):
        computed.append(api.symbol_name(op))
        return api.symbol_name(op) or "top"

    return name


def run(module, *functions):
    api.PassManager().add(*map(Call, functions)).run(module)


def test_a_result_lasts_until_a_pass_does_not_preserve_it(name, computed):
    kept = [api.Preserved.ALL, api.Preserved(name), api.Preserved.NONE, api.Preserved.ALL]
    run(api.parse(""), *(lambda _, a, p=p: a.get(name) and p for p in kept))
    assert len(computed) == 2


def test_results_for_ops_around_and_inside(name, computed):
    module = api.parse(SIBLINGS)
    a, m, b, _ = module.walk()[1:]
    top = api.Analyses(module)
    assert [top.cached(name), top.cached(name, b), computed] == [None, None, []]
    assert [top.get(name, b), top.get(name, b), top.get(name)] == ["b", "b", "top"]
    assert [top.cached(name, b), top.cached(name, m), top.nest(m).cached(name, b)] == [
        "b",
        None,
        "b",
    ]
    assert [top.nest(b).cached(name, module), top.nest(b).cached(name, a)] == ["top", None]
    assert computed == ["b", None]
    with pytest.raises(ValueError, match="is not inside"):
        top.nest(b).get(name, module)


def test_invalidation_reaches_the_children(name):
    module = api.parse(SIBLINGS)
    top, b = api.Analyses(module), module.walk()[3]
    top.get(name, b)
    top.invalidate(api.Preserved(name))
    assert top.cached(name, b) == "b"
    top.invalidate(api.Preserved(api.dominance))
    assert top.cached(name, b) is None


def test_a_result_goes_with_one_that_it_was_computed_from(name):
    loud = api.analysis(lambda op, analyses: analyses.get(name).upper())
    top = api.Analyses(api.parse(""))
    assert top.get(loud) == "TOP"
    top.invalidate(api.Preserved(loud, name))
    assert top.cached(loud) == "TOP"
    top.invalidate(api.Preserved(loud))
    assert top.cached(loud) is None


def test_an_analysis_may_decide_for_itself(name):
    name.stale_if(lambda result, preserved: api.dominance not in preserved)
    top = api.Analyses(api.parse(""))
    top.get(name)
    top.invalidate(api.Preserved(api.dominance))
    assert top.cached(name) == "top"
    top.invalidate(api.Preserved(name))
    assert top.cached(name) is None


def test_nested_passes_see_the_tree_and_their_results_end_with_their_pipeline(name):
    module, seen = api.parse(SIBLINGS), []
    a = module.walk()[1]
    name.stale_if(lambda *_: False)
    manager = api.PassManager().add(Call(lambda _, top: (top.get(name), top.get(name, a))))
    manager.nest("func").add(
        Call(lambda _, own: seen.append((own.cached(name), own.cached(name, module))))
    )
    manager.add(Call(lambda _, top: seen.append(top.cached(name, a))))
    manager.run(module)
    assert seen == [("a", "top"), (None, "top"), None]


def function_of(graph):
    """A block for each list of successors."""
    ends = [
        f'"t.br"()[{", ".join(f"^b{each}" for each in targets)}] : () -> ()'
        if targets
        else "return"
        for targets in graph
    ]
    body = "".join(f"^b{number}: {end}\n" for number, end in enumerate(ends))
    (function,) = api.parse(
        f"func.func @f() {{ cf.br ^b0\n{body} }}", allow_unregistered=True
    ).walk(func.Func)
    return function


def reaches_an_exit(graph, start, avoiding):
    seen, pending = {avoiding}, [start]
    while pending:
        if (node := pending.pop()) not in seen:
            seen.add(node)
            pending += graph[node]
    return any(not graph[node] for node in seen - {avoiding})


graphs = st.integers(1, 6).flatmap(
    lambda n: st.lists(st.lists(st.integers(0, n - 1), max_size=2), min_size=n, max_size=n)
)


@given(graphs)
def test_post_dominance_follows_its_definition(graph):
    function = function_of(graph)
    blocks, tree = function.regions[0].blocks[1:], api.Analyses(function).get(api.post_dominance)
    always_ends = all(reaches_an_exit(graph, node, None) for node in range(len(graph)))
    for first, block in enumerate(blocks):
        for last, other in enumerate(blocks):
            claimed = tree.block_post_dominates(other, block)
            expected = not reaches_an_exit(graph, first, last)
            assert claimed == expected if always_ends else claimed <= expected
        assert tree.immediate(block) is None or tree.block_post_dominates(
            tree.immediate(block), block
        )


LOOP = """
func.func @f(%n: index, %go: i1) -> index {
  %one = arith.constant 1 : index
  %two = arith.addi %one, %one : index
  cf.br ^head(%n : index)
^head(%i: index):
  scf.if %go {
    %inner = arith.muli %two, %i : index
  }
  %next = arith.subi %i, %one : index
  cf.cond_br %go, ^head(%next : index), ^done
^done:
  return %next : index
}"""


def test_dominance_and_post_dominance_of_ops():
    function, one, _, _, choice, inner, _, after, _, end = api.parse(LOOP).walk()[1:]
    analyses = api.Analyses(function)
    forward, backward = analyses.get(api.dominance), analyses.get(api.post_dominance)
    assert forward.op_dominates(one, inner)
    for last, first in [(end, one), (after, inner), (choice, inner), (after, choice)]:
        assert backward.op_post_dominates(last, first)
        assert not backward.op_post_dominates(first, last)
    assert not backward.op_post_dominates(inner, one)


def test_liveness():
    function, one, two, jump, choice, inner, _, after, _, _ = api.parse(LOOP).walk()[1:]
    entry, head, done = function.regions[0].blocks
    (n, go), (i,) = entry.arguments, head.arguments
    live = api.Analyses(function).get(api.liveness)
    looping = {go, one.result, two.result}
    assert (live.live_in(entry), live.live_out(entry)) == (set(), looping)
    assert (live.live_in(head), live.live_out(head)) == (looping, {*looping, after.result})
    assert (live.live_in(done), live.live_in(inner.parent)) == ({after.result}, {two.result, i})
    assert [live.is_dead_after(i, op) for op in (inner, choice, after)] == [False, False, True]
    assert [live.is_dead_after(n, op) for op in (two, jump)] == [False, True]
    assert not live.is_dead_after(two.result, after)


def test_the_symbol_table_and_the_call_graph_are_cached():
    module = api.parse(SIBLINGS)
    analyses = api.Analyses(module)
    assert analyses.get(api.symbol_table).get("m") is module.walk()[2]
    assert analyses.get(api.call_graph) is analyses.cached(api.call_graph)
