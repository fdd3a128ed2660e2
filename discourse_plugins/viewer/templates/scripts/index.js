// The table of documents, with its filter and its order.
const normalised = (text) => text.normalize("NFKC").toLowerCase();

class Index {
  // `onChange` gets the part of the address that the reader has changed.
  constructor(root, onChange) {
    this.root = root;
    this.filter = root.querySelector("#filter");
    this.headings = all(root, "thead th");
    this.rows = all(root, "tbody tr");
    this.filter.addEventListener("input", () => onChange({ filter: this.filter.value }));
    for (const heading of this.headings) {
      heading.addEventListener("click", () =>
        onChange({
          sort: heading.textContent,
          order: heading.ariaSort === "ascending" ? "descending" : "",
        }),
      );
    }
  }

  // Filters and sorts the rows as the address says.
  apply({ filter = "", sort, order }) {
    if (this.filter.value !== filter) this.filter.value = filter;
    const column = this.headings.findIndex((heading) => heading.textContent === sort);
    const way = order === "descending" ? -1 : 1,
      { compare } = new Intl.Collator("en", { numeric: true });
    this.headings.forEach(
      (heading, at) =>
        (heading.ariaSort = at !== column ? null : way > 0 ? "ascending" : "descending"),
    );
    this.sorted = [...this.rows];
    if (column >= 0)
      this.sorted.sort(
        (a, b) => way * compare(a.cells[column].textContent, b.cells[column].textContent),
      );
    const words = normalised(filter).split(/\s+/),
      body = this.root.querySelector("tbody");
    for (const row of this.sorted) {
      const cells = [...row.cells].map((cell) => normalised(cell.textContent));
      row.hidden = !words.every((word) => cells.some((cell) => cell.includes(word)));
      body.append(row);
    }
    const count = this.sorted.filter((row) => !row.hidden).length;
    const matches = count
      ? `${count} of ${counted(this.rows.length, "document")}`
      : `No document matches “${filter.trim()}”.`;
    this.root.querySelector("#matches").textContent = filter.trim() ? matches : "";
  }

  rowOf(address) {
    return this.rows.find((row) => row.dataset.address === address);
  }

  // The addresses that Next and Previous follow from this document. If the filter leaves the
  // document out, they follow all the documents.
  orderAround(address) {
    const rows = this.rowOf(address).hidden
      ? this.sorted
      : this.sorted.filter((row) => !row.hidden);
    return rows.map((row) => row.dataset.address);
  }
}
