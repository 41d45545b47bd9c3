"""Writes palette pictures as PNG.

Pillow's own encoder holds the interpreter while it compresses, which stalls every other click. ISA-L does
not, and takes a sixth of zlib's time for a file of the same size.
"""

import struct
from itertools import starmap
from typing import cast

from isal import isal_zlib
from PIL import Image

from bot.render.pieces import copy_onto

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTE_COLOUR = 8, 3


class Sheet:
    """A copy of a picture, which lies in memory as PNG wants it. So encoding it copies nothing."""

    def __init__(self, original: Image.Image) -> None:
        # Each row starts with its filter type, here 0 for none. Pillow wants one byte past the last row.
        stride = original.width + 1
        memory = memoryview(bytearray(stride * original.height + 1))
        self._rows = memory[:-1]
        # Pillow takes bytes in any buffer, and "L" has the layout of "P" without the cost of a palette.
        self.image = Image.frombuffer("L", original.size, cast(bytes, memory[1:]), "raw", "L", stride, 1)
        self._colours = copy_onto(self.image, original)

    def encode(self) -> bytes:
        chunks = {
            b"IHDR": struct.pack(">IIBBxxx", *self.image.size, _BITS, _PALETTE_COLOUR),
            b"PLTE": self._colours,
            b"IDAT": isal_zlib.compress(self._rows, 1),
            b"IEND": b"",
        }
        return b"".join([_SIGNATURE, *starmap(_chunk, chunks.items())])


def encode(image: Image.Image) -> bytes:
    image.load()
    return Sheet(image).encode()


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))
