"""`passopt.api` gives at run time the names that its stub gives a type checker, and lazily."""

import subprocess
import sys

import pytest

from passopt import api


def test_every_name_loads():
    names = {}
    exec("from passopt.api import *", names)
    assert {"Op", "Pass", "i32"} < names.keys() - {"__builtins__"} == set(dir(api))


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(AttributeError, match="did you mean 'Commutative'"):
        api.Comutative  # noqa: B018


def test_a_name_imports_only_what_it_needs():
    script = "import sys; from passopt.api import Pass; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "passopt.pm.passes" in done.stdout
    assert not {"passopt.interp", "passopt.rewrite", "passopt.dialects"} & {*done.stdout.split()}
