// Turns the unfolded units of a tree into pixels, lines and boxes.
const EM = 13,
  LEVEL = 60,
  RISE = 18,
  ARC = 18,
  PILL = 20,
  MARGIN = 16,
  INSET = 5,
  PADDING = 7;
const FOLDED_EMS = 8.5,
  MOST_STRETCH = 1.45;
const TOO_SHORT_TO_SUM_UP = 20; // characters

// The width of a unit when it is a leaf or folded. `ems` has the width of each EDU.
function columnWidth(unit, ems) {
  return EM * Math.max(ems[unit.heads[0]], size(unit) > 1 ? FOLDED_EMS : 0) + 2 * (INSET + PADDING);
}

// Gives each shown unit its pixels, and returns the whole width. A folded span takes one column,
// and the columns stretch a little to fill the `room`.
function placeUnits(shown, { ems, rtl }, room) {
  const closed = shown.filter((unit) => !unit.open),
    columnOf = [],
    rises = [];
  const natural = closed.reduce((sum, unit) => sum + columnWidth(unit, ems), 0);
  const stretch = clamp((room - 2 * MARGIN) / natural, 1, MOST_STRETCH);
  let x = MARGIN,
    y = MARGIN - LEVEL;
  for (const unit of rtl ? closed.reverse() : closed) {
    const width = stretch * columnWidth(unit, ems);
    const column = { left: x, middle: x + width / 2, right: (x += width), width };
    for (let edu = unit.span[0]; edu < unit.span[1]; edu++) columnOf[edu] = column;
  }
  for (const unit of shown) rises[unit.level] = Math.max(rises[unit.level] ?? 0, unit.rise);
  const tops = rises.map((rise) => (y += LEVEL + rise * RISE));
  for (const unit of shown) {
    const first = columnOf[unit.span[0]],
      last = columnOf[unit.span[1] - 1];
    unit.left = Math.min(first.left, last.left) + INSET;
    unit.right = Math.max(first.right, last.right) - INSET;
    unit.width = columnOf[unit.heads[0]].width;
    unit.x = (columnOf[unit.heads[0]].middle + columnOf[unit.heads[1]].middle) / 2;
    unit.y = tops[unit.level];
  }
  return x + MARGIN;
}

// Draws the line over a unit's span, and the arc, line or leg of a fan that joins it to the tree.
// The caption belongs at `home`, and may slide between `from` and `to` to stay on the screen.
function drawLink(unit) {
  const { x, y, parent } = unit;
  const marks = `${unit.doubtful ? " doubtful" : ""}${unit.difference ? " differs" : ""}`;
  const group = svgElement("g", { class: unit.role + marks, "data-unit": unit.number });
  const path = (className, d) => group.append(svgElement("path", { class: className, d }));
  path(unit.cut_differs ? "extent differs" : "extent", `M${unit.left} ${y}H${unit.right}`);
  let captionAt = [x, y - 7],
    track = [x, x];
  if (unit.role === "satellite") {
    const way = Math.sign(unit.target.x - x),
      tip = unit.target.x - 9 * way;
    const bend = (way * Math.min(Math.abs(tip - x), unit.width + 24)) / 2;
    const top = y - ARC - unit.rise * RISE;
    path(
      "link",
      `M${x} ${y}Q${x} ${top} ${x + bend} ${top}H${tip - bend}Q${tip} ${top} ${tip} ${y - 6}`,
    );
    path("head", `M${tip} ${y - 1}l-4 -8h8z`);
    captionAt = [x + bend, top - 6];
    track = [x + bend, tip - bend];
  } else if (parent) {
    path("link", `M${parent.x} ${parent.y + PILL}L${x} ${y}`);
    if (unit.label === "fan") {
      captionAt = [parent.x, y - 8];
      track = [x, parent.children.at(-1).x];
    }
  }
  if (!unit.label) return { group };
  const caption = group.appendChild(svgElement("text", { x: captionAt[0], y: captionAt[1] }));
  caption.textContent = unit.caption;
  return { group, caption, home: captionAt[0], from: Math.min(...track), to: Math.max(...track) };
}

// Draws a unit's numbers and, unless it is open, its words. `eduText(n)` gives an EDU's text.
function drawBox(unit, eduText) {
  const isFolded = size(unit) > 1 && !unit.open;
  const pill = element("button", "pill", eduRange(unit.span));
  pill.tabIndex = -1;
  pill.ariaLabel = pill.title = nameOfUnit(unit);
  if (size(unit) > 1) pill.ariaExpanded = unit.open;
  const box = element(
    "div",
    `unit ${unit.role} ${isFolded ? "folded" : unit.open ? "open" : "leaf"}`,
    pill,
  );
  box.classList.toggle("central", Boolean(unit.central));
  box.dataset.unit = unit.number;
  const width = unit.width - 2 * INSET;
  box.style.cssText = `left:${unit.x - width / 2}px;top:${unit.y}px;width:${width}px`;
  if (unit.open) return box;
  const [first, last] = unit.heads,
    words = element("div", "words", eduText(first));
  words.dir = words.firstElementChild?.dir ?? "auto";
  const body = box.appendChild(element("div", "body", words));
  if (isFolded) {
    if (last > first && words.textContent.length < TOO_SHORT_TO_SUM_UP)
      words.append(" … ", eduText(last));
    const more = body.appendChild(element("div", "more", `${size(unit)} EDUs`));
    if (unit.differencesInside)
      more.append(element("span", "differs", `≠ ${unit.differencesInside}`));
    if (unit.doubtsInside) more.append(element("span", "doubtful", `? ${unit.doubtsInside}`));
  }
  return box;
}
