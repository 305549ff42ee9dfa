import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_hex

import dtlib
from dtlib.plots.style import ACCENT, BLUE, ORANGE
from dtlib.plots.tree import plot_tree
from tests.plots.pictures import assert_readable, cards, random_table, words
from tests.samples import rows

pytestmark = pytest.mark.filterwarnings("error:Glyph")

FULL = pytest.mark.full
DAY = {"Outlook": "Sunny", "Temperature": "Hot", "Humidity": "High", "Wind": "Weak"}


@pytest.fixture(scope="module")
def tennis():
    return dtlib.id3(dtlib.load("play_tennis"))


def assert_fits_a_page(ax):
    assert_readable(ax)
    width, height = ax.figure.get_size_inches()
    assert width <= 11.8 and height <= 29.8  # a notebook adds 0.1 inch on each side


def in_card(ax, card):
    box = card.get_window_extent()
    return [text.get_text() for text in ax.texts if box.overlaps(text.get_window_extent())]


def stressed(ax):
    """The headings of the cards that are marked or on the row's path."""
    return [in_card(ax, card)[0] for card in cards(ax) if to_hex(card.get_ec()) == ACCENT.lower()]


def leaves_accounted_for(ax):
    folded = [re.fullmatch(r"([\d,]+) more lea(f|ves)", text) for text in words(ax)]
    drawn = sum(card.get_boxstyle().rounding_size > 3 for card in cards(ax))
    return drawn + sum(int(match[1].replace(",", "")) for match in folded if match)


def test_the_tennis_tree_shows_mitchells_questions_and_counts(tennis):
    ax = plot_tree(tennis, title="Play?")
    assert " | ".join(words(ax)) == (
        "Outlook | 5 No, 9 Yes | Sunny | Humidity | 3 No, 2 Yes | High | No | 3 No | Normal | Yes"
        " | 2 Yes | Overcast | Yes | 4 Yes | Rain | Wind | 2 No, 3 Yes | Weak | Yes | 3 Yes"
        " | Strong | No | 2 No"
    )
    assert ax.get_title() == "Play?"
    assert min(text.get_fontsize() for text in ax.texts) >= 14
    assert_fits_a_page(ax)


def test_a_bar_is_shared_out_by_class(tennis):
    bar = next(c for c in plot_tree(tennis).collections if isinstance(c, PolyCollection))
    no, yes = (np.ptp(path.vertices[:, 0]) for path in bar.get_paths())
    assert no / yes == pytest.approx(5 / 9)
    assert [to_hex(colour).upper() for colour in bar.get_facecolor()] == [ORANGE, BLUE]


def test_a_parent_is_centred_above_its_children(tennis):
    boxes = [card.get_window_extent() for card in cards(plot_tree(tennis))]
    root, sunny, overcast, rain = (boxes[number] for number in (0, 1, 4, 5))
    assert sum(root.intervalx) == pytest.approx((sum(sunny.intervalx) + sum(rain.intervalx)) / 2)
    assert root.y0 > sunny.y1 == pytest.approx(rain.y1)
    assert sunny.x1 < overcast.x0 and overcast.x1 < rain.x0


@pytest.mark.parametrize("seed", [*range(5), *(pytest.param(n, marks=FULL) for n in range(5, 40))])
def test_random_trees_with_awkward_labels_are_readable_and_lose_no_leaf(seed):
    dtlib.set_language("zh" if seed % 5 == 4 else "en")
    table = random_table(seed, [8, 20, 50, 300][seed % 4])
    tree = [dtlib.id3, dtlib.cart, dtlib.c45][seed % 3](table)
    options = [{}, {"table": table}, {"highlight": table.iloc[0]}, {"title": "$a_b$ " * 80}]
    ax = plot_tree(tree, **options[seed // 2 % 4])
    ax.figure.set_dpi([100, 72, 200][seed // 3 % 3])
    assert_fits_a_page(ax)
    assert seed % 5 == 4 or leaves_accounted_for(ax) == tree.n_leaves


@pytest.mark.parametrize("layout", ["constrained", "tight", None])
def test_panels_stay_readable_when_the_figure_changes_afterwards(layout):
    figure, panels = plt.subplots(1, 2, figsize=(11, 6), layout=layout)
    trees = [learner(random_table(3, 60)) for learner in (dtlib.id3, dtlib.cart)]
    for tree, ax in zip(trees, panels, strict=True):
        assert plot_tree(tree, ax=ax, title="决策树 $1_$") is ax
    figure.suptitle("one\ntwo\nthree")
    figure.set_size_inches(9, 5)
    for tree, ax in zip(trees, panels, strict=True):
        assert_readable(ax)
        assert leaves_accounted_for(ax) == tree.n_leaves


def test_a_tree_3000_deep_is_folded_as_a_tree_and_as_a_dict():
    tree = dtlib.cart(pd.DataFrame({"x": range(3000), "y": ["a", "b"] * 1500}))
    for ax in (plot_tree(tree), plot_tree(tree.to_dict())):
        assert_fits_a_page(ax)
        assert leaves_accounted_for(ax) == 3000
    assert plot_tree(tree, view="shape").get_xlabel() == "3,000 leaves, depth 2,999"


@pytest.mark.parametrize("count", [500, pytest.param(100_000, marks=FULL)])
def test_surplus_siblings_are_folded_and_can_be_opened(count):
    ids = [f"id{number}" for number in range(count)]
    tree = dtlib.id3(pd.DataFrame({"id": ids, "y": [f"c{n % 100}" for n in range(count)]}))
    ax = plot_tree(tree)
    assert_fits_a_page(ax)
    assert leaves_accounted_for(ax) == count
    skip = int(re.search(r"node=0, skip=(\d+)", words(ax)[-1])[1])
    assert ids[skip - 1] in words(ax) and ids[skip] not in words(ax)
    further = plot_tree(tree, node=0, skip=skip)
    assert ids[skip] in words(further) and ids[skip - 1] not in words(further)
    assert leaves_accounted_for(further) == count - skip
    assert ids[-7] in words(plot_tree(tree, highlight={"id": ids[-7]}))


def test_a_folds_number_is_the_one_that_tree_node_takes():
    tree = dtlib.id3(random_table(1, 300))
    ax = plot_tree(tree)
    folds = [" ".join(in_card(ax, card)) for card in cards(ax)]
    found = [re.match(r"(\d+) more lea.*node=(\d+)$", fold, re.DOTALL) for fold in folds]
    opened = {int(match[2]): int(match[1]) for match in found if match}
    assert len(opened) > 3
    assert opened == {number: tree.node(number).n_leaves for number in opened}


@pytest.mark.parametrize("where", [5, "Rain", ["Rain"]])
def test_a_subtree_says_how_it_was_reached(tennis, where):
    for tree in (tennis, tennis.to_dict()):
        shown = words(plot_tree(tree, node=where))
        assert shown[0] == "Wind" and "Humidity" not in shown
        assert shown[-1] == "Reached by Outlook: Rain"


@pytest.mark.parametrize(
    ("change", "path"),
    [
        ({}, ["Outlook", "Humidity", "No"]),
        ({"Outlook": None}, ["Outlook", "Humidity", "No", "Yes", "Wind", "Yes"]),
        ({"Humidity": "Damp"}, ["Outlook", "Humidity"]),
    ],
)
def test_a_rows_path_is_marked(tennis, change, path):
    for tree in (tennis, tennis.to_dict()):
        ax = plot_tree(tree, highlight=DAY | change)
        assert stressed(ax) == path
        assert ("stops at Humidity" in words(ax)[-1]) == ("Humidity" in change)


def test_the_pieces_of_a_row_are_labelled(tennis):
    shown = words(plot_tree(tennis, highlight=DAY | {"Outlook": None}))
    assert {"Sunny (0.357 of the row)", "Rain (0.357 of the row)"} <= set(shown)  # 5/14 each
    assert "Overcast (0.286 of the row)" in shown  # 4/14
    assert shown[-1] == "Prediction for this row: Yes"


def test_a_row_ends_in_an_empty_branch():
    tree = dtlib.id3(rows("a,p,y / a,q,n / b,r,n / b,p,n / b,p,n"))
    ax = plot_tree(tree, highlight=["a", "r"])
    assert "no rows" in words(ax)
    assert stressed(ax) == ["column 0", "column 1", "y"]


@pytest.mark.parametrize(("x", "leaf"), [(2.5, "low"), (2.6, "high"), (-1, "low")])
def test_a_dicts_thresholds_and_groups_are_followed(x, leaf):
    tree = {"c": {"a or b": {"x": {"<= 2.5": "low", "> 2.5": "high"}}, "z": "other"}}
    assert stressed(plot_tree(tree, highlight={"c": "b", "x": x})) == ["c", "x", leaf]


def test_marked_nodes_stand_out_and_a_partial_tree_keeps_its_places(tennis):
    assert stressed(plot_tree(tennis, mark=[["Rain"], 1])) == ["Humidity", "Wind"]
    whole, part = plot_tree(tennis), plot_tree(tennis, only=[0, 1])
    assert words(part).count("?") == 4 and "Wind" not in words(part)
    places = [[card.get_window_extent().bounds for card in cards(ax)] for ax in (whole, part)]
    assert places[1] == places[0][:6]


def test_one_leaf_a_bare_label_and_regression():
    assert words(plot_tree(dtlib.id3(rows("a,y / b,y")))) == ["y", "2 y"]
    assert words(plot_tree("$5_to_$10")) == ["$5_to_$10"]
    table = pd.DataFrame({"x": [1, 2, 3], "y": [1.0, 2.0, 9.0]})
    ax = plot_tree(dtlib.cart(table, criterion="squared_error", max_depth=1), table=table)
    assert words(ax)[:8] == ["x", "3 rows, mean 4", "≤ 2.5", "1.5", "2 rows", "> 2.5", "9", "1 row"]
    assert len(ax.collections[-1].get_offsets()) == 3


def test_a_histogram_puts_each_class_on_its_side_of_the_threshold():
    table = pd.DataFrame({"x": [0, 0, 0, 3.99, 4.01, 10], "y": ["No"] * 4 + ["Yes"] * 2})
    ax = plot_tree(dtlib.cart(table), table=table)
    bars, cut = ax.collections[-1], ax.patches[-1].get_path().vertices[0, 0]
    corners = [path.vertices for path in bars.get_paths()]
    assert [to_hex(c).upper() for c in bars.get_facecolor()] == [ORANGE, ORANGE, BLUE, BLUE]
    assert corners[1][:, 0].max() <= cut <= corners[2][:, 0].min() + 1e-9
    heights = np.array([np.ptp(bar[:, 1]) for bar in corners])
    assert heights / heights[1] == pytest.approx([3, 1, 1, 1])
    assert words(ax)[-2:] == ["0", "10"]


def test_the_shape_has_a_dot_for_each_leaf_at_its_depth(tennis):
    ax = plot_tree(tennis, view="shape")
    branches, leaves = ax.collections
    assert len(branches.get_segments()) == 7
    assert leaves.get_offsets().tolist() == [[0, 2], [1, 2], [2, 1], [3, 2], [4, 2]]


def test_the_users_settings_are_left_alone(tennis):
    before = dict(plt.rcParams)
    plot_tree(tennis)
    assert dict(plt.rcParams) == before


def test_what_is_no_tree_is_refused(tennis):
    endless = {"a": {}}
    endless["a"]["x"] = endless
    for tree, complaint in [
        ({"a": "x", "b": "y"}, "one column and its branches"),
        ({"a": {"x": {}}}, "one column and its branches"),
        (dtlib.load("play_tennis"), "neither: DataFrame"),
        (endless, "contains itself"),
    ]:
        with pytest.raises(dtlib.TableError, match=complaint):
            plot_tree(tree)
    for options, complaint in [
        ({"view": "outline"}, "'full', 'shape'"),
        ({"node": 8}, "no node 8"),
        ({"skip": 3}, "less than 3"),
        ({"highlight": dtlib.load("play_tennis")}, "one row"),
        ({"highlight": {"Outlook": "Rain"}}, "no column 'Humidity'"),
    ]:
        with pytest.raises(ValueError, match=complaint):
            plot_tree(tennis, **options)


def test_a_count_is_never_wrapped_away_from_its_class():
    ax = plt.subplots(figsize=(10.5, 4.5))[1]
    dtlib.set_language("zh")
    dtlib.plot_tree(dtlib.cart(dtlib.load("wine"), max_depth=2), ax=ax)
    lines = [line for text in ax.texts for line in text.get_text().splitlines()]
    assert any("品种甲 57" in line for line in lines)
    assert not any(line.isdigit() for line in lines)
