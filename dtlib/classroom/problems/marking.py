"""Go through a student's answers in the order of the calculation, and stop at the first slip.

The feedback names the step and, where it can, the mistake. It never gives the right number.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import log, log10
from statistics import mean
from typing import Any

from dtlib.classroom.explanation.document import sentences, short
from dtlib.classroom.explanation.phrases import node_path
from dtlib.classroom.problems.answers import IMPURITIES, SCORES, NamedSplit, TypedQuestion
from dtlib.classroom.problems.labels import BranchLabel
from dtlib.classroom.problems.partitions import Partition, Subset
from dtlib.language import N_, _
from dtlib.tree import Node
from dtlib.tree.arrays import TOLERANCE

ROUNDING = 0.002  # three decimals, allowing for rounding along the way
_SQUARES_ROUNDING = 0.05  # squaring magnifies the rounding of a mean

_TITLES = {
    "weighted": N_("the weighted sum for {name}"),
    "total": N_("the total squared error for {name}"),
    "gain": N_("the gain of {name}"),
    "split_information": N_("the split information of {name}"),
    "ratio": N_("the gain ratio of {name}"),
}
_HINTS = {
    "weighted": N_("Multiply each branch's impurity by its share of the rows, and add them up."),
    "total": N_("Add up the squared errors of the two branches, each about its own mean."),
    "gain": N_("Take the weighted sum from the node's impurity. Give weighted= to check that too."),
    "split_information": N_("It is the entropy of the branches' sizes. The classes play no part."),
    "ratio": N_("Divide the gain by the split information."),
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """The outcome of a check. It is true if everything given is right."""

    message: str
    right: bool
    step: str | None = None  # the argument of `check` that holds the first slip
    column: Any = None

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return self.message


_RIGHT = Feedback("", True)


def first_slip(marks: Iterable[Feedback], first_call: str) -> Feedback:
    """The first mark that is wrong. If none is, a word of praise with any remarks they carry."""
    remarks = []
    for feedback in marks:
        if not feedback:
            return feedback
        remarks.append(feedback.message)
    if not remarks:
        return Feedback(_("Nothing to check yet. Try {call}.").format(call=first_call), False)
    praise = _("Everything that you gave is right.")
    return Feedback(sentences(praise, *dict.fromkeys(remarks)), True)


def mark(step: str, title: str, advice: str | None, column: str | None = None) -> Feedback:
    """A step is right if there is no advice to give."""
    if advice is None:
        return _RIGHT
    message = _("The first step that is wrong: {title}. {advice}")
    return Feedback(message.format(title=title, advice=advice), False, step, column)


def _is_near(given: float, right: float, tolerance: float = ROUNDING) -> bool:
    return abs(given - right) <= tolerance + TOLERANCE


def number_advice(
    given: float, right: float, hint: str, mistakes: Mapping[str, float], tolerance: float
) -> str | None:
    """What to say of a wrong number. `mistakes` has the number that each known one leads to."""
    if _is_near(given, right, tolerance):
        return None
    if _is_near(given, right, 3 * tolerance):
        return _("Close, but not right to three decimals. Round as late as you can.")
    known = (said for said, value in mistakes.items() if _is_near(given, value, tolerance))
    return next(known, hint)


def other_bases(bits: float) -> dict[str, float]:
    return {
        _("That is what the natural logarithm gives. Bits need base 2."): bits * log(2),
        _("That is what base 10 gives. Bits need base 2."): bits * log10(2),
    }


def _rows_below(child: Node, rows: Subset) -> Subset:
    """Those of its parent's rows that reach a node."""
    condition = child.condition
    assert condition is not None
    column = str(condition.column)
    low, high = float(condition.above or "-inf"), float(condition.at_most or "inf")
    values = condition.values or [value for value in rows.values(column) if low < value <= high]
    return rows.where(column, values)


def _child(node: Node, rows: Subset, label: BranchLabel) -> Node | None:
    """The child that gets the rows which a student's label describes."""
    if node.column is None or node.column.name != label.column:
        return None
    described = rows.where(label.column, label.values)
    return next((child for child in node.children if _rows_below(child, rows) == described), None)


def _is_halfway(label: BranchLabel, child: Node | None) -> bool:
    """Whether a label has the right tree's threshold, if it needs one."""
    text = child and child.condition and (child.condition.at_most or child.condition.above)
    return not text or any(_is_near(cut, float(text)) for cut in label.thresholds)


def _halfway() -> str:
    return _("A threshold lies halfway between two neighbouring values of the node's rows.")


def node_marks(node: Node, rows: Subset, answers: Mapping[str, Any]) -> Iterator[Feedback]:
    """Follow the student's path from the root, and mark their working at its end."""
    for readings in answers.get("node", []):
        children = [child for label in readings if (child := _child(node, rows, label))]
        if not children:
            message = _(
                "The right tree has no branch {branch} at {path}. Check the question there first. "
                "To check a branch of another split, stay at that node and give branches=."
            )
            text = message.format(branch=short(readings[0].text), path=node_path(node))
            yield Feedback(text, False, "node")
            return
        node, rows = children[0], _rows_below(children[0], rows)
    if "mean" in answers:
        title = _("the mean of the rows at {path}").format(path=node_path(node))
        yield mark("mean", title, _mean_advice(answers["mean"], rows))
    for step in IMPURITIES:
        if step in answers:
            title = _("the impurity of the rows at {path}").format(path=node_path(node))
            yield mark(step, title, impurity_advice(answers[step], rows))
    for column in rows.columns:
        yield from _column_marks(column, rows, answers)
    if "choice" in answers:
        yield mark(
            "choice", _("the choice of column"), _choice_advice(node, rows, answers["choice"])
        )


def _mean_advice(given: float, rows: Subset) -> str | None:
    hint = _("Add up the targets of the rows that come here, and divide by their number.")
    return number_advice(given, mean(rows.targets), hint, {}, 0.005)


def impurity_advice(given: float, rows: Subset, tolerance: float = ROUNDING) -> str | None:
    right = rows.impurity
    if not rows:
        return None if given == 0 else _("None of this node's rows goes down that branch.")
    if rows.criterion == "squared_error":
        hint = _("Take the mean of these rows from each target, square the results, and add up.")
        variance = _("That is the variance. Add the squares up, and do not divide.")
        return number_advice(given, right, hint, {variance: right / len(rows)}, _SQUARES_ROUNDING)
    if rows.criterion == "gini":
        mistakes = {_("That is the sum of the squares. Take it from 1."): 1 - right}
    else:
        mistakes = other_bases(right) | {_("Check the sign: entropy is never negative."): -right}
    hint = _("Count the rows of each class again, and put their shares into the formula.")
    return number_advice(given, right, hint, mistakes, tolerance)


def _column_marks(column: str, rows: Subset, answers: Mapping[str, Any]) -> Iterator[Feedback]:
    best = rows.best_partitions(column)
    if "candidates" in answers:
        cuts = {split.threshold for split in rows.partitions(column)} - {None}
        hint = _("Sort the different values, and take one threshold in each gap between them.")
        advice = None if answers["candidates"] == cuts else hint
        yield mark("candidates", _("the candidate thresholds"), advice, column)
    for name, given in answers.get("threshold", []):
        if name == column:
            title = _("the threshold for {name}").format(name=column)
            yield mark("threshold", title, _threshold_advice(given, column, rows), column)
            best = [split for split in best if _is_near(given, split.threshold or 0)]
    worked = []  # the branches that the student gave, which may be of any split
    for label, given in answers.get("branches", []):
        if label.column == column:
            worked.append(rows.where(column, label.values))
            title = _("the branch {branch} of {name}").format(branch=short(label.text), name=column)
            yield mark("branches", title, impurity_advice(given, worked[-1]), column)
    for score in SCORES:
        for subject, given in answers.get(score, []):
            if subject.column == column:
                yield _score_mark(score, given, subject, rows, best, worked)


def _threshold_advice(given: float, column: str, rows: Subset) -> str | None:
    cuts = [split for split in rows.partitions(column) if split.threshold is not None]
    if not cuts:
        return _("Only a column with two or more numbers among the node's rows has a threshold.")
    chosen = [split for split in cuts if _is_near(given, split.threshold or 0)]
    if not chosen:
        return _halfway()
    is_best = chosen[0] in rows.best_partitions(column)
    return None if is_best else _("Another threshold lowers the impurity more.")


def _score_mark(
    score: str,
    given: float,
    subject: NamedSplit,
    rows: Subset,
    best: list[Partition],
    worked: list[Subset],
) -> Feedback:
    """A score is for the split that is named, or else for a best one or the one just worked."""
    column, label = subject
    title = _(_TITLES[score]).format(name=short(label.text) if label else column)
    meant, others = best, rows.partitions(column)
    if label:
        described = rows.where(column, label.values)
        meant, others = [split for split in others if described in split.parts], []
    if not meant:
        return mark(score, title, _("No split of this node's rows has that branch."), column)
    advice = [_score_advice(score, given, split) for split in meant]
    if None in advice:
        return _RIGHT
    worse = [split for split in others if split.gain < meant[0].gain - TOLERANCE]
    fitting = [split for split in worse if _score_advice(score, given, split) is None]
    if any(part in worked for split in fitting for part in split.parts):
        remark = _("But another split of {name} lowers the impurity more than the one you worked.")
        return Feedback(remark.format(name=column), True)
    if fitting:
        return mark(score, title, _("That fits a split of this column, but not its best."), column)
    return mark(score, title, advice[0], column)


def _score_advice(score: str, given: float, split: Partition) -> str | None:
    right, hint, tolerance = getattr(split, score), _(_HINTS[score]), ROUNDING
    if len(split.parts) == 1:
        hint = _("This column has one value here, so all the rows stay in one branch.")
    elif score == "ratio":  # dividing by a small number magnifies the rounding of the gain
        tolerance = max(0.004, 0.0015 / split.split_information)
    if split.whole.criterion == "squared_error":
        by_rows = sum(len(part) * part.impurity for part in split.parts) / len(split.whole)
        slips = {
            _("The squared errors need no weights: a larger branch has more terms."): by_rows,
            _("That is the fall in squared error. Give what is left."): split.gain,
        }
        return number_advice(given, right, hint, slips, _SQUARES_ROUNDING)
    plain_mean = mean(part.impurity for part in split.parts)
    unweighted = _("That is what a plain average gives. Weight each branch by its share of rows.")
    mistakes = {
        "weighted": {unweighted: plain_mean, _("That is the gain, the next step."): split.gain},
        "gain": {
            _("That is the weighted sum. Take it from the node's impurity."): split.weighted,
            _("Subtract the other way round: a gain is never negative."): -split.gain,
            unweighted: split.whole.impurity - plain_mean,
        },
    }.get(score, {})
    if split.whole.criterion == "entropy" and score != "ratio":  # a ratio is the same in any base
        mistakes |= other_bases(right)
    return number_advice(given, right, hint, mistakes, tolerance)


def _choice_advice(node: Node, rows: Subset, choice: NamedSplit | None) -> str | None:
    if node.column is None:
        return _("The rows here have one class, so this node is a leaf.") if choice else None
    if choice is None:
        return _("The rows here have more than one class, so this node is not a leaf.")
    if choice.column != node.column.name:
        return _("Another column scores better. Compare them all.")
    if choice.branch is None:
        return None
    if (child := _child(node, rows, choice.branch)) is None:
        return _("The column is right, but its branches are not.")
    return None if _is_halfway(choice.branch, child) else _halfway()


def tree_marks(root: Node, rows: Subset, given: TypedQuestion | str | float) -> Iterator[Feedback]:
    """A student's tree beside the right one, from the root down.

    A problem is set only if each node has a clear winner, so its rules allow just one tree.
    """
    pending = [(root, rows, given)]
    for node, here, theirs in pending:  # the list grows as it is read
        title = _("the tree, at {path}").format(path=node_path(node))
        yield mark("tree", title, _node_advice(node, here, theirs))
        for label, subtree in theirs.branches if isinstance(theirs, TypedQuestion) else []:
            if child := _child(node, here, label):
                pending.append((child, _rows_below(child, here), subtree))


def _node_advice(node: Node, rows: Subset, theirs: TypedQuestion | str | float) -> str | None:
    if node.is_leaf == isinstance(theirs, TypedQuestion):
        return _("Check whether this node should be a leaf.")
    if isinstance(theirs, float | int):
        return _mean_advice(theirs, rows)
    if isinstance(theirs, str):
        hint = _("A leaf predicts the majority of its training rows.")
        return None if theirs == node.prediction else hint
    if node.column is None or theirs.column != node.column.name:
        return _("Another column belongs here.")
    labels = [label for label, _subtree in theirs.branches]
    children = [_child(node, rows, label) for label in labels]
    categories = [value for label in labels if not label.thresholds for value in label.values]
    one_each = len({c.index for c in children if c}) == len(children) == len(node.children)
    if not one_each or len(set(categories)) < len(categories):
        return _("The column is right, but its branches are not.")
    return None if all(map(_is_halfway, labels, children)) else _halfway()
