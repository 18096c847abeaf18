"""Fuzz one of the small languages with atheris, which follows coverage. It stops at a failure.

pip install atheris && python tests/fuzz/guided.py pipelines -max_total_time=300
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["passopt"], exclude=["passopt.dialects"]):
    from fuzz_languages import LANGUAGES

check, samples = LANGUAGES[sys.argv[1]]
with tempfile.TemporaryDirectory() as folder:
    for number, sample in enumerate(samples):
        check(sample)
        Path(folder, str(number)).write_text(sample)
    arguments = [sys.argv[0], folder, "-max_len=300", "-timeout=20", *sys.argv[2:]]
    atheris.Setup(arguments, lambda data: check(data.decode(errors="surrogateescape")))
    atheris.Fuzz()
