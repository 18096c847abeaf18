"""What `--help`, `--version`, `--list-passes` and `--show-dialects` print."""

from __future__ import annotations

import sys
from types import SimpleNamespace
from typing import Any

import click

import passopt
from passopt import registry
from passopt.cli.flags import GROUPS
from passopt.pm.loading import load_installed
from passopt.pm.options import Option
from passopt.pm.passes import Pipeline, summary_of

_ABOUT = """\
Read MLIR from FILE or stdin, run passes on it, and print the result.

\b
  passopt --pass-pipeline='module(func(cse))' in.mlir
  passopt --symbol-privatize=exclude=main --symbol-dce in.mlir -o out.mlir

Flags take one dash or two. Pass flags and pipelines run in the order given."""


def show_information(settings: SimpleNamespace) -> None:
    load_installed()
    if settings.completion:
        from passopt.cli.completion import completer

        click.echo(completer(settings.completion).source())
    elif settings.help:
        click.echo(_help(), nl=False)
    elif settings.version:
        core = "compiled" if passopt.is_compiled() else "interpreted"
        click.echo(f"passopt {passopt.__version__} ({core}, Python {sys.version.split()[0]})")
    elif settings.show_dialects:
        click.echo(f"Available Dialects: {','.join(registry.DIALECTS.names())}")
    elif sys.stdout.isatty():
        _print_pass_table()
    else:
        _print_pass_list()


def _entries() -> list[Any]:
    return [table.get(n) for table in (registry.PASSES, registry.PIPELINES) for n in table.names()]


def _anchor(entry: Any) -> str:
    if isinstance(entry, Pipeline):
        return "pipeline"
    is_any = entry.op_class.__name__ in ("Operation", "Op")
    return str(entry.anchor() or ("any" if is_any else entry.op_class.__name__))


def _option_usage(option: Option) -> str:
    return f"{option.name}=<{option.kind_name}>"


def _option_help(option: Option) -> str:
    default = option.text(option.default) if option.default not in ((), "") else "none"
    return f"{option.description} (default: {default})".lstrip()


def _help() -> str:
    page = click.HelpFormatter(max_width=100)
    page.write_usage("passopt", "[FLAGS] [FILE]")
    page.write_paragraph()
    with page.indentation():
        page.write_text(_ABOUT)
    for title, flags in GROUPS.items():
        with page.section(title):
            page.write_dl([(flag.usage, flag.description) for flag in flags], col_max=32)
    rows = []
    for entry in _entries():
        rows.append((f"--{entry.name}", summary_of(entry)))
        rows += [(f"    {_option_usage(each)}", _option_help(each)) for each in entry.options()]
    with page.section("Passes (options go after '=', with spaces between)"):
        page.write_dl(rows, col_max=32)
    return page.getvalue()


def _print_pass_list() -> None:
    for entry in _entries():
        click.echo(f"{entry.name} [{_anchor(entry)}]: {summary_of(entry)}")
        for option in entry.options():
            click.echo(f"    {_option_usage(option)}: {_option_help(option)}")


def _print_pass_table() -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table("Pass", "Runs on", "Description", "Options", box=None, header_style="bold")
    for entry in _entries():
        options = Text("\n").join(
            Text.assemble((_option_usage(each), "green"), " ", _option_help(each))
            for each in entry.options()
        )
        table.add_row(
            Text(entry.name, "cyan"), Text(_anchor(entry)), Text(summary_of(entry)), options
        )
    Console().print(table)
