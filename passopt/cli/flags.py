"""The flags of `passopt`, in the groups that `--help` shows."""

from __future__ import annotations

from typing import Any

import click


class Flag:
    """`metavar` names a value that must be given. `implied` is the value of a flag given bare."""

    def __init__(
        self,
        name: str,
        description: str,
        *,
        metavar: str = "",
        kind: Any = click.BOOL,
        default: Any = False,
        implied: str | None = "true",
    ) -> None:
        self.name = name
        self.description = description
        self.metavar = metavar
        self.kind = kind
        self.default = default
        self.implied = implied

    @property
    def spelling(self) -> str:
        return f"-{self.name}" if len(self.name) == 1 else f"--{self.name}"

    @property
    def usage(self) -> str:
        if self.implied is None:
            return f"{self.spelling}{' ' if len(self.name) == 1 else '='}{self.metavar}"
        return f"{self.spelling}[={self.metavar}]" if self.metavar else self.spelling


def _valued(
    name: str, metavar: str, description: str, default: Any = None, implied: str | None = None
) -> Flag:
    kind: Any = click.INT if metavar == "N" else click.STRING
    if "|" in metavar:
        kind = click.Choice(metavar.split("|"))
    return Flag(name, description, metavar=metavar, kind=kind, default=default, implied=implied)


SPLIT_MARKER = "// -----"
PASS_PIPELINE = "pass-pipeline"
PLUGIN_FLAGS = ("load-pass-plugin", "load-dialect-plugin")

GROUPS: dict[str, list[Flag]] = {
    "Input and output": [
        _valued("o", "FILE", "Write here, and only if the run succeeds (default: stdout).", "-"),
        Flag("allow-unregistered-dialect", "Pass through what unknown dialects define."),
        Flag("no-implicit-module", "Do not wrap the input in a module; it must be one op."),
        _valued(
            "split-input-file",
            "MARKER",
            f"Process each piece between markers alone (default: '{SPLIT_MARKER}').",
            implied=SPLIT_MARKER,
        ),
        _valued("output-split-marker", "TEXT", "The line between pieces' outputs.", SPLIT_MARKER),
    ],
    "Pipeline": [
        _valued(PASS_PIPELINE, "TEXT", "Passes to run, such as 'module(func(cse))'. Also -p."),
        Flag(
            "explicit-nesting", "Hold pipeline text to mlir-opt's rules: nothing is nested for it."
        ),
        Flag("verify-each", "Verify after each pass (default: true).", default=True),
        Flag("mlir-pass-statistics", "Report the passes' counters on stderr."),
        _valued(
            "mlir-pass-statistics-display",
            "pipeline|list",
            "Follow the pipeline, or sum by pass.",
            "pipeline",
        ),
    ],
    "Plugins": [
        _valued(PLUGIN_FLAGS[0], "PLUGIN", "Load a .py file or a module. Also $PASSOPT_PLUGINS."),
        _valued(PLUGIN_FLAGS[1], "PLUGIN", "The same."),
    ],
    "Printing": [
        Flag("mlir-print-op-generic", "Print every op in the generic form."),
        Flag("mlir-print-debuginfo", "Print locations."),
        Flag("mlir-print-local-scope", "Use no aliases."),
        _valued(
            "mlir-elide-elementsattrs-if-larger",
            "N",
            "Leave out constants of more than N elements.",
            -1,
        ),
        _valued(
            "mlir-print-elementsattrs-with-hex-if-larger",
            "N",
            "Print constants of more than N elements in hex (default: 100; -1: never).",
            100,
        ),
    ],
    "Diagnostics": [
        _valued(
            "verify-diagnostics",
            "all|only-expected",
            "Succeed if the diagnostics are those that expected-* comments name.",
            implied="all",
        ),
        Flag(
            "mlir-print-op-on-diagnostic",
            "Show the op that a diagnostic is about (default: true).",
            default=True,
        ),
    ],
    "Information": [
        Flag("list-passes", "List the passes, with their anchors and options."),
        Flag("show-dialects", "List the dialects."),
        Flag("version", "Show the version, and whether the core is compiled."),
        Flag("help", "Show this text."),
    ],
}

FLAGS = {flag.name: flag for group in GROUPS.values() for flag in group}
SHORT_FLAGS = {"p": PASS_PIPELINE, "h": "help"}
