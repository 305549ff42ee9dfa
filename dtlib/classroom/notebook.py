"""The set-up that a lesson's first cell does."""

import warnings
from base64 import b64encode
from io import BytesIO
from typing import Any

import matplotlib as mpl
import pandas as pd
from matplotlib.figure import Figure
from PIL import Image

from dtlib.errors import TableWarning
from dtlib.language import set_language
from dtlib.plots.description import describe
from dtlib.plots.legibility import CROP_MARGIN, legibility
from dtlib.plots.style import course_style

_MOST_DOUBLED = 2_000_000  # pixels: a larger picture is not worth four times the memory

_show_other_warning = warnings.showwarning


def start(language: str = "en") -> None:
    """Set the language, and give this notebook's own figures and tables the course's look."""
    from IPython.core.getipython import get_ipython

    set_language(language)
    pd.set_option("display.html.use_mathjax", False)  # a price such as $10-$20 is not a formula
    pd.set_option("display.precision", 4)
    warnings.showwarning = _show_warning
    shell: Any = get_ipython()
    if hasattr(shell, "kernel"):
        shell.run_line_magic("matplotlib", "inline")  # first, since it resets the formatters
        plain_text = shell.display_formatter.formatters["text/plain"]
        plain_text.for_type(Figure, lambda figure, out, _cycle: out.text(describe(figure)))
        shell.display_formatter.formatters["image/png"].for_type(Figure, _picture)
    mpl.rcParams.update(course_style())


def _picture(figure: Figure) -> tuple[str, dict[str, Any]] | None:
    """A PNG sharp enough for a projector, and the size to show it at with other measurements."""
    if not figure.axes and not figure.lines:
        return None
    sharpness = 2 if figure.bbox.width * figure.bbox.height <= _MOST_DOUBLED else 1
    png, dpi = BytesIO(), sharpness * figure.dpi
    figure.savefig(png, format="png", dpi=dpi, bbox_inches="tight", pad_inches=CROP_MARGIN)
    with Image.open(png) as image:
        size = {"width": image.width // sharpness, "height": image.height // sharpness}
    return b64encode(png.getvalue()).decode("ascii"), legibility(figure, cropped=True) | size


def _show_warning(message: Any, category: type[Warning], *args: Any, **kwargs: Any) -> None:
    """Show a note about a table as a sentence, without a file name and a line of code."""
    if issubclass(category, TableWarning):
        print(message)
    else:
        _show_other_warning(message, category, *args, **kwargs)
