// Show the slides one at a time. The address ends in the slide's number, so it can be shared.
document.addEventListener("typeset", () => {
  const byId = (id) => document.getElementById(id);
  const slides = makeSlides(byId("deck"), byId("cells"));
  let current = 0;

  function show(wanted) {
    slides[current].hidden = true;
    current = Math.max(0, Math.min(wanted, slides.length - 1));
    slides[current].hidden = false;
    byId("topic").textContent = slides[current].dataset.topic;
    byId("number").textContent = `${current + 1} / ${slides.length}`;
    history.replaceState(null, "", `#${current + 1}`);
  }

  function followAddress() {
    const name = decodeURIComponent(location.hash.slice(1));
    const named = slides.findIndex((slide) => slide.querySelector(`[id="${CSS.escape(name)}"]`));
    show(/^\d+$/.test(name) ? Number(name) - 1 : named);
  }

  function fillScreen() {
    byId("deck").style.transform = `scale(${Math.min(innerWidth / 1280, innerHeight / 720)})`;
  }

  const moves = {
    ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, End: Infinity,
    ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity,
  };
  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "f") document.documentElement.requestFullscreen();
    if (!(event.key in moves)) return;
    event.preventDefault();
    show(current + moves[event.key]);
  });

  let touchedAt = 0;
  addEventListener("touchstart", (event) => (touchedAt = event.touches[0].clientX));
  addEventListener("touchend", (event) => {
    const swipe = touchedAt - event.changedTouches[0].clientX;
    if (Math.abs(swipe) > 50 && visualViewport.scale === 1) show(current + Math.sign(swipe));
  });

  for (const link of document.querySelectorAll("a[data-lesson]")) {
    link.pathname = link.pathname.replace(/\.html$/, ".slides.html");
  }
  byId("back").onclick = () => show(current - 1);
  byId("on").onclick = () => show(current + 1);
  addEventListener("hashchange", followAddress);
  addEventListener("resize", fillScreen);
  fillScreen();
  followAddress();
});
