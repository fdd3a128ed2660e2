// A tree on the page: what is folded, how far it is zoomed, and where it is scrolled.
// Only the unfolded part is in the DOM, so a long document opens quickly.
const CAPTION_ROOM = 90,
  LABEL_ROOM = 44,
  LEAST_VISIBLE_HEIGHT = 150; // pixels
const LEAST_FITTING_ZOOM = 0.7;
const ALWAYS_UNFOLDED = 12,
  UNFOLDS_WHOLE = 6,
  FEWEST_COLUMNS = 3; // EDUs

class Tree {
  // `eduText(n)` gives the marked text of an EDU, and `onDraw` is called after each drawing.
  constructor(figure, data, eduText, onDraw) {
    Object.assign(this, { figure, data, eduText, onDraw, zoom: 1, shown: [] });
    this.viewport = figure.querySelector(".viewport");
    this.canvas = figure.querySelector(".canvas");
    this.units = linkUnits(data.units);
    this.roots = this.units.filter((unit) => !unit.parent);
    this.leaves = this.units
      .filter((unit) => size(unit) === 1)
      .sort((a, b) => a.span[0] - b.span[0]);
    // The keyboard starts from the current unit, and redrawing keeps it in view.
    this.current = this.roots[0];
    this.panByDragging();
    this.viewport.addEventListener("scroll", () => this.slideCaptions());
  }

  // Unfolds the largest spans for as long as the tree fits the screen. A small tree opens whole.
  overview() {
    const room = this.viewport.clientWidth - 2 * MARGIN,
      isSmall = this.leaves.length <= ALWAYS_UNFOLDED;
    const levels = (parseFloat(getComputedStyle(this.viewport).maxHeight) - 2 * LEVEL) / LEVEL;
    const widthOf = (units) =>
      units.reduce((sum, unit) => sum + columnWidth(unit, this.data.ems), 0);
    let width = widthOf(this.roots),
      columns = this.roots.length;
    for (const unit of [...this.units].sort((a, b) => size(b) - size(a))) {
      const added = widthOf(unit.children) - widthOf([unit]);
      const fits =
        (width + added <= room && unit.level + 1 < levels) ||
        columns + unit.children.length <= FEWEST_COLUMNS;
      const isWholeTree = !unit.parent && 2 * size(unit) > this.leaves.length;
      unit.open =
        size(unit) > 1 && (isSmall || isWholeTree || ((unit.parent?.open ?? true) && fits));
      if (unit.open) [width, columns] = [width + added, columns + unit.children.length - 1];
    }
    const fitting = (this.viewport.clientWidth - 1) / (width + 2 * MARGIN);
    this.zoom = fitting < LEAST_FITTING_ZOOM ? 1 : Math.min(1, fitting);
    this.draw();
    this.viewport.scrollTo(this.data.rtl ? this.viewport.scrollWidth : 0, 0);
    this.scrollTo(this.current);
  }

  unfoldAll() {
    for (const unit of this.units) unit.open = size(unit) > 1;
    this.draw();
    this.scrollTo(this.current);
  }

  // Folds or unfolds a unit, which stays where it was on the screen. `deep` includes all below it.
  setOpen(unit, open, deep = false) {
    deep ||= open && size(unit) <= UNFOLDS_WHOLE;
    const before = unit.pill?.getBoundingClientRect().left;
    for (const pending = [unit]; pending.length;) {
      const next = pending.pop();
      next.open = open && size(next) > 1;
      if (deep) for (const child of next.children) pending.push(child);
    }
    this.draw();
    if (unit.pill) this.viewport.scrollLeft += unit.pill.getBoundingClientRect().left - before;
  }

  // Folds the units in `folded`, and then unfolds whatever hides one of the `wanted` units.
  reveal(wanted, folded = []) {
    if (wanted.every((unit) => unit.box) && !folded.some((unit) => unit.open)) return;
    for (const unit of folded) unit.open = false;
    const above = new Set(wanted.map((unit) => unit.parent));
    for (const unit of above) {
      if (!unit) continue;
      unit.open = true;
      above.add(unit.parent);
    }
    this.draw();
  }

  // Zooms about the middle of the viewport.
  setZoom(zoom) {
    const view = this.viewport,
      before = this.zoom;
    const [x, y] = [view.scrollLeft + view.clientWidth / 2, view.scrollTop + view.clientHeight / 2];
    const isAtTop = view.scrollTop === 0;
    this.zoom = clamp(zoom, 0.2, 2);
    this.draw();
    view.scrollLeft = (x * this.zoom) / before - view.clientWidth / 2;
    view.scrollTop = isAtTop ? 0 : (y * this.zoom) / before - view.clientHeight / 2;
  }

  // The unit itself if it is drawn, or else the folded span that hides it.
  shownFor(unit) {
    while (!unit.box) unit = unit.parent;
    return unit;
  }

  // Scrolls the viewport, but not the page, until a unit and its label show. If there is room,
  // the unit `beside` it shows too.
  scrollTo(unit, beside) {
    unit = this.shownFor(unit);
    const view = this.viewport,
      frame = view.getBoundingClientRect();
    const box = (unit.open ? unit.pill : unit.box).getBoundingClientRect();
    const other = beside?.box?.getBoundingClientRect() ?? box;
    let [left, right] = [Math.min(box.left, other.left), Math.max(box.right, other.right)];
    if (right - left > view.clientWidth) ({ left, right } = box);
    if (left < frame.left || right > frame.left + view.clientWidth) {
      view.scrollLeft += (left + right) / 2 - (frame.left + view.clientWidth / 2);
    }
    // Part of the viewport may lie outside the window or under the status bar.
    let [top, bottom] = [
      Math.max(frame.top, 0),
      Math.min(frame.top + view.clientHeight, uncoveredHeight()),
    ];
    if (bottom - top < LEAST_VISIBLE_HEIGHT)
      [top, bottom] = [frame.top, frame.top + view.clientHeight];
    const labelTop = box.top - LABEL_ROOM * this.zoom;
    if (labelTop < top || box.bottom > bottom) {
      view.scrollTop += labelTop - top - Math.max(0, (bottom - top - (box.bottom - labelTop)) / 2);
    }
  }

  // The unit that an arrow key leads to.
  neighbour(unit, key) {
    if (key === "ArrowUp") return unit.parent;
    if (key === "ArrowDown") return unit.children.find((child) => child.role !== "satellite");
    const isForward = (key === "ArrowRight") !== this.data.rtl;
    for (let from = unit; from; from = from.parent) {
      const siblings = from.parent ? from.parent.children : this.roots;
      const next = siblings[siblings.indexOf(from) + (isForward ? 1 : -1)];
      if (next) return next;
    }
  }

  // Makes a unit the tree's one tab stop, and gives it the focus if the tree had that.
  setCurrent(unit, takeFocus = this.canvas.contains(document.activeElement)) {
    for (const stop of all(this.canvas, '[tabindex="0"]')) stop.tabIndex = -1;
    this.current = unit;
    const { pill } = this.shownFor(unit);
    pill.tabIndex = 0;
    if (takeFocus) pill.focus({ preventScroll: true });
  }

  draw() {
    const hadFocus = this.canvas.contains(document.activeElement);
    for (const unit of this.shown) unit.box = unit.pill = null;
    this.shown = [];
    for (const pending = [...this.roots].reverse(); pending.length;) {
      const unit = pending.pop();
      this.shown.push(unit);
      if (unit.open) for (const child of [...unit.children].reverse()) pending.push(child);
    }
    const width = placeUnits(this.shown, this.data, (this.viewport.clientWidth - 1) / this.zoom);
    const lines = svgElement("svg", { "aria-hidden": true }),
      boxes = element("div", "units");
    const links = this.shown.map(drawLink);
    // Links with a caption come last, so that the other leg of a fan does not cross the caption.
    for (const link of links) if (!link.caption) lines.append(link.group);
    for (const link of links) if (link.caption) lines.append(link.group);
    this.sliding = links.filter(({ from, to }) => to - from > 2 * CAPTION_ROOM);
    for (const unit of this.shown) {
      unit.box = boxes.appendChild(drawBox(unit, this.eduText));
      unit.pill = unit.box.firstChild;
    }
    this.canvas.replaceChildren(lines, boxes);
    const height =
      this.shown.reduce((low, unit) => Math.max(low, unit.y + unit.box.offsetHeight), 0) + MARGIN;
    this.canvas.style.cssText = `width:${width}px;height:${height}px;transform:scale(${this.zoom})`;
    // A transform leaves the layout as it is, so the box around the canvas takes the zoomed size.
    const sizer = this.canvas.parentNode;
    sizer.style.cssText = `width:${width * this.zoom}px;height:${height * this.zoom}px`;
    this.setCurrent(this.current, hadFocus);
    this.slideCaptions();
    this.onDraw();
  }

  // A caption slides along its arc or fan, to stay on the screen while any of that is.
  slideCaptions() {
    const left = (this.viewport.scrollLeft - this.canvas.parentNode.offsetLeft) / this.zoom;
    const right = left + this.viewport.clientWidth / this.zoom;
    for (const { caption, home, from, to } of this.sliding) {
      if (to < left || from > right) continue;
      caption.setAttribute(
        "x",
        clamp(clamp(home, left + CAPTION_ROOM, right - CAPTION_ROOM), from, to),
      );
    }
  }

  // A finger scrolls the viewport by itself, so only the mouse needs this.
  panByDragging() {
    const view = this.viewport;
    view.addEventListener("pointerdown", (event) => {
      if (event.pointerType !== "mouse" || event.target.closest(".body, .pill, text")) return;
      if (this.canvas.contains(event.target)) view.setPointerCapture(event.pointerId);
    });
    view.addEventListener("pointermove", (event) => {
      if (view.hasPointerCapture(event.pointerId))
        view.scrollBy(-event.movementX, -event.movementY);
    });
  }
}
