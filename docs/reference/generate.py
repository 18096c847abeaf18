"""Writes the reference pages in this folder from passopt's definitions.

Run `python docs/reference/generate.py` after changing an op, a pass or the API. A test fails until
then.
"""

from pathlib import Path

import api_page
import dialect_pages
import pass_page

FOLDER = Path(__file__).parent


def files() -> dict[Path, str]:
    """Each file, with the text that it should have."""
    pages = {FOLDER / "api.md": api_page.page(), FOLDER / "passes.md": pass_page.page()}
    return dialect_pages.files() | pages


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, "utf-8")
