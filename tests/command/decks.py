"""Measure the slides of a deck that is open in a browser."""

# For each slide with all its pauses passed: what a room would find wrong with it.
MEASURE = """() => [...document.querySelectorAll(".slide")].map((slide, position) => {
  location.hash = position + 1;
  dispatchEvent(new Event("hashchange"));
  const frame = slide.getBoundingClientRect();
  const scale = frame.width / slide.offsetWidth;
  const all = (selector) => [...slide.querySelectorAll(selector)].filter((part) =>
    part.checkVisibility());
  const parts = all("p, li, h1, h2, h3, td, th, pre, code, label, .math > span");
  const pictures = all("img");
  const sizes = [
    ...parts.map((part) => [
      parseFloat(getComputedStyle(part).fontSize) * part.currentCSSZoom, part.textContent]),
    ...pictures.filter((image) => image.dataset.smallestText).map((image) => [
      image.dataset.smallestText * image.getBoundingClientRect().width / scale
        / image.getAttribute("width"), image.alt]),
  ].sort((a, b) => a[0] - b[0]);
  const outside = [...parts, ...pictures].filter((part) => {
    const box = part.getBoundingClientRect();
    return box.left < frame.left - 1 || box.right > frame.right + 1
      || box.top < frame.top - 1 || box.bottom > frame.bottom + 1;
  });
  const body = slide.querySelector(".body")?.getBoundingClientRect();
  return {
    heading: all("h1, h2, h3")[0]?.textContent.trim(),
    repeats_heading: all("h2.again").length > 0,
    filled: body ? (body.height + (all("h1")[0]?.offsetHeight ?? 0) * scale) / frame.height : null,
    outside: outside.map((part) => part.outerHTML.slice(0, 80)),
    smallest: sizes[0][0],
    smallest_text: sizes[0][1].slice(0, 40),
    pictures: pictures.length,
    unmeasured: pictures.filter((image) => !image.dataset.smallestText).length,
    sentences: all(".markdown :is(p, li)").length,
  };
})"""

LEGIBLE = 17.95  # 18 px, less what rounding to whole pixels takes from a picture


def faults_of(slide):
    """What keeps a measured slide from being one that the course would show."""
    checks = {
        "is part of a slide that overflowed": slide["filled"] is None,
        "has no heading of its own": slide["repeats_heading"],
        "is nearly empty": (slide["filled"] or 1) < 0.2,
        "has a picture without its sentence": slide["pictures"] and not slide["sentences"],
        "has a picture whose text has no known size": slide["unmeasured"],
        f"has text of {slide['smallest']:.1f} px: {slide['smallest_text']}": (
            slide["smallest"] < LEGIBLE
        ),
        f"sticks out: {slide['outside']}": slide["outside"],
    }
    return [fault for fault, found in checks.items() if found]
