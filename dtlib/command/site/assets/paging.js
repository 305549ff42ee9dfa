// Deal a lesson's cells onto slides. A cell tagged "slide" starts one. What composing.js cannot fit
// on one slide runs on to the next. Only the browser knows how tall text is, so this is done here.
// reveal.js would neither fit a picture to its sentence nor divide a cell that is too long.

const BLOCKS = "div, section, details, summary, blockquote, p, pre, ul, ol, li, dl, dt, dd, hr, "
  + "table, h1, h2, h3, h4, h5, h6, figure, .picture";
const HEADINGS = "h1, h2, h3, h4, h5, h6, .summary";
const LOOSE = "section, div, blockquote"; // these run on from slide to slide
const DIVISIBLE = "pre, table, tbody, ul, ol, li, dl"; // these, only if no slide holds them whole
const SMALLEST = 0.85; // a block is divided, or given a slide, sooner than shrunk below this
const HEADING_ROOM = 70;

const hasTag = (cell, tag) => cell.dataset.tags.split(" ").includes(tag);
const zoomOf = (block) => Number(block.style.zoom || 1);

function retag(element, className) {
  const plain = make("div", className);
  plain.append(...element.childNodes);
  element.replaceWith(plain);
}

// Give text that lies between blocks a block of its own, so that a slide can end beside it.
function wrapLooseText(parent) {
  let run = null;
  for (const node of [...parent.childNodes]) {
    if (node.matches?.(`${BLOCKS}, style`)) run = null;
    else if (run) run.append(node);
    else if (node.nodeType === Node.ELEMENT_NODE || node.textContent.trim()) {
      run = parent.insertBefore(document.createElement("div"), node);
      run.append(node);
    }
  }
}

// Make the cells divisible: unfold what is folded, and make each line of code an element.
function unfold(cells) {
  const all = (selector) => cells.querySelectorAll(`:is(${selector}):not(.moving, .moving *)`);
  all("[data-tags~=hide-code] > .input").forEach((code) => code.remove());
  all("script, .MathJax_Preview").forEach((leftover) => leftover.remove());
  all(".mathjax_ignore > p:has(+ details)").forEach((hint) => hint.remove()); // "Click to open"
  all("style").forEach((style) => document.head.append(style));
  all("summary").forEach((summary) => retag(summary, "summary"));
  all("details").forEach((details) => retag(details, "step"));
  for (const pre of all("pre")) {
    const lines = (pre.querySelector("code") ?? pre).innerHTML.trimEnd().split("\n");
    pre.innerHTML = lines.map((line) => `<div>${line}</div>`).join("");
  }
  for (const parent of all(`${LOOSE}, li`)) {
    if ([...parent.children].some((child) => child.matches(BLOCKS))) wrapLooseText(parent);
  }
  for (const list of all("ol")) [...list.children].forEach((item, n) => (item.value = list.start + n));
}

// Shrink the tables and formulas that are too wide, and the pictures that are too large.
function narrow(cells, height) {
  const wide = [...cells.querySelectorAll("table, .MathJax > nobr > .math")].map((element) => {
    const block = element.parentElement.closest(BLOCKS);
    const width = Math.max(element.offsetWidth, element.firstElementChild?.offsetWidth ?? 0);
    return [element.closest("table, .MathJax"), (block.clientWidth - 4) / width];
  });
  for (const [element, share] of wide) if (share > 0 && share < 1) element.style.zoom = share;
  for (const image of cells.querySelectorAll("img")) {
    image.dataset.natural = Number(image.getAttribute("width")) || image.naturalWidth;
    const width = Math.min(image.width, (image.width * height) / image.height);
    Object.assign(image.style, { width: `${width}px`, height: "auto" });
    image.dataset.width = width;
  }
}

class Pager {
  constructor(deck) {
    this.deck = deck;
    this.slides = [];
    this.heading = Object.assign(make("h2"), { textContent: document.title });
  }

  // A slide repeats the last heading, which the style sheet hides if it gets one of its own.
  addSlide() {
    if (this.slide) this.finishSlide();
    this.slide = make("div", "slide");
    const again = this.slide.appendChild(make("h2", "again"));
    again.append(...this.heading.cloneNode(true).childNodes);
    this.deck.insertBefore(this.slide, this.deck.querySelector("footer"));
    this.slides.push(this.slide);
    this.copies = new Map(); // this slide's copy of each container that is being divided
    this.placed = [];
  }

  finishSlide() {
    if (this.placed.length) fitPictures(this.slide, 1);
    this.slide.hidden = true;
  }

  fits() {
    return holds(this.slide);
  }

  get room() {
    return this.slide.clientHeight - HEADING_ROOM;
  }

  // The cells from one "slide" tag to the next: on one slide if they can be, and else on several.
  deal(group) {
    const notes = group.filter((cell) => hasTag(cell, "notes"));
    const cells = group.filter((cell) => !notes.includes(cell) && cell.children.length);
    if (!cells.length) return this.slide?.notes?.push(...notes);
    const first = this.slides.length;
    this.addSlide();
    if (compose(this.slide, cells)) {
      this.heading = [...this.slide.querySelectorAll("h1, h2, h3")].at(-1);
    } else cells.forEach((cell) => this.place(cell, []));
    this.slides.slice(first).forEach((slide) => (slide.notes = notes));
  }

  // Go on to a new slide. A heading left at the foot comes along. So, if there is room for them,
  // do the lines that lead in to the next block, or the output that it remarks on.
  turn(room, isRemark) {
    const last = this.placed.at(-1)?.block;
    const foot = last?.getBoundingClientRect().bottom;
    const comes = (block) => {
      const remarkedOn = isRemark && block === last && block.matches(".output :is(pre, table)");
      const height = foot - block.getBoundingClientRect().top;
      return isHeading(block) || ((remarkedOn || leadsIn(block)) && height <= room);
    };
    const start = this.placed.findLastIndex(({ block }) => !comes(block)) + 1;
    if (start === 0) return;
    const carried = this.placed.slice(start);
    carried.forEach(() => this.takeBack());
    this.addSlide();
    carried.forEach(({ block, parents }) => this.put(block, parents));
  }

  put(block, parents) {
    let [holder, added] = [this.slide, null];
    for (const parent of parents) {
      if (!this.slide.contains(this.copies.get(parent) ?? null)) {
        const copy = holder.appendChild(parent.cloneNode(false));
        if (parent.tHead) copy.append(parent.tHead.cloneNode(true));
        this.copies.set(parent, copy);
        added ??= copy;
      }
      holder = this.copies.get(parent);
    }
    holder.append(block);
    this.placed.push({ block, parents, added: added ?? block });
  }

  takeBack() {
    this.placed.pop().added.remove();
  }

  // Put a block on this slide, and leave it there if it fits.
  attempt(block, parents) {
    this.put(block, parents);
    const [fits, height] = [this.fits(), block.getBoundingClientRect().height];
    if (!fits) this.takeBack();
    return { fits, height };
  }

  place(block, parents) {
    const parts = partsOf(block);
    const divide = () => parts.forEach((part) => this.place(part, [...parents, block]));
    if (block.matches(".step") && this.placed.length) this.addSlide();
    if (block.matches("h1, h2, h3")) this.heading = block;
    if (parts.length && block.matches(LOOSE)) return divide();
    const { fits, height } = this.attempt(block, parents);
    if (fits) return;
    const least = height * Math.min(1, SMALLEST / zoomOf(block));
    if (parts.length && least > this.room) return divide();
    const before = this.placed.at(-1)?.block;
    this.turn(this.room - least, parents[0]?.matches(".markdown"));
    if (this.attempt(block, parents).fits) return this.recall(before, block);
    if (this.squeeze(block, parents, SMALLEST)) return;
    if (parts.length && !block.matches("table, pre")) return divide();
    if (this.placed.length) this.addSlide();
    if (!this.squeeze(block, parents, 0.1)) this.put(block, parents);
  }

  // A remark that was parted from its picture gets the picture again.
  recall(picture, remark) {
    if (!picture?.matches(".picture") || !remark.closest(".markdown") || this.placed.length > 1) return;
    const again = picture.cloneNode(true);
    again.classList.add("again");
    again.firstElementChild.style.width = `${picture.firstElementChild.dataset.width}px`;
    this.slide.firstChild.after(again);
    if (!this.fits()) again.remove();
  }

  squeeze(block, parents, smallest) {
    const whole = zoomOf(block);
    for (let zoom = whole; zoom >= smallest; zoom *= 0.98) {
      block.style.zoom = zoom;
      if (this.attempt(block, parents).fits) return true;
    }
    block.style.zoom = whole;
    return false;
  }
}

function partsOf(block) {
  const parts = [...block.children].filter((child) => child !== block.tHead);
  const divisible = block.matches(`:is(${LOOSE}, ${DIVISIBLE}):not(.moving)`);
  return divisible && parts.some((part) => part.matches(`${BLOCKS}, tbody, tr`)) ? parts : [];
}

// A line in bold serves as a heading too.
function isHeading(block) {
  const bold = block.matches("p") && block.querySelector("strong");
  return block.matches(`${HEADINGS}, hr`) || bold?.textContent === block.textContent.trim();
}

// A sentence that ends in a colon, or short code with its output to follow.
function leadsIn(block) {
  if (block.matches("p")) return /[:：]\s*$/.test(block.textContent);
  return "answered" in block.dataset && block.children.length < 4;
}

function makeSlides(deck, cells) {
  cells.removeAttribute("id"); // the formulas are set, so tables need no extra room
  unfold(cells);
  narrow(cells, SLIDE_HEIGHT - HEADING_ROOM);
  const answered = cells.querySelectorAll(".input:has(+ .output) pre");
  answered.forEach((pre) => (pre.dataset.answered = ""));
  cells.remove();
  const groups = [[]];
  let beat = 0; // cells of one beat appear together
  for (const cell of [...cells.children].filter((cell) => cell.dataset.tags !== undefined)) {
    if (hasTag(cell, "slide")) groups.push([]);
    if (hasTag(cell, "fragment")) beat += 1;
    cell.dataset.beat = beat;
    groups.at(-1).push(cell);
  }
  const pager = new Pager(deck);
  groups.forEach((group) => pager.deal(group));
  if (!pager.slide) pager.addSlide();
  pager.finishSlide();
  return pager.slides;
}
