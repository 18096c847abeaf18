"""One piece of input: parse it, run the passes, and print it."""

from __future__ import annotations

from itertools import zip_longest
from types import SimpleNamespace
from typing import NamedTuple

from passopt.asm.reader import parse
from passopt.asm.writer import PrintOptions, dumping_with, to_chunks, to_text
from passopt.cli.instruments import Instruments
from passopt.cli.pipelines import build_manager
from passopt.cli.reporting import Reporter
from passopt.ir.core import Operation
from passopt.ir.diagnostics import Diagnostic, DiagnosticError, error, handling
from passopt.pm import plugins
from passopt.support.source import Source
from passopt.support.streams import write_error


class Outcome(NamedTuple):
    chunks: list[str]
    succeeded: bool


def process(
    source: Source,
    settings: SimpleNamespace,
    reporter: Reporter,
    instruments: Instruments,
    jobs: int,
) -> Outcome:
    expectations = None
    if settings.verify_diagnostics:
        from passopt.cli.expectations import Expectations

        expectations = Expectations(source, settings.verify_diagnostics != "all", reporter.show)

    def handle(report: Diagnostic | str) -> None:
        if expectations is None or isinstance(report, str) or report.is_extra:
            reporter(report)
        else:
            expectations.check(report)

    with instruments.piece(), handling(handle), dumping_with(_print_options(settings)):
        printed: list[str] = []  # by the program under --run, which may then fail
        try:
            outcome = Outcome(_transform(source, settings, instruments, jobs, printed), True)
        except DiagnosticError as failure:
            failure.report()
            outcome = Outcome(printed, False)
        except Exception as problem:
            if not plugins.snapshot() or isinstance(problem, (MemoryError, BrokenPipeError)):
                raise
            from passopt.pm.failures import plugin_failure

            raise plugin_failure(problem) from problem
    return outcome._replace(succeeded=expectations.finish()) if expectations else outcome


def _transform(
    source: Source,
    settings: SimpleNamespace,
    instruments: Instruments,
    jobs: int,
    printed: list[str],
) -> list[str]:
    is_verified = not settings.mlir_very_unsafe_disable_verifier_on_parsing
    with instruments.timed("Parser"):
        op = parse(
            source,
            allow_unregistered=settings.allow_unregistered_dialect,
            implicit_module=not settings.no_implicit_module,
            verify=is_verified,
        )
    if settings.verify_roundtrip:
        _verify_round_trip(op, is_verified)
    manager = build_manager(op, source, settings, jobs)
    if settings.dump_pass_pipeline:
        write_error(manager.dump() + "\n")
    with instruments.watching(manager):
        manager.run(op)
    if settings.run is not None:
        from passopt.cli.running import run_program

        with instruments.timed("Run"):
            run_program(op, settings, printed)
        return printed
    options = _print_options(settings)
    options["assume_verified"] |= is_verified and (manager.verify_each or not manager.entries)
    with instruments.timed("Output"):
        return [*to_chunks(op, **options), "\n"]


def _print_options(settings: SimpleNamespace) -> PrintOptions:
    return PrintOptions(
        generic=settings.mlir_print_op_generic,
        debug_info=settings.mlir_print_debuginfo,
        local_scope=settings.mlir_print_local_scope,
        assume_verified=settings.mlir_print_assume_verified,
        elide_elements_over=settings.mlir_elide_elementsattrs_if_larger,
        hex_elements_over=settings.mlir_print_elementsattrs_with_hex_if_larger,
        elide_resources_over=settings.mlir_elide_resource_strings_if_larger,
        pretty_locations=settings.mlir_pretty_debuginfo,
        skip_regions=settings.mlir_print_skip_regions,
        value_users=settings.mlir_print_value_users,
        unique_names=settings.mlir_print_unique_ssa_ids,
        names_from_locations=settings.mlir_use_nameloc_as_prefix,
    )


def _verify_round_trip(op: Operation, is_verified: bool) -> None:
    """Only the generic form has a place for every location."""
    for form, generic in (("generic", True), ("custom", False)):
        text = to_text(op, generic=generic, debug_info=generic)
        problem = error(f"the {form} form does not survive a round trip", op.origin, op.offset)
        try:
            again = parse(
                Source(text, f"<{form} form>"),
                allow_unregistered=True,
                implicit_module=False,
                verify=is_verified,
            )
        except DiagnosticError as failure:
            raise DiagnosticError(*problem.diagnostics, *failure.diagnostics) from None
        text_again = to_text(again, generic=generic, debug_info=generic)
        for line, line_again in zip_longest(text.split("\n"), text_again.split("\n"), fillvalue=""):
            if line != line_again:
                raise problem.note(f"`{line.strip()}` became `{line_again.strip()}`")
