// Picking things in a document, and moving between documents.
const all = (root, selector) => [...root.querySelectorAll(selector)];
const PARTS = { arg1: "Arg1", arg2: "Arg2", connective: "Conn" };
const PICK_CLASSES = ["picked", "vein", "holds", "in-chain", "in-arg1", "in-arg2", "in-connective"];
const covers = ([start, end], offset) => start <= offset && offset < end;

function veinOf(edu, changes) {
  const vein = new Set();
  for (const changed of changes.slice(0, edu + 1).flat()) if (!vein.delete(changed)) vein.add(changed);
  return vein;
}

// One analysis of a document: its tree, its text and its lists.
class Side {
  constructor(view, number, data) {
    Object.assign(this, { view, data, picked: {} });
    this.reading = view.section.querySelector(`.reading[data-side="${number}"]`);
    this.text = this.reading.querySelector(".text");
    this.edus = all(this.text, ".edu");
    this.reading.addEventListener("click", (event) => this.clickInText(event.target));
    this.figure = view.section.querySelector(`figure[data-side="${number}"]`);
    if (!this.figure) return;
    const eduText = (edu) => {
      const copy = document.createDocumentFragment();
      copy.append(...all(this.edus[edu], "[data-at]").map((piece) => piece.cloneNode(true)));
      return copy;
    };
    this.tree = new Tree(this.figure, data, eduText, () => this.paint());
    this.tree.canvas.addEventListener("click", (event) => this.clickInTree(event));
    this.tree.canvas.addEventListener("keydown", (event) => this.pressInTree(event));
    this.tree.overview();
  }

  clickInTree({ target, shiftKey }) {
    const unit = this.tree.units[target.closest("[data-unit]")?.dataset.unit];
    if (!unit || (!shiftKey && getSelection().toString())) return;
    this.tree.focus(unit);
    if (target.closest(".unit") && size(unit) > 1) {
      this.tree.setOpen(unit, !unit.open, shiftKey);
      this.follow(unit, (tree, twin) => tree.setOpen(twin, unit.open, shiftKey));
    }
    this.pickUnit(unit, size(unit) === 1);
  }

  pressInTree(event) {
    if (!event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
    event.preventDefault();
    const unit = this.tree.neighbour(this.tree.current, event.key);
    if (!unit) return;
    this.tree.reveal(unit);
    this.tree.focus(unit);
    this.pickUnit(unit);
  }

  clickInText(target) {
    if (getSelection().toString() && !target.closest("button")) return;
    const listed = target.closest("aside button");
    const relation = target.closest("[data-relation]")?.dataset.relation;
    let chain = target.closest("[data-chain]")?.dataset.chain;
    if (relation !== undefined) {
      this.pickRelation(+relation);
    } else if (chain !== undefined && (listed || !this.view.section.matches(".no-chains"))) {
      if (!listed) {
        // Clicking again steps out to the mentions around this one.
        const here = this.data.chains.flatMap((mentions, number) =>
          mentions.some((span) => covers(span, +target.dataset.at)) ? [number] : []);
        const now = here.indexOf(this.picked.chain);
        if (now >= 0) chain = here[(now + 1) % here.length];
      }
      this.pickChain(+chain);
    } else if (target.closest(".edu")) {
      const leaf = this.tree.leaves[target.closest(".edu").dataset.edu - 1];
      this.tree.reveal(leaf);
      this.pickUnit(leaf, true);
    }
    if (listed) this.text.querySelector("[class*='in-']")?.scrollIntoView({ block: "center" });
  }

  // Does the same to the other side's unit over the same text, if it has one.
  follow(unit, action) {
    const other = this.view.sides.find((side) => side !== this);
    if (other?.tree && unit.twin !== undefined) action(other.tree, other.tree.units[unit.twin], other);
  }

  pickUnit(unit, toggle = false) {
    const again = toggle && this.picked.unit === unit;
    this.view.clear();
    if (again) return;
    let message = this.markUnit(unit);
    this.follow(unit, (tree, twin, side) => {
      tree.reveal(twin);
      message += ` ${side.markUnit(twin)}`;
    });
    this.view.say(message);
  }

  markUnit(unit) {
    const vein = size(unit) === 1 && this.data.vein_changes ? veinOf(unit.span[0], this.data.vein_changes) : null;
    this.picked = { unit, vein };
    this.paint();
    const numbers = vein && [...vein].sort((a, b) => a - b).map((edu) => edu + 1).join(", ");
    const name = this.data.name ? `${this.data.name} ` : "";
    return name + this.tree.describe(unit) + (vein ? ` Vein: ${numbers}.` : "");
  }

  pickChain(chain) {
    const mentions = this.data.chains[chain];
    const name = this.reading.querySelector(`aside [data-chain="${chain}"] .name`).textContent;
    const again = this.picked.chain === chain;
    this.view.clear();
    if (again) return;
    this.picked = { chain, marks: mentions.map((span) => [span, "chain"]) };
    this.paint();
    this.view.say(`“${name}”: ${mentions.length} mention${mentions.length === 1 ? "" : "s"}.`);
  }

  pickRelation(relation) {
    const again = this.picked.relation === relation;
    this.view.clear();
    if (again) return;
    this.picked = { relation, marks: this.data.relations[relation] };
    this.paint();
    const name = this.reading.querySelector(`aside [data-relation="${relation}"] .name`);
    this.view.say(name.textContent.trim());
  }

  paint() {
    const { unit, vein, chain, relation, marks = [] } = this.picked;
    const panes = [this.reading, this.figure].filter(Boolean);
    const find = (selector) => panes.flatMap((pane) => all(pane, selector));
    for (const marked of find(PICK_CLASSES.map((name) => `.${name}`).join())) {
      marked.classList.remove(...PICK_CLASSES);
      delete marked.dataset.part;
    }
    this.text.classList.toggle("focused", Boolean(unit) || marks.length > 0);
    this.text.classList.toggle("veined", Boolean(vein));
    for (const button of find(`button[data-chain="${chain}"], [data-relation="${relation}"]`)) {
      button.classList.add("picked");
    }
    const litEdus = new Set();
    for (const piece of marks.length ? find("[data-at]") : []) {
      const offset = +piece.dataset.at, edu = piece.closest(".edu");
      for (const [span, part] of marks) {
        if (!covers(span, offset)) continue;
        piece.classList.add(`in-${part}`);
        if (offset === span[0] && part in PARTS) piece.dataset.part = PARTS[part];
        if (edu) litEdus.add(edu.dataset.edu - 1);
      }
    }
    this.edus.forEach((edu, number) => {
      if (unit && covers(unit.span, number)) edu.classList.add("picked");
      if (vein?.has(number)) edu.classList.add("vein");
    });
    if (unit) for (const part of find(`[data-unit="${unit.number}"]`)) part.classList.add("picked");
    for (const shown of this.tree?.shown ?? []) {
      for (let edu = shown.span[0]; !shown.open && edu < shown.span[1]; edu++) {
        if (vein?.has(edu)) shown.box.classList.add("vein");
        if (size(shown) > 1 && litEdus.has(edu)) shown.box.classList.add("holds");
      }
    }
  }
}

class DocumentView {
  constructor(section) {
    this.section = section;
    this.status = section.querySelector(".status p");
    this.hint = this.status.textContent;
    const data = JSON.parse(section.querySelector("script").textContent);
    this.sides = data.map((side, number) => new Side(this, number, side));
    this.trees = this.sides.map((side) => side.tree).filter(Boolean);
    const eachTree = (action) => () => this.trees.forEach(action);
    const actions = {
      overview: eachTree((tree) => tree.overview()),
      unfold: eachTree((tree) => tree.unfoldAll()),
      smaller: eachTree((tree) => tree.setZoom(tree.zoom / 1.25)),
      larger: eachTree((tree) => tree.setZoom(tree.zoom * 1.25)),
      difference: () => this.next((unit, side) => isDifference(unit) && !this.alsoPredicted(unit, side)),
      doubt: () => this.next(isDoubt),
      senses: ({ target }) => section.classList.toggle("no-senses", !target.checked),
      chains: ({ target }) => section.classList.toggle("no-chains", !target.checked),
      arrange: ({ target }) => {
        target.ariaPressed = section.querySelector(".trees").classList.toggle("beside");
        this.trees.forEach((tree) => tree.draw());
      },
      clear: () => this.clear(),
    };
    for (const control of all(section, "[data-action]")) {
      control.addEventListener("click", actions[control.dataset.action]);
    }
  }

  // Picks the next unit that passes the test, in text order, the prediction's first.
  next(test) {
    const found = [...this.sides].reverse().flatMap((side) =>
      (side.tree?.units ?? []).filter((unit) => test(unit, side)).sort((a, b) => a.span[0] - b.span[0]).map((unit) => ({ side, unit })));
    const at = (found.findIndex(({ unit }) => unit === this.visited) + 1) % found.length;
    const { side, unit } = found[at];
    this.visited = unit;
    side.tree.reveal(unit);
    // The other tree may lack this unit, so it opens the nearest one above that it has.
    let shared = unit.parent;
    while (shared && shared.twin === undefined) shared = shared.parent;
    if (shared) side.follow(shared, (tree, twin) => tree.reveal(twin.children[0] ?? twin));
    side.pickUnit(unit);
    this.say(`${at + 1} of ${found.length}. ${this.status.textContent}`);
  }

  // A node that both trees have is visited once, in the prediction.
  alsoPredicted(unit, side) {
    const [gold, predicted] = this.sides;
    return side === gold && !unit.cut_differs && predicted.tree.units[unit.parent.twin]?.children.length > 0;
  }

  clear() {
    for (const side of this.sides) {
      side.picked = {};
      side.paint();
    }
    this.say(this.hint);
  }

  say(message) {
    this.status.textContent = message;
  }
}

function setUpIndex(index) {
  const body = index.querySelector("tbody");
  index.querySelector("#filter").addEventListener("input", ({ target }) => {
    for (const row of body.rows) row.hidden = !row.textContent.toLowerCase().includes(target.value.toLowerCase());
  });
  const { compare } = new Intl.Collator("en", { numeric: true });
  for (const heading of all(index, "thead th")) {
    heading.addEventListener("click", () => {
      const way = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of all(index, "thead th")) other.ariaSort = null;
      heading.ariaSort = way > 0 ? "ascending" : "descending";
      const value = (row) => row.cells[heading.cellIndex].textContent;
      for (const row of [...body.rows].sort((a, b) => way * compare(value(a), value(b)))) body.append(row);
    });
  }
}

// A document is set up when it is first shown, so a page of many opens quickly.
const index = document.getElementById("index"), sections = all(document, "section"), views = new Map();
let shownView;

function showWhatTheAddressNames() {
  const wanted = sections.find((section) => `#${section.id}` === location.hash) ?? index ?? sections[0];
  for (const part of all(document, "section, #index")) part.hidden = part !== wanted;
  if (wanted !== index && !views.has(wanted)) views.set(wanted, new DocumentView(wanted));
  shownView = views.get(wanted);
  scrollTo(0, 0);
}

if (index) setUpIndex(index);
showWhatTheAddressNames();
addEventListener("hashchange", showWhatTheAddressNames);
addEventListener("keydown", (event) => event.key === "Escape" && shownView?.clear());

let width = innerWidth;
new ResizeObserver(() => requestAnimationFrame(() => {
  // A notebook may make its frame before the frame has any width.
  if (width !== innerWidth) shownView?.trees.forEach((tree) => (width ? tree.draw() : tree.overview()));
  width = innerWidth;
  if (window.frameElement && document.body.matches(".embedded")) {
    frameElement.style.height = `${document.body.offsetHeight + 1}px`;
  }
})).observe(document.body);
