"""The export in both browsers, with every request that is not for a file refused and recorded."""

from collections import Counter
from urllib.parse import urlsplit

import pytest

from authoring.editions import lessons
from dtlib.command.arguments import main
from tests.command.samples import png, printing, prose, save, showing
from tests.course.offline import PHONE

pytestmark = pytest.mark.full

SCREENS = [{"width": 1280, "height": 720}, {"width": 1024, "height": 768}]
PICTURES = "img:not(.again img)"  # a slide may show the one before it again
SMALLEST_TEXT = 1 / 80  # of the screen's width: 12 points on a slide of the usual size

# Page through the slides by key. For each, give what sticks out and the size of its smallest text.
MEASURE_SLIDES = """() => {
  const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
  dispatchEvent(new Event("resize"));
  press("Home");
  return [...document.querySelectorAll(".slide")].map((slide) => {
    const foot = document.querySelector("footer").getBoundingClientRect();
    const scale = slide.getBoundingClientRect().width / slide.offsetWidth;
    const parts = [...slide.querySelectorAll("p, li, h1, h2, h3, td, th, img, pre, .math > span")];
    const outside = parts.filter((part) => {
      const box = part.getBoundingClientRect();
      return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > foot.top + 1;
    });
    const sizes = parts.map((part) =>
      parseFloat(getComputedStyle(part).fontSize) * part.currentCSSZoom * scale);
    const measured = {
      shown: slide.offsetHeight > 0 && foot.bottom <= innerHeight,
      blank: !slide.innerText.trim() && !slide.querySelector("img"),
      outside: outside.map((part) => part.outerHTML.slice(0, 80)),
      smallest: Math.min(...sizes) / innerWidth,
    };
    press("ArrowRight");
    return measured;
  });
}"""
# The prose with its formulas and code taken out, where no TeX should be left.
PLAIN_PROSE = """() => [...document.querySelectorAll(".markdown")].map((cell) => {
  const copy = cell.cloneNode(true);
  copy.querySelectorAll(".MathJax, script, code, pre").forEach((part) => part.remove());
  return copy.textContent;
}).join(" ")"""
WORDS = """() => {
  const copy = document.querySelector("main").cloneNode(true);
  const hint = ".mathjax_ignore > p:has(+ details)";
  const hidden = "[data-tags~=skip], [data-tags~=hide-code] > .input";
  const aside = `script, style, footer, thead, .MathJax_Preview, ${hidden}, ${hint}`;
  copy.querySelectorAll(aside).forEach((part) => part.remove());
  return copy.textContent.replace(/\\s/g, "");
}"""


def visit(page, path, size):
    page.set_viewport_size(size)
    page.goto(path.as_uri())
    page.wait_for_selector("body.ready", state="attached")


def assert_slides_fit(page):
    for screen in SCREENS:
        page.set_viewport_size(screen)
        slides = page.evaluate(MEASURE_SLIDES)
        assert slides
        for number, slide in enumerate(slides, 1):
            where = f"{page.url.partition('#')[0]}#{number}"
            assert slide["shown"] and not slide["blank"] and not slide["outside"], (where, slide)
            assert slide["smallest"] >= SMALLEST_TEXT, where


def assert_mathematics_is_set(page):
    assert page.locator(".MathJax_Error, .merror, .mtext[style*='color: red']").count() == 0
    assert not set(page.evaluate(PLAIN_PROSE)) & set("\\"), page.url
    assert "@@formula" not in page.content()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_lesson_fits_a_screen_and_a_phone_with_no_network(tab, folder, language):
    page, faults = tab
    assert main(["export", str(folder), "--lang", language]) == 0
    formulas = 0
    for lesson in lessons():
        visit(page, folder / f"{lesson}.html", PHONE)
        assert_mathematics_is_set(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], lesson
        assert page.evaluate("[...document.images].every(i => i.alt && i.naturalWidth)"), lesson
        on_the_page = Counter(page.evaluate(WORDS)), page.locator(PICTURES).count()
        visit(page, folder / f"{lesson}.slides.html", SCREENS[0])
        assert_mathematics_is_set(page)
        assert_slides_fit(page)
        assert (Counter(page.evaluate(WORDS)), page.locator(PICTURES).count()) == on_the_page, (
            lesson
        )
        formulas += page.locator(".MathJax .mfrac").count()
    assert formulas > 0
    assert faults == []


def export(tmp_path, *cells):
    save(tmp_path / "mine" / "a.ipynb", *cells)
    save(tmp_path / "mine" / "b.ipynb", prose("# The second"))
    assert main(["export", str(tmp_path / "site"), "--from", str(tmp_path / "mine")]) == 0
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
    visit(page, slides, SCREENS[0])
    assert_slides_fit(page)
    assert page.locator("li").evaluate_all("items => items.map(i => i.value)") == [*range(1, 41)]
    assert page.locator("td:first-child").all_text_contents() == [str(n) for n in range(60)]
    assert page.locator("thead").count() == page.locator("table").count() > 1
    assert page.locator(".output pre > div").all_text_contents() == [f"line {n}" for n in range(70)]
    assert page.locator(".slide:has(.step img)").count() == 3
    assert page.locator(".mfrac").count() == 60
    assert faults == []


def test_tags_make_slides_and_keys_and_links_move_among_them(tab, tmp_path):
    page, faults = tab
    slides = export(
        tmp_path,
        prose(r"One: \$5 to \$10, and $x^2$", "slide"),
        prose("Still one"),
        prose("Never", "skip"),
        prose("Two", "slide"),
        showing("unseen_code()", {"text/plain": "Drawn"}, tags=["hide-code"]),
        prose("[Next](b.ipynb)", "navigation"),
    )
    visit(page, slides, SCREENS[0])
    shown = page.locator(".slide:visible")
    assert "$5 to $10" in shown.inner_text() and "Still one" in shown.inner_text()
    assert page.locator(".MathJax").count() == 1
    page.keyboard.press("PageDown")
    assert shown.inner_text().split() == ["Two", "Drawn", "Next"]
    assert (page.inner_text("#number"), urlsplit(page.url).fragment) == ("2 / 2", "2")
    assert "Never" not in page.content()
    page.click("text=Next")
    page.wait_for_url("**/b.slides.html#1")
    assert faults == []


def test_the_page_itself_refuses_a_picture_from_the_web_and_the_attempt_is_seen(tab, tmp_path):
    page, faults = tab
    visit(page, export(tmp_path, prose("![A tree](https://example.invalid/tree.png)")), SCREENS[0])
    assert any("example.invalid" in fault and "Security Policy" in fault for fault in faults)
