// Put a sign over whatever is too wide for the page, and so scrolls sideways by itself.
(() => {
  const SCROLLERS = "main :is(pre, table, .MathJax_Display, .plate, .cell, [style*=overflow])";

  function mark(scroller) {
    const isWider = scroller.scrollWidth > scroller.clientWidth + 2;
    const scrolls = isWider && getComputedStyle(scroller).overflowX === "auto";
    if (scrolls === scroller.classList.contains("scrolls")) return;
    scroller.classList.toggle("scrolls", scrolls);
    if (scrolls) {
      const sign = document.createElement("div");
      sign.className = "sideways";
      sign.textContent = document.body.dataset.sideways;
      scroller.before(sign);
      scroller.tabIndex = 0;
    } else {
      scroller.previousElementSibling.remove();
      scroller.removeAttribute("tabindex");
    }
  }

  const markAll = () => document.querySelectorAll(SCROLLERS).forEach(mark);
  // The page's size changes with the window's, and whenever something is unfolded.
  new ResizeObserver(() => requestAnimationFrame(markAll)).observe(document.querySelector("main"));
  for (const change of ["DOMContentLoaded", "typeset"]) document.addEventListener(change, markAll);
})();
