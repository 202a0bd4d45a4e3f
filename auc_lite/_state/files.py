# SPDX-License-Identifier: MIT
"""Saved state in files, which a power cut leaves either old or new."""

from .._input.saved import StateError
from .._platform import const
from .._platform.files import SPARE, real_path, rename_over, replace_file
from .frame import frame_size, framed, unframed, values_of

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    import os
    from typing import Any

    Path = str | os.PathLike[str]

    __all__ = ["SPARE", "load", "load_with_note", "save", "save_with_note"]


def _opened(path: str, only_check: bool = False) -> "tuple[Any, bytes]":
    with open(path, "rb") as file:
        size = file.seek(0, 2)

        def read(at: int, length: int) -> bytes:
            file.seek(at)
            return file.read(length)

        if frame_size(read, size) != size:
            raise StateError("the saved state is damaged: other data follows it")
        return (None, b"") if only_check else unframed(read, size)


def _is_whole(path: str) -> bool:
    try:
        _opened(path, True)
    except (OSError, StateError):
        return False
    return True


def _is_only_in_spare(path: str) -> bool:
    return _is_whole(path + SPARE) and not _is_whole(path)


def save_with_note(obj: object, path: "Path", note: bytes) -> None:
    """`save`, with some bytes of the caller's own in the same file. `load` passes over them."""
    path = real_path(path)
    if _is_only_in_spare(path):  # A board is about to overwrite the spare, so rescue it first.
        rename_over(path + SPARE, path)
    replace_file(path, framed(values_of(obj), [note] if note else []))


def load_with_note(path: "Path") -> "tuple[Any, bytes]":
    path = real_path(path)
    return _opened(path + SPARE if _is_only_in_spare(path) else path)


def save(obj: object, path: "Path") -> None:
    """Write a collector or monitor to `path`, or a tuple or list of them as one."""
    save_with_note(obj, path, b"")


def load(path: "Path") -> "Any":
    """What was saved at `path`. A missing file raises OSError, and a damaged one StateError.

    If a power cut damaged the file, it uses the spare copy that a board writes, `PATH.saving`.
    """
    return load_with_note(path)[0]
