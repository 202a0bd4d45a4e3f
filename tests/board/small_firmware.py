# SPDX-License-Identifier: MIT
"""On MicroPython: run a script with the parts hidden that CircuitPython and small builds lack."""

import sys

HIDDEN = {
    "math": ("erf", "erfc", "inf", "nan", "log2", "lgamma", "gamma", "expm1", "isclose"),
    "binascii": ("crc32",),
    "collections": ("OrderedDict",),
    "heapq": ("heappush", "heappop", "heapify"),
}


class Module:
    pass


for module, names in HIDDEN.items():
    real, rest = __import__(module), Module()
    for name in dir(real):
        if name not in names and name != "__class__":
            setattr(rest, name, getattr(real, name))
    sys.modules[module] = rest
    assert not hasattr(__import__(module), names[0])

with open(sys.argv[1]) as file:
    exec(file.read())
