"""The calls as HTML that needs no script and no style sheet, which an untrusted notebook drops."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape

from dtlib.classroom.explanation.document import Block, Table, say
from dtlib.classroom.explanation.formats import as_html
from dtlib.classroom.stepping.calls import Call
from dtlib.language import _

_COLUMN = "display: inline-block; vertical-align: top; max-width: 100%; margin: 6px 14px 6px 0"


def as_page(calls: Sequence[Call], pictures: Sequence[bytes], smallest_text: float) -> str:
    """A line for each call, indented by its depth, which opens to show the call."""
    sections = [
        _section(call, png, is_open=call is calls[0])
        for call, png in zip(calls, pictures, strict=True)
    ]
    hint = _text(_("Click a call to open or close it."))
    opening = f'<div class="tex2jax_ignore mathjax_ignore" data-smallest-text="{smallest_text}">'
    return "\n".join([opening, f"<p>{hint}</p>", *sections, "</div>"])


def _section(call: Call, png: bytes, is_open: bool) -> str:
    alt = _("The tree so far, with this call's node marked. {call}").format(call=call.heading)
    source = "data:image/png;base64," + b64encode(png).decode("ascii")
    indent = "&emsp;" * (len(call.stack) - (call.stage.card.kind != "empty"))
    facts = _no_formulas(as_html(_facts(call))).replace("<p>", '<p style="max-width: 380px">')
    caption = _text(_("Call stack"))
    stack = "<br>".join(
        "&emsp;" * n + f"<code>{_text(frame)}</code>" for n, frame in enumerate(call.stack)
    )
    return (
        f"<details{' open' * is_open}>"
        '<summary style="cursor: pointer; padding: 3px">'
        f"{indent}<b>{_text(call.heading)}</b></summary>"
        f'<div style="{_COLUMN}"><img src="{source}" alt="{escape(alt)}" style="max-width: 100%">'
        f"<p>{caption}<br>{stack}</p></div>"
        f'<div style="{_COLUMN}; overflow: auto">{facts}</div>'
        "</details>"
    )


def _facts(call: Call) -> list[Block]:
    blocks: list[Block] = [say(call.rows, call.columns_left)] if call.rows else []
    if call.sample:
        blocks.append(call.sample)
    if call.scores:
        rows = [[score.column, score.text] for score in call.scores]
        blocks.append(Table([_("Column"), call.score_name], rows))
    return [*blocks, say(call.outcome)]


def _text(text: str) -> str:
    return _no_formulas(escape(text))


def _no_formulas(html: str) -> str:
    """A dollar sign or a backslash in an element of its own starts no formula."""
    return html.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
