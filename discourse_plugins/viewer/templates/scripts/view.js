// One document on the page. It turns clicks and keys into choices, and keeps the choice in view.
const ZOOM_STEP = 1.25;
const STEP_KEYS = { n: 1, p: -1, ArrowRight: 1, ArrowLeft: -1 };

class DocumentView {
  constructor(section) {
    this.section = section;
    this.status = new StatusBar(section.querySelector(".status"));
    this.sides = JSON.parse(section.querySelector("script").textContent).map(
      (data, number) => new Side(section, number, data),
    );
    this.trees = this.sides.map((side) => side.tree).filter(Boolean);
    this.tours = {};
    for (const side of this.sides) {
      side.other = this.sides.find((other) => other !== side);
      side.text.addEventListener("click", (event) => this.clickInText(side, event.target));
      side.panes
        .find((pane) => pane.matches("aside"))
        ?.addEventListener("click", (event) => this.clickInList(side, event.target));
      side.tree?.canvas.addEventListener("click", (event) => this.clickInTree(side, event));
      side.tree?.canvas.addEventListener("keydown", (event) => this.pressInTree(side, event));
      side.tree?.overview();
    }
    this.connectControls();
  }

  connectControls() {
    const actions = {
      overview: () => this.redraw((tree) => tree.overview()),
      unfold: () => this.redraw((tree) => tree.unfoldAll()),
      smaller: () => this.redraw((tree) => tree.setZoom(tree.zoom / ZOOM_STEP)),
      larger: () => this.redraw((tree) => tree.setZoom(tree.zoom * ZOOM_STEP)),
      arrange: (button) => {
        button.ariaPressed = this.section.querySelector(".trees").classList.toggle("beside");
        this.redraw((tree) => tree.draw());
      },
      tour: ({ dataset: { tour } }) => this.step(1, (this.tours[tour] ??= TOURS[tour](this.sides))),
      previous: () => this.step(-1),
      next: () => this.step(1),
      layer: (box) => this.section.classList.toggle(`no-${box.name}`, !box.checked),
      locate: () => (this.isInTree ? this.showInText() : this.goToTree()),
      clear: () => this.choose(),
      help: () => document.querySelector("dialog").showModal(),
    };
    for (const control of all(this.section, "[data-action]")) {
      control.addEventListener("click", () => actions[control.dataset.action](control));
    }
  }

  clickInTree(side, { target, shiftKey }) {
    const { tree } = side,
      unit = tree.units[target.closest("[data-unit]")?.dataset.unit];
    if (!unit || (!shiftKey && getSelection().toString())) return;
    const folds = Boolean(target.closest(".unit")) && size(unit) > 1;
    tree.setCurrent(unit, true);
    if (!folds && this.choice?.unit === unit) return this.choose();
    if (folds) {
      const otherTree = side.other?.tree;
      tree.setOpen(unit, !unit.open, shiftKey);
      if (unit.twin !== undefined)
        otherTree.setOpen(otherTree.units[unit.twin], unit.open, shiftKey);
    }
    this.chooseInTree(side, unit);
  }

  pressInTree(side, event) {
    if (!event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
    event.preventDefault();
    const unit = side.tree.neighbour(side.tree.shownFor(side.tree.current), event.key);
    if (!unit) return;
    this.chooseInTree(side, unit);
  }

  // The page moves no more than it must, but in a comparison both trees must show.
  chooseInTree(side, unit) {
    this.choose(unitChoice(side, unit));
    if (this.trees.length > 1) this.goToTree();
    else this.showInTree();
  }

  // A click on an EDU's number leads to the tree. After any other click, the text stays in place.
  clickInText(side, target) {
    if (getSelection().toString() && !target.matches(".sense, .number")) return;
    if (target.matches(".number")) {
      this.choose(unitChoice(side, side.tree.leaves[target.closest(".edu").dataset.edu - 1]));
      return this.goToTree();
    }
    const choices = this.choicesAt(side, target);
    if (!choices.length) return;
    // Clicking again steps out to the next thing here, and after the last one it clears the choice.
    const isChosen = (choice) =>
      ["side", "unit", "relation", "chain", "mention"].every(
        (key) => choice[key] === this.choice?.[key],
      );
    const before = target.getBoundingClientRect().top;
    this.choose(choices[choices.findIndex(isChosen) + 1]);
    scrollBy(0, target.getBoundingClientRect().top - before);
    for (const part of this.choice?.parts.slice(1) ?? []) part.side.scrollTextTo(part.offset);
    this.setPlace({ isInTree: false });
    bringIntoView(target);
  }

  // What a click on this part of the text may mean: a relation that it signals, a mention that it
  // lies in, the shortest first, or else its EDU.
  choicesAt(side, target) {
    if (target.matches(".sense")) return [relationChoice(side, +target.dataset.relation)];
    const offset = +target.dataset.at,
      shows = (layer) => !this.section.matches(`.no-${layer}`);
    const signals = ({ parts }) =>
      parts.some(([span, part]) => part === "connective" && covers(span, offset));
    const relations = side.data.relations.flatMap((relation, number) =>
      signals(relation) ? [number] : [],
    );
    const mentions = side.data.chains.flatMap(({ mentions }, chain) =>
      mentions.flatMap((span, mention) =>
        covers(span, offset) ? [{ chain, mention, length: span[1] - span[0] }] : [],
      ),
    );
    mentions.sort((a, b) => a.length - b.length);
    const choices = [
      ...(shows("relations") ? relations.map((number) => relationChoice(side, number)) : []),
      ...(shows("chains")
        ? mentions.map(({ chain, mention }) => chainChoice(side, chain, mention))
        : []),
    ];
    const edu = target.closest(".edu")?.dataset.edu;
    return choices.length || !edu ? choices : [unitChoice(side, side.tree.leaves[edu - 1])];
  }

  clickInList(side, target) {
    const button = target.closest("button");
    if (!button) return;
    if (button.matches(".picked")) return this.choose();
    const { relation, chain } = button.dataset;
    this.choose(relation ? relationChoice(side, +relation) : chainChoice(side, +chain, 0));
    this.showInText();
  }

  // The keys that work anywhere in the document. The tree has already taken its own arrow keys.
  press(event) {
    if (event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.key === "Escape") this.choose();
    if (event.key === "?") document.querySelector("dialog").showModal();
    if (this.tour && event.key in STEP_KEYS) {
      event.preventDefault();
      this.step(STEP_KEYS[event.key]);
    }
  }

  step(way, tour = this.tour) {
    this.choose(tour.step(way), tour);
    if (this.choice.unit) this.goToTree({ withPartner: true });
    else this.showInText();
  }

  // Marks and explains a choice, or with no choice clears the marks.
  choose(choice, tour = choice?.chain === undefined ? undefined : mentionTour(choice)) {
    Object.assign(this, { choice, tour });
    for (const side of this.sides)
      side.mark(choice?.parts.find((part) => part.side === side)?.marks ?? {});
    this.section.querySelector("[data-action=locate]").hidden = !choice?.unit;
    this.status.show(choice, tour);
    for (const { side, unit, reveal, fold } of this.partsInTrees()) {
      side.tree.reveal(reveal, fold);
      side.tree.setCurrent(unit);
    }
  }

  partsInTrees() {
    return this.choice?.parts.filter((part) => part.unit) ?? [];
  }

  // Changes how the trees are drawn, and keeps a chosen unit in view.
  redraw(change) {
    this.trees.forEach(change);
    if (this.choice?.unit) this.showInTree();
  }

  // In a comparison, the style sheet makes both trees small enough to fit above the status bar.
  goToTree(options) {
    bringIntoView(this.section.querySelector(".trees"));
    this.showInTree(options);
  }

  // Scrolls each tree to the chosen unit, and then the page if the unit is still out of view.
  showInTree({ withPartner = false } = {}) {
    this.setPlace({ isInTree: true });
    const parts = this.partsInTrees();
    for (const { side, unit } of parts)
      side.tree.scrollTo(unit, withPartner ? partnerOf(unit) : undefined);
    const shown = parts[0].side.tree.shownFor(parts[0].unit);
    for (const target of [shown.open ? shown.pill : shown.box, shown.pill]) bringIntoView(target);
  }

  showInText() {
    this.setPlace({ isInTree: false });
    const { parts } = this.choice;
    for (const { side, offset } of parts) side.scrollTextTo(offset);
    if (this.sides.length > 1) for (const side of this.sides) bringIntoView(side.text.parentNode);
    bringIntoView(parts[0].side.pieceAt(parts[0].offset));
  }

  // Records whether the reader is at the tree or the text, so that a button can lead to the other.
  setPlace({ isInTree }) {
    this.isInTree = isInTree;
    this.section.querySelector("[data-action=locate]").textContent = isInTree
      ? "Find in text"
      : "Find in tree";
  }

  // A notebook's frame may have no width at first, and the tree must then be fitted again.
  resize(hadWidth) {
    this.status.reserveRoom();
    for (const tree of this.trees) {
      if (hadWidth) tree.draw();
      else tree.overview();
    }
    if (this.choice?.unit && this.isInTree) this.showInTree();
  }
}
