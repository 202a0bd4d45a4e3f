# SPDX-License-Identifier: MIT
from binascii import crc32
from struct import pack

from examples import KINDS, example, go_on
from support import HERE, refused

from auc_lite import StateError, from_bytes, load, to_bytes


def test_a_restored_object_goes_on_exactly():
    for name, new in KINDS.items():
        original, restored = new(), new()
        for start, end in ((0, 0), (0, 5), (5, 120), (120, 130), (130, 400)):
            go_on(name, original, start, end)
            restored = from_bytes(to_bytes(go_on(name, restored, start, end)))
        assert to_bytes(restored) == to_bytes(original), name
        assert repr(restored) == repr(original)


def sealed(data):
    return data + pack("<I", crc32(data))


def test_damage_is_refused():
    data = to_bytes(example("grid"))
    for i in range(len(data)):
        refused(StateError, "", from_bytes, data[:i])
        refused(
            StateError, "", from_bytes, data[:i] + bytes([data[i] ^ 1 << i % 8]) + data[i + 1 :]
        )
    refused(StateError, "damaged", from_bytes, data + b"\0")
    refused(StateError, "format 2", from_bytes, sealed(data[:4] + b"\2" + data[5:-4]))


def test_a_huge_claim_is_refused():
    for kind in range(7):
        body = b"\xff\xff\xff\xff\xff\x7f" * 6
        refused(StateError, "", from_bytes, sealed(b"AUCL" + pack("<BBI", 1, kind, 50) + body))


def test_missing_is_not_damaged():
    refused(OSError, "", load, HERE + "format1/none.auc")
    refused(StateError, "not saved", load, HERE + "support.py")
    refused(TypeError, "list", to_bytes, [])
