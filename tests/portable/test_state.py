# SPDX-License-Identifier: MIT
from binascii import crc32
from struct import pack

from examples import KINDS, example, go_on
from support import HERE, SINGLE, brute_auc, contains, near, refused, stream

from auc_lite import StateError, from_bytes, load, to_bytes


def test_a_restored_object_goes_on_exactly():
    for name, new in KINDS.items():
        original, restored = new(), new()
        for start, end in ((0, 0), (0, 5), (5, 120), (120, 130), (130, 400)):
            go_on(name, original, start, end)
            restored = from_bytes(to_bytes(go_on(name, restored, start, end)))
        assert to_bytes(restored) == to_bytes(original), name
        assert repr(restored) == repr(original)


def fixture(name):
    return load(HERE + "format1/" + name + ".auc")


def test_format_1_opens():
    rows = [(y, s if i % 7 else 1) for i, (y, s) in enumerate(stream(300))]
    for name in ("bucket", "grid"):
        contains(fixture(name).bounds(), brute_auc(rows))
        assert fixture(name).positives == sum(y for y, _ in rows)
    near(fixture("window").get(), brute_auc(rows[-50:]))
    weights = [(i % 5) / 4 for i, (y, _) in enumerate(rows) if y]
    assert (fixture("weighted").positives, fixture("weighted").pos_label) == (sum(weights), 1)
    kept = [row for i, row in enumerate(stream(300)) if i - 50 * row[0] >= 160]
    contains(fixture("rolling").bounds(), brute_auc(kept))
    assert [period.start for period in fixture("rolling").history()] == [160, 200, 240, 280]
    assert (fixture("drift").samples, fixture("drift").min_drop) == (300, 0.125)
    near(fixture("drift").baseline, brute_auc(rows), 0.05)
    assert fixture("pending").dropped == 294 and "é298" in fixture("pending")


def test_format_1_is_written_back_unchanged():
    for name in KINDS:
        if not (SINGLE and name == "drift"):  # Its evidence is a double.
            with open(HERE + "format1/" + name + ".auc", "rb") as file:
                assert to_bytes(fixture(name)) == file.read(), name


def test_doubles_keep_true_bounds_in_any_precision():
    # Saved from 1 + score / 2**30 for even rows and 1e300 * score for odd ones, 200 rows in all.
    want = brute_auc([(y, s + 2 * (i % 2)) for i, (y, s) in enumerate(stream(200))])
    for name in ("doubles16", "doubles256"):
        sketch = fixture(name)
        contains(sketch.bounds(), want)
        assert len(sketch.tally()) <= 3 or not SINGLE
        sketch.update_many([0, 1], [0.5, 0.5], [10**6, 0])
        assert sketch.bounds()[0] > 0.999
        assert from_bytes(to_bytes(sketch)).bounds() == sketch.bounds()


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
