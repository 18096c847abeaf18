"""Writing to the standard streams, whatever their encoding and whoever has replaced them."""

import errno
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from contextvars import ContextVar
from typing import TextIO

from passopt.support.strings import to_bytes

# Entered around each write to stderr, so that a progress bar can get out of the way.
STDERR_GUARD: ContextVar[Callable[[], AbstractContextManager[object]]] = ContextVar(
    "stderr_guard", default=nullcontext
)


def require_open(stream: TextIO | None) -> TextIO:
    if stream is None:
        raise OSError(errno.EBADF, "the stream is closed")
    return stream


def write_all(stream: TextIO | None, texts: Iterable[str]) -> None:
    """As UTF-8, after whatever `print` has left waiting."""
    stream = require_open(stream)
    if hasattr(stream, "buffer"):
        stream.flush()
        stream.buffer.writelines(map(to_bytes, texts))
    else:
        stream.writelines(texts)
    stream.flush()


def write_error(text: str) -> None:
    with STDERR_GUARD.get()(), suppress(OSError):  # there is nowhere left to complain
        write_all(sys.stderr, [text])


def write_output(text: str) -> None:
    write_all(sys.stdout, [text])


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()
