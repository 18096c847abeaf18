"""The op reference says what the definitions say."""

import runpy
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "docs/reference"


def test_the_reference_is_current():
    files = runpy.run_path(str(FOLDER / "generate.py"))["files"]()
    stale = [path.name for path, text in files.items() if path.read_text("utf-8") != text]
    assert not stale, "run: python docs/reference/generate.py"
    assert set(FOLDER.glob("*.md")) <= files.keys()
