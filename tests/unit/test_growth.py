"""Passes that could make a small program deep or huge."""

import pytest

from passopt import api
from passopt.transforms import inline, nesting


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(nesting, "_DEEPEST", 10)
    monkeypatch.setattr(inline, "_COPIES", 100)
    monkeypatch.setattr(inline, "_COPIES_PER_OP", 1)


def after(pipeline, text):
    module = api.parse(text)
    api.run_pipeline(module, pipeline)
    return module


def depth(module):
    return max(len(line) - len(line.lstrip()) for line in str(module).split("\n")) // 2


def chain(count, body):
    links = (f"func.func private @f{n}(%c: i1) {{ {body(n + 1)}\nreturn }}\n" for n in range(count))
    return "".join(links).replace("private ", "", 1) + f"func.func private @f{count}(i1)"


def call(n):
    return f"func.call @f{n}(%c) : (i1) -> ()\n"


def test_sinking_stops_at_a_depth():
    step = "%v{1} = scf.if %c -> i1 {{ scf.yield %v{0} : i1 }} else {{ scf.yield %c : i1 }}\n"
    body = "".join(step.format(n, n + 1) for n in range(40))
    text = f"func.func @f(%v0: i1, %c: i1) -> i1 {{ {body} return %v40 : i1 }}"
    assert depth(after("control-flow-sink", text)) == 11


def test_inlining_stops_at_a_depth():
    text = chain(40, lambda n: f"scf.if %c {{ {call(n)} }}")
    assert depth(after("inline{default-pipeline=cse}", text)) == 11


def test_inlining_stops_doubling():
    assert 100 < len(after("inline", chain(40, lambda n: call(n) * 2)).walk()) < 1000


def test_a_vector_of_too_many_dimensions_is_not_lowered():
    text = f"func.func private @f(vector<{'1x' * 2000}i8>)"
    assert "func.func" in str(after("convert-func-to-llvm", text))
