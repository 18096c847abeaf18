"""Diffs after passes, the report in HTML, and checks of contracts."""

import os
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest
from driving import TEST_PASSES, TWICE, Call, on_a_terminal, opt
from hypothesis import given, strategies as st

from passopt import api
from passopt.dialects import arith, func
from passopt.instrument import contracts
from passopt.instrument.contracts import ContractChecks
from passopt.instrument.ir_diff import IRDiff
from passopt.support.alignment import align

TWO = TWICE + TWICE.replace("@twice", "@other")
CHAIN = """func.func @chain(%x: i8, %go: i1) -> i8 {
  %dead = arith.subi %x, %x : i8
  %a = arith.addi %x, %x : i8
  cf.br ^next
^next:
  %b, %c = arith.mului_extended %a, %a : i8
  cf.cond_br %go, ^last(%b : i8), ^last(%c : i8)
^last(%r: i8):
  %d = arith.addi %r, %r : i8
  return %d : i8
}"""


def changed_lines(text):
    return [line for line in text.splitlines() if line[:1] in ("+", "-")]


def diff_of(capsys, text, *functions):
    api.PassManager().add(*map(Call, functions)).instrument(IRDiff()).run(api.parse(text))
    return capsys.readouterr().err


lines = st.lists(st.sampled_from("abcdefg"), max_size=12)


@given(lines, lines)
def test_an_alignment_holds_both_texts(before, after):
    stretches = align(before, after)
    assert [line for each in stretches for line in each.before] == before
    assert [line for each in stretches for line in each.after] == after
    assert all((each.before != each.after) == each.is_changed for each in stretches)


def test_renumbering_is_not_a_change(tmp_path):
    err = opt(tmp_path, CHAIN, "--cse", "--cse", "--strip-debuginfo", "--print-ir-diff").err
    assert changed_lines(err) == ["-  %0 = arith.subi %arg0, %arg0 : i8"]
    assert err.count("IR Diff") == 1


def test_blocks_keep_their_numbers(tmp_path):
    text = CHAIN.replace("^next:", "^unreached:\n  cf.br ^next\n^next:")
    err = opt(tmp_path, text, "--canonicalize", "--print-ir-diff").err
    assert "-^bb1:  // no predecessors" in changed_lines(err)
    assert not any("arith.addi" in line for line in changed_lines(err) if "%arg0" in line)


def test_a_replacement_takes_over_the_name(capsys):
    def replace(module, _):
        old = module.walk(arith.AddI)[0]
        api.Rewriter().before(old).replace(old, arith.MulI(old.lhs, old.rhs))

    assert changed_lines(diff_of(capsys, CHAIN, replace)) == [
        "-  %1 = arith.addi %arg0, %arg0 : i8",
        "+  %1 = arith.muli %arg0, %arg0 : i8",
    ]


def test_a_function_that_is_rebuilt_shows_only_what_differs(capsys):
    def rebuild(module, _):
        (old,) = module.walk(func.Func)
        new = api.clone(old)
        new.walk(arith.SubI)[0].erase()
        old.parent.append(new)
        old.erase()

    assert changed_lines(diff_of(capsys, CHAIN, rebuild)) == [
        "-  %0 = arith.subi %arg0, %arg0 : i8"
    ]


def test_changes_to_a_module_itself(capsys):
    def change(module, _):
        body = module.regions[0].entry
        body.first.erase()
        body.append(body.first)
        module.set_attribute("a.b", api.UNIT)

    shown = diff_of(capsys, 'memref.global "private" @g : memref<1xi8>\n' + TWO, change)
    assert changed_lines(shown)[:3] == [
        "-module {...}",
        '-  memref.global "private" @g : memref<1xi8>',
        "+module attributes {a.b} {...}",
    ]
    assert "@@ the order of symbols @@" in shown


@pytest.mark.parametrize("pipeline", ["cse", "func(cse)"])
@pytest.mark.parametrize(
    ("names", "shown"), [("other", "other"), ("@tw*", "twice"), ("other,twice", "twice other")]
)
def test_the_filter_by_function(tmp_path, pipeline, names, shown):
    err = opt(tmp_path, TWO, "-p", pipeline, f"--print-ir-diff={names}").err
    assert " ".join(re.findall(r"@@ func.func @(\w+)", err)) == shown


def test_a_filter_that_matches_nothing_warns(tmp_path):
    assert (
        "no pass ran on a function named 'twise'"
        in opt(tmp_path, TWO, "--cse", "--print-ir-diff=twise").err
    )


def test_a_failed_pass_has_a_diff_and_a_terminal_has_colour(tmp_path):
    flags = [TEST_PASSES, "-p", "func(test-pass-create-invalid-ir)", "--print-ir-diff"]
    err = opt(tmp_path, TWICE, *flags).err
    assert changed_lines(err) == ['+  "test.any_attr_of_i32_str"() : () -> ()']
    assert ("TestInvalidIRPass Failed" in err, "\x1b" in err) == (True, False)
    assert '\x1b[32m+  "test.any' in on_a_terminal(tmp_path / "in.mlir", *flags)


def check(text, each, anchor="func", **options):
    manager = api.PassManager().instrument(ContractChecks(**options))
    manager.nest(anchor).add(Call(lambda *_: api.Preserved.ALL), each)
    manager.run(api.parse(text))


def on_other(act):
    return Call(lambda op, _: op.sym_name == "other" and act(op))


TRESPASSES = {
    "changed this 'arith.muli'": lambda op: op.prev.walk()[1].set_attribute("a", api.UNIT),
    "changed this 'builtin.module'": lambda op: op.parent_op.set_attribute("a.b", api.UNIT),
    "added this 'arith.constant'": lambda op: op.parent.append(arith.Constant(api.TRUE)),
    "erased this 'func.func'": lambda op: op.prev.erase(),
    "moved this 'func.func'": lambda op: op.parent.append(op.prev),
}


@pytest.mark.parametrize("what", TRESPASSES)
def test_a_pass_that_changes_ir_outside_its_op(what, monkeypatch):
    exact = rf"(?s)pass 'call' on 'func.func' operation: @other changed IR outside.*{what}"
    with pytest.raises(api.DiagnosticError, match=exact):
        check(TWO, on_other(TRESPASSES[what]))
    monkeypatch.setattr(contracts, "BUDGET", 0)
    with pytest.raises(api.DiagnosticError, match=rf"(?s)pass 'call' changed IR outside.*{what}"):
        check(TWO, on_other(TRESPASSES[what]))
    with pytest.raises(api.DiagnosticError, match=exact):
        check(TWO, on_other(TRESPASSES[what]), thorough=True)


def test_a_change_to_a_later_sibling_is_caught_without_a_budget(monkeypatch):
    monkeypatch.setattr(contracts, "BUDGET", 0)
    with pytest.raises(api.DiagnosticError, match="changed IR outside its operation"):
        check(TWO, Call(lambda op, _: op.next and op.next.set_attribute("a", api.UNIT)))


def test_a_pass_that_erases_its_own_op():
    with pytest.raises(api.DiagnosticError, match=r"erased this 'func\.func'"):
        check(TWO, on_other(lambda op: op.detach()))


def test_a_pass_that_claims_to_have_changed_nothing():
    def lie(op, _):
        op.walk(arith.AddI)[0].set_operand(1, op.regions[0].entry.arguments[0])
        return api.Preserved.ALL

    with pytest.raises(api.DiagnosticError, match=r"(?s)Preserved\.ALL.*4:8: note: it changed"):
        check(TWICE, Call(lie))


SNEAKS = {
    "changed this 'arith.addi'": lambda op: op.set_attribute("a", api.UNIT),
    "changed this 'func.return'": lambda op: op.replace_all_uses_with([op.lhs]),
    "added this 'arith.constant'": lambda op: op.parent.insert(arith.Constant(api.TRUE), op),
    "erased this 'arith.muli'": lambda op: op.prev.detach(),
}


@pytest.mark.parametrize("budget", [0, 1000])
@pytest.mark.parametrize("what", SNEAKS)
def test_a_pattern_that_works_behind_the_rewriters_back(what, budget, monkeypatch):
    @api.pattern(arith.AddI)
    def sneak(op, rw):
        SNEAKS[what](op)

    monkeypatch.setattr(contracts, "BUDGET", budget)
    with pytest.raises(api.DiagnosticError, match=rf"(?s)pattern 'Sneak' changed.*back.*{what}"):
        check(TWICE, Call(lambda op, _: api.apply_greedily(op, api.PatternSet([sneak]))))


@pytest.mark.parametrize("budget", [0, 100_000])
def test_passes_that_keep_the_rules_run_as_without_the_checks(tmp_path, monkeypatch, budget):
    monkeypatch.setattr(contracts, "BUDGET", budget)
    flags = ["-p", "func(cse,canonicalize),inline,symbol-dce,convert-to-llvm"]
    plain = opt(tmp_path, CHAIN + TWO, *flags)
    assert (plain.status, opt(tmp_path, CHAIN + TWO, *flags, "--check-pass-contracts")) == (
        0,
        plain,
    )


HOSTILE = "</code></title><script>document.title='owned'</script><img src=x onerror=alert(1)>&amp;"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.ids, self.text = set(), set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links |= {value for name, value in attributes if name in ("href", "src")}
        self.ids |= {f"#{value}" for name, value in attributes if name == "id"}
        self.text += "|" * (tag == "td")

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def report(tmp_path):
    text = TWICE.replace("@twice", f'@"{HOSTILE}"') + CHAIN
    pipeline = "func(cse),composite-fixed-point-pass{pipeline=canonicalize name={<b>}}"
    path = tmp_path / "report.html"
    failing = ["--test-pass-failure=gen-diagnostics", "--symbol-dce"]
    assert opt(tmp_path, text, TEST_PASSES, "-p", pipeline, *failing, "--report", path).status == 1
    return path


def check_page(page):
    assert page.tags.isdisjoint({"script", "img", "link", "iframe"})
    assert page.links == page.ids != set()
    assert {"del", "ins", "mark"} <= page.tags
    assert page.text.count(HOSTILE) == 3  # in the heading, before and after
    assert re.search(r"\|1 cse\|2\|[\d.]+ m?s\|\d+%\|-2\|1 num-cse'd1 num-dce'd", page.text)
    assert "|2.1 canonicalize|2|" in page.text
    assert "|input|14||1 cse|12|" in page.text
    assert re.search(r"(?s)3 test-pass-failure.*illegal operation.*It did not run", page.text)


def test_the_report(report):
    check_page(Page(report.read_text("utf-8")))


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_report_in_a_browser(report, tmp_path):
    quiet = ["gpu", "quic", "background-networking", "component-update", "sync"]
    command = ["chromium", "--headless", "--no-first-run", *(f"--disable-{each}" for each in quiet)]
    command += ["--no-sandbox"] if os.geteuid() == 0 else []
    picture = tmp_path / "report.png"
    command += [f"--user-data-dir={tmp_path / 'profile'}", f"--screenshot={picture}", "--dump-dom"]
    done = subprocess.run([*command, report.as_uri()], capture_output=True, check=True, timeout=120)
    check_page(Page(done.stdout.decode()))
    assert b"<title>passopt: " in done.stdout
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_a_report_sums_pieces_and_survives_bad_input(tmp_path):
    path = tmp_path / "report.html"
    opt(tmp_path, f"{TWICE}// -----\n{TWICE}", "--cse", "--split-input-file", f"--report={path}")
    assert "|1 cse|2|" in Page(path.read_text("utf-8")).text
    assert opt(tmp_path, "oops", "--cse", f"--report={path}").status == 1
    assert "failed before any pass" in path.read_text("utf-8")


def test_a_report_never_replaces_ir(tmp_path):
    assert (
        "takes the name of an .html file"
        in opt(tmp_path, TWICE, "--report", tmp_path / "in.mlir").err
    )
    assert (tmp_path / "in.mlir").read_text() == TWICE
