// Draws the units of layout.py, and folds them. Only what is unfolded is in the DOM.
const EM = 13, LEVEL = 60, RISE = 18, ARC = 18, PILL = 20, MARGIN = 16, INSET = 5, PADDING = 7;
const CAPTION_ROOM = 90;
const FOLDED_EMS = 8.5, MOST_STRETCH = 1.45, LEAST_FITTING_ZOOM = 0.7;
const ALWAYS_UNFOLDED = 12, UNFOLDS_WHOLE = 6, FEWEST_COLUMNS = 3; // EDUs
const TOO_SHORT_TO_SUM_UP = 20; // characters

function element(tag, className, text) {
  const made = document.createElement(tag);
  made.className = className;
  if (text !== undefined) made.textContent = text;
  return made;
}

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const size = (unit) => unit.span[1] - unit.span[0];
const range = (unit) => (size(unit) === 1 ? `${unit.span[1]}` : `${unit.span[0] + 1}–${unit.span[1]}`);

// Both legs of a fan carry its marks, but only one has the label.
const isDifference = (unit) => Boolean((unit.difference && unit.label) || unit.cut_differs);
const isDoubt = (unit) => Boolean(unit.doubtful && unit.label);

class Tree {
  // `eduText(n)` gives the marked text of an EDU, and `onDraw` is called after each drawing.
  constructor(figure, data, eduText, onDraw) {
    Object.assign(this, { figure, eduText, onDraw, units: data.units, ems: data.ems, rtl: data.rtl, zoom: 1 });
    this.viewport = figure.querySelector(".viewport");
    this.canvas = figure.querySelector(".canvas");
    this.links = figure.querySelector("svg");
    this.boxes = figure.querySelector(".units");
    this.roots = [];
    this.leaves = [];
    this.units.forEach((unit, number) => {
      Object.assign(unit, { number, children: [], parent: this.units[unit.parent], open: false, differencesInside: 0, doubtsInside: 0 });
      (unit.parent ? unit.parent.children : this.roots).push(unit);
      if (size(unit) === 1) this.leaves[unit.span[0]] = unit;
    });
    for (const unit of this.units.filter((unit) => unit.parent).reverse()) {
      unit.parent.differencesInside += unit.differencesInside + isDifference(unit);
      unit.parent.doubtsInside += unit.doubtsInside + isDoubt(unit);
    }
    this.current = this.roots[0];
    this.panByDragging();
    this.viewport.addEventListener("scroll", () => this.slideCaptions());
  }

  // Unfolds the largest spans for as long as the tree fits the screen. A small tree opens whole.
  overview() {
    const room = this.viewport.clientWidth - 2 * MARGIN, small = this.leaves.length <= ALWAYS_UNFOLDED;
    const levels = (parseFloat(getComputedStyle(this.viewport).maxHeight) - 2 * LEVEL) / LEVEL;
    const widthOf = (units) => units.reduce((sum, unit) => sum + this.columnWidth(unit), 0);
    let width = widthOf(this.roots), columns = this.roots.length;
    for (const unit of [...this.units].sort((a, b) => size(b) - size(a))) {
      const added = widthOf(unit.children) - this.columnWidth(unit);
      const fits = (width + added <= room && unit.level + 1 < levels) || columns + unit.children.length <= FEWEST_COLUMNS;
      const isWholeTree = !unit.parent && 2 * size(unit) > this.leaves.length;
      unit.open = size(unit) > 1 && (small || isWholeTree || ((unit.parent?.open ?? true) && fits));
      if (unit.open) [width, columns] = [width + added, columns + unit.children.length - 1];
    }
    const fitting = (this.viewport.clientWidth - 1) / (width + 2 * MARGIN);
    this.zoom = fitting < LEAST_FITTING_ZOOM ? 1 : Math.min(1, fitting);
    this.draw();
    this.viewport.scrollTo(this.rtl ? this.viewport.scrollWidth : 0, 0);
  }

  // The width of a unit when it is a leaf or folded.
  columnWidth(unit) {
    return EM * Math.max(this.ems[unit.heads[0]], size(unit) > 1 ? FOLDED_EMS : 0) + 2 * (INSET + PADDING);
  }

  unfoldAll() {
    for (const unit of this.units) unit.open = unit.children.length > 0;
    this.draw();
  }

  // Folds or unfolds, and keeps the unit where it was on the screen.
  setOpen(unit, open, deep = false) {
    deep ||= open && size(unit) <= UNFOLDS_WHOLE;
    const before = unit.box?.firstChild.getBoundingClientRect().left;
    for (const pending = [unit]; pending.length; ) {
      const next = pending.pop();
      next.open = open && next.children.length > 0;
      if (deep) for (const child of next.children) pending.push(child);
    }
    this.draw();
    if (before !== undefined) this.viewport.scrollLeft += unit.box.firstChild.getBoundingClientRect().left - before;
  }

  reveal(unit) {
    this.current = unit;
    if (!unit.box) {
      for (let above = unit.parent; above; above = above.parent) above.open = true;
      this.draw();
    }
    const view = this.viewport, [x, y] = [unit.x * this.zoom, unit.y * this.zoom];
    const margin = Math.min(1.5 * unit.width * this.zoom, view.clientWidth / 2);
    const left = x + this.canvas.parentNode.offsetLeft - view.scrollLeft, top = y - view.scrollTop;
    if (left < margin || left > view.clientWidth - margin) view.scrollLeft += left - view.clientWidth / 2;
    if (top < 0 || top > view.clientHeight - 2 * LEVEL) view.scrollTop += top - view.clientHeight / 2;
  }

  setZoom(zoom) {
    const view = this.viewport, middle = view.clientWidth / 2, before = this.zoom;
    const centre = view.scrollLeft + middle;
    this.zoom = clamp(zoom, 0.2, 2);
    this.draw();
    view.scrollLeft = (centre * this.zoom) / before - middle;
  }

  // The unit that an arrow key leads to.
  neighbour(unit, key) {
    if (key === "ArrowUp") return unit.parent;
    if (key === "ArrowDown") return unit.children.find((child) => child.role !== "satellite");
    const forward = (key === "ArrowRight") !== this.rtl;
    for (let from = unit; from; from = from.parent) {
      const siblings = from.parent ? from.parent.children : this.roots;
      const next = siblings[siblings.indexOf(from) + (forward ? 1 : -1)];
      if (next) return next;
    }
  }

  draw() {
    const hadFocus = this.boxes.contains(document.activeElement);
    for (const unit of this.shown ?? []) unit.box = null;
    this.shown = [];
    this.sliding = [];
    for (const pending = [...this.roots].reverse(); pending.length; ) {
      const unit = pending.pop();
      this.shown.push(unit);
      if (unit.open) for (const child of [...unit.children].reverse()) pending.push(child);
    }
    const width = this.place();
    const links = document.createDocumentFragment(), boxes = document.createDocumentFragment();
    for (const unit of this.shown) boxes.append(this.box(unit));
    // Links with a caption come last, so that the other leg of a fan does not cross it.
    for (const unit of this.shown) if (!unit.label) links.append(this.link(unit));
    for (const unit of this.shown) if (unit.label) links.append(this.link(unit));
    this.links.replaceChildren(links);
    this.boxes.replaceChildren(boxes);
    const height = this.shown.reduce((low, u) => Math.max(low, u.y + u.box.offsetHeight), 0) + MARGIN;
    this.canvas.style.cssText = `width:${width}px;height:${height}px;transform:scale(${this.zoom})`;
    this.canvas.parentNode.style.cssText = `width:${width * this.zoom}px;height:${height * this.zoom}px`;
    while (!this.current.box) this.current = this.current.parent;
    this.current.box.firstChild.tabIndex = 0;
    if (hadFocus) this.focus(this.current);
    this.slideCaptions();
    this.onDraw();
  }

  // A caption slides along its arc or fan, to stay on the screen while any of that is.
  slideCaptions() {
    const left = (this.viewport.scrollLeft - this.canvas.parentNode.offsetLeft) / this.zoom;
    const right = left + this.viewport.clientWidth / this.zoom;
    for (const { label, home, from, to } of this.sliding) {
      if (to < left || from > right) continue;
      label.setAttribute("x", clamp(clamp(home, left + CAPTION_ROOM, right - CAPTION_ROOM), from, to));
    }
  }

  focus(unit) {
    for (const stop of this.boxes.querySelectorAll('[tabindex="0"]')) stop.tabIndex = -1;
    this.current = unit;
    unit.box.firstChild.tabIndex = 0;
    unit.box.firstChild.focus({ preventScroll: true });
  }

  // Gives each shown unit its pixels, and returns the width. A folded span takes one column.
  place() {
    const closed = this.shown.filter((unit) => !unit.open), columnOf = [], rises = [];
    const natural = closed.reduce((sum, unit) => sum + this.columnWidth(unit), 0);
    const room = (this.viewport.clientWidth - 1) / this.zoom - 2 * MARGIN;
    const stretch = clamp(room / natural, 1, MOST_STRETCH);
    let x = MARGIN, y = MARGIN - LEVEL;
    for (const unit of this.rtl ? closed.reverse() : closed) {
      const width = stretch * this.columnWidth(unit);
      const column = { left: x, middle: x + width / 2, right: (x += width), width };
      for (let edu = unit.span[0]; edu < unit.span[1]; edu++) columnOf[edu] = column;
    }
    for (const unit of this.shown) rises[unit.level] = Math.max(rises[unit.level] ?? 0, unit.rise);
    const tops = rises.map((rise) => (y += LEVEL + rise * RISE));
    for (const unit of this.shown) {
      const first = columnOf[unit.span[0]], last = columnOf[unit.span[1] - 1];
      unit.left = Math.min(first.left, last.left) + INSET;
      unit.right = Math.max(first.right, last.right) - INSET;
      unit.width = columnOf[unit.heads[0]].width;
      unit.x = (columnOf[unit.heads[0]].middle + columnOf[unit.heads[1]].middle) / 2;
      unit.y = tops[unit.level];
    }
    return x + MARGIN;
  }

  // The unit's span line, and the arc, line or leg of a fan that joins it to the tree.
  link(unit) {
    const shape = (tag, attributes) => {
      const made = document.createElementNS(this.links.namespaceURI, tag);
      for (const name in attributes) made.setAttribute(name, attributes[name]);
      return made;
    };
    const { x, y, parent } = unit;
    const marks = `${unit.doubtful ? " doubtful" : ""}${unit.difference ? " differs" : ""}`;
    const group = shape("g", { class: unit.role + marks, "data-unit": unit.number });
    const unmatched = unit.cut_differs ? " differs" : "";
    group.append(shape("path", { class: "extent" + unmatched, d: `M${unit.left} ${y}H${unit.right}` }));
    let labelAt = [x, y - 7], track = [x, x];
    if (unit.role === "satellite") {
      const way = Math.sign(this.units[unit.target].x - x), tip = this.units[unit.target].x - 9 * way;
      const bend = way * Math.min(Math.abs(tip - x), unit.width + 24) / 2;
      const top = y - ARC - unit.rise * RISE;
      const d = `M${x} ${y}Q${x} ${top} ${x + bend} ${top}H${tip - bend}Q${tip} ${top} ${tip} ${y - 6}`;
      group.append(shape("path", { class: "link", d }));
      group.append(shape("path", { class: "head", d: `M${tip} ${y - 1}l-4 -8h8z` }));
      labelAt = [x + bend, top - 6];
      track = [x + bend, tip - bend];
    } else if (parent) {
      group.append(shape("path", { class: "link", d: `M${parent.x} ${parent.y + PILL}L${x} ${y}` }));
      if (unit.label === "fan") {
        labelAt = [parent.x, y - 8];
        track = [x, parent.children.at(-1).x];
      }
    }
    if (unit.label) {
      const label = group.appendChild(shape("text", { x: labelAt[0], y: labelAt[1] }));
      label.textContent = unit.caption;
      const from = Math.min(...track), to = Math.max(...track);
      if (to - from > 2 * CAPTION_ROOM) this.sliding.push({ label, home: labelAt[0], from, to });
    }
    return group;
  }

  box(unit) {
    const folded = size(unit) > 1 && !unit.open;
    const box = (unit.box = element("div", `unit ${unit.role} ${folded ? "folded" : unit.open ? "open" : "leaf"}`));
    box.dataset.unit = unit.number;
    const width = unit.width - 2 * INSET;
    box.style.cssText = `left:${unit.x - width / 2}px;top:${unit.y}px;width:${width}px`;
    const pill = box.appendChild(element("button", "pill", range(unit)));
    pill.tabIndex = -1;
    pill.title = this.describe(unit);
    pill.setAttribute("aria-label", pill.title);
    if (size(unit) > 1) pill.setAttribute("aria-expanded", unit.open);
    if (unit.open) return box;
    const body = box.appendChild(element("div", "body"));
    const words = body.appendChild(element("div", "words"));
    words.dir = "auto";
    words.append(this.eduText(unit.heads[0]));
    if (folded) {
      const [first, last] = unit.heads;
      if (last > first && words.textContent.length < TOO_SHORT_TO_SUM_UP) words.append(" … ", this.eduText(last));
      const more = body.appendChild(element("div", "more", `${size(unit)} EDUs`));
      if (unit.differencesInside) more.append(element("span", "differs", `≠ ${unit.differencesInside}`));
      if (unit.doubtsInside) more.append(element("span", "doubtful", `? ${unit.doubtsInside}`));
    }
    return box;
  }

  describe(unit) {
    let words = `${size(unit) > 1 ? "EDUs" : "EDU"} ${range(unit)}`;
    if (unit.role === "satellite") {
      words += `: ${unit.relation} satellite of ${range(this.units[unit.target])}`;
    } else if (unit.parent) {
      words += `: ${unit.relation ? `${unit.relation} ` : ""}nucleus of ${range(unit.parent)}`;
    }
    if (unit.confidence !== undefined) words += `, confidence ${Math.round(100 * unit.confidence)}%`;
    if (unit.cut_differs) words += ". The other side cuts this EDU differently";
    return words + (unit.difference ? `. ${unit.difference}.` : ".");
  }

  panByDragging() {
    const view = this.viewport;
    view.addEventListener("pointerdown", (event) => {
      if (event.pointerType !== "mouse" || event.target.closest(".body, .pill, text")) return;
      if (this.canvas.contains(event.target)) view.setPointerCapture(event.pointerId);
    });
    view.addEventListener("pointermove", (event) => {
      if (view.hasPointerCapture(event.pointerId)) view.scrollBy(-event.movementX, -event.movementY);
    });
  }
}
