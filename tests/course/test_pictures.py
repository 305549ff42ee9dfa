"""A picture on its way from a cell into a built notebook."""

from base64 import b64decode
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pytest
from nbformat.v4 import new_code_cell
from PIL import Image

from authoring.execution import run
from authoring.palette import in_a_palette
from dtlib.plots.style import NUMBERS, PALETTE


def pixels(png):
    return np.asarray(Image.open(BytesIO(png)).convert("RGB")).astype(int)


def test_a_palette_keeps_the_classes_colours_and_a_smooth_scale():
    figure, (bars, scale) = plt.subplots(1, 2, dpi=200)
    bars.bar(range(len(PALETTE)), 1, color=PALETTE)
    scale.imshow([np.arange(256)], cmap=NUMBERS, aspect="auto")
    figure.savefig(file := BytesIO(), format="png")
    stored = in_a_palette(file.getvalue())
    image = Image.open(BytesIO(stored))
    assert image.mode == "P" and len(stored) < len(file.getvalue()) / 2
    shown = {"#{:02X}{:02X}{:02X}".format(*rgb) for _n, rgb in image.convert("RGB").getcolors()}
    assert shown >= {*PALETTE, "#FFFFFF"}
    assert np.quantile(abs(pixels(stored) - pixels(file.getvalue())), 0.999) <= 4


@pytest.mark.full
def test_a_notebooks_figure_is_sharp_and_says_how_small_its_text_is(tmp_path):
    draw = "plt.subplots(1, 2, figsize={}, layout='constrained')\nplt.show()"
    start = "import dtlib, matplotlib.pyplot as plt\ndtlib.start()"
    cells = [new_code_cell(code) for code in (start, draw.format((8, 3)), draw.format((12, 30)))]
    run(cells, tmp_path)
    for cell, width, sharpness in zip(cells[1:], (800, 1200), (2, 1), strict=True):
        [output] = cell.outputs
        about = output.metadata["image/png"]
        assert about["smallest_text"] == 16.67  # 12 pt at 100 dots to the inch
        assert about["width"] == pytest.approx(width, abs=20) and len(about["panels"]) == 2
        height, width, _colours = pixels(b64decode(output.data["image/png"])).shape
        assert (width // sharpness, height // sharpness) == (about["width"], about["height"])
