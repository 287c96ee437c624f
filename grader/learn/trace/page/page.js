// The trace page's one script. Each waterfall is a list of tabs, and descriptions can be copied.
const COPIED_MS = 1_500;

for (const list of document.querySelectorAll("[role=tablist]")) {
  const tabs = [...list.querySelectorAll("button")];
  for (const [index, tab] of tabs.entries()) {
    /** @type {Record<string, number>} */
    const moves = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: tabs.length - 1 };
    tab.addEventListener("click", () => choose(tabs, tab));
    tab.addEventListener("keydown", (event) => {
      const next = tabs[moves[event.key] ?? -1];
      if (!next) return;
      event.preventDefault();
      choose(tabs, next);
    });
  }
}

for (const button of document.querySelectorAll(".copy")) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const description = /** @type {Element} */ (button.closest(".item")?.querySelector(".text"));
    // Selected as well, for a browser that keeps the clipboard from local files.
    getSelection()?.selectAllChildren(description);
    button.textContent = await navigator.clipboard.writeText(description.textContent).then(
      () => "Copied",
      () => "Selected",
    );
    setTimeout(() => (button.textContent = label), COPIED_MS);
  });
}

/** @param {HTMLElement[]} tabs @param {HTMLElement} chosen @returns {void} */
function choose(tabs, chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    document.getElementById(`${tab.id}-panel`)?.toggleAttribute("hidden", tab !== chosen);
  }
  chosen.focus();
}
