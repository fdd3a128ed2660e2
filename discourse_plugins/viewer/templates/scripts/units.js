// The units of layout.py as a linked tree, and what can be worked out from it without drawing.
const size = (unit) => unit.span[1] - unit.span[0];
const eduRange = ([start, end]) => (end - start === 1 ? `${end}` : `${start + 1}–${end}`);

// Both legs of a fan carry its marks, but only the one with the label is counted.
const isDifference = (unit) => Boolean((unit.difference && unit.label) || unit.cut_differs);
const isDoubt = (unit) => Boolean(unit.doubtful && unit.label);

// Replaces the numbers in `parent` and `target` by the units, and fills in the reverse links.
function linkUnits(units) {
  units.forEach((unit, number) => {
    Object.assign(unit, {
      number,
      children: [],
      satellites: [],
      differencesInside: 0,
      doubtsInside: 0,
    });
  });
  for (const unit of units) {
    unit.parent = units[unit.parent];
    unit.target = units[unit.target];
    unit.parent?.children.push(unit);
    unit.target?.satellites.push(unit);
  }
  for (const unit of units.filter((unit) => unit.parent).reverse()) {
    unit.parent.differencesInside += unit.differencesInside + isDifference(unit);
    unit.parent.doubtsInside += unit.doubtsInside + isDoubt(unit);
  }
  return units;
}

// The units whose links say what this one does in the tree, nearest first. A lone nucleus has no
// relation of its own, so it takes those of its satellites and then those of the span above it.
function linksOf(unit) {
  const links = [];
  for (let above = unit; above; above = above.parent) {
    if (above.role === "satellite" || above.role === "member")
      return [links, above, above.satellites].flat();
    for (const satellite of above.satellites) links.push(satellite);
  }
  return links;
}

// The unit at the other end of a unit's nearest link.
function partnerOf(unit) {
  return unit.target ?? unit.satellites[0] ?? unit.parent?.children.find((child) => child !== unit);
}

// The largest units that lie inside a span of EDUs.
function unitsCovering(units, span) {
  return units.filter(
    (unit) => contains(span, unit.span) && !(unit.parent && contains(span, unit.parent.span)),
  );
}

// The largest unit inside a span of EDUs whose card shows this leaf's words when it is folded.
function largestHeadedBy(leaf, span) {
  let unit = leaf;
  while (unit.parent?.heads[0] === leaf.span[0] && contains(span, unit.parent.span))
    unit = unit.parent;
  return unit;
}

// One EDU's vein, as structures/veins.py defines it. All the veins together grow with the square of
// the text, so the page holds only the binary nodes, each as [start, end, split, nuclearity].
function veinOf(edu, nodes) {
  const nodeOver = new Map(nodes.map((node) => [`${node[0]} ${node[1]}`, node]));
  const headOf = (span) => {
    const head = [];
    for (const pending = [span]; pending.length;) {
      const [start, end] = pending.pop();
      if (end - start === 1) {
        head.push(start);
        continue;
      }
      const [, , split, nuclearity] = nodeOver.get(`${start} ${end}`);
      if (nuclearity[0] === "N") pending.push([start, split]);
      if (nuclearity[1] === "N") pending.push([split, end]);
    }
    return head;
  };
  const above = nodes
    .filter((node) => covers(node, edu))
    .sort((a, b) => b[1] - b[0] - (a[1] - a[0]));
  // These are the spans whose heads are on the vein.
  const plain = [above[0] ?? [edu, edu + 1]];
  let marked = [];
  for (const [start, end, split, nuclearity] of above) {
    if (nuclearity === "SN") (edu < split ? plain : marked).push([start, split]);
    if (nuclearity === "NS" && edu >= split) {
      plain.push([split, end]);
      marked = [];
    }
  }
  return new Set([...plain, ...marked].flatMap(headOf).sort((a, b) => a - b));
}
