# SPDX-License-Identifier: MIT
"""Saved state in files, whole after a power cut at any step."""

import os

from ._codec import StateError
from ._compat import BOARD, const
from ._state import HEADER, check_size, checked_frame, from_bytes, to_bytes

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any

SPARE = ".saving"


def _real(path: "str | os.PathLike[str]") -> str:
    return str(path) if BOARD else os.path.realpath(path)


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        header = file.read(HEADER)
        check_size(header, os.stat(path)[6])
        return checked_frame(header + file.read())


def _is_whole(path: str) -> bool:
    try:
        _read(path)
    except (OSError, StateError):
        return False
    return True


def _only_in_spare(path: str) -> bool:
    return _is_whole(path + SPARE) and not _is_whole(path)


def _write(path: str, data: bytes) -> None:
    with open(path, "wb") as file:
        file.write(data)
        if not BOARD:  # There, closing a file syncs it.
            file.flush()
            os.fsync(file.fileno())


def replace_file(path: str, data: bytes) -> None:
    """Write a spare file and rename it, so that `path` is always whole. Not for boards."""
    exists = os.path.exists(path)
    if exists and not os.path.isfile(path):
        raise OSError("%s is not an ordinary file" % path)
    _write(path + SPARE, data)
    if exists:
        os.chmod(path + SPARE, os.stat(path).st_mode)
    os.replace(path + SPARE, path)


def save(obj: object, path: "str | os.PathLike[str]") -> None:
    """Write `to_bytes(obj)` to `path`. After a cut, `load` finds the old state or the new."""
    data, path = to_bytes(obj), _real(path)
    if BOARD:
        # Two copies and no rename: a cut in FAT's rename can leave both names on the same blocks,
        # and writing either then destroys both.
        if not _only_in_spare(path):
            _write(path + SPARE, data)
        _write(path, data)
        os.remove(path + SPARE)
    else:
        if _only_in_spare(path):
            os.replace(path + SPARE, path)
        replace_file(path, data)


def load(path: "str | os.PathLike[str]") -> "Any":
    """The object saved at `path`. A missing file raises OSError, and a damaged one StateError."""
    path = _real(path)
    return from_bytes(_read(path + SPARE if _only_in_spare(path) else path))
