# SPDX-License-Identifier: MIT
"""On MicroPython: cut the power at each write of two saves running, on littlefs."""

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

    def ioctl(self, request, block):
        if request == 6:  # Erase a block, which a cut can interrupt like a write.
            self.writeblocks(block, b"\xff" * 512)
        return {4: len(self.data) // 512, 5: 512}.get(request, 0)


def save_until_cut(data, count, life):
    """(the flash after the cut, whether the save got to its end, the samples found there)."""
    flash = Flash(data)
    vfs.mount(vfs.VfsLfs2(flash), "/flash")
    flash.life = life
    save((fed(BucketAUC(128), stream(count)), count), "/flash/state.auc")
    data, done = flash.cut or bytes(flash.data), not flash.cut
    vfs.umount("/flash")
    vfs.mount(vfs.VfsLfs2(Flash(data)), "/flash")
    try:
        sketch, found = load("/flash/state.auc")
        assert sketch.positives + sketch.negatives == found
    except OSError:
        found = None
    vfs.umount("/flash")
    return data, done, found


def cut_everywhere(data, old, counts):
    cuts = life = done = 0
    while not done:
        after, done, found = save_until_cut(data, counts[0], life)
        assert found == counts[0] or (found == old and not done), (counts, life, found)
        cuts += 1 + (cut_everywhere(after, found, counts[1:]) if counts[1:] else 0)
        life += 1
    return cuts


def main():
    flash = Flash(bytes(512 * 128))
    vfs.VfsLfs2.mkfs(flash)
    cuts = cut_everywhere(flash.data, None, [90])
    data = save_until_cut(flash.data, 100, 1 << 20)[0]
    print(cuts + cut_everywhere(data, 100, [110, 60]), "cuts survived")


main()
