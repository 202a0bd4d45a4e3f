# SPDX-License-Identifier: MIT
"""ROC AUC and its family in pure Python, from microcontrollers to servers.

Each name's module loads on first use, so a board pays only for what it calls.
`__init__.pyi` shows the same names to type checkers.
"""

__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    if name in ("BucketAUC", "GridAUC", "WindowAUC"):  # These are spared even the list of names.
        module = "_" + name[:-3].lower()
    else:
        from ._names import module_of

        module = module_of(name)
    value = globals()[name] = getattr(__import__(module, globals(), None, (name,), 1), name)
    return value


def __dir__() -> object:
    return __getattr__("__all__")
