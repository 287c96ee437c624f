// Runs in the browser: sorting, the name filter, and opening the messages that a link leads to.
const body = document.querySelector("table.class tbody");
const rows = [...document.querySelectorAll("table.class tbody tr")];
const headings = [...document.querySelectorAll("table.class thead th")];
const filter = document.querySelector("input");
const count = document.querySelector("output");

/** @param {Element} heading @param {number} column @returns {void} */
function sortBy(heading, column) {
  const order = heading.getAttribute("aria-sort") === "ascending" ? "descending" : "ascending";
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);
  /** @type {(row: Element) => number} */
  const valueIn = (row) => Number(row.children[column]?.getAttribute("data-value") ?? -1);
  const sign = order === "ascending" ? 1 : -1;
  body?.append(...[...rows].sort((a, b) => sign * (valueIn(a) - valueIn(b))));
}

/** @param {string} text @returns {string} Without case or accents, so that "zoe" finds Zoë. */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

/** @param {string} query @returns {void} */
function showMatches(query) {
  for (const row of rows) {
    const name = row.children[0]?.textContent ?? "";
    row.toggleAttribute("hidden", !folded(name).includes(folded(query)));
  }
  const shown = rows.filter((row) => !row.hasAttribute("hidden")).length;
  if (count) count.value = query ? `${shown} of ${rows.length}` : "";
}

/** @param {string} hash @returns {void} */
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!(target instanceof HTMLDetailsElement)) return;
  target.open = true;
  target.querySelector("summary")?.focus({ preventScroll: true });
}

for (const [column, heading] of headings.entries()) {
  heading.addEventListener("click", () => sortBy(heading, column));
}
headings[0]?.setAttribute("aria-sort", "ascending");
filter?.addEventListener("input", () => showMatches(filter.value));
filter?.closest("p")?.removeAttribute("hidden");
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);

export {};
