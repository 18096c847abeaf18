"""Passes, options, pipeline text and the pass manager."""

import enum
import re
from collections import Counter

import pytest
from driving import SIBLINGS as TEXT, Call
from hypothesis import given, strategies as st

from passopt import api, registry
from passopt.dialects import builtin, func
from passopt.pm.passes import summary_of
from passopt.transforms.cse import CSE


class Level(enum.Enum):
    low, very_high = range(2)


class Knobs(api.Pass[func.Func], name="knobs"):
    """Does nothing, with options."""

    dry_run: bool = api.option("", default=False)
    level: Level = api.option("", default=Level.low)
    ratio: float = api.option("", default=0.5)
    sizes: tuple[int, ...] = api.option("", default=())
    words: tuple[str, ...] = api.option("", default=())
    title: str = api.option("", default="")

    def run(self, op, analyses):
        return api.Preserved.ALL


@api.pipeline("both")
def both(manager: api.OpPassManager, *, rounds: int = 1) -> None:
    manager.nest(func.Func).add(*(CSE() for _ in range(rounds)))


def parsed(text):
    return api.PassManager(implicit_nesting=True).add_pipeline(text)


@pytest.fixture(autouse=True)
def _registered(register):
    register(Knobs, both)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("", "builtin.module()"),
        ("module(func(cse))", "builtin.module(func.func(cse))"),
        (" builtin.module ( func.func ( cse {} ) , cse ) ", "builtin.module(func.func(cse),cse)"),
        ("cse,any(cse)", "builtin.module(cse,any(cse))"),
        ("both{rounds=2}", "builtin.module(func.func(cse,cse))"),
        ("symbol-privatize<exclude=a,b>", "builtin.module(symbol-privatize{exclude={a,b}})"),
    ],
)
def test_pipeline_text(text, printed):
    assert str(parsed(text)) == printed
    assert str(parsed(printed)) == printed


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("{dry-run level=very-high ratio=2}", {"dry_run": True, "level": Level.very_high}),
        ("<sizes=1,0x10,dry-run=0,title=t>", {"sizes": (1, 16), "dry_run": False, "title": "t"}),
        ("<dry-run, sizes=1, title=a<b=1>>", {"dry_run": True, "sizes": (1,), "title": "a<b=1>"}),
        ("{sizes=1 sizes={2,3} title=a title=b}", {"sizes": (1, 2, 3), "title": "b"}),
        ("{title='a b' words=f(a,b),\"c, d\",{e f}}", {"words": ("f(a,b)", "c, d", "e f")}),
        ("{title={x{y=1 z}} sizes=}", {"title": "x{y=1 z}", "sizes": ()}),
    ],
)
def test_options(options, expected):
    ((knobs,),) = parsed("knobs" + options)
    assert {key: getattr(knobs, key) for key in expected} == expected


awkward = st.text("ab ,{}<>()='", min_size=1, max_size=6)


@given(awkward, st.lists(awkward, max_size=3))
def test_options_print_so_that_they_parse_back(title, words):
    ((again,),) = parsed(str(Knobs(title=title, words=tuple(words))))
    assert (again.title, again.words) == (title, tuple(words))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("func(cse", "1:9: error: .*unbalanced parentheses"),
        ("cse)", "1:4: error: encountered extra closing"),
        ("func(cse) cse", "expected ','"),
        ("cse,", "expected the name of a pass"),
        ("knobs{title=a", "missing closing '}'"),
        ("func(csee)", "(?s)1:6: error: 'csee' does not refer.*did you mean 'cse'"),
        ("func.fnuc(cse)", r"did you mean 'func\.func'"),
        ("knobs{titel=a}", "no such option titel; did you mean 'title'"),
        ("knobs{sizes=1,x}", "option sizes takes int, but got 'x'"),
        ("knobs{level=mid}", r"takes low\|very-high"),
        ("knobs(dry-run)", "its options go in braces"),
        ("any(" * 2000 + ")" * 2000, "limit of 1,000 levels"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_pipelines(text, message):
    with pytest.raises(api.DiagnosticError, match=message):
        parsed(text)


def test_nesting_is_explicit_unless_asked_for():
    with pytest.raises(api.DiagnosticError, match="did you intend to nest"):
        api.PassManager().add(Knobs())
    assert str(api.PassManager(implicit_nesting=True).add(Knobs())).count("func.func(knobs") == 1


def test_each_child_runs_its_whole_list_before_the_next():
    log, manager = [], api.PassManager(builtin.Module)
    manager.nest("func").add(*(Call(lambda op, _, n=n: log.append(op.sym_name + n)) for n in "12"))
    manager.run(api.parse(TEXT))
    assert log == ["a1", "a2", "c1", "c2"]


def test_a_failure_stops_later_passes_but_not_siblings():
    def fail(op, analyses):
        raise op.error(f"failed on {op.sym_name}")

    manager = api.PassManager()
    manager.nest("func").add(Call(fail))
    manager.add(Call(lambda *_: pytest.fail("ran after a failure")))
    with pytest.raises(api.DiagnosticError, match=r"(?s)failed on a.*failed on c"):
        manager.run(api.parse(TEXT))


@pytest.mark.parametrize("verify_each", [True, False])
def test_verification_after_a_pass(verify_each):
    manager, module = api.PassManager(verify_each=verify_each), api.parse(TEXT)
    manager.nest("func").add(Call(lambda op, _: setattr(op, "sym_name", "same")))
    if verify_each:
        with pytest.raises(api.DiagnosticError, match="redefinition of symbol named 'same'"):
            manager.run(module)
    else:
        manager.run(module)
        assert api.to_text(module).count('"same"') == 2


def test_warnings_go_to_the_handler():
    seen = []
    with api.handling(seen.append):
        api.PassManager().add(Call(lambda op, _: op.report("remark", "hello"))).run(api.parse(""))
        api.parse('%0 = "arith.constant"() <{value = 1, colour = 2}> : () -> i64')
    assert seen[0].message == "hello"
    assert "has no property 'colour'" in seen[1]


def test_a_pass_has_a_name_a_display_name_and_a_description():
    class Shown(api.Pass[api.Operation], name="shown", display_name="ShownPass"):
        """First line.

        More.
        """

    assert (Shown.name, Shown().display_name, summary_of(Shown)) == (
        "shown",
        "ShownPass",
        "First line.",
    )
    assert Knobs().display_name == "Knobs"


def test_what_a_pass_can_be_scheduled_on():
    class OnFunctions(api.Pass[api.FunctionLike]):
        def run(self, op, analyses):
            seen.append(op.sym_name)
            return api.Preserved.ALL

    class Picky(Call):
        def can_run_on(self, op_class):
            return op_class is builtin.Module

    seen, manager = [], api.PassManager()
    manager.nest_any().add(OnFunctions())
    manager.nest_any().add(Picky(lambda op, _: seen.append(op.sym_name)))
    manager.run(api.parse(TEXT))
    assert seen == ["a", "c", "m"]
    with pytest.raises(api.DiagnosticError, match="unable to schedule pass 'OnFunctions'"):
        api.PassManager().add(OnFunctions()).run(api.parse(""))
    with pytest.raises(api.DiagnosticError, match="'Knobs' on an unsupported operation"):
        api.PassManager("any").add(Knobs()).run(api.parse(""))


def test_options_belong_to_an_instance_and_are_checked():
    class Bounded(api.Pass[api.Operation]):
        count: int = api.option("", default=1, within=range(1, 9), name="n")

    assert (Knobs(ratio=2).ratio, Knobs(sizes=[1]).sizes, Knobs().ratio) == (2.0, (1,), 0.5)
    assert str(Bounded(count=8)) == "Bounded{n=8}"
    with pytest.raises(ValueError, match="option n takes 1 to 8"):
        Bounded(count=9)
    for wrong in ({"ratio": "1"}, {"sizes": "12"}, {"level": 0}, {"colour": 1}):
        with pytest.raises(TypeError, match=next(iter(wrong))):
            Knobs(**wrong)


def test_a_field_may_not_hide_part_of_a_pass():
    with pytest.raises(TypeError, match=r"would hide Pass\.clone"):

        class Hiding(api.Pass[api.Operation]):
            clone: bool = api.option("", default=False)


@given(st.floats(allow_nan=False))
def test_floats_print_so_that_they_parse_back(ratio):
    ((again,),) = parsed(str(Knobs(ratio=ratio)))
    assert again.ratio == ratio


class Holder(api.Pass[api.Operation], name="holder"):
    one: api.OpPassManager = api.option("", default="cse")
    many: tuple[api.OpPassManager, ...] = api.option("", default=())

    def run(self, op, analyses):
        self.run_pipeline(self.one, op, analyses)
        return api.Preserved.NONE


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("holder", "holder{ one=cse}"),
        ("holder{one=cse,any(cse)}", "holder{ one=cse,any(cse)}"),
        ("holder{one={func(cse, cse)}}", "holder{ one={func(cse, cse)}}"),
        ("holder{many=func(cse,cse),any()}", "holder{many={func.func(cse,cse),any()} one=cse}"),
    ],
)
def test_pipelines_as_options(register, text, printed):
    register(Holder)
    (holder,) = parsed(text)
    assert str(holder) == printed == str(*parsed(printed))


def test_each_pass_has_its_own_default_pipeline():
    changed = Holder()
    changed.one.nest("func").add(CSE())
    assert (str(changed), str(Holder())) == ("holder{ one=cse,func.func(cse)}", "holder{ one=cse}")


class Tally(api.Pass[api.Operation], name="tally"):
    step: int = api.option("", default=1)
    runs: int = api.statistic("Runs")
    kinds: Counter[str] = api.statistics("Ops of this kind")

    def run(self, op, analyses):
        self.runs += self.step
        self.kinds[op.name] += 1
        return api.Preserved.ALL


def test_a_clone_has_the_options_counts_from_zero_and_reports_to_its_original():
    first = Tally(step=5)
    manager = api.PassManager().add(first)
    manager.run(api.parse(""))
    copy = manager.copy().copy()
    (clone,) = copy
    assert (clone.step, clone.runs, clone.kinds, clone.original) == (5, 0, {}, first)
    copy.run(api.parse(""))
    assert (first.runs, clone.runs) == (5, 5)
    assert first.statistics() == [("builtin.module", "Ops of this kind", 2), ("runs", "Runs", 10)]
    assert "(S) 10 runs" in api.statistics_report(manager.add(clone), merged=True)


def test_a_copy_shares_no_pipeline_with_its_original():
    manager = api.PassManager().add(Holder())
    manager.nest("func").add(CSE())
    holder, nested = copy = manager.copy()
    assert str(copy) == str(manager)
    holder.one.clear()
    nested.clear()
    assert str(manager) == "builtin.module(holder{ one=cse},func.func(cse))"
    assert (len(manager), len(nested), len(holder.one)) == (2, 0, 0)


class Prepared(Tally):
    def initialize(self):
        self.loaded = [*getattr(self, "loaded", []), registry.DIALECTS.loaded()]


def test_initialize_runs_again_only_when_the_loaded_dialects_change(register):
    module, prepared, manager = api.parse(TEXT), Prepared(), api.PassManager()
    manager.nest("func").add(prepared)
    manager.run(module)
    manager.run(module)
    assert len(prepared.loaded) == 1
    register(api.Dialect("late"))
    manager.run(module)
    assert [("late" in names) for names in prepared.loaded] == [False, True]


def test_a_failure_to_initialize_stops_the_run_before_any_pass():
    class Unready(Tally):
        def initialize(self):
            raise api.PassFailure

    earlier = Tally()
    with pytest.raises(api.DiagnosticError, match="pass 'Unready' failed"):
        api.PassManager().add(earlier, Unready()).run(api.parse(""))
    assert earlier.runs == 0


def test_dependent_dialects_are_loaded_before_initialize(monkeypatch):
    class Needy(Prepared):
        dependent_dialects = ("lazy",)

    needy = Needy()
    manager = api.PassManager().add(Holder(one=api.OpPassManager().add(needy)))
    with pytest.raises(api.DiagnosticError, match="depends on the unknown dialect 'lazy'"):
        manager.run(api.parse(""))
    monkeypatch.setitem(registry.DIALECTS._rows, "lazy", "passopt.dialects.ub:DIALECT")
    manager.run(api.parse(""))
    assert "lazy" in needy.loaded[0]


def test_a_dynamic_pipeline_runs_on_the_op_or_inside_it_and_nowhere_else():
    module, seen = api.parse(TEXT), []
    inner = api.OpPassManager().add(Call(lambda op, _: seen.append(op.sym_name)))
    a, m, b, _ = module.walk()[1:]

    def run_on(target):
        outer = Call(lambda op, analyses: outer.run_pipeline(inner, target, analyses))
        manager = api.PassManager()
        manager.nest("module").add(outer)
        manager.run(module)

    run_on(m)
    run_on(b)
    for outside in (a, module):
        with pytest.raises(api.DiagnosticError, match="isn't nested under the current operation"):
            run_on(outside)
    assert seen == ["m", "b"]


def test_nested_managers_inherit_the_way_of_nesting(register):
    register(Holder)
    with pytest.raises(api.DiagnosticError, match="did you intend to nest"):
        api.PassManager().nest("module").add(Knobs())
    nested = api.PassManager(implicit_nesting=True).nest("module").add(Knobs())
    assert str(nested).startswith("builtin.module(func.func(knobs")
    parsed("holder{one=knobs}").run(api.parse(TEXT))
    with pytest.raises(api.DiagnosticError, match="did you intend to nest"):
        api.PassManager().add_pipeline("holder{one=knobs}").run(api.parse(TEXT))


@pytest.mark.parametrize(
    ("text", "merged"),
    [
        ("func(cse),func(cse)", "func.func(cse,cse)"),
        ("func(cse),cse,func(cse)", "func.func(cse),cse,func.func(cse)"),
        (
            "func(cse),module(func(cse)),module(func(cse),module())",
            "builtin.module(builtin.module(),func.func(cse,cse)),func.func(cse)",
        ),
        ("any(cse),any(cse),func(cse)", "any(cse),any(cse),func.func(cse)"),
        ("any(knobs),module(cse)", f"builtin.module(cse),any({Knobs()})"),
    ],
)
def test_adjacent_managers_merge_when_they_run(text, merged):
    manager = parsed(text)
    written = str(manager)
    assert str(api.Schedule([manager])) == f"builtin.module({merged})"
    assert str(manager) == written


@pytest.mark.parametrize(
    ("root", "text", "message"),
    [
        ("func", "", r"can't run 'func\.func' pass manager on 'builtin\.module' op"),
        ("module", "x.y(cse)", "on an unregistered operation"),
        ("module", "arith.constant(cse)", "not marked as 'IsolatedFromAbove'"),
    ],
)
def test_ops_that_cannot_be_anchors(root, text, message):
    module = api.parse('"x.y"() : () -> ()\narith.constant 1 : i8', allow_unregistered=True)
    with pytest.raises(api.DiagnosticError, match=message):
        api.PassManager(root).add_pipeline(text).run(module)


def test_what_the_verifier_skips():
    module = api.parse("func.func @f() -> i8 { return }", verify=False)
    manager = api.PassManager().add(Call(lambda *_: api.Preserved.ALL))
    manager.nest("module").add(CSE())
    manager.run(module)
    with pytest.raises(api.DiagnosticError, match="has 0 operands"):
        manager.add(Call(lambda *_: api.Preserved.NONE)).run(module)


def test_an_exception_names_the_pass_the_op_and_the_line():
    class Crash(api.Pass[func.Func], name="crash"):
        def run(self, op, analyses):
            try:
                raise op.error("was in flight")
            finally:
                api.Builder.before(None)  # the line to blame, though passopt's own code raises

    manager = api.PassManager(implicit_nesting=True).add(Crash())
    with pytest.raises(api.DiagnosticError) as caught:
        manager.run(api.parse("func.func private @f()"))
    assert isinstance(caught.value.__cause__, AttributeError)
    in_flight, crashed = map(str, caught.value.diagnostics)
    assert "was in flight" in in_flight
    assert "1:1: error: pass 'crash' failed on 'func.func' operation: @f: AttributeError" in crashed
    assert re.search(r"test_passes\.py:\d+:\d+: note: raised in .*run\n.*line to blame", crashed)


def test_a_pass_must_say_what_it_preserves():
    class Forgetful(api.Pass[api.Operation]):
        def run(self, op, analyses):
            pass

    with pytest.raises(api.DiagnosticError, match="must return a Preserved, not None"):
        api.PassManager().add(Forgetful()).run(api.parse(""))
