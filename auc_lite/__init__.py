# SPDX-License-Identifier: MIT
"""ROC AUC and its family in pure Python, from microcontrollers to servers.

Each name's module loads on first use, so a board pays only for what it calls.
`__init__.pyi` shows the same names to type checkers.
"""

from ._platform import import_name

__version__ = "0.2.0"


def __getattr__(name: str) -> object:
    # The names that a small board needs most are found without loading the list of them all.
    if name in ("BucketAUC", "GridAUC", "WindowAUC"):
        value = import_name("._collect." + name[:-3].lower(), name)
    elif name in ("save", "load"):
        value = import_name("._state.files", name)
    else:
        from ._names import public_name

        value = public_name(name)
    globals()[name] = value
    return value


def __dir__() -> object:
    return __getattr__("__all__")
