"""The recursion that grew a tree, one call at a time."""

from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from dtlib.classroom.explanation.formats import as_text
from dtlib.classroom.explanation.working import write_new
from dtlib.classroom.stepping.calls import Call, describe_call
from dtlib.classroom.stepping.frames import animation, stills
from dtlib.classroom.stepping.page import as_page
from dtlib.language import _, get_language, using_language
from dtlib.learners.decisions import Decisions
from dtlib.plots.growth import stages
from dtlib.plots.tree.cards import Deck
from dtlib.plots.tree.fitting import Picture, Room, fit
from dtlib.plots.tree.parts import GrownTree
from dtlib.plots.tree.plot import top_part
from dtlib.tables.frames import TableLike
from dtlib.tree import Tree

__all__ = ["Steps", "steps"]

# In points. What does not fit is folded, and that bounds the number of steps.
_WHOLE_TREE = 30  # a tree of up to this many nodes gets the larger room
_LARGER = Room(width=760, height=760, easy_width=290, easy_height=330, folded_height=520)
_SMALLER = Room(width=560, height=440, easy_width=290, easy_height=330, folded_height=440)


class Steps:
    """In a notebook, a list of calls that open one by one. `str` gives them as plain text."""

    def __init__(self, picture: Picture, calls: Sequence[Call]) -> None:
        self.calls = tuple(calls)
        self._picture, self._language = picture, get_language()

    def __len__(self) -> int:
        return len(self.calls)

    def __repr__(self) -> str:
        return as_text(block for call in self.calls for block in call.in_brief)

    def _repr_html_(self) -> str:
        return self._html

    @cached_property
    def _html(self) -> str:
        with using_language(self._language):
            return as_page(self.calls, *stills(self._picture, self.calls))

    def save(self, path: str | PathLike[str], seconds: float = 2.5) -> None:
        """Write an animated GIF, with each call shown for so many seconds, to a new file."""
        file = Path(path).expanduser()
        if file.suffix.lower() != ".gif":
            raise ValueError(_('Give a file name that ends in .gif, such as "steps.gif".'))
        if not isinstance(seconds, int | float) or not 0.1 <= seconds <= 60:
            raise ValueError(_("seconds must be a number from 0.1 to 60."))
        with using_language(self._language):
            gif = animation(self._picture, self.calls, seconds)
        write_new(file, gif)


def steps(tree: Tree, table: TableLike, node: Any = None, *, skip: int = 0) -> Steps:
    """Walk through the growth of a tree, one call of the recursion at a time.

    Args:
        tree: A tree from `id3`, `c45` or `cart`, pruned or not.
        table: The table that it was grown on.
        node: Start at this node: its number, or the list of branches that lead to it.
        skip: Leave out this many of that node's branches.
    """
    decisions = Decisions(tree, table)
    subject = GrownTree(tree)
    top = top_part(subject, node, skip)
    deck = Deck(subject, top, skip, has_notes=False)
    picture = fit(deck, _LARGER if top.size <= _WHOLE_TREE else _SMALLER)
    return Steps(picture, [describe_call(stage, decisions) for stage in stages(picture)])
