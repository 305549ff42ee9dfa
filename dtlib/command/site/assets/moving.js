// Sliders and step-throughs. Python drew a picture for each stop, and this only chooses among them.
// The document does the listening, since a deck moves its elements about.
(() => {
  document.documentElement.classList.add("can-move");

  const MOVING = ".moving[data-stops]";
  const TEXT_SIZES = [24, 22, 20, 19, 18];
  const rangeOf = (moving) => moving.querySelector("input");
  const isDeck = () => document.body.classList.contains("slides");
  const reached = new WeakMap(); // the stops of each, holding on to their pictures

  function load(moving) {
    if (!reached.has(moving)) {
      const stops = JSON.parse(moving.dataset.stops);
      for (const stop of stops) {
        stop.picture = new Image();
        stop.picture.src = new URL(stop.frame, moving.querySelector("img").src);
      }
      reached.set(moving, stops);
    }
    return reached.get(moving);
  }

  function show(moving) {
    const [range, stops] = [rangeOf(moving), load(moving)];
    const position = range.valueAsNumber;
    const { picture, alt, label, words } = stops[position];
    const all = (selector) => moving.querySelectorAll(selector);
    Object.assign(moving.querySelector("img"), { src: picture.src, alt });
    all(".moving-half").forEach((half) => (half.style.backgroundImage = `url("${picture.src}")`));
    moving.querySelector("output").textContent = label;
    range.setAttribute("aria-valuetext", words);
    for (const pile of all(".moving-pile")) {
      [...pile.children].forEach((call, n) => call.classList.toggle("shown", n === position));
    }
    for (const button of all("button")) {
      button.setAttribute("aria-disabled", !(position + Number(button.value) in stops));
    }
  }

  // Go one stop on or back, and say whether there was one.
  function step(moving, way) {
    const range = rangeOf(moving);
    const before = range.value;
    range.valueAsNumber += way;
    show(moving);
    return range.value !== before;
  }

  function listen(type, selector, act) {
    const heard = (event) => {
      const moving = event.target.closest?.(MOVING);
      if (moving && event.target.matches(selector)) act(moving, event);
    };
    document.addEventListener(type, heard, true);
  }

  listen("input", "input", show);
  listen("click", "button", (moving, { target }) => step(moving, Number(target.value)));
  listen("advance", ".moving-calls", (moving, event) => {
    if (step(moving, event.detail)) event.preventDefault();
  });

  // On a slide the arrow keys are the deck's. Enter lends them to the slider, until Enter or Esc.
  document.addEventListener("keydown", ({ key, target }) => {
    if (!isDeck()) return;
    if (target.matches(".moving input")) {
      if (key === "Enter" || key === "Escape") target.blur();
    } else if (key === "Enter" && !target.matches("a, button, input")) {
      document.querySelector(".slide:not([hidden]) .moving input:not(.waiting *)")?.focus();
    }
  });

  // A slide sets the calls as large as they fit, and leaves out their tables of rows if it must.
  function fitSlide(call) {
    const fitsAt = (size) => {
      call.style.fontSize = `${size}px`;
      return call.scrollWidth <= call.clientWidth && call.scrollHeight <= call.clientHeight;
    };
    if (TEXT_SIZES.some(fitsAt)) return;
    call.querySelector(".moving-rows").remove();
    TEXT_SIZES.some(fitsAt);
  }

  document.addEventListener("typeset", () => {
    if (isDeck()) document.querySelectorAll(".moving-call").forEach(fitSlide);
    const watcher = new IntersectionObserver((entries) => {
      entries.filter((entry) => entry.isIntersecting).forEach((entry) => load(entry.target));
    });
    document.querySelectorAll(MOVING).forEach((moving) => watcher.observe(moving));
  });
})();
