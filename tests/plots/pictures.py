"""What a rendered picture of a tree shows, and the random trees to try it on."""

from itertools import combinations

import numpy as np
import pandas as pd
from matplotlib.patches import FancyBboxPatch

AWKWARD = [
    "$10-$20",
    "$5_to_$10",
    "_hidden",
    "<b>bold</b>",
    "a rather long answer that somebody typed into a survey form without stopping",
    "有自己的房子",
    "申请人过去五年内是否有逾期还款的记录（含信用卡）",
    "W" * 45,
    "iiiiiiiiiiiiiiiiiiiiiiiiiillllllllllll",
    "two\nlines",
    "x",
    "gypsy jig",
]


def random_table(seed, n_rows):
    """Three columns of categories, two of numbers and a class, with awkward names and gaps."""
    rng = np.random.default_rng(seed)
    names = rng.permutation(AWKWARD).tolist()
    table = {}
    for name in names[:3]:
        table[name] = rng.choice(rng.permutation(AWKWARD)[: rng.integers(2, 9)], n_rows)
    for name in names[3:5]:
        table[name] = rng.normal(size=n_rows) * 10.0 ** rng.integers(-3, 7)
    frame = pd.DataFrame(table).mask(rng.random((n_rows, 5)) < 0.04)
    frame["class"] = rng.choice(rng.permutation(AWKWARD)[: rng.integers(2, 8)], n_rows)
    return frame


def words(ax):
    return [" ".join(text.get_text().split()) for text in ax.texts]


def cards(ax):
    """The outline of each card, leaving out the halos."""
    return [p for p in ax.patches if isinstance(p, FancyBboxPatch) and p.get_linewidth() > 0]


def assert_readable(ax):
    """Nothing overlaps, nothing is small, and nothing leaves the Axes or its card."""
    ax.figure.draw_without_rendering()
    assert min(text.get_fontsize() for text in ax.texts) >= 12
    texts = [(text.get_window_extent(), text.get_text()) for text in ax.texts]
    boxes = [(card.get_window_extent(), "a card") for card in cards(ax)]
    for group in (texts, boxes):
        for (one, first), (other, second) in combinations(group, 2):
            assert not one.padded(-0.01).overlaps(other), (first, second)
    for extent, what in texts + boxes:
        assert _holds(ax.bbox, extent), what
    for extent, what in texts:
        assert all(_holds(box, extent) for box, _card in boxes if box.overlaps(extent)), what


def _holds(outer, inner):
    """To half a pixel, since matplotlib 3.10 rounds the height of each line to whole ones."""
    return all(outer.padded(0.5).contains(*corner) for corner in inner.corners())
