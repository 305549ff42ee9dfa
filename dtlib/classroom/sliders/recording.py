"""A slider's picture at each of its stops, for an export to show where there is no Python."""

from base64 import b64encode
from io import BytesIO
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data
from matplotlib import rc_context
from matplotlib.figure import Figure

from dtlib.classroom.sliders.view import Slider
from dtlib.plots.description import describe
from dtlib.plots.legibility import legibility
from dtlib.plots.style import styled

SHARPNESS = 1.5  # a slide is laid out 1280 pixels wide, and a projector has 1920
_MOST_FRAMES = 60


def record_sliders(mime_type: str) -> None:
    """From now on, this kernel shows a slider as its recording, and draws no other picture."""
    shell: Any = get_ipython()
    shell.display_formatter.active_types = ["text/plain"]
    shell.display_formatter.ipython_display_formatter.for_type(
        Slider, lambda slider: publish_display_data({mime_type: record(slider)})
    )


@styled
def record(slider: Slider) -> dict[str, Any]:
    """The frames, and what a page needs to show them, as JSON can hold it."""
    start, description = slider.control.value, describe(slider.figure)
    positions = _some_stops(len(slider.labels), {start, slider.best})
    stops = []
    for position in positions:
        figure = slider.figure_at(position)
        picture = b64encode(_webp(figure)).decode("ascii")
        stops.append({"label": slider.labels[position], "words": _words(figure), "webp": picture})
    slider.redraw()
    measured = legibility(slider.figure)
    return {
        "description": description,
        "name": slider.name,
        "stops": stops,
        "start": positions.index(start),
        "seam": slider.seam,
        "width": measured["width"],
        "height": measured["height"],
        "smallest_text": measured["smallest_text"],
    }


def _some_stops(count: int, needed: set[int]) -> list[int]:
    if count <= _MOST_FRAMES:
        return list(range(count))
    spread = np.linspace(0, count - 1, _MOST_FRAMES - len(needed)).round().astype(int)
    return sorted({*spread.tolist(), *needed})


def _webp(figure: Figure) -> bytes:
    file = BytesIO()
    exact = {"lossless": True, "method": 2, "quality": 30}  # more effort saves few bytes
    with rc_context({"savefig.bbox": None}):  # a notebook may have asked for cropping
        figure.savefig(file, format="webp", dpi=SHARPNESS * figure.dpi, pil_kwargs=exact)
    return file.getvalue()


def _words(figure: Figure) -> str:
    """What the picture says of this stop: its titles, and the scores in its first legend."""
    legend = figure.axes[0].get_legend()
    texts = [text.get_text() for text in [*figure.texts, *(legend.get_texts() if legend else ())]]
    texts += [ax.get_title(side) for ax in figure.axes for side in ("left", "right")]
    return "; ".join(text.replace("\n", ", ") for text in texts if text)
