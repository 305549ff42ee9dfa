// Keep a picture's text legible on any screen, enlarge it on a tap, and ready the page for paper.
(() => {
  const LEGIBLE = 10; // px: the smallest text that a picture is shrunk to
  const WHOLE = 8; // px: or this, if that is what it takes to see a single chart without scrolling
  const ROOMY = 16; // px: that text when the picture is enlarged

  const element = (name, className) => Object.assign(document.createElement(name), { className });
  const side = (image, name) => Number(image.getAttribute(name));
  // The scale at which the picture's smallest text has this size.
  const scaleFor = (image, size) => size / Number(image.dataset.smallestText);

  // A window on one part of a picture, as wide as the plate allows but never too small to read.
  function panel(link, [left, top, right, bottom], widest) {
    const part = link.cloneNode(true);
    const image = part.querySelector("img");
    const [across, down, whole] = [right - left, bottom - top, side(image, "width")];
    const [least, most] = [scaleFor(image, LEGIBLE), scaleFor(image, ROOMY)].map((scale) => scale * whole * across);
    part.classList.add("panel");
    part.style.width = `clamp(${least}px, ${(100 * across) / widest}% - 8px, ${most}px)`;
    part.style.aspectRatio = (across * whole) / (down * side(image, "height"));
    Object.assign(image.style, {
      width: `${100 / across}%`,
      left: `${(-100 * left) / across}%`,
      top: `${(-100 * top) / down}%`,
    });
    return part;
  }

  // Where the whole picture would be too small, its panels are stacked. What is still too wide scrolls.
  function plate(link) {
    const image = link.querySelector("img");
    const least = side(image, "width") * Math.min(1, scaleFor(image, LEGIBLE));
    const frame = element("div", "plate");
    link.replaceWith(frame);
    frame.append(link);
    if (image.dataset.panels) {
      const boxes = JSON.parse(image.dataset.panels);
      const area = ([left, top, right, bottom]) => (right - left) * (bottom - top);
      const [left, , right] = boxes.reduce((one, other) => (area(other) > area(one) ? other : one));
      const panels = element("div", "panels");
      panels.append(...boxes.map((box) => panel(link, box, right - left)));
      for (const repeated of [...panels.children].slice(1)) {
        Object.assign(repeated, { ariaHidden: "true", tabIndex: -1 });
      }
      frame.append(panels);
    }
    const fit = () => {
      const isWhole = frame.clientWidth >= side(image, "width") * scaleFor(image, WHOLE);
      frame.classList.toggle("stacked", "panels" in image.dataset && frame.clientWidth < least);
      frame.style.setProperty("--least", `${isWhole ? 0 : least}px`);
    };
    fit();
    addEventListener("resize", fit);
    document.addEventListener("toggle", fit, true);
  }

  // The enlarged picture is a step in the history, so that a phone's Back closes it.
  const enlarged = document.querySelector(".enlarged");
  const switcher = enlarged.querySelector("[aria-pressed]");
  const showWhole = (whole) => switcher.setAttribute("aria-pressed", enlarged.classList.toggle("whole", whole));
  function enlarge(image, event) {
    const view = enlarged.querySelector("div");
    const copy = Object.assign(new Image(), { src: image.src, alt: image.alt });
    const shown = image.getBoundingClientRect();
    const wanted = (side(image, "width") || image.naturalWidth) * (scaleFor(image, ROOMY) || 1);
    const filling = Math.min(innerWidth, (innerHeight * shown.width) / shown.height);
    copy.width = Math.max(wanted, filling - 20, 1.25 * Math.min(shown.width, filling));
    copy.style.aspectRatio = shown.width / shown.height;
    view.replaceChildren(copy);
    showWhole(false);
    enlarged.showModal();
    view.focus();
    view.scrollTo(
      ((event.clientX - shown.left) / shown.width) * copy.width - view.clientWidth / 2,
      ((event.clientY - shown.top) / shown.height) * copy.height - view.clientHeight / 2,
    );
    history.pushState("enlarged", "");
  }
  enlarged.addEventListener("click", ({ target }) =>
    target === switcher ? showWhole(!enlarged.classList.contains("whole")) : enlarged.close());
  enlarged.addEventListener("close", () => history.state === "enlarged" && history.back());
  addEventListener("popstate", () => enlarged.close());

  for (const image of document.querySelectorAll(".output > .picture > img[data-smallest-text]")) {
    plate(image.parentElement);
  }
  document.querySelector("main").addEventListener("click", (event) => {
    const image = event.target.closest(".picture")?.querySelector("img");
    if (!image || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    enlarge(image, event);
  });

  addEventListener("beforeprint", () => {
    for (const image of document.images) image.loading = "eager";
    const folded = [...document.querySelectorAll(".guessed:not([open])")];
    for (const answer of folded) answer.open = true;
    addEventListener("afterprint", () => folded.forEach((answer) => (answer.open = false)), { once: true });
  });
})();
