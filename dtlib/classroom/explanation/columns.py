"""The working for one column at one node: the splits tried, the branches, and the scores."""

import numpy as np

from dtlib.classroom.explanation import guards
from dtlib.classroom.explanation.document import (
    Block,
    Heading,
    Items,
    Line,
    Paragraph,
    listed,
    say,
    short,
)
from dtlib.classroom.explanation.formulas import TEXT, Equation, Number, Symbol, operation
from dtlib.classroom.explanation.measures import Measure, SquaredError, information
from dtlib.classroom.explanation.phrases import rows_summary
from dtlib.language import _
from dtlib.learners.decisions.candidates import Branch, Candidate
from dtlib.tree.arrays import TOLERANCE

_MOST_BRANCHES = 8
_MOST_TRIALS = 16
_FEW_TRIALS = 5


def split_working(candidate: Candidate, measure: Measure) -> list[Line]:
    """A line for each branch of one split, and for each of its scores."""
    return [
        *_known_rows(candidate, measure),
        *_branches(candidate, measure),
        [_label(_(measure.after_title)), measure.of_branches(candidate)],
        [_label(_(measure.gain_title)), measure.of_gain(candidate)],
        *guards.penalty(candidate),
        *_ratio(candidate),
    ]


def column_working(candidate: Candidate, measure: Measure, compact: bool) -> list[Block]:
    lines = split_working(candidate, measure)
    notes = say(
        "" if compact else _trials(candidate, measure),
        _tied_trials(candidate),
        guards.threshold(candidate),
        _missing_side(candidate, measure),
    )
    heading = Heading(short(candidate.name), 2)
    return [heading, notes, Items(lines)] if notes != Paragraph([""]) else [heading, Items(lines)]


def _label(name: str) -> str:
    return _("{name}: ").format(name=name)


def _known_rows(candidate: Candidate, measure: Measure) -> list[Line]:
    if candidate.missing is None or candidate.at.settings.binary:
        return []
    message = _("The gain is worked on K, the {rows} with a value, and scaled by their share: ")
    impurity = measure.of_rows(candidate.before, Symbol(measure.symbol, "K"))
    return [[message.format(rows=rows_summary(candidate.before)), impurity]]


def _branches(candidate: Candidate, measure: Measure) -> list[Line]:
    branches = candidate.branches
    lines = [_branch(branch, measure) for branch in branches[:_MOST_BRANCHES]]
    if len(branches) > _MOST_BRANCHES:
        lines.append([_("And so on, for {count:,} branches in all.").format(count=len(branches))])
    return lines


def _branch(branch: Branch, measure: Measure) -> Line:
    condition, rows = branch
    label = _label(_(", ").join([short(condition), rows_summary(rows)]))
    impurity = measure.of_rows(rows, Symbol(measure.symbol))
    if isinstance(measure, SquaredError):
        mean = _("mean {mean}, ").format(mean=measure.number(rows.mean or 0.0).write(TEXT))
        return [label + mean, impurity]
    return [label, impurity]


def _ratio(candidate: Candidate) -> list[Line]:
    if candidate.ratio is None or candidate.split_information is None or candidate.net_gain < 0:
        return []
    weights, label = (
        [rows.weight for _condition, rows in candidate.branches],
        _("Split information"),
    )
    if candidate.missing is not None:
        weights.append(candidate.missing.weight)
        label = _("Split information, with the missing rows as one more branch")
    split = Number(candidate.split_information)
    ratio = operation("over", Number(candidate.net_gain), split)
    return [
        [_label(label), Equation(None, information(weights), split)],
        [_label(_("Gain ratio")), Equation(None, ratio, Number(candidate.ratio))],
    ]


def _trial_score(gain: float, candidate: Candidate, measure: Measure) -> str:
    """CART's books rank splits by the impurity left, and ID3's by the gain."""
    left = candidate.at.whole.impurity - gain
    return measure.gain(max(left, 0) if candidate.at.settings.binary else gain).write(TEXT)


def _trials(candidate: Candidate, measure: Measure) -> str:
    trials, binary = candidate.trials, candidate.at.settings.binary
    if trials is None:
        return _lined_up(candidate) if binary else ""
    if len(trials) < 2:
        return ""
    message = _("{count:,} splits were tried. {score} of each: {trials}.")
    shown = trials[:_MOST_TRIALS]
    if len(trials) > _MOST_TRIALS:
        message = _("{count:,} splits were tried. {score} of the best few: {trials}.")
        ranks = (trials.gains / candidate.at.unit).round(9)
        shown = [trials[n] for n in np.lexsort((-ranks, ~trials.is_chosen))[:_FEW_TRIALS]]
    entry = _("{split} gives {score}")
    texts = [
        entry.format(split=short(t.left.label), score=_trial_score(t.gain, candidate, measure))
        for t in shown
    ]
    score = _(measure.after_title) if binary else _(measure.gain_title)
    return message.format(count=len(trials), score=score, trials=_("; ").join(texts))


def _lined_up(candidate: Candidate) -> str:
    if candidate.at.whole.mean is None:
        return _(
            "There are too many values to try every grouping. They were lined up by their share "
            "of the commonest class, and the line was cut at the best place."
        )
    return _(
        "There are too many values to try every grouping. They were lined up by their mean, and "
        "the line was cut at the best place."
    )


def _tied_trials(candidate: Candidate) -> str:
    trials = candidate.trials
    if trials is None or not trials.is_tied.any():
        return ""
    if candidate.column.is_category:
        message = _("The split {chosen} ties with {others}. The first that the search met wins.")
    else:
        message = _("The split {chosen} ties with {others}. The lowest threshold wins.")
    tied = np.flatnonzero(trials.is_tied)
    others = listed((trials[n].left.label for n in tied[:_FEW_TRIALS]), total=len(tied))
    return message.format(chosen=short(trials[trials.is_chosen.argmax()].left.label), others=others)


def _missing_side(candidate: Candidate, measure: Measure) -> str:
    moved = candidate.gain_with_missing_moved
    if candidate.missing is None or not candidate.at.settings.binary:
        return ""
    if moved is None:
        message = _(
            "The value is missing in {rows}. The other side would leave a branch too small."
        )
    elif abs(moved - candidate.gain) <= TOLERANCE * candidate.at.unit:
        message = _("The value is missing in {rows}. Either side scores the same for them.")
    else:
        message = _(
            "The value is missing in {rows}. They take the better side: the other gives {score}."
        )
    score = _trial_score(moved or 0.0, candidate, measure)
    return message.format(rows=rows_summary(candidate.missing), score=score)
