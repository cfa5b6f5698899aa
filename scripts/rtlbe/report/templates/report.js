// Ties source lines to their instructions, and spills to the live ranges.  The URL names what was
// picked last.  Without this the page still reads and links.
"use strict";

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

function giveClass(name, elements) {
  all(`.${name}`).forEach((each) => each.classList.remove(name));
  elements.forEach((each) => each.classList.add(name));
}

// Scrolls the pane that holds ELEMENT, and not the page.
function reveal(element) {
  const pane = element.closest(".scroll");
  const offset = element.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  if (offset < 24 || offset > pane.clientHeight - 24) {
    pane.scrollTop += offset - pane.clientHeight / 3;
  }
}

function centre(element) {
  const pane = element.closest(".scroll");
  const { left, width } = element.getBoundingClientRect();
  pane.scrollLeft += left + width / 2 - pane.getBoundingClientRect().left - pane.clientWidth / 2;
}

// Marks ROW, which is a source line, a remark or an instruction, and its counterparts.
function pickRow(row) {
  const isInstruction = row.closest("#assembly");
  const line = byId(row.dataset.lines?.split(" ")[0]) ?? row;
  const instructions = all(`#assembly [data-lines~="${line.id}"]`);
  giveClass("picked", [line, ...instructions]);
  const hottest = [".spill", ".reload", "*"].flatMap((s) => instructions.filter((i) => i.matches(s)));
  const counterpart = isInstruction ? line : hottest[0];
  reveal(row);
  if (counterpart) {
    reveal(counterpart);
    counterpart.scrollIntoView({ block: "nearest" });
  }
  return isInstruction ? row : line;
}

// Marks the store or load at X, which is the spot's own unless another was clicked.
function markSpot(spot, x = spot.dataset.x) {
  const bars = all(`.chart [data-variable="${spot.dataset.variable}"]`);
  giveClass("shown", [spot, ...bars]);
  byId("spots").value = spot.id;
  byId("cursor")?.setAttribute("x", x);
  byId("cause")?.setAttribute("x", spot.dataset.cause);
}

function showSpot(spot) {
  markSpot(spot);
  if (!byId("cursor")) return;
  centre(byId("cursor"));
  const marks = spot.dataset.events.split(" ").flatMap((n) => all(`.chart [data-event="${n}"]`));
  const mark = marks.find((each) => each.getAttribute("x") === spot.dataset.x);
  if (mark) reveal(mark);
}

// The keyboard goes on from ELEMENT.
function giveFocus(element) {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

function nameInUrl(element) {
  history.replaceState(null, "", `#${element.id}`);
}

function chooseSpot(spot) {
  showSpot(spot);
  nameInUrl(spot);
}

// The mark stays under the pointer, although the text above the chart changes its height.
function chooseMark({ target }) {
  const spot = document.querySelector(`.spot[data-events~="${target.dataset.event}"]`);
  if (!spot) return;
  const top = target.getBoundingClientRect().top;
  markSpot(spot, target.getAttribute("x"));
  scrollBy(0, target.getBoundingClientRect().top - top);
  giveFocus(spot);
  nameInUrl(spot);
}

// A line's number is a link for when this script does not run.
function chooseRow(event) {
  const row = event.target.closest("tr[id], tr[data-lines]");
  if (!row || event.target.matches(".aside, summary") || event.ctrlKey || event.metaKey) return;
  if (event.type === "focusin" && !event.target.matches(":focus-visible")) return;
  event.preventDefault();
  nameInUrl(pickRow(row));
}

function followUrl() {
  const target = byId(location.hash.slice(1));
  if (target?.matches("#code tr")) {
    byId("code").scrollIntoView();
    all(`#source [data-lines="${target.id}"] details`).forEach((each) => (each.open = true));
    pickRow(target);
    giveFocus(target);
  } else if (target?.matches(".spot")) {
    showSpot(target);
    byId("ranges").scrollIntoView();
    giveFocus(target);
  }
}

function showEntries() {
  all(".drawing").forEach((drawing) => centre(drawing.querySelector(".node")));
}

byId("code").addEventListener("click", chooseRow);
byId("code").addEventListener("focusin", chooseRow);
byId("spots")?.addEventListener("change", (event) => chooseSpot(byId(event.target.value)));
document.querySelector(".chart")?.addEventListener("click", chooseMark);
byId("zoom")?.addEventListener("change", showEntries);
addEventListener("hashchange", followUrl);
addEventListener("load", followUrl);

all(".spot").slice(0, 1).forEach(showSpot);
document.querySelector(".home").search = location.search;
