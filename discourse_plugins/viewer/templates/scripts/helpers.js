// Small functions that the other scripts share. Spans are half-open pairs, as they are in Python.
const all = (root, selector) => [...root.querySelectorAll(selector)];
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const covers = ([start, end], position) => start <= position && position < end;
const contains = (outer, inner) => outer[0] <= inner[0] && inner[1] <= outer[1];
const overlaps = (one, other) => one[0] < other[1] && other[0] < one[1];

// Strings among the children become text nodes, so a document's text is never read as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) made.setAttribute(name, attributes[name]);
  return made;
}

// The index of the first number in a sorted array that is at least `wanted`.
function bisect(sorted, wanted) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}

// The height of the window above the status bar. The style sheet keeps scrolling out of the rest.
function uncoveredHeight() {
  return (
    innerHeight - (parseFloat(getComputedStyle(document.documentElement).scrollPaddingBottom) || 0)
  );
}

function bringIntoView(target) {
  target?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
