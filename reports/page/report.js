// @ts-check
"use strict";

/** @type {(selector: string) => HTMLElement[]} */
const all = (selector) => Array.from(document.querySelectorAll(selector));

/** @param {HTMLElement} bar */
function enableFilters(bar) {
  const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
  const matches = /** @type {HTMLElement} */ (document.getElementById("matches"));
  const buttons = all("#filters button");
  const checks = all(".check").map((element) => ({
    element,
    text: Array.from(element.querySelectorAll(":scope > summary > span"), (part) => part.textContent).join(" ").toLowerCase(),
  }));
  let status = "";

  /** @type {(text: string, word: string) => boolean} A rule's id must match whole, or R1 would find R12. */
  const holds = (text, word) => (/^r\d+$/.test(word) ? text.split(/\W+/).includes(word) : text.includes(word));

  function apply() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const filtering = status !== "" || words.length > 0;
    let shown = 0;
    for (const { element, text } of checks) {
      element.hidden = (status !== "" && element.dataset.status !== status) || !words.every((word) => holds(text, word));
      if (!element.hidden) shown++;
    }
    for (const group of all(".checks, .area")) group.hidden = !group.querySelector(".check:not([hidden])");
    for (const area of all(".area")) area.toggleAttribute("open", filtering);
    document.body.classList.toggle("filtering", filtering);
    matches.hidden = !filtering;
    matches.textContent = `Filtered: ${shown} of ${checks.length} checks.`;
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      status = button.getAttribute("value") ?? "";
      for (const other of buttons) other.setAttribute("aria-pressed", String(other === button));
      apply();
    });
  }
  search.addEventListener("input", apply);
  bar.hidden = false;
}

all("#filters").forEach(enableFilters);

// Paper cannot be clicked, so it gets every failure and warning in full.
addEventListener("beforeprint", () => {
  const closed = all(".check.fail:not([open]), .check.warn:not([open])");
  for (const check of closed) check.toggleAttribute("open", true);
  addEventListener("afterprint", () => closed.forEach((check) => check.toggleAttribute("open", false)), { once: true });
});
