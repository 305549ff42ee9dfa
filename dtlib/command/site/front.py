"""The front page."""

from dtlib.command.site import layouts
from dtlib.language import _


def render(entries: list[dict[str, str]]) -> bytes:
    words = {
        "slides": _("Slides"),
        "about": _(
            "Read a lesson here, or show its slides. To run the code and do the exercises, "
            "open its notebook with dtcourse start."
        ),
    }
    return layouts.render("index", title=_("Decision trees"), root="", entries=entries, words=words)
