# SPDX-License-Identifier: MIT
"""Replacing a file so that a power cut leaves the old contents or the new, and never a mixture."""

import os

from . import BOARD, const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable

SPARE = ".saving"  # A board writes the new contents to the path with this ending first.

if TYPE_CHECKING or not BOARD:
    import sys

    real_path = os.path.realpath
    rename_over = os.replace

    def _sync(descriptor: int) -> None:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
            import fcntl

            try:
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            except OSError:  # Network drives refuse it, and fsync is the best that they have.
                pass

    def replace_file(path: str, pieces: "Iterable[bytes]") -> None:
        """Write a hidden file and rename it. Its name is unique, so processes cannot mix data."""
        exists = os.path.exists(path)
        if exists and not os.path.isfile(path):
            raise OSError("%s is not an ordinary file" % path)
        folder, name = os.path.split(path)
        hidden = os.path.join(folder, ".%s.%s.tmp" % (name[:50], os.urandom(6).hex()))
        try:
            with open(hidden, "xb") as file:
                if exists:
                    os.chmod(hidden, os.stat(path).st_mode)
                file.writelines(pieces)
                file.flush()
                _sync(file.fileno())
            os.replace(hidden, path)
        finally:
            if os.path.exists(hidden):
                os.remove(hidden)

else:
    real_path = str
    rename_over = os.rename

    def replace_file(path: str, pieces: "Iterable[bytes]") -> None:
        with open(path + SPARE, "wb") as file:  # Closing the file syncs it.
            for piece in pieces:
                file.write(piece)
        os.rename(path + SPARE, path)
