from itertools import combinations

import matplotlib.pyplot as plt
import pytest

import dtlib
from dtlib.plots.confusion import plot_confusion

pytestmark = pytest.mark.filterwarnings("error:Glyph")


def test_true_classes_are_rows_and_predictions_are_columns():
    ax = plot_confusion(["a", "a", "a", "b"], ["a", "b", "b", "b"])
    cells = {text.get_position(): text.get_text() for text in ax.texts}
    assert cells == {(0, 0): "1", (1, 0): "2", (0, 1): "0", (1, 1): "1"}
    assert ax.get_title("left") == "2 of 4 right (50.0%)"


@pytest.mark.parametrize("size", [None, (5, 4)])
def test_many_classes_stay_readable_and_keep_the_mistakes(size):
    truth = [f"类别 $_{number}$" for number in range(100)] * 30
    predictions = [truth[98] if label == truth[99] else label for label in truth]
    given = size and plt.subplots(figsize=size, layout="constrained")[1]
    ax = plot_confusion(truth, predictions, ax=given)
    ax.figure.draw_without_rendering()
    assert sum(int(text.get_text()) for text in ax.texts) == 3000
    assert {truth[98], truth[99]} <= {tick.get_text() for tick in ax.get_yticklabels()}
    texts = [*ax.texts, *ax.get_xticklabels(), *ax.get_yticklabels()]
    assert min(text.get_fontsize() for text in texts) >= 12
    extents = [text.get_window_extent() for text in texts]
    assert not any(one.overlaps(other) for one, other in combinations(extents, 2))


def test_each_letter_of_the_alphabet_has_its_own_row():
    letters = [*"abcdefghijklmnopqrstuvwxyz"]
    ax = plot_confusion(letters * 150, letters * 150)
    assert [tick.get_text() for tick in ax.get_yticklabels()] == letters


def test_no_rows_are_refused():
    with pytest.raises(dtlib.TableError, match="no rows"):
        plot_confusion([], [])
