"""Store a picture in few colours, which makes its file a third of the size."""

from io import BytesIO

import numpy as np
from PIL import Image

_MOST_COLOURS = 256
_UNSEEN = 12  # a squared distance between two colours, each of three parts out of 255
_AREA = 400  # a colour with this many pixels is kept exactly


def in_a_palette(png: bytes) -> bytes:
    """The picture, on white, in a palette of its own colours.

    Pillow's palettes hold averages, which would shift the colours of the classes.
    """
    with Image.open(BytesIO(png)) as given:
        image = Image.alpha_composite(Image.new("RGBA", given.size, "white"), given.convert("RGBA"))
    pixels = np.asarray(image).view("<u4")[..., 0] & 0xFFFFFF
    codes, counts = np.unique(pixels, return_counts=True)
    colours = (codes[:, None] >> np.array([0, 8, 16]) & 255).astype(np.int64)
    palette, nearest = _palette(colours, counts)
    entry = np.zeros(2**24, np.uint8)
    entry[codes] = nearest
    stored, file = Image.fromarray(entry[pixels]), BytesIO()
    stored.putpalette(colours[palette].ravel().tolist())
    stored.save(file, "png")
    return file.getvalue()


def _palette(colours: np.ndarray, counts: np.ndarray) -> tuple[list[int], np.ndarray]:
    """The colours to keep, and each colour's place among them. The most missed is added next."""
    kept: list[int] = []
    nearest, error = np.zeros(len(colours), np.uint8), np.full(len(colours), 3 * 256**2)
    while len(kept) < _MOST_COLOURS:
        missed = counts * error * ((error > _UNSEEN) | (counts >= _AREA))
        if not missed.any():
            break
        kept.append(int(missed.argmax()))
        distance = ((colours - colours[kept[-1]]) ** 2).sum(axis=1)
        nearest[distance < error] = len(kept) - 1
        error = np.minimum(error, distance)
    return kept, nearest
