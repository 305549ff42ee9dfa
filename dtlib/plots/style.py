"""The look that every picture shares: font, sizes and colours."""

from collections.abc import Callable, Iterable
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, hsv_to_rgb, to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.text import Text

from dtlib.plots.fonts import course_fonts, letter

# Okabe and Ito's colours, which stay distinct under colour blindness, then Paul Tol's.
BLUE, ORANGE, GREEN, YELLOW = "#0072B2", "#E69F00", "#009E73", "#F0E442"
_OKABE_AND_ITO = (BLUE, ORANGE, GREEN, "#CC79A7", "#56B4E9", "#D55E00", YELLOW)
PALETTE = (*_OKABE_AND_ITO, "#332288", "#999933", "#882255")

# What is not a class is drawn in these, so that it is never mistaken for one.
INK = "#222222"
GREY = "#6B6B6B"
PALE = "#D9D9D9"
ACCENT = "#5B2A86"

#: The largest figures, in inches, whose 12 pt text is 18 px on a slide: one that stands above its
#: sentence, and one that stands beside it. They leave room for the margin that a notebook adds.
SLIDE_SIZES = WIDE, TALL = (10.9, 4.7), (7.75, 5.35)

# Classes that recur in the course keep a colour, in both languages, whatever table they are in.
_KEPT = {
    BLUE: "yes|y|true|1|1.0|play|是|adelie|阿德利企鹅|setosa|山鸢尾|benign|良性|class_0|品种甲"
    "|female|雌|good|正常|approved|批准|on time|按时",
    ORANGE: "no|n|false|0|0.0|don't play|否|gentoo|巴布亚企鹅|versicolor|变色鸢尾|malignant|恶性"
    "|class_1|品种乙|orange|橙子|male|雄|bad|不良|refused|拒绝|late|逾期",
    GREEN: "chinstrap|帽带企鹅|virginica|维吉尼亚鸢尾|class_2|品种丙|apple|苹果",
    YELLOW: "banana|香蕉",
}
_COLOUR_OF = {name: colour for colour, names in _KEPT.items() for name in names.split("|")}


def class_colours(classes: Iterable[Any]) -> dict[Any, str]:
    """A different colour for each class, whatever order the classes come in."""
    given = list(dict.fromkeys(classes))
    colours: dict[Any, str] = {}
    for label in sorted(given, key=str):
        kept = _COLOUR_OF.get(str(label).casefold())
        if kept and kept not in colours.values():
            colours[label] = kept
    free = [colour for colour in PALETTE if colour not in colours.values()]
    for number, label in enumerate(sorted((x for x in given if x not in colours), key=str)):
        # Past the palette, golden-ratio steps round the colour wheel keep neighbours apart.
        spare = to_hex(tuple(hsv_to_rgb((number * 0.618034 % 1, 0.55, 0.6 + number % 3 * 0.15))))
        colours[label] = free[number] if number < len(free) else spare
    return {label: colours[label] for label in given}


#: For a regression target, from low to high.
NUMBERS = LinearSegmentedColormap.from_list("numbers", ["#E3B505", "#35A77C", "#2A6F97", "#3B1F6B"])


def number_colour(place: float) -> str:
    """The colour of a number that lies this far, from 0 to 1, between the lowest and highest."""
    return to_hex(NUMBERS(float(place)))


def tint(colour: str, strength: float) -> str:
    """A colour thinned with white: 1 leaves it as it is."""
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour))
    return to_hex((red, green, blue))


@cache
def course_style() -> dict[Any, Any]:
    """The matplotlib settings of the course. The font has no bold face."""
    return {
        "font.family": list(course_fonts()),
        "font.size": 12,
        "text.color": INK,
        "axes.titlesize": 14,
        "axes.titlelocation": "left",
        "axes.titlepad": 10,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(color=[ACCENT, GREY, *PALETTE[2:]]),
        "lines.linewidth": 2.2,
        "legend.frameon": False,
        "figure.figsize": (7.5, 4.2),
        "figure.dpi": 100,
        "figure.facecolor": "white",
    }


Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def styled(draw: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Draw in the course's style, leaving the user's own settings as they were.

    Text made inside is never read as mathematics, so a value such as `$10-$20` shows as typed.
    The figure that comes back, or whose Axes do, is given the fonts that its text needs.
    """

    @wraps(draw)
    def in_style(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with mpl.rc_context(course_style() | {"text.parse_math": False}):
            result = draw(*args, **kwargs)
            drawn = result[0] if isinstance(result, list) and result else result
            if isinstance(drawn, Axes | Figure):
                letter(drawn.figure)
            return result

    return in_style


def axes_or_new(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    """The Axes given, or those of a new figure of this size in inches.

    Axes made outside the course's style get its font, so that their labels can be in Chinese.
    """
    if ax is None:
        return plt.subplots(figsize=size, layout="constrained")[1]
    family = course_style()["font.family"]
    titles = [child for child in ax.get_children() if type(child) is Text and child not in ax.texts]
    for text in [*titles, ax.xaxis.label, ax.yaxis.label]:
        if text.get_fontfamily() != family:
            text.set(fontfamily=family, parse_math=False)
    ax.tick_params(labelfontfamily=family)
    return ax


def size_in_points(ax: Axes) -> tuple[float, float]:
    """The width and height that an Axes has now."""
    return ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi
