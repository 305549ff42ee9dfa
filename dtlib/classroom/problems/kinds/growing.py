"""Grow a whole tree on categories: by gain, by gain ratio, or by the Gini index."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any, ClassVar

import pandas as pd

from dtlib.classroom.explanation.document import Block, Heading, Listing, say
from dtlib.classroom.explanation.nodes import node_working
from dtlib.classroom.problems.answers import AnswerReader
from dtlib.classroom.problems.marking import Feedback, node_marks, tree_marks
from dtlib.classroom.problems.model import Problem, Size, Task, table_block, tree_block
from dtlib.classroom.problems.partitions import Subset
from dtlib.classroom.problems.random_tables import Plan, Sample, SeededDice, draw_theme
from dtlib.classroom.problems.setting import fair_plan, varied_plan
from dtlib.language import N_, _
from dtlib.learners.cart import cart
from dtlib.learners.decisions import Decisions
from dtlib.learners.id3 import id3
from dtlib.tree import Tree

_LEARNERS: dict[str, Callable[[pd.DataFrame], Tree]] = {
    "gain_ratio": partial(id3, criterion="gain_ratio"),
    "gini": cart,
}
_METHODS = {
    "gain": N_("Grow the ID3 tree that predicts {target}, choosing by information gain, in bits."),
    "gain_ratio": N_(
        "Grow the tree that predicts {target}, with a branch for each value, choosing the column "
        "of highest gain ratio at each node."
    ),
    "gini": N_(
        "Grow the CART tree that predicts {target}. Each question splits the rows in two, and the "
        "split with the lowest weighted Gini index wins."
    ),
}
_ROOT_TASKS = {
    "gain": N_("Work out the entropy of the table, and the information gain of each column."),
    "gain_ratio": N_(
        "Work out the entropy of the table, and each column's information gain, split information "
        "and gain ratio."
    ),
    "gini": N_(
        "Work out the Gini index of the table, and the weighted Gini index of each column's best "
        "split."
    ),
}


class GrowingProblem(Problem):
    sizes: ClassVar = {
        "easy": Size(8, (6, 40), 3, (3, 5)),
        "medium": Size(12, (10, 40), 4, (3, 5)),
        "hard": Size(16, (12, 40), 4, (3, 5)),
    }

    @classmethod
    def draw(cls, dice: SeededDice, kind: str, difficulty: str, rows: int, columns: int) -> Sample:
        theme = draw_theme(dice)
        plan = fair_plan(dice, theme, kind, difficulty, rows, columns)
        return Sample(theme.story, plan.cells(), plan)

    def _redraw(self, dice: SeededDice) -> Sample:
        theme = draw_theme(dice)
        plan = varied_plan(dice, theme, self._plan, self.kind, self.difficulty)
        return Sample(theme.story, plan.cells(), plan)

    @property
    def _plan(self) -> Plan:
        assert self._sample.plan is not None
        return self._sample.plan

    @cached_property
    def _grown(self) -> Tree:
        return _LEARNERS.get(self.kind, id3)(self._table)

    @property
    def tree(self) -> Tree:
        return self._grown

    @property
    def _rows(self) -> Subset:
        return Subset.whole(self._sample.cells, "gini" if self.kind == "gini" else "entropy")

    def _given(self) -> list[Block]:
        cut = _(
            "{name} is a number: try a threshold halfway between each pair of neighbouring "
            "values among the node's rows, and keep the one that lowers the impurity most. It may "
            "be asked about again further down."
        )
        cuts = [cut.format(name=name) for name in self._table.select_dtypes("number")]
        method = _(_METHODS[self.kind]).format(target=self.target)
        return [say(self._sample.story), table_block(self._table), say(method, *cuts)]

    def _tasks(self) -> list[Task]:
        each = 1 if self.kind == "gain" else 2
        lower = sum(not node.is_leaf for node in self._grown.walk()) - 1
        return [
            Task(
                _(_ROOT_TASKS[self.kind]),
                1 + each * len(self._rows.columns),
                _("1 for the impurity of the table, and {each} for each column.").format(each=each),
            ),
            Task(
                _(
                    "Choose the root's question. Do the same in each branch, until each leaf is "
                    "pure."
                ),
                1 + 3 * lower,
                _("1 for the root's question. At each node below: 2 for scores, 1 for the choice."),
            ),
            Task(
                _("Draw the finished tree. Show your working, to three decimals."),
                2,
                _("1 for the questions and their branches, and 1 for the leaves."),
                is_drawing=True,
            ),
        ]

    def _by_hand(self) -> str:
        return _(
            "To check your tree by hand, send each row down it: all should reach a leaf of their "
            "own class. No split's weighted impurity can be above that of its node."
        )

    def _answers(self, brief: bool) -> list[list[Block]]:
        decisions = Decisions(self._grown, self._table)
        (*scores, choice), *lower = (
            node_working(decisions.at(node), columns=[] if brief else None)
            for node in self._grown.walk()
            if not (brief and node.is_leaf)
        )
        below = [block for blocks in lower for block in blocks]
        return [
            scores,
            [choice, *below],
            [Heading(_("The finished tree")), tree_block(self._grown)],
        ]

    @property
    def _arguments(self) -> list[str]:
        ratios = [] if self.kind == "gini" else ["split_information", "ratio"]
        impurities = ["impurity", self._rows.criterion]
        return ["node", *impurities, "threshold", "branches", "weighted", "gain", *ratios, "choice"]

    def _reader(self) -> AnswerReader:
        first = {
            "gain": ["entropy", "gain", "choice"],
            "gain_ratio": ["entropy", "gain", "split_information", "ratio", "choice"],
            "gini": ["gini", "weighted", "choice"],
        }
        return AnswerReader(self._table, [*self._arguments, "tree"], first[self.kind])

    def _about_first_call(self) -> str:
        return _(
            "The braces take any column, or several; choice is the column that wins. Below the "
            "root, add the way there: {node}."
        ).format(node=self._reader().example("node"))

    def _more_checks(self, name: str) -> list[Block]:
        reader, branches = self._reader(), [_("A branch is named by its value.")]
        if self.kind == "gini":
            branches.append(_('Join several values with "or".'))
        if reader.numeric:
            branches.append(_('For a number, write "<= 5" or "> 5", with your threshold.'))
        return [
            say(self._about_first_call(), *branches, _("Give the whole tree like this:")),
            Listing([f"{name}.check({reader.example('tree')})"]),
        ]

    def _feedback(self, answers: Mapping[str, Any]) -> Iterator[Feedback]:
        yield from node_marks(self._grown.root, self._rows, answers)
        if "tree" in answers:
            yield from tree_marks(self._grown.root, self._rows, answers["tree"])
