"""The lessons' kinds of picture have no text under 18 px when they are fitted to a slide."""

import pytest

import dtlib
from dtlib.classroom.scoreboard import Scoreboard
from dtlib.plots.boosting import plot_rounds
from dtlib.plots.forest import plot_importance
from dtlib.plots.gain import plot_gains
from dtlib.plots.growth import plot_growth
from dtlib.plots.legibility import legibility
from dtlib.plots.splitting import plot_splits
from dtlib.plots.thresholds import plot_gain_by_threshold


def tree_of_melons():
    tree = dtlib.id3(dtlib.load("watermelon"))
    assert tree.depth == 4
    return dtlib.plot_tree(tree, title="A title")


def rounds():
    table = dtlib.load("lihang_8_2")
    model = dtlib.boost(table, criterion="squared_error", n_trees=4, max_depth=1)
    return plot_rounds(model, table, [1, 2, 3, 4])[0]


def importance():
    means = dtlib.load("wine").mean(numeric_only=True)
    return plot_importance({"one": means, "two": means}, "A title")[0]


def scoreboard():
    board = Scoreboard(dtlib.load("play_tennis"))
    board.add("0", dtlib.id3)
    board.scores = board.scores.assign(**{str(n): board.scores["0"] for n in range(1, 10)})
    return board.plot()


#: Each picture, and its pieces on a phone.
PICTURES = {
    "tree": (tree_of_melons, 0),
    "shape": (lambda: dtlib.plot_tree(dtlib.cart(dtlib.load("iris")), view="shape"), 0),
    "growth": (lambda: plot_growth(dtlib.id3(dtlib.load("play_tennis")).to_dict())[0], 8),
    "four splits": (lambda: plot_splits(dtlib.load("play_tennis")), 4 + 2),
    "six splits": (lambda: plot_splits(dtlib.load("watermelon")), 6 + 2),
    "gains": (lambda: plot_gains(dtlib.load("wine")), 0),
    "thresholds": (
        lambda: plot_gain_by_threshold(table := dtlib.load("iris"), table.columns[0]),
        0,
    ),
    "rounds": (rounds, 4 + 1),
    "importance": (importance, 2 + 1),
    "scoreboard": (scoreboard, 0),
}


@pytest.mark.parametrize("language", ["en", pytest.param("zh", marks=pytest.mark.full)])
@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_legible_on_a_slide_and_comes_apart_on_a_phone(name, language):
    dtlib.set_language(language)
    draw, pieces = PICTURES[name]
    figure = draw().figure
    found = legibility(figure, cropped=True)
    rooms = (1200, 530), (860, 600)
    scale = max(min(wide / found["width"], high / found["height"]) for wide, high in rooms)
    assert found["smallest_text"] * scale >= 18
    assert len(found.get("panels", [])) == pieces
