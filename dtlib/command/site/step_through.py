"""Rearrange the saved output of `dtlib.steps`, a list of calls, to show one call at a time."""

from base64 import b64decode
from collections.abc import Sequence
from io import BytesIO
from math import ceil
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag
from PIL import Image

from dtlib.command.site import layouts
from dtlib.language import _

_PNG = "data:image/png;base64,"
_PICTURE = f':scope > details > summary + div > img[src^="{_PNG}"]'
_SMALLEST_TEXT = 12  # px: the least that it can be, in an output that does not say
_ROOM = (800, 468)  # px, for the picture on a slide


class SavedCall(NamedTuple):
    heading: str
    png: bytes
    alt: str
    smallest_text: float  # in px, or 0 if the output does not say
    words: str  # HTML: the call stack, the scores and the outcome
    rows: str  # HTML: the table of the rows that reached the call


def calls_in(html: str) -> list[SavedCall]:
    """The calls of a step-through, or none if this is some other output."""
    if not html.startswith('<div class="tex2jax_ignore mathjax_ignore"') or _PNG not in html:
        return []
    whole = BeautifulSoup(html, "html.parser").select("div")[0]
    smallest_text = float(str(whole.get("data-smallest-text", "0")))
    return [_call(picture, smallest_text) for picture in whole.select(_PICTURE)]


def as_one_element(calls: Sequence[SavedCall], frames: Sequence[str]) -> str:
    """HTML that shows the first call, given the name of each call's picture."""
    with Image.open(BytesIO(calls[0].png)) as picture:
        width, height = picture.size
    smallest_text = calls[0].smallest_text
    stops = [
        {
            "frame": frame,
            "label": f"{number} / {len(calls)}",
            "words": call.heading,
            "alt": call.alt,
        }
        for number, (call, frame) in enumerate(zip(calls, frames, strict=True), 1)
    ]
    return layouts.render(
        "step_through",
        calls=calls,
        stops=stops,
        start=0,
        width=width,
        height=height,
        smallest_text=smallest_text,
        width_in_ems=ceil(100 * width / (smallest_text or _SMALLEST_TEXT)) / 100,
        widest=min(_ROOM[0], _ROOM[1] * width // height),
        name=_("Step"),
        back=_("Previous call"),
        on=_("Next call"),
    ).decode()


def _call(picture: Tag, smallest_text: float) -> SavedCall:
    call = picture.find_parents("details")[0]
    facts = call.select(":scope > div > :is(p, table)")
    for fact in facts:
        del fact["style"]
    # Only the table of rows has an empty corner, above the rows' labels.
    rows = [fact for fact in facts if fact.select_one("th:first-child:empty")]
    return SavedCall(
        heading=call.select("summary")[0].get_text().strip(),
        png=b64decode(str(picture["src"]).removeprefix(_PNG)),
        alt=str(picture.get("alt", "")),
        smallest_text=smallest_text,
        words="".join(str(fact) for fact in facts if fact not in rows),
        rows="".join(map(str, rows)),
    )
