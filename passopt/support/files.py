"""Reading text as people save it, and writing files so that a failure loses nothing."""

import io
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from typing import IO


def read_text(stream: IO[bytes]) -> str:
    """UTF-8, with any line endings, and with or without a byte-order mark. Other bytes survive."""
    reader = io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape")
    try:
        return reader.read()
    finally:
        reader.detach()


def replace_file(path: str, data: Iterable[bytes]) -> None:
    """Give `path` this content, or raise OSError and leave it as it was.

    A symlink is followed and permissions are kept. A device or a pipe is written in place.
    """
    if (descriptor := _descriptor_named(path)) is not None:
        with open(descriptor, "wb", closefd=False) as stream:
            stream.writelines(data)
        return
    try:
        mode: int | None = os.stat(path).st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISREG(mode):
        with open(path, "wb") as stream:
            stream.writelines(data)
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".passopt-{os.urandom(8).hex()}")
    try:
        with open(draft, "xb") as stream:
            if mode is not None:
                os.chmod(draft, stat.S_IMODE(mode))
            stream.writelines(data)
        os.replace(draft, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise


def _descriptor_named(path: str) -> int | None:
    """A file that the shell has opened for us may hold other output, so it is never replaced."""
    folder, _, name = path.rpartition("/")
    if folder in ("/dev/fd", "/proc/self/fd") and name.isdecimal() and len(name) < 10:
        return int(name)
    return {"/dev/stdout": 1, "/dev/stderr": 2}.get(path)
