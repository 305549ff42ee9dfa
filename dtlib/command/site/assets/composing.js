// Lay a heading, an exhibit and its words out on one slide, in the way that shows them largest.

const SLIDE_HEIGHT = 660; // as in slides.css
const LARGEST = 1.7; // a picture grows up to this, into the room that is left
const LEGIBLE = 18; // pixels

const make = (tag, className = "") => Object.assign(document.createElement(tag), { className });

function holds(slide) {
  const spills = (part) => part.scrollWidth > part.clientWidth;
  const parts = [slide, ...slide.querySelectorAll(".words")];
  return slide.scrollHeight <= slide.clientHeight && !parts.some(spills);
}

// Scale the pictures as far as the slide holds them, but not below `least`. Gives the first one's
// width, or 0 if the slide does not hold them even then.
function fitPictures(slide, least) {
  const images = [...slide.querySelectorAll("img")];
  const fits = (scale) => {
    images.forEach((image) => (image.style.width = `${image.dataset.width * scale}px`));
    return holds(slide);
  };
  if (!fits(least)) return 0;
  let [low, high] = [least, LARGEST];
  while (images.length && high - low > 0.004) {
    const middle = (low + high) / 2;
    [low, high] = fits(middle) ? [middle, high] : [low, middle];
  }
  fits(low);
  return images[0]?.width || 1;
}

// A picture may shrink a little, and further while its text stays legible.
function leastScale(image) {
  const { smallestText, natural, width } = image.dataset;
  return Math.min(0.8, (LEGIBLE * natural) / (smallestText * width) || 1);
}

// Words with room to spare are set larger, unless that would wrap a line of code.
function enlarge(slide, body) {
  const lines = [...body.querySelectorAll("pre > div")];
  const wraps = (line) => line.offsetHeight > 1.6 * parseFloat(getComputedStyle(line).lineHeight);
  for (const zoom of [1.2, 1.1, 1]) {
    body.style.zoom = zoom;
    const filled = body.getBoundingClientRect().height / slide.getBoundingClientRect().height;
    if (holds(slide) && filled < 0.8 && !lines.some(wraps)) return;
  }
}

// Put all the cells on the slide. If they do not fit, leave both as they were and give false.
function compose(slide, cells) {
  const heading = cells[0].querySelector(":scope > :is(h1, h2, h3):first-child");
  const body = make("div", "body");
  const exhibit = cells.find((cell) => cell.querySelector(".output img"))
    ?? cells.find((cell) => cell.querySelector(".output"));
  const least = Math.max(0.1, ...cells.flatMap((cell) => [...cell.querySelectorAll("img")].map(leastScale)));
  slide.append(...(heading ? [heading] : []), body);

  function above() {
    body.classList.remove("beside");
    body.replaceChildren(...cells);
    return fitPictures(slide, least);
  }

  function beside() {
    const words = make("div", "words");
    words.append(...cells.filter((cell) => cell !== exhibit));
    body.classList.add("beside");
    body.replaceChildren(exhibit, words);
    const isWords = words.innerText.trim() && !words.querySelector("img"); // no room for a picture
    return isWords ? fitPictures(slide, least) : 0;
  }

  const widthAbove = above();
  if (exhibit && beside() > 1.04 * widthAbove) return true;
  if (above()) {
    if (!body.querySelector("img")) enlarge(slide, body);
    return true;
  }
  body.querySelectorAll("img").forEach((image) => (image.style.width = `${image.dataset.width}px`));
  if (heading) cells[0].prepend(heading);
  body.remove();
  return false;
}
