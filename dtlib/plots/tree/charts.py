"""The small chart in a node that cuts a number: class histograms, or a scatter for regression."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.path import Path

from dtlib.plots.lettering import shorten, wrap
from dtlib.plots.style import GREY, INK, tint
from dtlib.plots.tree.cards import CHART, SMALL, Deck
from dtlib.plots.tree.layout import Box, Place
from dtlib.plots.tree.pen import Pen
from dtlib.rounding import number_text
from dtlib.tables.columns import Column
from dtlib.tables.encoding import named_rows
from dtlib.tables.frames import TableLike, as_frame, find_column
from dtlib.tree import Node, Tree

_BINS = 16
_MOST_DOTS = 300


@dataclass(frozen=True)
class Rows:
    """A table as a tree reads it."""

    tree: Tree
    values: np.ndarray  # (column, row)
    target: np.ndarray  # class codes, or numbers


def read_rows(tree: Tree, table: TableLike) -> Rows:
    """The rows of the table whose target the tree could have learned."""
    frame = as_frame(named_rows(table, tree.columns, tree.target))
    target = tree.target.read(frame[find_column(frame.columns, tree.target.name)])
    usable = np.isfinite(target) if tree.is_regression else target >= 0
    return Rows(tree, tree.read(frame)[1][:, usable], target[usable])


def draw_charts(pen: Pen, deck: Deck, places: Sequence[Place], rows: Rows) -> None:
    nodes = [(place, node) for place in places if (node := place.card.part.node)]
    if not nodes or not len(rows.target):
        return
    at, which, weights = _visits(rows, [node.index for _place, node in nodes])
    for place, node in nodes:
        here = which[at == node.index]
        cells = rows.values[rows.tree.arrays.column[node.index], here]
        known = np.isfinite(cells)
        bottom = place.box.top + place.box.height - 2 - SMALL * 1.3
        height = CHART[1] - SMALL * 1.3 - 2
        area = Box(place.box.centre[0] - CHART[0] / 2, bottom - height, CHART[0], height)
        if known.any():
            sample = cells[known], rows.target[here][known], weights[at == node.index][known]
            _chart(pen, deck, node, area, *sample)


def _visits(rows: Rows, nodes: list[int]) -> list[np.ndarray]:
    """The node, row and weight of each visit to one of these nodes."""
    found = []
    for visit in rows.tree.arrays.descend(rows.values):
        wanted = np.isin(visit.nodes, nodes)
        found.append((visit.nodes[wanted], visit.rows[wanted], visit.weights[wanted]))
    return [np.concatenate(arrays) for arrays in zip(*found, strict=True)]


def _chart(
    pen: Pen,
    deck: Deck,
    node: Node,
    area: Box,
    cells: np.ndarray,
    target: np.ndarray,
    weights: np.ndarray,
) -> None:
    threshold = float(node.tree.arrays.threshold[node.index])
    threshold = threshold if np.isfinite(threshold) else cells.max()  # "known or missing?"
    low, high = min(cells.min(), threshold), max(cells.max(), threshold)
    along, cut = (cells - low) / (high - low or 1), (threshold - low) / (high - low or 1)
    if node.tree.is_regression:
        _scatter(pen, deck, area, along, cut, cells > threshold, target, weights)
    else:
        colours = list(deck.colours.values())
        _histogram(pen, colours, area, along, cut, cells > threshold, target.astype(int), weights)
    bottom, right = area.top + area.height, area.left + area.width
    pen.line(Path([(area.left, bottom), (right, bottom)]), GREY, 0.6, zorder=2.5)
    x = area.left + cut * area.width
    pen.line(Path([(x, area.top - 1), (x, bottom + 1.5)]), INK, 1.1, zorder=2.5)
    for number, x, align in ((low, area.left, "left"), (high, right, "right")):
        text = shorten(_scale_text(node.column, number), SMALL, area.width / 2 - 1)
        pen.words(wrap(text, SMALL, area.width), x, bottom + 0.5, GREY, align)


def _scale_text(column: Column | None, number: float) -> str:
    if column and column.kind == "date":
        return column.show(number).strftime("%Y-%m-%d")
    return number_text(float(number))


def _histogram(
    pen: Pen,
    colours: list[str],
    area: Box,
    along: np.ndarray,
    cut: float,
    above: np.ndarray,
    classes: np.ndarray,
    weights: np.ndarray,
) -> None:
    """Stacked bars, with the threshold on the edge between two of them."""
    n_below = int(np.clip(round(cut * _BINS), 1, _BINS - 1))
    edges = np.append(
        np.linspace(0, cut, n_below + 1), np.linspace(cut, 1, _BINS - n_below + 1)[1:]
    )
    bins = np.searchsorted(edges, along) - 1
    bins = np.where(above, bins.clip(n_below, _BINS - 1), bins.clip(0, n_below - 1))
    counts = np.zeros((_BINS, len(colours)))
    np.add.at(counts, (bins, classes), weights)
    heights = counts / counts.sum(axis=1).max() * area.height
    tops = area.top + area.height - heights.cumsum(axis=1)
    lefts, widths = area.left + edges * area.width, np.maximum(np.diff(edges) * area.width - 0.5, 1)
    filled = np.argwhere(counts > 0)
    boxes = [Box(lefts[b], tops[b, c], widths[b], heights[b, c]) for b, c in filled]
    pen.blocks(boxes, [colours[c] for _bin, c in filled])


def _scatter(
    pen: Pen,
    deck: Deck,
    area: Box,
    along: np.ndarray,
    cut: float,
    above: np.ndarray,
    target: np.ndarray,
    weights: np.ndarray,
) -> None:
    """The target against the column, with the mean on each side of the threshold."""
    y = area.top + 1 + (area.height - 3) * (target.max() - target) / (np.ptp(target) or 1)
    x = area.left + along * area.width
    some = np.unique(np.linspace(0, len(x) - 1, _MOST_DOTS).astype(int))
    colours = [tint(deck.colour_of(number), 0.8) for number in target[some]]
    size = (6 if len(x) < 50 else 2.5) * pen.scale**2
    dots = pen.ax.scatter(x[some], y[some], size, colours, lw=0, zorder=2, transform=pen.transform)
    dots.set(clip_on=False, in_layout=False)
    pen.artists.append(dots)
    for side, ends in ((~above, (0, cut)), (above, (cut, 1))):
        if side.any():
            mean = np.average(y[side], weights=weights[side])
            pen.line(Path([(area.left + end * area.width, mean) for end in ends]), INK, 1.1, 2.5)
