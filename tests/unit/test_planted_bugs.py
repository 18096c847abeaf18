"""Each planted bug, hidden among ten passes and 500 ops, is blamed on its pass and reduced."""

import importlib
from pathlib import Path

import pytest
from driving import PLUGINS, opt

from passopt import api

FAILS_AS = {
    "shift-divisions": "a miscompile",
    "drop-dead-stores": "a miscompile",
    "reassociate": "a miscompile",
    "speculate": "a miscompile",
    "normalize-conditions": "a miscompile",
    "normalize-loops": "a miscompile",
    "reuse-loads": "a miscompile",
    "hoist": "invalid IR",
    "shift-products": "an exception",
    "use-reciprocals": "a miscompile",
}


@pytest.mark.parametrize(("seed", "bug"), list(enumerate(FAILS_AS)))
def test_the_hunt(seed, bug, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    hunt = importlib.import_module("hunts").hunt(bug, seed, tmp_path)
    assert (hunt.kind, hunt.culprit) == (FAILS_AS[bug], bug)
    assert hunt.ops_before >= 500
    text = hunt.test.read_text()
    assert len(api.parse(text).walk()) == hunt.ops_after <= 15
    assert f"--pass-pipeline='builtin.module(func.func({bug}))'\n" in text
    flags = ["--verify-semantics", f"--load-pass-plugin={PLUGINS / 'planted_bugs.py'}"]
    assert opt(tmp_path, text, *flags, f"--{bug}").status == 1
    assert opt(tmp_path, text, *flags, "--canonicalize").status == 0
