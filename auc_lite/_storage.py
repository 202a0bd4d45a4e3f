# SPDX-License-Identifier: MIT
"""Saved state in files, whole after a power cut at any step."""

import os

from ._codec import StateError
from ._compat import BOARD, const
from ._state import HEADER, from_bytes, stated_size, to_bytes

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any

SPARE = ".saving"
NO_SUCH_FILE = 2


def _real(path: "str | os.PathLike[str]") -> str:
    return str(path) if BOARD else os.path.realpath(path)


def _read(path: str) -> "Any":
    with open(path, "rb") as file:
        header = file.read(HEADER)
        size, found = stated_size(header), os.stat(path)[6]
        if size != found:
            raise StateError("the saved state is damaged: %d bytes, not %d" % (found, size))
        return from_bytes(header + file.read(size - HEADER))


def _is_missing(path: str) -> bool:
    try:
        os.stat(path)
    except OSError as error:
        return bool(error.args[0] == NO_SUCH_FILE)
    return False


def _current(path: str) -> str:
    """Where the state is. FAT's rename deletes its target first: a cut may leave only the spare."""
    if _is_missing(path) and not _is_missing(path + SPARE):
        try:
            _read(path + SPARE)
            return path + SPARE
        except StateError:  # The first save was cut short.
            pass
    return path


def replace_file(path: str, data: bytes) -> None:
    """Write a spare file and rename it, so that `path` never holds part of `data`."""
    if not BOARD and os.path.exists(path) and not os.path.isfile(path):
        raise OSError("%s is not an ordinary file" % path)
    with open(path + SPARE, "wb") as file:
        file.write(data)
        if not BOARD:  # There, closing a file syncs it.
            file.flush()
            os.fsync(file.fileno())
    if BOARD:
        os.rename(path + SPARE, path)
        return
    if os.path.exists(path):
        os.chmod(path + SPARE, os.stat(path).st_mode)
    os.replace(path + SPARE, path)


def save(obj: object, path: "str | os.PathLike[str]") -> None:
    """Write `to_bytes(obj)` to `path`. After a cut, `load` finds the old state or the new."""
    data, path = to_bytes(obj), _real(path)
    if _current(path) != path:
        os.rename(path + SPARE, path)
    replace_file(path, data)


def load(path: "str | os.PathLike[str]") -> "Any":
    """The object saved at `path`. A missing file raises OSError, and a damaged one StateError."""
    return _read(_current(_real(path)))
