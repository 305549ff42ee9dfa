"""Sliders and step-throughs in an export, moved as a reader moves them, in both browsers."""

from io import BytesIO
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from nbformat.v4 import new_code_cell
from PIL import Image

import dtlib
from authoring.execution import run
from dtlib.command.arguments import main
from dtlib.command.site import recordings
from dtlib.plots.style import styled
from tests.command.samples import prose, save
from tests.course.offline import PHONE, only_in_chromium, opened

pytestmark = pytest.mark.full

SLIDER = 'dtlib.sliders.depth(dtlib.load("lihang_8_2"), criterion="squared_error")'
STEPS = 'days = dtlib.load("play_tennis")\ndtlib.steps(dtlib.id3(days), days)'
RANGE = ".moving-slider input"
# Firefox's driver reports no request for a file, so the page notes each picture that it is given.
NOTE_PICTURES = """{
  const { get, set } = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
  window.asked = [];
  Object.defineProperty(HTMLImageElement.prototype, "src", {
    get, set(address) { asked.push(String(address)); set.call(this, address); },
  });
}"""
SMALLEST_TEXT = """(moving) => {
  const image = moving.querySelector("img");
  const texts = [...moving.querySelectorAll("span, output, p, code, td, th, .shown")];
  return [
    image.dataset.smallestText * image.getBoundingClientRect().width / image.getAttribute("width"),
    Math.min(...texts.map((text) => parseFloat(getComputedStyle(text).fontSize))),
  ];
}"""


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A title, the slider, the step-through and an end: a slide each, and far apart on the page."""
    home = tmp_path_factory.mktemp("moving")
    code = [new_code_cell(source) for source in ("import dtlib", SLIDER, STEPS)]
    run(code, home)
    for cell in code:
        cell.metadata["tags"] = ["hide-code"]
    cells = [prose("# Trees", "slide"), prose("Words.\n\n" * 150, "skip"), code[0]]
    cells += [prose("## Depth\n\nDrag it.", "slide"), code[1], prose("## Calls", "slide"), code[2]]
    save(home / "mine" / "a.ipynb", *cells, prose("## End", "slide"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recordings, "user_cache_path", lambda *_a, **_k: home / "cache")
        assert main(["export", str(home / "site"), "--from", str(home / "mine"), "--run"]) == 0
    return home / "site"


@pytest.fixture(scope="session")
def drawn():
    """The pixels that the notebook's own slider draws at each stop, at a projector's size."""
    view, pictures = eval(SLIDER, {"dtlib": dtlib}), []
    for position in range(len(view.labels)):
        view.control.value, file = position, BytesIO()
        styled(view.figure.savefig)(file, format="png", dpi=150)
        pictures.append(Image.open(file).convert("RGB").tobytes())
    assert len(set(pictures)) == len(pictures) > 3
    return pictures


def visit(page, path, slide=""):
    page.goto(path.as_uri() + slide)
    page.wait_for_selector("body.ready", state="attached")


def stop_shown(page, drawn):
    address = page.locator(".moving-slider img").evaluate(
        "i => i.decode().then(() => i.currentSrc)"
    )
    with Image.open(url2pathname(urlsplit(address).path)) as picture:
        return drawn.index(picture.convert("RGB").tobytes())


def along(page, share):
    """A point of the slider's track."""
    page.locator(RANGE).scroll_into_view_if_needed()
    box = page.locator(RANGE).bounding_box()
    return box["x"] + 15 + share * (box["width"] - 30), box["y"] + box["height"] / 2


@pytest.mark.parametrize(("name", "slide"), [("a.html", ""), ("a.slides.html", "#2")])
def test_mouse_and_keys_show_what_python_draws_at_that_stop(tab, site, drawn, name, slide):
    page, faults = tab
    visit(page, site / name, slide)
    picture, last = page.locator(".moving-slider img"), len(drawn) - 1
    page.mouse.move(*along(page, 0))
    box = picture.bounding_box()
    page.mouse.down()
    for stop in range(len(drawn)):
        page.mouse.move(*along(page, stop / last))
        assert stop_shown(page, drawn) == stop and picture.bounding_box() == box
    page.mouse.up()
    for key, stop in [("ArrowLeft", last - 1), ("Home", 0), ("ArrowRight", 1)]:
        page.keyboard.press(key)
        assert stop_shown(page, drawn) == stop
    assert page.inner_text(".moving-slider output") == "1"
    for said in (picture.get_attribute("alt"), page.get_attribute(RANGE, "aria-valuetext")):
        assert said.startswith("max_depth=1: 2 leaves; Training: ")
    assert page.url.endswith(name + slide) and faults == []


@only_in_chromium
@pytest.mark.parametrize(("name", "slide"), [("a.html", ""), ("a.slides.html", "#2")])
def test_a_finger_drags_it_and_turns_no_slide(engine, site, drawn, name, slide):
    with opened(engine, has_touch=True) as (page, faults):
        visit(page, site / name, slide)
        page.touchscreen.tap(*along(page, 0))
        assert stop_shown(page, drawn) == 0
        screen = page.context.new_cdp_session(page)
        for kind, share in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)]:
            point = dict(zip("xy", along(page, share), strict=True))
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        assert stop_shown(page, drawn) == len(drawn) - 1
        assert page.url.endswith(name + slide) and faults == []


@pytest.mark.parametrize("name", ["a.html", "a.slides.html"])
def test_frames_load_when_they_are_reached_and_not_before(tab, site, drawn, name):
    page, _faults = tab
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.add_init_script(NOTE_PICTURES)
    visit(page, site / name)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 200)))")
    assert page.evaluate("asked") == []
    assert len({address for address in requests if "/frames/" in address}) <= 2  # the two stills
    page.keyboard.press("ArrowRight") if "slides" in name else along(page, 0)
    page.wait_for_function(f"asked.filter((a) => a.endsWith('.webp')).length === {len(drawn)}")


def test_a_slide_lends_its_keys_to_a_slider_and_walks_the_calls(tab, site, drawn):
    page, faults = tab
    visit(page, site / "a.slides.html", "#2")
    assert min(page.locator(".moving-slider").evaluate(SMALLEST_TEXT)) >= 18
    for key in ("Enter", "Home", "ArrowRight", "Escape", "ArrowRight"):
        page.keyboard.press(key)
    assert page.input_value(RANGE) == "1" and page.url.endswith("#3")

    calls = page.locator(".moving-calls")
    box, seen, pictures = calls.bounding_box(), [], set()
    assert box["width"] <= 1180 and box["height"] <= 520
    assert min(calls.evaluate(SMALLEST_TEXT)) >= 18
    for _call in range(8):
        assert page.url.endswith("#3") and calls.bounding_box() == box
        seen.append(calls.inner_text())
        pictures.add(calls.locator("img").evaluate("i => i.decode().then(() => i.currentSrc)"))
        page.keyboard.press("ArrowRight")
    assert page.url.endswith("#4") and len(pictures) == 8
    # Mitchell's sunny days, and the gain of Humidity among them.
    assert all(words in seen[1] for words in ("Call 2: Outlook = Sunny", "5 rows", "0.971"))
    assert "Call 1" not in seen[1] and "14 rows" not in seen[1]
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    assert calls.inner_text() == seen[6] and faults == []


def test_on_a_phone_both_are_readable_and_the_buttons_step(tab, site):
    page, faults = tab
    page.set_viewport_size(PHONE)
    visit(page, site / "a.html")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    for moving in page.locator(".moving").all():
        assert min(moving.evaluate(SMALLEST_TEXT)) >= 10.5
        assert moving.locator("input").bounding_box()["height"] >= 44
    page.mouse.click(*along(page, 1))
    half = page.locator(".moving-half")
    assert half.is_visible()
    assert page.get_attribute(".moving-slider img", "src") in half.get_attribute("style")

    calls = page.locator(".moving-calls")
    height = calls.bounding_box()["height"]
    for name, call in [("Next", 2), ("Next", 3), ("Previous", 2)]:
        page.get_by_label(f"{name} call").click()
        assert f"Call {call}:" in calls.inner_text()
        assert calls.bounding_box()["height"] == pytest.approx(height)
    days = calls.locator(".moving-rows td:first-child:visible").all_inner_texts()
    assert days == ["D1", "D2", "D8", "D9", "D11"]
    assert faults == []


@only_in_chromium
@pytest.mark.parametrize(("scripts", "media"), [(False, "screen"), (True, "print")])
def test_without_scripts_or_on_paper_each_is_a_still(engine, site, scripts, media):
    with opened(engine, java_script_enabled=scripts) as (page, _faults):
        page.emulate_media(media=media)
        page.goto((site / "a.html").as_uri())
        assert page.locator(".moving img:visible").count() == 2
        assert page.locator(".moving-control:visible").count() == 0
        assert "Call 8:" in page.inner_text(".moving-calls")
