"""Printing and then parsing gives the same IR, and bad text gives a diagnostic."""

import re
from pathlib import Path

import strategies
from hypothesis import given, settings, strategies as st

from passopt import api

SAMPLES = [
    re.sub(r"(?m)^//.*\n", "", path.read_text())
    for path in sorted((Path(__file__).parents[1] / "lit/dialects").glob("*.mlir"))
    if "invalid" not in path.name
]


@given(strategies.attributes)
@settings(max_examples=300)
def test_attributes(text):
    attribute = api.parse_attribute(text, allow_unregistered=True)
    assert api.parse_attribute(str(attribute), allow_unregistered=True) is attribute


@given(strategies.modules(), st.booleans(), st.booleans())
@settings(max_examples=60)
def test_modules(text, generic, local_scope):
    module = api.parse(text, allow_unregistered=True)
    printed = api.to_text(module, generic=generic, local_scope=local_scope, debug_info=True)
    again = api.parse(printed, allow_unregistered=True)
    assert api.equivalent(module, again, locations=True)


@given(st.sampled_from(SAMPLES), st.randoms(use_true_random=False))
@settings(max_examples=300)
def test_a_slip_is_refused_or_round_trips(text, rng):
    tokens = list(re.finditer(r'"[^"\n]*"|[%^@#!]?[\w.]+|\S', text))
    victim, other = rng.choice(tokens), rng.choice(tokens)
    text = text[: victim.start()] + rng.choice(["", other[0]]) + text[victim.end() :]
    try:
        module = api.parse(text)
    except api.DiagnosticError as failure:
        assert failure.diagnostics[0].position is not None
    else:
        assert str(api.parse(str(module))) == str(module)
