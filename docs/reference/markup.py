"""Writing Markdown."""

import re

NOTICE = "<!-- Written by generate.py from the definitions. Change those, not this page. -->"


def code(text: str) -> str:
    text = " ".join(text.split())
    return f"``` {text} ```" if "`" in text else f"`{text}`"


def prose(text: str) -> str:
    """Outside code, what Markdown would take for markup is escaped."""
    parts = text.split("`")
    parts[::2] = [re.sub(r"[*<]", r"\\\g<0>", part) for part in parts[::2]]
    return "`".join(parts)


def table(heading: list[str], rows: list[list[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines
    )
