// Sorts the overview's tables. The address has each sorted table's number, column and direction.

const byText = new Intl.Collator("en", { numeric: true }).compare;
/** @type {WeakMap<Element, HTMLTableRowElement[]>} */
const firstOrders = new WeakMap();

const tables = () => [...$("overview").querySelectorAll("table")];

function sortsShown() {
  const sorts = tables().flatMap((table, number) =>
    [...table.rows[0].cells]
      .filter((head) => head.ariaSort)
      .map((head) => [number, head.cellIndex, head.ariaSort].join(".")),
  );
  return sorts.join("-");
}

/**
 * Empty cells stay last, and equal ones in their first order.
 * @param {HTMLTableCellElement} head @param {boolean} isDown
 */
function sortBy(head, isDown) {
  const table = /** @type {HTMLTableElement} */ (head.closest("table"));
  for (const each of table.rows[0].cells) each.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", isDown ? "descending" : "ascending");
  /** @type {(a: string, b: string) => number} */
  const order = head.matches(".number")
    ? (a, b) => parseFloat(a.replaceAll(",", "")) - parseFloat(b.replaceAll(",", ""))
    : byText;
  const rows = firstOrders.get(table) ?? [...table.tBodies[0].rows];
  firstOrders.set(table, rows);
  const sorted = [...rows].sort((one, other) => {
    const [a, b] = [one, other].map((row) => row.cells[head.cellIndex].textContent ?? "");
    return Number(!a) - Number(!b) || (isDown ? -1 : 1) * order(a, b);
  });
  fill(table.tBodies[0], sorted);
}

reader.drawSorts = () => {
  const shown = sortsShown();
  for (const sort of view.sort && view.sort !== shown ? view.sort.split("-") : []) {
    const [table, column, way] = sort.split(".");
    const head = tables()[Number(table)]?.rows[0].cells[Number(column)];
    if (head) sortBy(head, way === "descending");
  }
  if (view.sort || !shown) return;
  view.sort = shown;
  history.replaceState(history.state, "", address(view));
};

$("overview").addEventListener("click", ({ target }) => {
  const head = /** @type {Element} */ (target).closest("[data-sort]")?.closest("th");
  if (!head) return;
  // The first click puts the least first.
  sortBy(head, head.ariaSort === "ascending");
  go({ sort: sortsShown() }, true);
});

export {};
