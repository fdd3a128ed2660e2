// One analysis of a document: its tree, its text and its lists, and the marks of what is chosen.
const PART_NAMES = { arg1: "Arg1", arg2: "Arg2" };

class Side {
  // `data` is what script_data.py wrote. In a comparison, `other` is later set to the other side.
  constructor(section, number, data) {
    Object.assign(this, { data, name: data.name, marks: {}, painted: [] });
    // Offsets count code points, as they do in Python.
    this.characters = [...data.text];
    this.panes = all(section, `[data-side="${number}"]`);
    this.text = section.querySelector(`.reading[data-side="${number}"] .text`);
    this.pieces = all(this.text, "[data-at]");
    this.offsets = this.pieces.map((piece) => +piece.dataset.at);
    // An EDU has one run of text for each paragraph that it lies in.
    this.runs = data.edus.map(() => []);
    for (const run of all(this.text, ".edu")) this.runs[run.dataset.edu - 1].push(run);
    const figure = this.panes.find((pane) => pane.matches("figure"));
    if (figure)
      this.tree = new Tree(
        figure,
        data,
        (edu) => this.copyOfEdu(edu),
        () => this.paint(),
      );
  }

  words([start, end]) {
    return this.characters.slice(start, end).join("");
  }

  // The characters that a span of EDUs covers.
  extent([first, end]) {
    return [this.data.edus[first][0], this.data.edus[end - 1][1]];
  }

  // The EDUs here that share text with a span of the other side's EDUs.
  sameEdus([first, end]) {
    return [this.data.other.edus[first][0], this.data.other.edus[end - 1][1]];
  }

  pieceAt(offset) {
    return this.pieces[bisect(this.offsets, offset)] ?? this.pieces.at(-1);
  }

  copyOfEdu(edu) {
    const copy = document.createDocumentFragment();
    for (const run of this.runs[edu]) {
      if (copy.firstChild) copy.append(" ");
      const words = copy.appendChild(run.lastElementChild.cloneNode());
      for (const piece of all(run, "[data-at]")) words.append(piece.cloneNode(true));
    }
    return copy;
  }

  // Scrolls a text that has its own scroll bar, but not the page, until this character shows.
  scrollTextTo(offset) {
    const piece = this.pieceAt(offset)?.getBoundingClientRect(),
      frame = this.text.getBoundingClientRect();
    if (piece && (piece.top < frame.top || piece.bottom > frame.bottom - frame.height / 4)) {
      this.text.scrollTop += piece.top - frame.top - frame.height / 3;
    }
  }

  // Replaces the marks. Each of these keys is optional:
  // - `edus` is the chosen span of EDUs, `links` has units whose links are stressed, and `vein` is
  //   a set of EDUs;
  // - `spans` pairs spans of characters with what they are, such as "arg1";
  // - `relation` and `chain` number the chosen entry of the lists.
  mark(marks) {
    this.marks = marks;
    this.paint();
  }

  paint() {
    for (const [target, name] of this.painted) target.classList.remove(name);
    for (const target of this.find("[data-part]")) delete target.dataset.part;
    this.painted = [];
    const { edus, links = [], vein, spans = [], relation, chain } = this.marks;
    if (edus || spans.length) this.add(this.text, "focused");
    if (vein) this.add(this.text, "veined");
    for (const entry of this.find(`[data-chain="${chain}"], [data-relation="${relation}"]`))
      this.add(entry, "picked");
    this.runs.forEach((runs, edu) => {
      for (const run of runs) {
        if (edus && covers(edus, edu)) this.add(run, "picked");
        if (vein?.has(edu)) this.add(run, "vein");
      }
    });
    const litEdus = this.paintSpans(spans);
    if (!this.tree) return;
    const stressed = new Set(links.map((unit) => `${unit.number}`));
    for (const link of all(this.tree.canvas, "g"))
      if (stressed.has(link.dataset.unit)) this.add(link, "picked");
    for (const unit of this.tree.shown) this.paintUnit(unit, litEdus);
  }

  // Lights the pieces of text inside the spans, in the tree too. Returns the EDUs that they lie in.
  paintSpans(spans) {
    const litEdus = new Set();
    const inTree = spans.length && this.tree ? all(this.tree.canvas, "[data-at]") : [];
    const copies = new Map(inTree.map((copy) => [+copy.dataset.at, copy]));
    for (const [[start, end], part] of spans) {
      const first = bisect(this.offsets, start);
      for (let at = first; this.offsets[at] < end; at++) {
        for (const piece of [this.pieces[at], copies.get(this.offsets[at])].filter(Boolean)) {
          this.add(piece, `in-${part}`);
          if (at === first && part in PART_NAMES) piece.dataset.part = PART_NAMES[part];
        }
        litEdus.add(this.pieces[at].closest(".edu")?.dataset.edu - 1);
      }
    }
    return litEdus;
  }

  // A folded span is outlined when it hides part of what is chosen.
  paintUnit(unit, litEdus) {
    const { edus, vein } = this.marks,
      isChosen = (one) => edus && one && contains(edus, one.span);
    if (isChosen(unit) && !(unit.open && isChosen(unit.parent))) this.add(unit.box, "picked");
    if (unit.open) return;
    const inside = Array.from({ length: size(unit) }, (_, number) => unit.span[0] + number);
    if (inside.some((edu) => vein?.has(edu))) this.add(unit.box, "vein");
    const holdsSome = inside.some((edu) => litEdus.has(edu)) || (edus && overlaps(edus, unit.span));
    if (size(unit) > 1 && holdsSome && !isChosen(unit)) this.add(unit.box, "holds");
  }

  add(target, className) {
    target.classList.add(className);
    this.painted.push([target, className]);
  }

  find(selector) {
    return this.panes.flatMap((pane) => all(pane, selector));
  }
}
