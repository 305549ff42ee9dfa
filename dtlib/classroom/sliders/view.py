"""A picture that is live where there is a kernel, and still where there is none."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape
from io import BytesIO
from typing import Any

import ipywidgets as widgets
from IPython.display import publish_display_data
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from dtlib.language import _, get_language, using_language
from dtlib.plots.description import describe
from dtlib.plots.fonts import letter
from dtlib.plots.legibility import legibility
from dtlib.plots.style import styled

#: In inches: the widest picture whose 12 pt text is 11 px on a phone.
PHONE_WIDTH = 5.4

_WIDGET = "application/vnd.jupyter.widget-view+json"

# JupyterLab saves a widget's name without the widget. On reopening the notebook it shows an error,
# and not the picture that the same output holds. So a hidden copy of the picture follows, with
# rules that put it in the place of a widget that has not come to life. Elsewhere it stays hidden.
_OUTPUT = ".jp-OutputArea-child"
_DEAD = f"{_OUTPUT}:not(:has(img))"
_RULES = (
    f"{_OUTPUT}:has(.dtlib-still), {_DEAD}:has(+ * .dtlib-still) {{display: none}} "
    f"{_DEAD} + :has(.dtlib-still) {{display: flex}} "
    f"{_DEAD} + * .dtlib-still {{display: block !important}}"
)


class View:
    """Controls above a picture. `draw` returns the figure for the controls as they stand.

    A change replaces the bytes of one image, so nothing is cleared, printed or resized.
    """

    def __init__(self, controls: Sequence[widgets.Widget], draw: Callable[[], Figure]) -> None:
        self.controls = list(controls)
        self.image = widgets.Image(format="png", layout={"max_width": "100%"})
        bar = widgets.HBox(self.controls, layout={"flex_flow": "row wrap"})
        self.widget = widgets.VBox([bar, self.image], layout={"align_items": "flex-start"})
        self._draw, self._language = draw, get_language()
        self.redraw()

    @styled
    def redraw(self, _change: Any = None) -> None:
        """Bring the picture up to date."""
        with using_language(self._language):
            self.figure = self._draw()
        letter(self.figure)
        png = BytesIO()
        FigureCanvasAgg(self.figure).print_png(png, pil_kwargs={"compress_level": 3})
        self.image.value = png.getvalue()

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        return {
            _WIDGET: {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id},
            "image/png": bytes(self.image.value),
            "text/plain": describe(self.figure),
        }

    @styled
    def _metadata(self) -> dict[str, Any]:
        return {"image/png": legibility(self.figure)}

    def _ipython_display_(self) -> None:
        png = b64encode(self.image.value).decode("ascii")
        with using_language(self._language):
            caption = escape(_("A still picture. Run the cell to use its controls."))
        still = (
            f'<div class="dtlib-still" hidden style="display: none"><style>{_RULES}</style>'
            f'<p>{caption}</p><img src="data:image/png;base64,{png}" alt="{caption}"></div>'
        )
        publish_display_data(self._repr_mimebundle_() | {"image/png": png}, self._metadata())
        publish_display_data({"text/html": still})


class Slider(View):
    """A view with one slider, which has a stop for each label. `draw` is given its position.

    `best` is the stop that matters most. `seam` is how far across a wide picture can be cut in
    two, as a fraction, for a phone to show one piece above the other.
    """

    def __init__(
        self,
        name: str,
        labels: Sequence[str],
        draw: Callable[[int], Figure],
        *,
        start: int,
        best: int,
        seam: float | None = None,
    ) -> None:
        self.name, self.labels, self.best, self.seam = name, list(labels), best, seam
        self._draw_stop = draw
        self.control = widgets.SelectionSlider(
            options=[(label, position) for position, label in enumerate(labels)],
            value=start,
            description=name,
            style={"description_width": "initial"},
            layout={"width": "640px", "max_width": "100%"},
        )
        super().__init__([self.control], lambda: draw(self.control.value))
        self.control.observe(self.redraw, "value")

    @styled
    def figure_at(self, position: int) -> Figure:
        """The view's one figure, redrawn for this stop. The control stays where it is."""
        with using_language(self._language):
            return self._draw_stop(position)

    def _metadata(self) -> dict[str, Any]:
        return super()._metadata() | {"slider": True}  # by which an export knows to make it move


def fixed_figure(width: float, height: float) -> Figure:
    """A figure that pyplot does not know of, and whose Axes stay where they are put."""
    figure = Figure(figsize=(width, height))
    figure.set_layout_engine("none")
    return figure


def on_backdrop(figure: Figure, mark: Callable[[int], list[Any]]) -> Callable[[int], Figure]:
    """A `draw` for a figure in which only what `mark` adds and returns is ever replaced.

    The figure is laid out once, so its axes stay where they are.
    """
    marks: list[Any] = []

    def draw(position: int) -> Figure:
        for artist in marks:
            artist.remove()
        marks[:] = mark(position)
        if layout := figure.get_layout_engine():
            FigureCanvasAgg(figure)
            letter(figure)
            layout.execute(figure)
            figure.set_layout_engine("none")
        return figure

    return draw
