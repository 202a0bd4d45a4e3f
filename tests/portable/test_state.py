# SPDX-License-Identifier: MIT
from examples import KINDS, example, go_on
from support import HERE, NAN, brute_auc, contains, fed, refused, sealed, stream

from auc_lite import BucketAUC, StateError, from_bytes, load, to_bytes


def test_a_restored_object_goes_on_as_the_one_that_was_saved():
    for name, new in KINDS.items():
        original = new()
        for start, end in ((0, 0), (0, 5), (5, 120), (120, 130), (130, 400)):
            restored = from_bytes(to_bytes(original))
            both = [to_bytes(go_on(name, obj, start, end)) for obj in (original, restored)]
            assert both[0] == both[1], name
        assert repr(restored) == repr(original)


def test_several_objects_go_in_one_state():
    objects = [example("pending"), example("window"), -5, ("a", 0.5)]
    for kind in (list, tuple):
        opened = from_bytes(to_bytes(kind(objects)))
        assert type(opened) is kind and list(map(repr, opened)) == list(map(repr, objects))
    refused(TypeError, "cannot save", to_bytes, [objects])
    refused(ValueError, "finite", to_bytes, [NAN])
    refused(TypeError, "dict", to_bytes, {})


def test_damage_is_refused():
    data = to_bytes(example("grid"))
    for i in range(len(data)):
        flipped = data[:i] + bytes([data[i] ^ 1 << i % 8]) + data[i + 1 :]
        refused(StateError, "", from_bytes, data[:i])
        refused(StateError, "", from_bytes, flipped)
    refused(StateError, "format 3", from_bytes, sealed(data[:4] + b"\3" + data[5:-4]))


def test_padding_after_a_frame_is_ignored():
    with open(HERE + "format1/grid.auc", "rb") as file:
        frames = file.read(), to_bytes(example("grid"))
    for data in frames:
        for padding in (b"\0" * 99, b"\xff", data):
            assert from_bytes(bytearray(data + padding)).bounds() == from_bytes(data).bounds()


def test_a_huge_claim_is_refused():
    for count in (b"\xfe\xff\xff\xff\xff\x7f", b"\x80\xda\xc4\x09"):  # The second is 10 million.
        for kind in range(10):
            body = count * 6
            old = b"AUCL\1" + bytes([kind, len(body) + 14, 0, 0, 0]) + body
            new = b"AUCL\2" + bytes([len(body) + 1, 2 * kind]) + body + b"\0"
            refused(StateError, "", from_bytes, sealed(old))
            refused(StateError, "", from_bytes, sealed(new))


def test_missing_is_not_damaged():
    refused(OSError, "", load, HERE + "format1/none.auc")
    refused(StateError, "not saved", load, HERE + "support.py")


def test_a_coarser_copy_fits_and_keeps_its_bounds():
    rows = list(stream(300))
    halves = [fed(BucketAUC(64), half) for half in (rows[:150], rows[150:])]
    for limit in (51, 222):
        frames = [to_bytes(half, max_bytes=limit) for half in halves]
        assert limit - 20 < len(frames[0]) <= limit
        first, second = map(from_bytes, frames)
        assert (first.bounds(), first.bins) == (halves[0].bounds(), 64)
        contains(first.merge(second).bounds(), brute_auc(rows))
    assert to_bytes(halves[0], 9999) == to_bytes(halves[0])
    refused(ValueError, "max_bytes is 20", to_bytes, halves[0], 20)
    refused(ValueError, "max_bytes is 20", to_bytes, example("window"), 20)
