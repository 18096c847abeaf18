"""The flags of `passopt`, in the groups that `--help` shows."""

from __future__ import annotations

from typing import Any

from passopt.cli.deferred import click


class Flag:
    """`metavar` names a value that must be given. `implied` is the value of a flag given bare.

    A `metavar` that ends in `,...` makes a list, which commas and repeats both extend. `kind` is
    a type, a range of numbers, or a list of words.
    """

    def __init__(
        self,
        name: str,
        description: str,
        *,
        metavar: str = "",
        kind: Any = bool,
        default: Any = False,
        implied: str | None = "true",
    ) -> None:
        self.name = name
        self.description = description
        self.metavar = metavar
        self.kind = kind
        self.default = default
        self.implied = implied
        self.is_list = metavar.endswith(",...")

    @property
    def spelling(self) -> str:
        return f"-{self.name}" if len(self.name) == 1 else f"--{self.name}"

    def option(self) -> click.Option:
        kind = self.kind
        if isinstance(kind, range):
            kind = click.IntRange(kind.start, kind.stop - 1)
        elif isinstance(kind, list):
            kind = click.Choice(kind)
        return click.Option([self.spelling], type=kind, multiple=self.is_list)

    @property
    def usage(self) -> str:
        if self.implied is None:
            return f"{self.spelling}{' ' if len(self.name) == 1 else '='}{self.metavar}"
        return f"{self.spelling}[={self.metavar}]" if self.metavar else self.spelling


def _valued(
    name: str, metavar: str, description: str, default: Any = None, implied: str | None = None
) -> Flag:
    kind: Any = metavar.split("|") if "|" in metavar else int if metavar == "N" else str
    if metavar.endswith(",..."):
        default = ()
    return Flag(name, description, metavar=metavar, kind=kind, default=default, implied=implied)


def _choice(name: str, choices: str, description: str) -> Flag:
    """The first choice is the default."""
    return _valued(name, choices, description, choices.partition("|")[0])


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
        Flag("verify-roundtrip", "Fail unless the input survives being printed and parsed."),
        Flag("mlir-very-unsafe-disable-verifier-on-parsing", "Do not verify the input."),
    ],
    "Pipeline": [
        _valued(PASS_PIPELINE, "TEXT", "Passes to run, such as 'module(func(cse))'. Also -p."),
        Flag(
            "explicit-nesting", "Hold pipeline text to mlir-opt's rules: nothing is nested for it."
        ),
        Flag("verify-each", "Verify after each pass (default: true).", default=True),
        Flag("dump-pass-pipeline", "Print the pipeline to stderr as written, then run it."),
        Flag("explain-pipeline", "Draw the pipeline on stderr as it will run, then run it."),
        Flag(
            "j",
            "Share slow work among up to N processes (default: one for each core).",
            metavar="N",
            kind=range(1, 1 << 16),
            default=None,
            implied=None,
        ),
        Flag("mlir-disable-threading", "Do all the work in one process, as with -j 1."),
    ],
    "Running": [
        _valued(
            "run",
            "CALL",
            "Interpret a function, such as main or 'f(1, [2.5])', in place of printing.",
        ),
        _valued("run-max-steps", "N", "Stop it after N ops (default: 100 million)."),
        _valued("run-max-memory", "N", "Stop it past N elements in memory (default: 20 million)."),
        _valued("run-max-depth", "N", "Stop it past N nested calls (default: 1,000)."),
    ],
    "Plugins": [
        _valued(PLUGIN_FLAGS[0], "PLUGIN", "Load a .py file or a module. Also $PASSOPT_PLUGINS."),
        _valued(PLUGIN_FLAGS[1], "PLUGIN", "The same."),
    ],
    "Printing": [
        Flag("mlir-print-op-generic", "Print every op in the generic form."),
        Flag("mlir-print-assume-verified", "Keep custom forms even if the IR is not valid."),
        Flag("mlir-print-debuginfo", "Print locations."),
        Flag("mlir-pretty-debuginfo", "Print them in a short form that does not parse."),
        Flag("mlir-print-local-scope", "Use no aliases."),
        Flag("mlir-print-skip-regions", "Print each region as {...}."),
        Flag("mlir-print-value-users", "Name the users of each value in comments."),
        Flag("mlir-print-unique-ssa-ids", "Never reuse a value's number in another region."),
        Flag("mlir-use-nameloc-as-prefix", "Name values after their name locations."),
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
        _valued(
            "mlir-elide-resource-strings-if-larger",
            "N",
            "Leave out resources of more than N characters.",
            -1,
        ),
    ],
    "Diagnostics": [
        _valued(
            "verify-diagnostics",
            "all|only-expected",
            "Succeed if the diagnostics are those that expected-* comments name.",
            implied="all",
        ),
        _choice(
            "mlir-diagnostic-verbosity-level",
            "remarks|warnings|errors",
            "The mildest severity to show.",
        ),
        Flag("mlir-disable-diagnostic-notes", "Hide notes that belong to no other diagnostic."),
        Flag(
            "mlir-print-op-on-diagnostic",
            "Show the op that a diagnostic is about (default: true).",
            default=True,
        ),
        Flag(
            "mlir-print-stacktrace-on-diagnostic",
            "Show the Python stack of each diagnostic or exception. Also --traceback.",
        ),
    ],
    "Dumps of the IR, on stderr": [
        _valued("mlir-print-ir-before", "PASS,...", "Dump before these passes."),
        _valued("mlir-print-ir-after", "PASS,...", "Dump after these passes."),
        Flag("mlir-print-ir-before-all", "Dump before every pass."),
        Flag("mlir-print-ir-after-all", "Dump after every pass."),
        Flag("mlir-print-ir-after-change", "Dump after a pass only if it changed something."),
        Flag("mlir-print-ir-after-failure", "Dump after a pass only if it failed."),
        Flag("mlir-print-ir-module-scope", "Dump the top op, not the one that the pass ran on."),
        _valued("mlir-print-ir-tree-dir", "DIR", "Write the dumps as files in this folder."),
    ],
    "Reports, on stderr": [
        Flag("mlir-timing", "Report where the time went."),
        _choice("mlir-timing-display", "tree|list", "Follow the pipeline, or sum by name."),
        _choice("mlir-output-format", "text|json", "The format of the timing report."),
        Flag("mlir-pass-statistics", "Report the passes' counters."),
        _choice(
            "mlir-pass-statistics-display", "pipeline|list", "Follow the pipeline, or sum by pass."
        ),
    ],
    "Inspecting passes": [
        Flag("verify-semantics", "Fail a pass that changes what a function does, by running it."),
        _valued("verify-semantics-inputs", "N", "Inputs for each function (default: 64)."),
        _valued("verify-semantics-steps", "N", "Steps for the longest run (default: 200,000)."),
        _valued("verify-semantics-seed", "N", "Choose other inputs.", 0),
        Flag("verify-semantics-bisect", "Find the pattern to blame (default: true).", default=True),
        _valued(
            "print-ir-diff",
            "FUNCTION,...",
            "Show what each pass changed, in all functions or in these (* is a wildcard).",
            implied="*",
        ),
        _valued("report", "FILE.html", "Write a page with each pass's time, counts and changes."),
        _valued(
            "check-pass-contracts",
            "quick|thorough",
            "Fail a pass that changes IR outside its op, or hides a change that it makes.",
            implied="quick",
        ),
    ],
    "Reproducers": [
        Flag("run-reproducer", "Run the pipeline that the input stores."),
        _valued("mlir-generate-reproducer", "FILE", "Write the input with the pipeline."),
        _valued("mlir-pass-pipeline-crash-reproducer", "FILE", "The same, if a pass fails."),
        Flag(
            "mlir-pass-pipeline-local-reproducer",
            "Narrow that to the failing pass and the IR that it got.",
        ),
    ],
    "Actions (tags: pass-execution, apply-pattern)": [
        _valued("log-actions-to", "FILE", "Log each action's start and end; - is stdout."),
        _valued("log-mlir-actions-filter", "FILE[:LINE[:COL]],...", "Log only for ops there."),
        _valued("profile-actions-to", "FILE", "Write the actions as a Chrome trace."),
        _valued(
            "mlir-debug-counter",
            "TAG-skip=N,TAG-count=M,...",
            "Skip N actions, run M, and skip the rest.",
        ),
        Flag("mlir-print-debug-counter", "Report how many actions there were."),
    ],
    "Information": [
        Flag("list-passes", "List the passes, with their anchors and options."),
        Flag("show-dialects", "List the dialects."),
        _valued("completion", "bash|zsh|fish", "Print the script for a shell's completion."),
        Flag("version", "Show the version, and whether the core is compiled."),
        Flag("help", "Show this text."),
    ],
}

FLAGS = {flag.name: flag for group in GROUPS.values() for flag in group}
SHORT_FLAGS = {
    "p": PASS_PIPELINE,
    "traceback": "mlir-print-stacktrace-on-diagnostic",
    **dict.fromkeys(["h", "help-hidden", "help-list"], "help"),
}

# What mlir-opt has and passopt lacks, and its flags for that.
UNSUPPORTED = {
    "bytecode": "emit-bytecode emit-bytecode-version elide-resource-data-from-bytecode",
    "IRDL; define the dialect in a Python plugin": "irdl-file",
    "optimisation remarks": """remarks-filter remarks-filter-passed remarks-filter-missed
        remarks-filter-failed remarks-filter-analyse remark-format remarks-output-file
        remark-policy""",
    "hook for native debuggers": "mlir-enable-debugger-hook",
}
