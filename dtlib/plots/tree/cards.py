"""The card that stands for a node: its words, its colours and its size in points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np

from dtlib.language import _, ngettext
from dtlib.plots.lettering import Words, width_of, wrap
from dtlib.plots.style import GREY, PALE, class_colours, number_colour
from dtlib.plots.tree.parts import Part, Route, Subject
from dtlib.rounding import brief_text
from dtlib.tree.wording import count_text, rows_text, weight_text

SMALL, LARGE = 12.0, 13.0  # type sizes before a picture is enlarged
PAD, BAR = 3.5, 3.5  # the margin at the sides of a card, and the height of its bar
CHART = (136.0, 56.0)  # the room for a histogram and its scale
_MOST_CLASSES = 4  # named on one card
_COUNTS = 165.0  # the widest line of counts
_LONGEST_WORD = 145.0  # a word up to this wide is never broken


@dataclass(frozen=True, eq=False)
class Card:
    """A question, a leaf, or a fold: a subtree or several sibling subtrees that are not drawn."""

    kind: Literal["question", "leaf", "empty", "fold"]
    parts: Sequence[Part]
    label: Words  # of the branch that leads here
    heading: Words
    detail: Words
    colour: str
    bar: list[tuple[str, float]]  # colours and their shares of the bar
    has_chart: bool = False
    opener: str = ""  # the arguments that open a fold

    @property
    def part(self) -> Part:
        return self.parts[0]

    @cached_property
    def width(self) -> float:
        inside = max(self.heading.width, self.detail.width, CHART[0] * self.has_chart, 22)
        return inside + 2 * PAD

    @cached_property
    def height(self) -> float:
        below = (BAR + 2 if self.bar else 2) + CHART[1] * self.has_chart
        return self.heading.height + self.detail.height + below


@dataclass(eq=False)
class Deck:
    """Makes the cards of one picture, whose top is `top` less its first `skip` branches."""

    subject: Subject
    top: Part
    skip: int = 0
    route: Route = field(default_factory=Route)
    marked: frozenset[Part] = frozenset()
    charts: bool = False
    has_notes: bool = True  # whether to say, under the tree, where it starts and how to open it
    _made: dict[Any, Card] = field(default_factory=dict)

    @cached_property
    def colours(self) -> dict[Any, str]:
        return class_colours(self.subject.classes)

    def colour_of(self, prediction: Any) -> str:
        if self.subject.classes:
            return self.colours[prediction]
        return number_colour(self._place(prediction))

    def children(self, part: Part) -> list[Part]:
        return part.children[self.skip :] if part is self.top and self.skip else part.children

    def card(self, part: Part, width: float, *, folded: bool) -> Card:
        """The card of one node, with its words wrapped to about this width."""
        key = (part, width, folded)
        if key not in self._made:
            self._made[key] = self._fold([part], width) if folded else self._open(part, width)
        return self._made[key]

    def surplus(self, parent: Part, shown: Sequence[Part], width: float) -> Card:
        """One card for all the children that are not shown."""
        key = (parent, width, tuple(shown))
        if key not in self._made:
            drawn = set(shown)
            hidden = [child for child in self.children(parent) if child not in drawn]
            self._made[key] = self._fold(hidden, width, shown)
        return self._made[key]

    def _open(self, part: Part, width: float) -> Card:
        node = part.node
        kind: Any = "empty" if node and node.is_empty else "leaf" if part.is_leaf else "question"
        detail, bar = self._contents([part], self._totals([part]), width)
        colour = self.colour_of(part.prediction) if part.is_leaf else GREY
        has_chart = self.charts and node is not None and node.threshold is not None
        heading = _words(part.heading, LARGE, width)
        label = self._label(part, width)
        return Card(
            kind, [part], label, heading, wrap(detail, SMALL, _COUNTS, 12), colour, bar, has_chart
        )

    def _fold(self, parts: list[Part], width: float, siblings: Sequence[Part] = ()) -> Card:
        first, parent = parts[0], parts[0].parent
        if len(parts) == 1 or parent is None:
            label, opener = self._label(first, width), f"node={first.number}"
            leaves, totals = first.n_leaves, self._totals(parts)
        else:
            others = _("{count:,} others").format(count=len(parts))
            label = _words(others, SMALL, width)
            opener = f"node={parent.number}, skip={parent.children.index(first)}"
            rest = [*siblings, *parent.children[: self.skip * (parent is self.top)]]
            leaves = parent.n_leaves - sum(part.n_leaves for part in rest)
            totals = self._totals([parent]) - self._totals(rest)
        more = ngettext("{count:,} more leaf", "{count:,} more leaves", leaves).format(count=leaves)
        detail, bar = self._contents(parts, totals, width)
        heading = wrap(more, SMALL, _LONGEST_WORD)
        lines = wrap(f"{detail}\n{opener}", SMALL, _COUNTS, 14)
        return Card("fold", parts, label, heading, lines, GREY, bar, opener=opener)

    def _label(self, part: Part, width: float) -> Words:
        if part is self.top:
            return wrap("", SMALL, width)
        text, share = part.branch.strip() or repr(part.branch), self.route.shares.get(part, 1)
        if share < 1 - 1e-9:
            piece = _("{share} of the row").format(share=weight_text(share))
            line = _("{name} ({counts})").format(name=text, counts=piece)
            text = line if width_of(line, SMALL) <= width else f"{text}\n{piece}"
        if text[:2] in ("≤ ", "> "):  # the sign stays beside its number
            comparison = " ".join(text.split()[:2])
            width = max(width, min(width_of(comparison, SMALL) + 0.01, _LONGEST_WORD))
        return _words(text, SMALL, width)

    def _totals(self, parts: Sequence[Part]) -> np.ndarray:
        """These parts' rows and weight, then their weight by class or their sum of the target."""
        totals = np.zeros(2 + (len(self.subject.classes) or 1))
        for node in (part.node for part in parts if part.node):
            sums = node.counts.values() if node.counts else [node.weight * node.prediction]
            totals += [node.rows, node.weight, *sums]
        return totals

    def _contents(
        self, parts: Sequence[Part], totals: np.ndarray, width: float
    ) -> tuple[str, list[tuple[str, float]]]:
        """The words and the bar that show which rows are here."""
        if parts[0].node is None:
            return "", []
        rows, weight, *sums = totals.tolist()
        if not (rows > 1e-9 and weight > 0):
            return _("no rows"), []
        if self.subject.classes:
            by_class = zip(self.subject.classes, sums, strict=True)
            counts = {label: n for label, n in by_class if n > 1e-9 * weight}
            bar = [(self.colours[label], count / weight) for label, count in counts.items()]
            lines = _in_lines(_count_texts(counts), width)
            if self.subject.is_weighted:
                lines = _("{rows}, weight:").format(rows=rows_text(rows)) + "\n" + lines
            return lines, bar
        mean, texts = sums[0] / weight, [rows_text(rows)]
        if self.subject.is_weighted:
            texts.append(_("weight {weight}").format(weight=weight_text(weight)))
        if len(parts) > 1 or not parts[0].is_leaf:
            texts.append(_("mean {mean}").format(mean=brief_text(mean)))
        filled = 0.06 + 0.94 * self._place(mean)
        return _in_lines(texts, width), [(self.colour_of(mean), filled), (PALE, 1 - filled)]

    def _place(self, number: float) -> float:
        """Where a number lies between the tree's lowest and highest prediction, from 0 to 1."""
        low, high = self.subject.span
        return min(1, max(0, (number - low) / (high - low))) if high > low else 0.5


def _count_texts(counts: Mapping[Any, float]) -> list[str]:
    """Each class's count or, if there are many, the largest few and the total of the rest."""
    if len(counts) <= _MOST_CLASSES:
        return [count_text(label, count) for label, count in counts.items()]
    ranked = sorted(counts, key=lambda label: -round(counts[label], 9))
    rest = weight_text(sum(counts[label] for label in ranked[2:]))
    others = _("{rows} in {count} other classes").format(rows=rest, count=len(ranked) - 2)
    return [*(count_text(label, counts[label]) for label in ranked[:2]), others]


def _in_lines(texts: list[str], width: float) -> str:
    """All on one line if they fit, else one to a line, so that a count stays with its class."""
    line = _(", ").join(texts)
    return line if width_of(line, SMALL) <= min(width, _COUNTS) else "\n".join(texts)


def _words(text: str, size: float, width: float) -> Words:
    """Wrapped to this width, or wider where that would break a word or make a tall column."""
    # Chinese has no spaces, and may break anywhere: only a short run of it counts as a word.
    words = [word for word in text[:300].split() if max(word) < "\u2e80" or len(word) <= 7]
    longest = max((width_of(word, size) for word in words), default=0)
    whole = width_of(" ".join(text[:300].split()), size)
    needed = max(longest, whole / 3)
    return wrap(text, size, max(width, min(needed + 0.01, _LONGEST_WORD)))
