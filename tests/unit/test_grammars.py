"""The table loop against Lark's own parser, its memo against no memo, and the cache of tables."""

import shutil
from pathlib import Path

import pytest
import strategies
from hypothesis import given, settings, strategies as st
from lark import Lark, Token

from passopt import registry
from passopt.grammar.cache import START_SYMBOLS, grammar_folder, load_tables
from passopt.grammar.compiler import compile_grammar
from passopt.grammar.engine import SyntaxProblem, TableParser
from passopt.grammar.tables import Grammar

LARKS = {
    name: Lark(Path(grammar_folder(), f"{name}.lark").read_text(), parser="lalr", start=starts)
    for name, starts in START_SYMBOLS.items()
}


def tree_builder(log):
    """Actions that record each reduction, since some rules throw their children's values away."""

    def find_action(name):
        def action(parser, *children):
            log.append((name, children))
            return name, children

        return action

    return find_action


def by_tables(grammar, start, text, **options):
    log = []
    parser = TableParser(Grammar(grammar, tree_builder(log), **options), text)
    return parser.parse_whole(start, "text left over"), log


def by_lark(grammar, start, text):
    log = []

    def value(node):
        if node is None or isinstance(node, Token):
            return node and str(node)
        children = tuple(value(child) for child in node.children)
        if node.data == "first":
            return [children[0]]
        if node.data == "append":
            return [*children[0], children[1]]
        if node.data == "nothing":
            return None
        log.append((str(node.data), children))
        return log[-1]

    return value(LARKS[grammar].parse(text, start=start)), log


@given(strategies.modules())
@settings(max_examples=40)
def test_the_loop_agrees_with_lark_on_ir(text):
    assert by_tables("ir", "file", text) == by_lark("ir", "file", text)


@given(strategies.attributes)
@settings(max_examples=200)
def test_the_loop_agrees_with_lark_on_attributes(text):
    assert by_tables("ir", "attribute", text) == by_lark("ir", "attribute", text)


@pytest.mark.parametrize(
    "text",
    ["", "a", " a ( b , c { } ) , d ", "a{x=1,2 y='p q' z={n{m}} w}", "a<x=1,2,y=b<z=3> w>,c()"],
)
def test_the_loop_agrees_with_lark_on_pipelines(text):
    assert by_tables("pipeline", "pipeline", text) == by_lark("pipeline", "pipeline", text)


def test_the_loop_agrees_with_lark_on_every_format():
    ops = [
        op for name in registry.DIALECTS.names() for op in registry.DIALECTS.get(name).ops.values()
    ]
    formats = {op.syntax for op in ops if isinstance(op.syntax, str)}
    assert len(formats) > 50
    for text in formats:
        assert by_tables("format", "format", text) == by_lark("format", "format", text)


@given(st.lists(strategies.attributes, min_size=1, max_size=3), st.sampled_from([",", " ,\n"]))
def test_the_memo_changes_nothing(texts, comma):
    text = f"[{comma.join(texts * 3)}]"
    plain, _ = by_tables("ir", "attribute", text)
    memoized, _ = by_tables("ir", "attribute", text, memoized=("attribute", "dictionary", "type"))
    assert memoized == plain


def test_the_memo_looks_at_what_follows():
    text = "[1\n, 1\n : i8, @a , @a\n::@b]"
    assert (
        by_tables("ir", "attribute", text, memoized=("attribute",))[0]
        == (by_tables("ir", "attribute", text)[0])
    )


def test_a_keyword_does_not_match_the_start_of_a_word():
    with pytest.raises(SyntaxProblem):
        by_tables("ir", "type", "indexes")


def test_a_state_with_two_reductions_is_refused():
    with pytest.raises(ValueError, match="more than one reduction"):
        compile_grammar('start: a "x" | b "y"\na: "z"\nb: "z"', ["start"])


def test_tables_follow_an_edit_and_survive_damage(tmp_path):
    grammar = Path(shutil.copy(Path(grammar_folder(), "format.lark"), tmp_path))
    assert "'oilist'" in load_tables("format", str(tmp_path))["terminals"]
    grammar.write_text(grammar.read_text().replace('"oilist"', '"clauses"'))
    assert "'clauses'" in load_tables("format", str(tmp_path))["terminals"]
    (tmp_path / "format.tables").write_bytes(b"junk")
    assert "'clauses'" in load_tables("format", str(tmp_path))["terminals"]
