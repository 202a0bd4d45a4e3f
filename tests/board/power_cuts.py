# SPDX-License-Identifier: MIT
"""On MicroPython: cut the power at each write of two saves running, on FAT and littlefs."""

import os

import vfs
from support import fed, stream

from auc_lite import BucketAUC, load, save


class Flash:
    """`cut` is what it held after the first `life` writes."""

    def __init__(self, data):
        self.data = bytearray(data)
        self.life = 1 << 20
        self.cut = None

    def readblocks(self, block, buffer, offset=0):
        start = 512 * block + offset
        buffer[:] = self.data[start : start + len(buffer)]

    def writeblocks(self, block, buffer, offset=0):
        for at in range(0, len(buffer), 512):
            self.life -= 1
            if self.life == -1:
                self.cut = bytes(self.data)
            start, part = 512 * block + offset + at, buffer[at : at + 512]
            self.data[start : start + len(part)] = part

    def ioctl(self, request, _):
        return {4: len(self.data) // 512, 5: 512}.get(request, 0)


def save_until_cut(kind, data, count, life):
    """(the flash after the cut, whether the save got to its end, the samples found there)."""
    flash = Flash(data)
    vfs.mount(kind(flash), "/flash")
    flash.life = life
    save(fed(BucketAUC(128), stream(count)), "/flash/state.auc")
    data, done = flash.cut or bytes(flash.data), not flash.cut
    vfs.umount("/flash")
    vfs.mount(kind(Flash(data)), "/flash")
    try:
        found = load("/flash/state.auc")
        found = found.positives + found.negatives
    except OSError:
        found = None
    vfs.umount("/flash")
    return data, done, found


def cut_everywhere(kind, data, old, counts):
    cuts = life = done = 0
    while not done:
        after, done, found = save_until_cut(kind, data, counts[0], life)
        assert found == counts[0] or (found == old and not done), (kind, counts, life, found)
        cuts += 1 + (cut_everywhere(kind, after, found, counts[1:]) if counts[1:] else 0)
        life += 1
    return cuts


def main():
    cuts = 0
    for kind, neighbours in ((vfs.VfsFat, 0), (vfs.VfsFat, 13), (vfs.VfsFat, 15), (vfs.VfsLfs2, 0)):
        flash = Flash(bytes(512 * 128))
        kind.mkfs(flash)
        vfs.mount(kind(flash), "/flash")
        for i in range(neighbours):  # These push the two names into different directory blocks.
            open("/flash/%d" % i, "w").close()
        assert len(os.listdir("/flash")) == neighbours
        vfs.umount("/flash")
        cuts += cut_everywhere(kind, flash.data, None, [90])
        data = save_until_cut(kind, flash.data, 100, 1 << 20)[0]
        cuts += cut_everywhere(kind, data, 100, [110, 60])
    print(cuts, "cuts survived")


main()
