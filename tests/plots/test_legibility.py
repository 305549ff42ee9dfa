import json
from io import BytesIO

import matplotlib.pyplot as plt
import pytest

from dtlib.plots.legibility import legibility


def measured(figure, **options):
    return json.loads(json.dumps(legibility(figure, **options)))


def grid(*shape, **options):
    return plt.subplots(*shape, figsize=(10, 5), dpi=100, layout="constrained", **options)


def test_the_smallest_text_is_one_that_shows():
    figure, ax = plt.subplots(figsize=(4, 3), dpi=144)
    ax.set_title("$x_1$", size=15)
    ax.tick_params(labelsize=6)
    ax.text(0, 0, " ", size=2)
    ax.text(0, 0, "hidden", size=3, visible=False)
    assert measured(figure) == {"width": 576, "height": 432, "smallest_text": 12}
    ax.set_axis_off()
    assert measured(figure)["smallest_text"] == 30
    ax.legend(ax.plot([0, 1]), ["a line"], fontsize=7)
    assert measured(figure)["smallest_text"] == 14


def test_a_picture_without_words_has_no_smallest_text():
    figure, ax = plt.subplots()
    ax.set(xticks=[], yticks=[])
    assert "smallest_text" not in measured(figure)


def test_panels_come_in_reading_order_and_hold_their_words():
    figure, axes = grid(2, 2)
    words = [figure.suptitle("Above all")]
    words += [ax.set_title("tall\n" * n + "title") for n, ax in enumerate(axes.flat)]
    words += [figure.legend(axes[0, 0].plot([0, 1]), ["key"], loc="outside lower center")]
    for (left, top, right, bottom), text in zip(measured(figure)["panels"], words, strict=True):
        box = text.get_window_extent()
        assert left < box.x0 / 1000 < box.x1 / 1000 < right
        assert top < 1 - box.y1 / 500 < 1 - box.y0 / 500 < bottom


def test_a_cropped_picture_is_measured_from_its_own_edges():
    figure = plt.figure(figsize=(10, 5), dpi=100)
    for left in (0.1, 0.4):
        figure.add_axes((left, 0.2, 0.2, 0.4)).set_axis_off()
    found = measured(figure, cropped=True)  # 5 by 2 inches, and 0.1 all round
    assert (found["width"], found["height"]) == (520, 220)
    assert found["panels"][1] == pytest.approx(
        [310 / 520, 10 / 220, 510 / 520, 210 / 220], abs=0.02
    )


def test_the_resolution_that_it_was_saved_at_changes_nothing():
    figure, axes = grid(1, 2)
    axes[0].text(0.6, 0.5, "up to the edge")
    figure.legend(axes[0].plot([0, 1]), ["a key " * 9], loc="outside lower center")
    before = measured(figure)["panels"]
    figure.savefig(BytesIO(), dpi=200)
    after = legibility(figure)["panels"]
    assert after == [pytest.approx(panel, abs=0.02) for panel in before] and len(after) == 3


def test_axes_stay_with_the_scale_that_they_borrow():
    assert "panels" not in measured(grid(1, 2, sharey=True)[0])
    columns = measured(grid(2, 3, sharex=True)[0])["panels"]
    assert [bottom - top > 0.9 for _left, top, _right, bottom in columns] == [True] * 3
    figure, (_left, right) = grid(1, 2, sharey=True)
    right.tick_params(labelleft=True)
    right.twinx()
    assert len(measured(figure)["panels"]) == 2


@pytest.mark.parametrize(
    "join",
    [
        lambda figure, axes: axes[0].text(0.9, 0.5, "across the gap " * 3, in_layout=False),
        lambda figure, axes: figure.colorbar(axes[0].imshow([[0, 1]]), ax=axes),
        lambda figure, axes: figure.supylabel("of both"),
        lambda figure, axes: figure.add_artist(plt.Line2D([0.3, 0.7], [0.5, 0.5])),
    ],
)
def test_nothing_that_panels_share_is_cut(join):
    figure, axes = grid(1, 2)
    join(figure, axes)
    assert "panels" not in measured(figure)


def test_axes_that_are_stacked_already_are_left_whole():
    assert "panels" not in measured(grid(2, 1)[0])
