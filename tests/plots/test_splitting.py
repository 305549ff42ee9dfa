import warnings
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.patches import Circle

import dtlib
from dtlib.plots.splitting import plot_splits
from dtlib.plots.style import BLUE, ORANGE

YES, NO = BLUE.lower(), ORANGE.lower()


def words(ax):
    return [text.get_text() for text in ax.texts if text.get_text()]


def piles(ax):
    """The colours of the dots above the question, and then of those in each bin."""
    dots = [(*p.center, to_hex(p.get_facecolor())) for p in ax.patches if isinstance(p, Circle)]
    found = [Counter(colour for _, y, colour in dots if y > 9)]
    for walls in ax.lines:
        (left, floor), (right, rim) = walls.get_xydata().min(0), walls.get_xydata().max(0)
        found.append(Counter(c for x, y, c in dots if left < x < right and floor < y < rim))
    assert sum(pile.total() for pile in found) == len(dots)
    return found


def awkward_tables():
    rng = np.random.default_rng(0)
    return {
        "one row": [["a", "y"]],
        "one class": [["a", "y"], ["b", "y"]],
        "missing": [["a", 1.5, "y"], [None, None, "n"], ["b", 2.5, "n"]],
        "symbols": pd.DataFrame({"$x_$": ["$5_to_$10", "_{a}"], "_$y$": ["_in", "$_$"]}),
        "long": pd.DataFrame({"问" * 200: ["长" * 200, "x" * 200], "c" * 200: ["y" * 200, "n"]}),
        "many": pd.DataFrame(
            {"id": [f"r{n}" for n in range(300)], "c": rng.integers(0, 100, 300).astype(str)}
        ),
    }


def test_outlook_sorts_the_days_as_in_the_book():
    [ax] = plot_splits(dtlib.load("play_tennis"), "Play", "Outlook").axes
    assert piles(ax) == [{YES: 9, NO: 5}, {YES: 2, NO: 3}, {YES: 4}, {YES: 3, NO: 2}]
    assert words(ax) == [
        "Outlook?",
        *["Sunny", "2 Yes, 3 No", "0.971 bits"],
        *["Overcast", "4 Yes", "0.000 bits"],
        *["Rain", "3 Yes, 2 No", "0.971 bits"],
    ]


def test_there_is_a_panel_for_each_of_the_first_six_columns():
    figure = plot_splits(dtlib.load("restaurant"), show_entropy=False)
    assert [words(ax)[0] for ax in figure.axes] == [
        "Alt?",
        "Bar?",
        "Fri?",
        "Hun?",
        "Pat?",
        "Price?",
    ]
    assert not any("bits" in word for ax in figure.axes for word in words(ax))


def test_on_a_long_table_a_dot_is_many_rows_and_a_mixed_branch_never_looks_pure():
    figure = plot_splits([["a", "Yes"]] * 1_999 + [["a", "No"]] + [["b", "No"]] * 2_000)
    assert piles(figure.axes[0])[1:] == [{YES: 20, NO: 1}, {NO: 20}]
    assert "about 100 rows" in figure.legends[0].get_title().get_text()


def test_surplus_branches_share_a_bin_that_claims_no_entropy():
    [ax] = plot_splits(dtlib.load("play_tennis").reset_index(), "Play", "Day").axes
    assert piles(ax)[-1] == {YES: 7, NO: 3}
    assert words(ax)[-2:] == ["10 more", "7 Yes, 3 No"]


def test_codes_are_cut_unless_they_are_called_categorical():
    fruit = dtlib.load("fruit", "en")
    assert len(plot_splits(fruit, columns="Colour").axes[0].lines) == 2
    assert len(plot_splits(fruit, columns="Colour", categorical="Colour").axes[0].lines) == 3


@pytest.mark.parametrize("name", awkward_tables())
def test_dots_stay_in_their_bins_on_any_table(name):
    figure = plot_splits(awkward_tables()[name])
    with warnings.catch_warnings(action="error"):
        figure.canvas.draw()
    assert all(pile for ax in figure.axes for pile in piles(ax))


@pytest.mark.parametrize(
    ("table", "message"), [([["y"], ["n"]], "only its target"), ([[1, 0.5], [2, 1.7]], "measure")]
)
def test_a_table_that_cannot_be_split_is_refused(table, message):
    with pytest.raises(dtlib.TableError, match=message):
        plot_splits(table)
