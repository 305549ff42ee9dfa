"""The decks in both browsers, with no network."""

import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
from nbformat.v4 import new_markdown_cell, new_output

from authoring.editions import lessons
from dtlib.command.arguments import main
from dtlib.language import LANGUAGES, using_language
from tests.command.decks import MEASURE, faults_of
from tests.command.samples import png, printing, prose, save, showing
from tests.course.offline import only_in_chromium
from tests.tools import require

pytestmark = pytest.mark.full

# The prose with its formulas and code taken out, where no TeX or mark should be left.
PLAIN_PROSE = """() => [...document.querySelectorAll(".markdown")].map((cell) => {
  const copy = cell.cloneNode(true);
  copy.querySelectorAll(".MathJax, script, code, pre").forEach((part) => part.remove());
  return copy.textContent;
}).join(" ")"""


def visit(page, path):
    page.goto(path.as_uri())
    page.wait_for_selector("body.ready", state="attached")


def seen(page):
    return page.locator(".slide:visible").inner_text().split()


def typed(text, kind):
    return new_markdown_cell(text, metadata={"slideshow": {"slide_type": kind}})


def picture(width, height, smallest_text):
    cell = showing("draw()", {}, tags=["hide-code"], alt="A tree")
    about = {"image/png": {"width": width, "height": height, "smallest_text": smallest_text}}
    cell.outputs = [new_output("display_data", {"image/png": png(width, height)}, metadata=about)]
    return cell


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("decks")
    for language in LANGUAGES:
        with using_language(language):
            assert main(["export", str(folder / language), "--lang", language, "--solutions"]) == 0
    return folder


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_slide_of_the_course_can_be_shown(tab, site, language):
    page, faults = tab
    formulas = 0
    for lesson in lessons():
        # The solutions' deck is the students' deck and the worked answers.
        visit(page, site / language / "solutions" / f"{lesson}.slides.html")
        for number, slide in enumerate(page.evaluate(MEASURE), 1):
            faults += [f"{lesson} #{number} {fault}" for fault in faults_of(slide)]
        assert page.locator(".MathJax_Error, .merror, .mtext[style*='color: red']").count() == 0
        left = page.evaluate(PLAIN_PROSE)
        assert not [mark for mark in ("\\", "$$", "**", "@@", "???", "[[") if mark in left], lesson
        formulas += page.locator(".MathJax .mfrac").count()
    assert formulas > 0
    assert faults == []


def test_an_orphaned_caption_and_small_text_are_found(tab, tmp_path):
    page, _faults = tab
    slides = export(
        tmp_path,
        *[prose("## Good", "slide"), picture(800, 450, 16), prose("Its sentence.")],
        *[prose("## Parted", "slide"), picture(800, 450, 16), prose("Its sentence.", "slide")],
        *[prose("## Small", "slide"), picture(800, 450, 12), prose("Its sentence.")],
    )
    visit(page, slides)
    good, bare, orphan, small = (" ".join(faults_of(slide)) for slide in page.evaluate(MEASURE))
    assert good == ""
    assert bare == "has a picture without its sentence"
    assert orphan == "has no heading of its own is nearly empty"
    assert small.startswith("has text of 14.")  # 12 px, in 450 px that grow to about 550


def test_a_tall_picture_goes_beside_its_words_and_a_wide_one_above(tab, tmp_path):
    page, faults = tab
    tall = [prose("## Tall", "slide"), picture(500, 500, 16), prose("Its sentence.")]
    wide = [prose("## Wide", "slide"), picture(1100, 400, 16), prose("Its sentence.")]
    visit(page, export(tmp_path, *tall, *wide))
    image, words = (page.locator(f"{part}:visible").bounding_box() for part in ("img", "main p"))
    assert words["x"] >= image["x"] + image["width"] and image["height"] > 590
    page.keyboard.press("ArrowRight")
    image, words = (page.locator(f"{part}:visible").bounding_box() for part in ("img", "main p"))
    assert words["y"] >= image["y"] + image["height"] and image["width"] > 1190
    page.click("img:visible")
    assert page.locator("dialog[open] img").is_visible() and page.url.endswith(".slides.html#2")
    page.click("dialog img")
    assert seen(page)[0] == "Wide" and page.locator("dialog[open]").count() == 0
    assert faults == []


def test_a_formula_in_a_narrow_column_stays_on_one_line(tab, tmp_path):
    page, _faults = tab
    table = "| 取 $\\lambda = 1$ | 左：3 笔正常 |\n|---|---|\n| $G$ | $0.6$ |"
    visit(page, export(tmp_path, prose(table)))
    assert page.locator(".MathJax_FullWidth").count() == 0
    assert page.locator("table").bounding_box()["width"] < 600


def export(tmp_path, *cells, options=()):
    save(tmp_path / "mine" / "a.ipynb", *cells)
    save(tmp_path / "mine" / "b.ipynb", prose("# The second"))
    assert main(["export", str(tmp_path / "site"), "--from", str(tmp_path / "mine"), *options]) == 0
    return tmp_path / "site" / "a.slides.html"


def test_tall_things_are_divided_and_nothing_is_lost(tab, tmp_path):
    page, faults = tab
    rows = "".join(f"| {n} | x |\n" for n in range(60))
    step = f'<details><summary>Step</summary>Text<img src="data:image/png;base64,{png(900, 500)}">'
    slides = export(
        tmp_path,
        prose("# Tall\n\n" + "".join(f"1. item {n}\n" for n in range(40)), "slide"),
        prose(f"| n | letter |\n|---|---|\n{rows}", "slide"),
        printing("count()", "".join(f"line {n}\n" for n in range(70))),
        showing("draw()", {"image/png": png(700, 2500)}, alt="tall"),
        showing("draw()", {"image/png": png(4000, 300)}, alt="wide"),
        showing("steps()", {"text/html": f"{step}</details>" * 3}),
        prose("$$" + " + ".join(rf"\frac{{{n}}}{{14}}" for n in range(60)) + "$$"),
    )
    visit(page, slides)
    for slide in page.evaluate(MEASURE):
        assert slide["heading"] and not slide["outside"], slide
    assert page.locator("li").evaluate_all("items => items.map(i => i.value)") == [*range(1, 41)]
    assert page.locator("td:first-child").all_text_contents() == [str(n) for n in range(60)]
    assert page.locator("thead").count() == page.locator("table").count() > 1
    assert page.locator(".output pre > div").all_text_contents() == [f"line {n}" for n in range(70)]
    assert page.locator(".step img").count() == 3
    assert page.locator(".mfrac").count() == 60
    assert faults == []


def test_keys_pass_the_pauses_and_then_the_slides(tab, tmp_path):
    page, faults = tab
    slides = export(
        tmp_path,
        prose("# One\n\n" r"\$5 to \$10, and $x^2$", "slide"),
        typed("Answer", "fragment"),
        prose("too"),
        prose("Never", "skip"),
        typed("Two", "subslide"),
        showing("unseen_code()", {"text/plain": "Drawn"}, tags=["hide-code"]),
        prose("[Next](b.ipynb)", "navigation"),
    )
    visit(page, slides)
    assert seen(page)[:4] == ["One", "$5", "to", "$10,"] and "Answer" not in seen(page)
    assert page.locator(".MathJax").count() == 1
    page.keyboard.press("PageDown")
    assert seen(page)[-2:] == ["Answer", "too"]
    page.keyboard.press("ArrowRight")
    assert seen(page) == ["One", "Two", "Drawn"]
    assert (page.inner_text("#number"), urlsplit(page.url).fragment) == ("2 / 2", "2")
    page.keyboard.press("ArrowLeft")
    assert seen(page)[-1] == "too"
    page.keyboard.press("ArrowLeft")
    assert "Answer" not in seen(page) and "Never" not in page.content()
    page.keyboard.press("End")
    page.click("text=Next")
    page.wait_for_url("**/b.slides.html#1")
    assert faults == []


def test_the_speakers_window_follows_the_deck(tab, tmp_path):
    page, faults = tab
    cells = [prose("# One", "slide"), typed("First note", "notes")]
    cells += [prose("## Two", "slide"), typed("Second note", "notes")]
    visit(page, export(tmp_path, *cells, options=["--lecturer"]))
    assert seen(page) == ["One"]
    with page.expect_popup() as opening:
        page.keyboard.press("s")
    speaker = opening.value
    speaker.wait_for_selector("text=First note")
    assert "→ Two" in speaker.inner_text("body")
    speaker.keyboard.press("ArrowRight")
    speaker.wait_for_selector("text=Second note")
    assert seen(page) == ["Two"] and "First" not in speaker.inner_text("body")
    assert faults == []


def test_a_slide_that_runs_on_keeps_its_title_and_each_picture_its_code(tab, tmp_path):
    page, _faults = tab
    first, second = picture(1000, 400, 16), picture(1000, 400, 16)
    first.source, second.source = "first", "second"
    first.metadata["tags"] = second.metadata["tags"] = []
    cells = [prose("# One", "slide"), typed("Note", "notes"), prose("### Two", "slide")]
    visit(page, export(tmp_path, *cells, first, second, options=["--lecturer"]))
    with page.expect_popup() as opening:
        page.keyboard.press("s")
    assert opening.value.inner_text("footer") == "→ Two"
    for code in ("first", "second"):
        opening.value.keyboard.press("ArrowRight")
        assert seen(page) == ["Two", code] and page.locator(".slide img:visible").count() == 1


@only_in_chromium
def test_a_printed_deck_has_a_page_for_each_slide_with_its_title_and_number(tab, tmp_path):
    page, _faults = tab
    program = require(shutil.which("pdftotext"), "needs pdftotext: apt-get install poppler-utils")
    cells = [prose("# Lesson", "slide"), typed("Answer", "fragment"), prose("## Two", "slide")]
    visit(page, export(tmp_path, *cells, picture(500, 500, 16), prose("Words")))
    page.pdf(path=tmp_path / "a.pdf", prefer_css_page_size=True)
    text = subprocess.check_output([program, tmp_path / "a.pdf", "-"], encoding="utf-8")
    assert [" ".join(sheet.split()) for sheet in text.split("\f")[:-1]] == [
        "Lesson Answer Lesson — 1 / 2",
        "Two Words Lesson — 2 / 2",
    ]


def test_the_page_itself_refuses_a_picture_from_the_web_and_the_attempt_is_seen(tab, tmp_path):
    page, faults = tab
    script = "<script>new Image().src = 'https://example.invalid/tree.png'</script>"
    visit(page, export(tmp_path, prose(f"{script}\n\nA tree")))
    assert any("example.invalid" in fault and "Security Policy" in fault for fault in faults)
