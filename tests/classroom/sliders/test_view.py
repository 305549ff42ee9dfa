"""What every slider promises: one output, a still picture, fixed axes, and no side effects."""

import subprocess
import sys

import matplotlib.pyplot as plt
import pytest

import dtlib
from dtlib.plots.description import describe

MELONS = dtlib.load("watermelon_numeric", language="en")
SLIDERS = {
    "entropy": dtlib.sliders.entropy,
    "threshold": lambda: dtlib.sliders.threshold(MELONS, "Density"),
    "depth": lambda: dtlib.sliders.depth(MELONS, validation=MELONS),
    "alpha": lambda: dtlib.sliders.alpha(MELONS, validation=MELONS),
}


def frame(view):
    ax = view.figure.axes[0]
    return ax.get_position().bounds, ax.get_xlim(), ax.get_ylim(), view.figure.bbox.bounds


@pytest.mark.parametrize("name", SLIDERS)
def test_moving_changes_the_picture_and_nothing_else(name, capsys):
    view = SLIDERS[name]()
    [slider] = view.controls
    first, start, before = view._repr_mimebundle_(), slider.value, frame(view)
    assert first["application/vnd.jupyter.widget-view+json"]["model_id"] == view.widget.model_id
    assert first["image/png"].startswith(b"\x89PNG")
    assert first["text/plain"] == describe(view.figure)

    dtlib.set_language("zh")  # a slider keeps the language that it was made in
    slider.value = 1 if start != 1 else 0
    assert view.image.value != first["image/png"] and frame(view) == before
    slider.value = start
    assert view._repr_mimebundle_() == first
    assert plt.get_fignums() == [] and capsys.readouterr() == ("", "")


@pytest.mark.full
def test_importing_the_library_does_not_import_the_widgets():
    code = "import sys, dtlib; sys.exit('ipywidgets' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("name", SLIDERS)
def test_its_text_is_legible_on_a_slide_and_on_a_phone(name):
    view = SLIDERS[name]()
    about = view._metadata()["image/png"]
    width, height, text = about["width"], about["height"], about["smallest_text"]
    assert text * max(min(1200 / width, 480 / height), min(860 / width, 550 / height)) >= 18
    assert text * 358 / (width * (view.seam or 1)) >= 11
