// Show the slides one at a time. The address ends in the slide's number, so it can be shared.
document.addEventListener("typeset", () => {
  const byId = (id) => document.getElementById(id);
  for (const link of document.querySelectorAll("a[data-lesson]")) {
    link.pathname = link.pathname.replace(/\.html$/, ".slides.html");
  }
  const navigation = document.querySelector("[data-tags~=navigation]");
  const nextLesson = [...(navigation?.querySelectorAll("a") ?? [])].at(-1);
  navigation?.remove();
  const slides = makeSlides(byId("deck"), byId("cells"));
  slides.forEach((slide, n) => (slide.dataset.foot = `${document.title} — ${n + 1} / ${slides.length}`));
  let current = 0;
  let beat = 0; // how many of this slide's pauses have been passed
  let speaker = null; // the window with the notes

  const parts = () => [...slides[current].querySelectorAll("[data-beat]")];
  const beats = () => [...new Set(parts().map((part) => Number(part.dataset.beat)))].sort((a, b) => a - b);

  function show(wanted, passed = 0) {
    slides[current].hidden = true;
    current = Math.max(0, Math.min(wanted, slides.length - 1));
    slides[current].hidden = false;
    beat = Math.max(0, Math.min(passed, beats().length - 1));
    const reached = beats()[beat];
    parts().forEach((part) => part.classList.toggle("waiting", Number(part.dataset.beat) > reached));
    byId("topic").replaceChildren((current === slides.length - 1 && nextLesson) || document.title);
    byId("number").textContent = `${current + 1} / ${slides.length}`;
    history.replaceState(null, "", `#${current + 1}`);
    showNotes();
  }

  // A step-through goes first, then the slide's pauses, then the deck.
  function advance(way) {
    const moving = [...slides[current].querySelectorAll(".moving:not(.waiting *)")];
    const takes = (part) => !part.dispatchEvent(new CustomEvent("advance", { detail: way, cancelable: true }));
    if ((way > 0 || !beat) && moving.some(takes)) return;
    if (beat + way in beats()) show(current, beat + way);
    else if (!moving.some(takes) && current + way in slides) show(current + way, way > 0 ? 0 : Infinity);
  }

  function followAddress() {
    const name = decodeURIComponent(location.hash.slice(1));
    const named = slides.findIndex((slide) => slide.querySelector(`[id="${CSS.escape(name)}"]`));
    show(/^\d+$/.test(name) ? Number(name) - 1 : named);
  }

  function fillScreen() {
    byId("deck").style.transform = `scale(${Math.min(innerWidth / 1280, innerHeight / 720)})`;
  }

  // The notes open in a window of their own, to keep on the screen that the room does not see.
  function openNotes() {
    speaker = byId("notes") && open("", "notes", "width=760,height=800");
    if (!speaker) return;
    const styles = [...document.querySelectorAll("style, link[rel=stylesheet]")];
    const base = Object.assign(make("base"), { href: location.href });
    speaker.document.head.replaceChildren(base, ...styles.map((style) => style.cloneNode(true)));
    speaker.document.title = byId("notes").textContent;
    speaker.document.body.className = "speaker";
    speaker.onkeydown = press;
    showNotes();
  }

  function showNotes() {
    if (!speaker || speaker.closed) return;
    const titles = ":scope > :is(h1, h2, h3), h2.again + .cell > :is(h1, h2, h3):first-child";
    const titleOf = (slide) => [...slide.querySelectorAll(titles)].at(-1).textContent;
    const line = (tag, textContent) => Object.assign(make(tag), { textContent });
    speaker.document.body.replaceChildren(
      line("h1", `${current + 1} / ${slides.length} · ${titleOf(slides[current])}`),
      ...(slides[current].notes ?? []).map((note) => note.cloneNode(true)),
      ...slides.slice(current + 1, current + 2).map((slide) => line("footer", `→ ${titleOf(slide)}`)),
    );
  }

  const [on, back] = [() => advance(1), () => advance(-1)];
  const actions = {
    ArrowRight: on, ArrowDown: on, PageDown: on, " ": on,
    ArrowLeft: back, ArrowUp: back, PageUp: back,
    Home: () => show(0), End: () => show(Infinity),
    f: () => document.documentElement.requestFullscreen(), s: openNotes,
  };

  // A slider keeps its own keys, except those that a lecturer's clicker sends.
  function press(event) {
    const action = actions[event.key] ?? actions[event.key.toLowerCase()];
    const isSliding = event.target.matches?.("input") && !/^(Page| )/.test(event.key);
    if (!action || isSliding || event.defaultPrevented) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    byId("enlarged").close();
    action();
  }
  addEventListener("keydown", press);

  let touchedAt = 0;
  addEventListener("touchstart", (event) => (touchedAt = event.touches[0].clientX));
  addEventListener("touchend", (event) => {
    const swipe = touchedAt - event.changedTouches[0].clientX;
    const isSwipe = Math.abs(swipe) > 50 && visualViewport.scale === 1;
    if (isSwipe && !event.target.closest(".moving")) advance(Math.sign(swipe));
  });

  byId("deck").addEventListener("click", ({ target }) => {
    if (!target.matches(".picture > img:not(.moving *)")) return;
    byId("enlarged").replaceChildren(Object.assign(make("img"), { src: target.src, alt: target.alt }));
    byId("enlarged").showModal();
  });
  byId("enlarged").onclick = () => byId("enlarged").close();
  byId("back").onclick = back;
  byId("on").onclick = on;
  byId("notes")?.addEventListener("click", openNotes);
  addEventListener("hashchange", followAddress);
  addEventListener("resize", fillScreen);
  fillScreen();
  followAddress();
});
