"""A few seconds of each fuzzer."""

import random

import pytest
from fuzz import attempts
from fuzz_languages import LANGUAGES
from fuzz_mutations import damage
from fuzz_seeds import LIT_FILES, Seeds
from fuzz_targets import TARGETS, BadIR


@pytest.fixture(scope="module")
def seeds():
    return Seeds([LIT_FILES / "dialects"])


@pytest.mark.parametrize("target", TARGETS)
def test_mutated_ir(target, seeds):
    rng = random.Random(0)
    for _ in range(4 if target == "shards" else 25):
        for pipeline, text, problem in attempts(target, seeds, rng):
            # A lowering that runs too early leaves bad IR, here as in mlir-opt.
            is_lowering = pipeline.startswith(("convert-", "lower-", "finalize-"))
            if problem and not (is_lowering and isinstance(problem, BadIR)):
                raise AssertionError(f"{pipeline}\n{text}") from problem


@pytest.mark.parametrize("language", LANGUAGES)
def test_damaged_samples(language):
    check, samples = LANGUAGES[language]
    rng = random.Random(0)
    for _ in range(300):
        check(damage(rng.choice(samples), rng))
