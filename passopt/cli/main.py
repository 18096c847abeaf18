"""The process around the command: its settings, its last errors and its exit."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from passopt.support.limits import MAX_NESTING

# Python frames for each level of nesting, with room to spare.
_FRAMES_PER_LEVEL = 30


def run_command(arguments: Sequence[str]) -> int:
    """Run `passopt` with these arguments in this process, and return its exit status.

    The plugins that it loads are gone when it returns.
    """
    from passopt.cli.command import invoke
    from passopt.cli.deferred import click
    from passopt.cli.reporting import show_message
    from passopt.ir.diagnostics import DiagnosticError
    from passopt.pm.plugins import registry_scope

    try:
        with registry_scope():
            return invoke(list(arguments))
    except DiagnosticError as failure:
        if "--traceback" in arguments:
            failure.diagnostics[-1].attach_stack()
        show_message(str(failure))
    except MemoryError:
        show_message("passopt: error: out of memory")
    except click.ClickException as problem:
        show_message(f"passopt: error: {problem.format_message()}")
    return 1


def prepare_interpreter() -> None:
    # IR is full of cycles and lives until the end, so looking for garbage only costs time.
    gc.disable()
    sys.setrecursionlimit(_FRAMES_PER_LEVEL * MAX_NESTING)


def main() -> NoReturn:
    prepare_interpreter()
    try:
        status = run_command(sys.argv[1:])
    except BrokenPipeError:
        status = os.EX_IOERR if hasattr(os, "EX_IOERR") else 1
    except KeyboardInterrupt:
        status = 130
    for stream in filter(None, (sys.stdout, sys.stderr)):  # a plugin may have used `print`
        with suppress(OSError):
            stream.flush()
    # Freeing the IR object by object would take a tenth of the run.
    os._exit(status)
