// Sorts and filters the index.  The URL keeps both, so going back or sharing it gives the same list.
"use strict";

const table = document.getElementById("index");
const headings = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const filter = document.getElementById("filter");
const firstSorted = headings.find((heading) => heading.hasAttribute("aria-sort"));

function showRows(heading, order, ordered) {
  headings.forEach((each) => each.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", order);
  const present = [...table.tBodies[0].rows];
  if (ordered.every((row, index) => row === present[index])) return;
  table.tBodies[0].replaceChildren();
  ordered.forEach((row) => table.tBodies[0].append(row));
}

function sortBy(heading, order) {
  const collator = new Intl.Collator("en", { numeric: true });
  const compare = heading.matches(".number") ? (a, b) => a - b : collator.compare;
  const keyed = rows.map((row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: cell.dataset.value ?? cell.textContent };
  });
  keyed.sort((a, b) => (order === "ascending" ? 1 : -1) * compare(a.key, b.key));
  showRows(heading, order, keyed.map(({ row }) => row));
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

function remember(changes) {
  const state = new URLSearchParams(location.search);
  Object.entries(changes).forEach(([key, value]) => state.set(key, value));
  history.replaceState(null, "", `?${state}${location.hash}`);
}

function followUrl() {
  const state = new URLSearchParams(location.search);
  const sorted = headings.find((heading) => heading.textContent === state.get("sort"));
  if (sorted) {
    sortBy(sorted, state.get("order") === "ascending" ? "ascending" : "descending");
  } else {
    showRows(firstSorted, "descending", rows);
  }
  filter.value = state.get("filter") ?? "";
  applyFilter();
}

for (const heading of headings) {
  heading.addEventListener("click", () => {
    const present = heading.getAttribute("aria-sort");
    const rises = present ? present === "descending" : !heading.matches(".number");
    const order = rises ? "ascending" : "descending";
    sortBy(heading, order);
    remember({ sort: heading.textContent, order });
  });
}
filter.addEventListener("input", () => {
  applyFilter();
  remember({ filter: filter.value });
});
// A function's page hands the query back through its link to the index.
document.addEventListener("click", ({ target }) => {
  if (target.matches("a[href^='functions/']")) target.search = location.search;
});
// A browser may put back a field's older text after this script has run.
addEventListener("pageshow", followUrl);
addEventListener("popstate", followUrl);
followUrl();
