// Sorts and filters the index.  The URL keeps both, so going back or sharing it gives the same list.
"use strict";

const table = document.getElementById("index");
const headings = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const filter = document.getElementById("filter");
const state = new URLSearchParams(location.search);

function sortBy(heading, order) {
  const collator = new Intl.Collator("en", { numeric: true });
  const compare = heading.matches(".number") ? (a, b) => a - b : collator.compare;
  const keyed = rows.map((row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: cell.dataset.value ?? cell.textContent };
  });
  keyed.sort((a, b) => (order === "ascending" ? 1 : -1) * compare(a.key, b.key));
  headings.forEach((each) => each.removeAttribute("aria-sort"));
  heading.ariaSort = order;
  table.tBodies[0].replaceChildren();
  keyed.forEach(({ row }) => table.tBodies[0].append(row));
}

function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const row of rows) {
    const name = row.cells[0];
    const text = [name.textContent, name.firstChild.title, row.lastElementChild.textContent];
    row.hidden = !words.every((word) => text.join(" ").toLowerCase().includes(word));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("shown").value = `${shown} of ${rows.length}`;
}

// A function's page reads the session's copy for its link to the index.
function remember(changes) {
  Object.entries(changes).forEach(([key, value]) => state.set(key, value));
  history.replaceState(null, "", `?${state}${location.hash}`);
  sessionStorage.setItem(location.pathname, location.search);
}

for (const heading of headings) {
  heading.addEventListener("click", () => {
    const rises = heading.ariaSort ? heading.ariaSort === "descending" : !heading.matches(".number");
    const order = rises ? "ascending" : "descending";
    sortBy(heading, order);
    remember({ sort: heading.textContent, order });
  });
}
filter.addEventListener("input", () => {
  applyFilter();
  remember({ filter: filter.value });
});

const sorted = headings.find((heading) => heading.textContent === state.get("sort"));
if (sorted) sortBy(sorted, state.get("order") === "ascending" ? "ascending" : "descending");
filter.value = state.get("filter") ?? "";
applyFilter();
sessionStorage.setItem(location.pathname, location.search);
