// Sorts and filters the index, and ties source lines to their instructions.  Without it the
// pages still read and link.
"use strict";

function enliven(table) {
  const body = table.tBodies[0];
  const headings = [...table.tHead.rows[0].cells];
  const rows = [...body.rows];
  const filter = document.getElementById("filter");

  function sortBy(heading) {
    const numeric = heading.classList.contains("number");
    const ascending = heading.ariaSort ? heading.ariaSort === "descending" : !numeric;
    const collator = new Intl.Collator("en", { numeric: true });
    const compare = numeric ? (a, b) => a - b : collator.compare;
    const keyed = rows.map((row) => {
      const cell = row.cells[heading.cellIndex];
      return { row, key: cell.dataset.value ?? cell.textContent };
    });
    keyed.sort((a, b) => (ascending ? 1 : -1) * compare(a.key, b.key));
    headings.forEach((each) => each.removeAttribute("aria-sort"));
    heading.ariaSort = ascending ? "ascending" : "descending";
    body.replaceChildren();
    keyed.forEach(({ row }) => body.append(row));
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

  headings.forEach((heading) => heading.addEventListener("click", () => sortBy(heading)));
  filter.addEventListener("input", applyFilter);
  applyFilter();
}

// Scrolls the pane that holds ROW, and not the page.
function reveal(row) {
  const pane = row.closest(".scroll");
  const offset = row.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  if (offset < 40 || offset > pane.clientHeight - 80) {
    pane.scrollTop += offset - pane.clientHeight / 3;
  }
}

function sourceLineOf(row) {
  const link = row.closest("#assembly") && row.querySelector("a");
  return link ? document.getElementById(link.hash.slice(1)) : row.closest("#source tr[id]");
}

// Marks the source line of ROW and all of that line's instructions.
function pick(row) {
  const line = row && sourceLineOf(row);
  if (!line) return;
  document.querySelectorAll(".picked").forEach((each) => each.classList.remove("picked"));
  const links = document.querySelectorAll(`#assembly a[href="#${line.id}"]`);
  const instructions = [...links].map((link) => link.closest("tr"));
  [line, ...instructions].forEach((each) => each.classList.add("picked"));
  reveal(line);
  const first = instructions.find((each) => each.matches(".spill, .reload")) ?? instructions[0];
  if (first) reveal(row === line ? first : row);
}

function followHash() {
  pick(document.getElementById(location.hash.slice(1))?.closest("#code tr"));
}

const index = document.getElementById("index");
if (index) {
  enliven(index);
} else {
  document.getElementById("code").addEventListener("click", (event) => {
    pick(event.target.closest("tr"));
  });
  addEventListener("hashchange", followHash);
  addEventListener("load", followHash);
}
