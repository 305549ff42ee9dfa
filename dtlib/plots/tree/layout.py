"""A tidy layout: parents centred on their children, subtrees as close as their outlines allow.

This is Reingold and Tilford's method, for cards of different sizes. Positions are in points from
the top left corner.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NamedTuple

from dtlib.plots.tree.cards import Card

#: "down" and "right" put a branch's label before its card. "tight" grows to the right with the
#: label above the card, which leaves room for more levels.
Direction = Literal["down", "right", "tight"]

ARROW = 6.0  # between a label and its card


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2


@dataclass(frozen=True)
class Place:
    """Where a card and its branch's label go."""

    card: Card
    parent: int  # position in the layout: -1 for the top card
    box: Box
    label: Box
    bend: tuple[
        float, float
    ]  # how far along the direction of growth its branch starts and ends bending


@dataclass(frozen=True)
class Layout:
    places: list[Place]
    direction: Direction
    width: float
    height: float


def lay_out(
    cards: Sequence[Card], parents: Sequence[int], direction: Direction, apart: float, curve: float
) -> Layout:
    """Place cards that are listed parents first.

    Neighbours are at least `apart`, and a branch has at most `curve` in which to bend.
    """
    depths = [0] * len(cards)
    for number in range(1, len(cards)):
        depths[number] = depths[parents[number]] + 1
    reaches = [_reach(card, direction) for card in cards]
    across = _across(parents, reaches, apart)
    breadth = max(at + reach[1] for at, reach in zip(across, reaches, strict=True))
    sweeps = [abs(at - across[max(parent, 0)]) for at, parent in zip(across, parents, strict=True)]
    levels = _levels(cards, depths, [min(curve, 10 + sweep / 7) for sweep in sweeps], direction)
    places = [
        _place(card, parent, at, levels[depth], direction)
        for card, parent, at, depth in zip(cards, parents, across, depths, strict=True)
    ]
    size = (breadth, levels[-1].end) if direction == "down" else (levels[-1].end, breadth)
    return Layout(places, direction, *size)


def _reach(card: Card, direction: Direction) -> tuple[float, float]:
    """How far a card and its label extend on either side of the line that leads to them."""
    if direction == "tight":
        return -card.height / 2 - card.label.height - 2, card.height / 2
    if direction == "down":
        half = max(card.width, card.label.width) / 2
    else:
        half = max(card.height, card.label.height) / 2
    return -half, half


def _across(
    parents: Sequence[int], reaches: list[tuple[float, float]], apart: float
) -> list[float]:
    """Each card's position across the direction of growth."""
    children: list[list[int]] = [[] for _parent in parents]
    for number in range(1, len(parents)):
        children[parents[number]].append(number)
    offsets = [0.0] * len(parents)
    outlines: dict[int, list[tuple[float, float]]] = {}
    for number in reversed(range(len(parents))):
        shifts, outline = _side_by_side([outlines.pop(child) for child in children[number]], apart)
        middle = (shifts[0] + shifts[-1]) / 2 if shifts else 0
        for child, shift in zip(children[number], shifts, strict=True):
            offsets[child] = shift - middle
        outlines[number] = [reaches[number], *((a - middle, b - middle) for a, b in outline)]
    offsets[0] = -min(low for low, _high in outlines[0])
    for number in range(1, len(parents)):
        offsets[number] += offsets[parents[number]]
    return offsets


def _side_by_side(
    outlines: list[list[tuple[float, float]]], apart: float
) -> tuple[list[float], list[tuple[float, float]]]:
    """How far to shift each subtree to clear those before it, and the outline of them all."""
    shifts: list[float] = []
    joined: list[tuple[float, float]] = []
    settled = 0  # the last subtree that had children
    for outline in outlines:
        gaps = [old[1] - new[0] + apart for old, new in zip(joined, outline, strict=False)]
        shift = max(gaps, default=0.0)
        if len(outline) > 1:
            # Leaves between two subtrees share out the room that the subtrees' children need.
            slack = shift - gaps[0] if gaps else 0
            for between in range(settled + 1, len(shifts)):
                shifts[between] += slack * (between - settled) / (len(shifts) - settled)
            settled = len(shifts)
        shifts.append(shift)
        moved = [(low + shift, high + shift) for low, high in outline]
        shared = [(old[0], new[1]) for old, new in zip(joined, moved, strict=False)]
        joined = shared + joined[len(shared) :] + moved[len(shared) :]
    return shifts, joined


class _Level(NamedTuple):
    """How far from the top card a level's curves, labels and cards begin, and where it ends."""

    curves: float
    labels: float
    cards: float
    end: float


def _levels(
    cards: Sequence[Card], depths: list[int], curves: list[float], direction: Direction
) -> list[_Level]:
    needs = [[0.0, 0.0, 0.0] for _depth in range(max(depths) + 1)]
    for card, depth, curve in zip(cards, depths, curves, strict=True):
        if direction == "down":
            need = [curve, card.label.height + ARROW, card.height]
        elif direction == "right":
            need = [curve + 6, card.label.width + ARROW + 4, card.width]
        else:
            need = [curve, ARROW, max(card.width, card.label.width)]
        needs[depth] = list(map(max, needs[depth], need))
    needs[0][:2] = 0, 0
    marks = [0.0, *accumulate(length for need in needs for length in need)]
    return [_Level(*marks[start : start + 4]) for start in range(0, len(marks) - 1, 3)]


def _place(card: Card, parent: int, at: float, level: _Level, direction: Direction) -> Place:
    width, height = card.label.width, card.label.height
    if direction == "down":
        box = Box(at - card.width / 2, level.cards, card.width, card.height)
        label = Box(at - width / 2, box.top - ARROW - height, width, height)
    else:
        box = Box(level.cards, at - card.height / 2, card.width, card.height)
        label = Box(box.left - ARROW - 2 - width, at - height / 2, width, height)
    if direction == "tight":
        label = Box(box.left, box.top - height - 2, width, height)
    return Place(card, parent, box, label, (level.curves, level.labels))
