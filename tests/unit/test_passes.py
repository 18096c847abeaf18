"""Passes, options, pipeline text and the pass manager."""

import enum

import pytest
from hypothesis import given, strategies as st

from passopt import api, registry
from passopt.dialects import builtin, func
from passopt.transforms.cse import CSE

TEXT = "func.func private @a()\nmodule @m { func.func private @b() }\nfunc.func private @c()"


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


class Call(api.Pass[api.Operation]):
    def __init__(self, function):
        self.function = function

    def run(self, op, analyses):
        return self.function(op, analyses) or api.Preserved.NONE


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


def test_analyses_last_until_a_pass_does_not_preserve_them():
    runs = []

    @api.analysis
    def counted(op, analyses):
        runs.append(op)

    def ask(preserved):
        return Call(lambda op, analyses: analyses.get(counted) or preserved)

    kept = [api.Preserved.ALL, api.Preserved(counted), api.Preserved.NONE, api.Preserved.ALL]
    api.PassManager().add(*map(ask, kept)).run(api.parse(""))
    assert len(runs) == 2


def test_a_name_is_registered_once(register):
    class Again(api.Pass[api.Operation], name="cse"):
        pass

    with pytest.raises(registry.DuplicateName, match="'cse'"):
        register(Again)


def test_warnings_go_to_the_handler():
    seen = []
    with api.handling(seen.append):
        api.PassManager().add(Call(lambda op, _: op.report("remark", "hello"))).run(api.parse(""))
        api.parse('%0 = "arith.constant"() <{value = 1, colour = 2}> : () -> i64')
    assert seen[0].message == "hello"
    assert "has no property 'colour'" in seen[1]
