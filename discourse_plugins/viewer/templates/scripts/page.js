// Which document the page shows. The address holds the document's id and the index's filter and
// order, as in #id=news_orchard&filter=frost&sort=EDUs, so a reload and Back bring them back.
const SCROLL_PAUSE = 100; // milliseconds

const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function addressWith(changes) {
  const values = Object.entries({ ...readAddress(), ...changes }).filter(([, value]) => value);
  return `#${new URLSearchParams(values)}`;
}

class Page {
  constructor() {
    this.title = document.title;
    this.sections = all(document, "section");
    // A document is set up when it is first shown, so a page of many documents opens quickly.
    this.views = new Map();
    const root = document.getElementById("index");
    if (root) this.followHistory(root);
    else this.open(this.sections[0]);
    addEventListener(
      "keydown",
      (event) => document.querySelector("dialog").open || this.view?.press(event),
    );
    this.followSize();
  }

  followHistory(root) {
    this.index = new Index(root, (changes) => {
      history.replaceState(history.state, "", addressWith(changes));
      this.updateIndex();
    });
    // The browser would restore the scroll position before the right part of the page is shown.
    history.scrollRestoration = "manual";
    const saveScroll = () => history.replaceState({ scroll: scrollY }, "");
    addEventListener("scroll", () => {
      clearTimeout(this.saving);
      this.saving = setTimeout(saveScroll, SCROLL_PAUSE);
    });
    addEventListener("click", (event) => event.target.closest("a") && saveScroll());
    addEventListener("beforeunload", saveScroll);
    addEventListener("hashchange", () => this.showAddress());
    this.showAddress();
  }

  showAddress() {
    const { id } = readAddress(),
      left = this.view?.section;
    const section = this.sections.find((section) => section.dataset.address === id);
    this.updateIndex();
    this.index.root.hidden = Boolean(section);
    this.index.root.querySelector("#missing").textContent =
      id && !section ? `This page has no document “${id}”.` : "";
    document.title = section
      ? `${section.querySelector("h1").textContent} – ${this.title}`
      : this.title;
    if (section) this.linkNeighbours(section);
    this.open(section);
    scrollTo(0, history.state?.scroll ?? 0);
    if (left && !section && !history.state) {
      const row = this.index.rowOf(left.dataset.address);
      row.scrollIntoView({ block: "center" });
      row.querySelector("a").focus({ preventScroll: true });
    }
  }

  updateIndex() {
    this.index.apply(readAddress());
    for (const row of this.index.rows)
      row.querySelector("a").href = addressWith({ id: row.dataset.address });
  }

  linkNeighbours(section) {
    const order = this.index.orderAround(section.dataset.address),
      at = order.indexOf(section.dataset.address);
    const nav = section.querySelector("nav");
    nav.querySelector("[rel=index]").href = addressWith({ id: "" });
    nav.querySelector("span").textContent = `${at + 1} of ${order.length}`;
    for (const [rel, id] of [
      ["prev", order[at - 1]],
      ["next", order[at + 1]],
    ]) {
      Object.assign(nav.querySelector(`[rel=${rel}]`), { hidden: !id, href: addressWith({ id }) });
    }
  }

  // Shows one document's section and hides the others.
  open(section) {
    for (const other of this.sections) other.hidden = other !== section;
    if (section && !this.views.has(section)) this.views.set(section, new DocumentView(section));
    this.view = this.views.get(section);
    this.view?.status.reserveRoom();
  }

  followSize() {
    let width = innerWidth;
    const resize = () => {
      if (width !== innerWidth) this.view?.resize(width > 0);
      width = innerWidth;
      if (window.frameElement && document.body.matches(".embedded")) {
        frameElement.style.height = `${document.body.offsetHeight + 1}px`;
      }
    };
    new ResizeObserver(() => requestAnimationFrame(resize)).observe(document.body);
  }
}

new Page();
