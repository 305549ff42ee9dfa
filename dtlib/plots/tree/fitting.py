"""Fit a tree into the room there is: enlarge it, turn it sideways, or fold parts of it away."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from math import floor
from typing import Any, NamedTuple

from dtlib.language import _
from dtlib.plots.lettering import Words, wrap
from dtlib.plots.tree.cards import SMALL, Deck
from dtlib.plots.tree.key import Key, make_key
from dtlib.plots.tree.layout import Direction, Layout, lay_out
from dtlib.plots.tree.parts import Part

_MOST_CARDS = 300  # more than fit on any page
_MOST_FAILURES = 20  # openings that do not fit, before a folded picture is called full
_BATCH = 8  # siblings opened at a time
_LARGEST = 1.25
_FOOT = 5.0  # between the tree and the notes under it


class _Style(NamedTuple):
    direction: Direction
    wrap: float  # the width that words wrap to
    apart: float  # the gap between neighbours
    curve: float  # the most room for a branch to bend in


#: The most familiar first. A tree that must be folded is tried in the last three.
_STYLES = (
    _Style("down", 165, 22, 28),
    _Style("down", 165, 8, 18),
    _Style("down", 165, 10, 8),
    _Style("down", 165, 3.5, 8),
    _Style("down", 65, 4, 14),
    _Style("right", 165, 5, 30),
    _Style("tight", 70, 4, 14),
)


class Room(NamedTuple):
    """In points: the most a picture may take, and what it keeps to if it has the choice."""

    width: float
    height: float
    easy_width: float  # a small tree is enlarged up to this size
    easy_height: float
    folded_height: float  # a tree that must be folded anyway stops at this


@dataclass(frozen=True)
class Picture:
    """Everything about a picture of a tree, short of drawing it."""

    deck: Deck
    layout: Layout
    key: Key
    notes: Words
    scale: float = 1.0

    @property
    def foot(self) -> float:
        """Where the key and the notes start."""
        return self.layout.height + _FOOT

    @property
    def width(self) -> float:
        return self.scale * max(self.layout.width, self.key.width, self.notes.width)

    @property
    def height(self) -> float:
        below = self.key.height + self.notes.height
        return self.scale * (self.foot + below if below else self.layout.height)


#: The children that are drawn, for each node that is open.
Opened = dict[Part, list[Part]]


def fit(deck: Deck, room: Room, preferred: Sequence[tuple[float, float]] = ()) -> Picture:
    """The whole tree in the first style that fits, or else as much of it as any style shows.

    A style that keeps within one of the `preferred` widths and heights comes before the others.
    """
    if deck.top.size - deck.skip <= _MOST_CARDS:
        everything = {part: deck.children(part) for part in deck.top.walk()}
        whole = [_picture(deck, everything, style, room) for style in _STYLES]
        if whole[0].width > room.easy_width:  # wide gaps are a luxury
            del whole[0]
        for picture in whole:
            if any(_fits(picture, *size) for size in preferred):
                return _enlarged(picture, room)
        fitting = [_enlarged(p, room) for p in whole if _fits(p, room.width, room.height)]
        if fitting:
            return _plainest(fitting, [picture.scale for picture in fitting], margin=1.15)
    folded = [_enlarged(_folded(deck, style, room), room) for style in _STYLES[-3:]]
    return _plainest(folded, [_worth(picture) for picture in folded], margin=1.3)


def _plainest(pictures: list[Picture], merits: list[float], margin: float) -> Picture:
    """The first picture that no other beats by the margin."""
    return next(
        p for p, merit in zip(pictures, merits, strict=True) if merit * margin >= max(merits)
    )


def _worth(picture: Picture) -> float:
    """How much a picture shows. What the user asked to see counts most."""
    deck = picture.deck
    parts = [place.card.part for place in picture.layout.places if place.card.kind != "fold"]
    return len(parts) + 100 * sum(p in deck.route.shares or p in deck.marked for p in parts)


def _fits(picture: Picture, width: float, height: float) -> bool:
    return picture.width <= width and picture.height <= height


def _enlarged(picture: Picture, room: Room) -> Picture:
    most = min(room.easy_width / picture.width, room.easy_height / picture.height, _LARGEST)
    scale = max(1, floor(most * 20 + 1e-6) / 20)
    return Picture(picture.deck, picture.layout, picture.key, picture.notes, scale)


def _folded(deck: Deck, style: _Style, room: Room) -> Picture:
    """Open nodes while they fit: those asked for first, then those with the most rows."""
    wanted = {above for part in deck.marked for above in part.lineage()} | set(deck.route.shares)
    opened: Opened = {}
    picture = _picture(deck, opened, style, room)
    queue: list[tuple[Any, ...]] = [(False, 0, deck.top.number, deck.top)] * (not deck.top.is_leaf)
    waiting: Opened = {}
    failures = 0
    while queue and failures < _MOST_FAILURES:
        optional, _weight, _number, part = heapq.heappop(queue)
        if part not in waiting:
            waiting[part] = sorted(deck.children(part), key=lambda child: child not in wanted)
        shown, children = opened.get(part, []), waiting[part]
        height = max(room.folded_height, picture.height) if optional else room.height
        for count in _batches(len(children) - len(shown)):
            more = children[: len(shown) + count]
            trial = _picture(deck, opened | {part: more}, style, room)
            if _fits(trial, room.width, height):
                opened[part], picture = more, trial
                break
        else:
            failures += 1
            continue
        for child in more[len(shown) :]:
            if not child.is_leaf:
                heapq.heappush(
                    queue, (child not in wanted, -round(child.weight, 6), child.number, child)
                )
        if len(more) < len(children):
            rest = part.weight - sum(child.weight for child in more)
            heapq.heappush(queue, (True, -round(rest, 6), part.number, part))
    return picture


def _batches(left: int) -> list[int]:
    """How many more siblings to try to show, most first. Never all but one, which is no saving."""
    return [left] * (left <= _BATCH + 1) + [n for n in (_BATCH, 3, 1) if n < left - 1]


def _picture(deck: Deck, opened: Opened, style: _Style, room: Room) -> Picture:
    direction, width, apart, curve = style
    cards, parents = [], []
    pending: list[tuple[Any, int]] = [(deck.top, -1)]
    while pending:
        item, parent = pending.pop()
        parents.append(parent)
        if not isinstance(item, Part):
            cards.append(item)
            continue
        shown = opened.get(item, [])
        cards.append(deck.card(item, width, folded=not (shown or item.is_leaf)))
        if shown and len(shown) < len(item.children) - deck.skip * (item is deck.top):
            pending.append((deck.surplus(item, shown, width), len(cards) - 1))
        pending += [(c, len(cards) - 1) for c in sorted(shown, key=lambda c: -c.number)]
    layout = lay_out(cards, parents, direction, apart, curve)
    line = min(room.width, max(layout.width, 340))
    return Picture(
        deck, layout, _key(deck, layout, line), wrap(_notes(deck, layout), SMALL, line, 8)
    )


def _key(deck: Deck, layout: Layout, width: float) -> Key:
    """The classes' colours, unless the leaves already show them all."""
    cards = [place.card for place in layout.places]
    named = {card.colour for card in cards if card.kind == "leaf"}
    unnamed = deck.subject.classes and any(colour not in named for colour, _n in cards[0].bar)
    return make_key(deck.colours if unnamed and len(deck.colours) <= 10 else {}, width)


def _notes(deck: Deck, layout: Layout) -> str:
    if not deck.has_notes:
        return ""
    notes = [deck.route.note]
    if deck.top.parent is not None:
        path = [(part.parent.heading, part.branch) for part in deck.top.lineage() if part.parent]
        steps = [_("{column}: {branch}").format(column=c, branch=b) for c, b in path[2::-1]]
        notes.append(
            _("Reached by {path}").format(path=" → ".join(["…"] * (len(path) > 3) + steps))
        )
    openers = [place.card.opener for place in layout.places if place.card.opener]
    if openers and len(layout.places) > 1:
        notes.append(
            _("To open a folded node: plot_tree(tree, {opener})").format(opener=openers[0])
        )
    return "\n".join(notes)
