"""The pages on a phone, on a desk and on paper."""

import shutil
from base64 import b64encode
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from math import inf
from numbers import Real
from threading import Thread

import pytest
from matplotlib.figure import Figure
from nbformat.v4 import new_code_cell

import dtlib
from authoring.editions import ROOT, lessons
from dtlib.classroom import checking
from dtlib.classroom.checking import Answer, all_exercises
from dtlib.classroom.checking.sealing import seal
from dtlib.command.arguments import main
from dtlib.language import LANGUAGES, using_language
from tests.command.samples import png, printing, prose, save, showing
from tests.course.offline import PHONE, SCREEN, only_in_chromium, opened

pytestmark = pytest.mark.full
a_language_in_each_browser = pytest.mark.parametrize(
    ("engine", "language"), [("chromium", "en"), ("firefox", "zh")], indirect=["engine"]
)

# Everything that a reader at this width could not read.
FAULTS = """() => {
  const shown = (which) => [...document.querySelectorAll(which)].filter((e) => e.checkVisibility());
  const box = (part) => part.getBoundingClientRect();
  const edge = document.documentElement.clientWidth;
  const named = (fault) => (part) => `${fault}: ${(part.alt ?? part.textContent).slice(0, 60)}`;
  const signed = (part) =>
    part && (part.previousElementSibling?.matches(".sideways") || signed(part.parentElement));
  const prose = shown(".markdown").map((cell) => cell.cloneNode(true));
  prose.flatMap((cell) => [...cell.querySelectorAll(".MathJax, script, code, pre")])
    .forEach((part) => part.remove());
  return [
    ...(document.documentElement.scrollWidth > edge ? ["the page scrolls sideways"] : []),
    ...shown("main tr > :last-child").filter((e) => box(e).right > edge).map(named("last column")),
    ...shown("main *").filter((e) => getComputedStyle(e).overflowX === "auto")
      .filter((e) => e.scrollWidth > e.clientWidth + 2 && !signed(e)).map(named("no sign")),
    ...shown("main img[data-smallest-text]")
      .filter((e) => e.dataset.smallestText * box(e).width / e.getAttribute("width") < 7.9)
      .map(named("small text")),
    ...shown("main img").filter((e) => !e.alt || !box(e).height).map(named("no alt text or room")),
    ...shown(".MathJax_Error, .merror").map(named("bad formula")),
    ...prose.filter((cell) => /\\\\|@@formula/.test(cell.textContent)).map(named("TeX")),
  ];
}"""
ANSWER = """(typed) => typed.map(([number, text]) => {
  const form = document.querySelector(`[data-exercise="${number}"]`);
  form.querySelector("input").value = text;
  form.querySelector("button").click();
  return form.querySelector("output").textContent;
})"""
BY_HAND = {
    number: exercise.worked_out()
    for number, exercise in all_exercises().items()
    if isinstance(exercise, Answer) and number != "6.2"  # whose answer is a tree
}


def visit(page, address, size=PHONE):
    page.set_viewport_size(size)
    page.goto(address if isinstance(address, str) else address.as_uri())
    if page.locator(".front").count() == 0:
        page.wait_for_selector("body.ready", state="attached")


def export(folder, *cells, language="en"):
    save(folder / "mine" / "a.ipynb", *cells)
    options = ["--from", str(folder / "mine"), "--lang", language]
    with using_language(language):
        assert main(["export", str(folder / "site"), *options]) == 0
    return folder / "site" / "a.html"


def exercise(number):
    return new_code_cell(f'answer = ...\ndtlib.check("{number}", answer)')


def measured(width, height, **about):
    cell = showing("draw()", {"image/png": png(width, height)}, alt="A picture")
    cell.outputs[0].metadata["image/png"] = {"width": width, "height": height, **about}
    return cell


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Both languages, as the publishing workflow lays them out."""
    folder = tmp_path_factory.mktemp("served") / "fork"
    for language in LANGUAGES:
        with using_language(language):
            assert main(["export", str(folder / language), "--lang", language]) == 0
    shutil.copy(ROOT / ".github" / "languages.html", folder / "index.html")
    return folder


@a_language_in_each_browser
def test_every_lesson_can_be_read_on_a_phone_with_no_network(tab, site, language):
    page, faults = tab
    formulas, exercises = 0, set()
    for name in ["index", *lessons()]:
        visit(page, site / language / f"{name}.html")
        assert page.evaluate(FAULTS) == [], name
        formulas += page.locator(".MathJax .mfrac").count()
        exercises |= set(page.evaluate("[...document.forms].map((form) => form.dataset.exercise)"))
    assert formulas > 0
    assert exercises >= set(BY_HAND)
    assert faults == []


@only_in_chromium
def test_the_site_works_in_a_folder_of_a_web_server(engine, site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        opened(engine, offline=False) as (page, faults),
    ):
        Thread(target=server.serve_forever, daemon=True).start()
        home = f"http://127.0.0.1:{server.server_port}/fork/"
        try:
            visit(page, home)
            for link in ("text=阅读中文版课程", ".begin", "[rel=next]"):
                page.wait_for_load_state("networkidle")
                page.click(link)
            page.wait_for_selector("body.ready [data-exercise='1.1']")
            assert page.evaluate(ANSWER, [["1.1", "0.811"]]) == ["练习 1.1：正确。"]
            page.evaluate("document.images[0].scrollIntoView()")
            page.wait_for_function("() => document.images[0].naturalWidth > 0")
            assert [fault for fault in faults if not fault.startswith(home)] == []
        finally:
            server.shutdown()


def tries(exercise):
    """Right, known-wrong, close and other answers, as typed on a page and in a notebook."""
    for answer in exercise.known():
        if isinstance(answer, Real):
            steps = (0, 0.0004, 0.001, 0.002, 0.0021, 0.006, 0.01, 0.011, 1, 1e6)
            near = [round(float(answer) + side * step, 4) for step in steps for side in (-1, 1)]
            yield from ((repr(number), number) for number in near)
        elif isinstance(answer, str):
            yield from ((word, word) for word in (answer, f" {answer.upper()} ", answer + "x"))
        else:
            words = sorted(answer)
            for some in (words, words[::-1], words[1:] or ["none"], [*words, "more"]):
                yield ", ".join(some), some if len(some) > 1 else some[0]


@a_language_in_each_browser
def test_a_page_says_what_the_notebook_says(tab, tmp_path, language, capsys, monkeypatch):
    page, faults = tab
    visit(page, export(tmp_path, *map(exercise, BY_HAND), language=language))
    # Some right answers grow trees, which is too slow to do again for each try.
    monkeypatch.setattr(checking, "_lessons_exercises", lambda number: BY_HAND)
    typed, expected = [], []
    capsys.readouterr()
    with using_language(language):
        for number, declared in BY_HAND.items():
            for text, answer in tries(declared):
                dtlib.check(number, answer)
                typed.append([number, text])
                expected.append(capsys.readouterr().out.strip())
    assert page.evaluate(ANSWER, typed) == expected
    assert len(set(expected)) > 3 * len(BY_HAND)
    assert faults == []


def test_answers_are_read_as_people_type_them(tab, tmp_path):
    page, faults = tab
    right = {
        "5.1": ["0.880", ".88", "0,88", "44/50", "44 / 50", "88%", "88 ％", "０．８８", "0。88"],
        "1.1": ["0,811", " ≈ 0.81 ", "0.811 bits", "0.811比特", "8.11e-1", "+0.811", "0.811."],
        "0.1": ["−5", "－５", "- 5", "-10/2", "负5"],
        "19.1": ["1,143", "8÷7"],
        "3.3": [
            "type bar alt",
            "['Alt', 'Bar', 'Type']",
            "Bar, Alt and Type",
            "菜系、有吧台和另有去处",
        ],
        "6.10": ["c", "“Ｃ”", "C."],
    }
    unread = ["", "two", "1/0", "1.2.3", "1 2", "1 1/2", "2²", "12万", "0x0c", "3 or 12", "<b>12"]
    visit(page, export(tmp_path, *map(exercise, [*right, "1.3", "11.3"])))
    for number, texts in right.items():
        said = page.evaluate(ANSWER, [[number, text] for text in texts])
        assert [one.split("\n")[0] for one in said] == [f"Exercise {number}: right."] * len(texts)
    assert set(page.evaluate(ANSWER, [["1.3", text] for text in unread])) == {
        "Type one number, such as 0.25, 1/4 or 25%."
    }
    field = page.get_by_label("Your answer to 11.3")
    field.fill("1,024")
    field.press("Enter")
    said = page.inner_text("[data-exercise='11.3'] output")
    assert said == f"Exercise 11.3: not right yet. {dtlib.check('11.3', 1024).hint}\nRead as 1024."
    field.fill("5")
    assert page.inner_text("[data-exercise='11.3'] output") == ""
    assert faults == []


def test_a_lecturers_own_answers_keep_their_signs_and_their_order(tab, tmp_path):
    page, faults = tab
    trials = {  # the right answer, a way to type it, and a near miss
        "A1": ("x <= 5", "X<=5", "x > 5"),
        "A2": ("AND", "and", "or"),
        "A3": (True, "true", "False"),
        "A4": (["Owns house", "Age"], "owns house, age", "Age, Owns house"),
        "A5": (0.0004, "0.04%", "0"),
    }
    lines = [
        f'dtlib.exercise("{number}", sealed="{seal(Answer(right, "No.", {"?": inf}, 1e-5))}")'
        for number, (right, *_typed) in trials.items()
    ]
    visit(page, export(tmp_path, new_code_cell("\n".join(lines)), *map(exercise, trials)))
    for number, (_right, *typed) in trials.items():
        said = page.evaluate(ANSWER, [[number, text] for text in typed])
        assert [one.split("\n")[0].partition(": ")[2] for one in said] == [
            "right.",
            "not right yet. No.",
        ]
    assert faults == []


def test_wide_things_wrap_or_say_that_they_scroll(tab, tmp_path):
    page, faults = tab
    figure, plain = Figure(figsize=(12, 3)), BytesIO()
    figure.subplots()
    figure.savefig(plain)
    names = [f"column_{n}" for n in range(12)]
    wide = export(
        tmp_path,
        prose(f"|{'|'.join(names)}|\n{'|---' * 12}|\n|{'|'.join(names)}|"),
        printing("total = " + " + ".join(names), "A long sentence. " * 9),
        printing("table", "  ".join(names)),
        prose(rf"$$\frac{{{'x' * 140}}}{{2}}$$"),
        prose(rf"- $\frac{{{'x' * 140}}}{{2}}$"),
        showing("draw()", {"image/png": b64encode(plain.getvalue()).decode()}, alt="Axes"),
    )
    visit(page, wide)
    assert page.evaluate(FAULTS) == []
    scrollers = "signs => signs.map((sign) => sign.nextElementSibling.tagName)"
    found = page.locator(".sideways").evaluate_all(scrollers)
    assert found == ["TABLE", "PRE", "DIV", "SECTION", "DIV"]
    assert page.locator("main img").bounding_box()["width"] == pytest.approx(864, abs=2)  # 12 × 72
    page.set_viewport_size(SCREEN)
    page.wait_for_selector(".plate:not(.scrolls)")
    assert faults == []


def test_panels_are_stacked_on_a_phone_and_whole_on_a_desk(tab, tmp_path):
    page, faults = tab
    thirds = [[n / 3, 0, (n + 1) / 3, 1] for n in range(3)]
    visit(page, export(tmp_path, measured(1200, 300, smallest_text=14, panels=thirds)))
    boxes = [panel.bounding_box() for panel in page.locator(".picture:visible").all()]
    pictures = [image.bounding_box() for image in page.locator(".picture:visible img").all()]
    assert len(boxes) == 3 and boxes[0]["y"] + boxes[0]["height"] <= boxes[1]["y"] < boxes[2]["y"]
    for n, (box, picture) in enumerate(zip(boxes, pictures, strict=True)):
        assert box["x"] - picture["x"] == pytest.approx(n * picture["width"] / 3, abs=1)
        assert box["height"] == pytest.approx(picture["height"], abs=1)
    assert page.evaluate(FAULTS) == [] and page.locator(".sideways").count() == 0
    page.set_viewport_size(SCREEN)
    page.wait_for_selector(".plate:not(.stacked)")
    assert page.locator(".picture:visible").count() == 1
    assert page.locator("main").bounding_box()["width"] <= 720
    assert faults == []


def test_a_picture_is_enlarged_and_the_reader_comes_back_to_the_same_place(tab, tmp_path):
    page, faults = tab
    filler = prose("Words.\n\n" * 40)
    visit(
        page, export(tmp_path, filler, measured(700, 400, smallest_text=20), prose("End.\n\n" * 40))
    )
    page.locator("main img").scroll_into_view_if_needed()
    place, address = page.evaluate("scrollY"), page.url
    for go_back in (
        lambda: page.keyboard.press("Escape"),
        lambda: page.click("text=Close"),
        lambda: page.evaluate("history.back()"),
    ):
        page.click("main img")
        assert page.locator(".enlarged img").bounding_box()["width"] == 560  # for text of 16 px
        page.click("text=Whole picture")
        assert page.locator(".enlarged img").bounding_box()["width"] <= PHONE["width"]
        go_back()
        page.wait_for_function("() => !document.querySelector('[open]') && history.state === null")
        assert (page.evaluate("scrollY"), page.url) == (place, address) and place > 0
    assert faults == []


@only_in_chromium
def test_a_far_picture_waits_and_moves_nothing_when_it_comes(tab, tmp_path):
    page, _faults = tab
    visit(page, export(tmp_path, prose("Words.\n\n" * 400), measured(700, 400, smallest_text=14)))
    height = page.evaluate("document.body.scrollHeight")
    assert page.evaluate("document.images[0].naturalWidth") == 0
    page.evaluate("document.images[0].scrollIntoView()")
    page.wait_for_function("() => document.images[0].naturalWidth > 0")
    assert page.evaluate("document.body.scrollHeight") == height


@only_in_chromium
def test_paper_has_whole_pictures_and_the_answers_to_guesses_but_no_links(tab, tmp_path):
    page, _faults = tab
    guess = showing("2 + 2", {"text/plain": "four"}, tags=["guess"])
    visit(page, export(tmp_path, guess, measured(3000, 300, smallest_text=14)))
    assert not page.is_visible("text=four")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert (
        page.is_visible("text=four") and page.locator("nav:visible, .sideways:visible").count() == 0
    )
    assert page.locator("main img").bounding_box()["width"] <= PHONE["width"]
