// The bar at the foot of a document, which explains what is chosen.
class StatusBar {
  constructor(bar) {
    this.bar = bar;
    this.message = bar.querySelector("[role=status]");
    this.hint = [...this.message.childNodes];
  }

  // Without a choice, the bar goes back to its hint.
  show(choice, tour) {
    this.message.replaceChildren(...(choice ? this.lines(choice) : this.hint));
    this.message.scrollTop = 0;
    this.bar.querySelector(".steps").hidden = !tour;
    this.bar.querySelector(".position").textContent = tour?.position ?? "";
    this.bar.querySelector("[data-action=clear]").hidden = !choice;
    this.reserveRoom();
  }

  // Gold's lines always come before the prediction's.
  lines({ headline, parts }) {
    const lines = headline.length ? [element("p", "headline", "≠ ", ...headline)] : [];
    for (const { side, sentences } of [...parts].sort((a, b) =>
      a.side.name.localeCompare(b.side.name),
    )) {
      sentences.forEach((sentence, at) => {
        const name = side.name && at === 0 ? [element("span", "side", side.name), " "] : [];
        lines.push(element("p", "", ...name, ...sentence));
      });
    }
    return lines;
  }

  // The bar lies over the page, so scrolling must stop above it. In a notebook it covers nothing.
  reserveRoom() {
    const covered = getComputedStyle(this.bar).position === "sticky" ? this.bar.offsetHeight : 0;
    document.documentElement.style.scrollPaddingBottom = `${covered}px`;
  }
}
