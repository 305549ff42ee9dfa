"""The front page."""

from pathlib import Path

from bs4 import BeautifulSoup

from dtlib.command.site import layouts
from dtlib.language import _


def render(
    entries: list[dict[str, str]], texts: list[BeautifulSoup], source: Path, install: str | None
) -> bytes:
    words = {
        "slides": _("Slides"),
        "about": _(
            "Read a lesson here, or show its slides. To run the code and do the exercises, "
            "open its notebook with dtcourse start."
        ),
    }
    return layouts.render("index", title=_("Decision trees"), root="", entries=entries, words=words)
