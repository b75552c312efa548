// @ts-check
// Every page works without scripts. This one updates a page in place, copies samples and guards forms.
"use strict";

/** The HTML that the server last gave for each live part, by id. @type {Map<string, string>} */
const served = new Map();
/** When each form was last sent. @type {WeakMap<HTMLFormElement, number>} */
const sentAt = new WeakMap();

/** @param {string} selector @param {ParentNode} [root] @returns {HTMLElement[]} */
const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** Merges new content into a part of the page. @param {HTMLElement} part @param {string} html */
function replace(part, html) {
  const fresh = document.createElement(part.tagName);
  fresh.innerHTML = html;
  mergeChildren(part, fresh);
}

/** Runs update, and then scrolls so that a field which is being typed in has not moved. @param {() => void} update */
function keepFieldInPlace(update) {
  const field = document.activeElement;
  const before = field?.getBoundingClientRect();
  update();
  if (!field?.matches("textarea, input, select") || !field.isConnected || !before) return;
  if (before.bottom > 0 && before.top < innerHeight) scrollBy(0, field.getBoundingClientRect().top - before.top);
}

/** Updates each live part that a fresh copy of the page has. @param {Document} fresh */
function mergeLiveParts(fresh) {
  for (const part of all("[data-live]")) {
    const html = fresh.getElementById(part.id)?.innerHTML;
    if (html === undefined || html === served.get(part.id)) continue;
    replace(part, html);
    served.set(part.id, html);
  }
}

function showCopyButtons() {
  for (const button of all("[data-copy]")) button.hidden = false;
}

document.addEventListener("click", (event) => {
  const button = /** @type {HTMLElement} */ (event.target).closest("[data-copy]");
  const sample = button?.closest("section")?.querySelector("pre");
  if (!button || !sample) return;
  // The newer clipboard interface is missing on plain HTTP, which local contests use.
  const copy = (/** @type {ClipboardEvent} */ e) => {
    e.clipboardData?.setData("text/plain", sample.textContent ?? "");
    e.preventDefault();
  };
  getSelection()?.selectAllChildren(sample);
  document.addEventListener("copy", copy, {once: true});
  button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  document.removeEventListener("copy", copy);
  setTimeout(() => { button.textContent = "Copy"; }, 2000);
});

/**
 * Returns what to ask before a form is sent, with each {name} replaced by the value of that field.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
function questionOf(form, button) {
  const values = new FormData(form, button);
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  return question?.replace(/\{(\w+)\}/g, (whole, name) => String(values.get(name) ?? whole));
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  // A double click would send a wrong program twice, for two penalties.
  const repeated = Date.now() - (sentAt.get(form) ?? 0) < 2000;
  const question = questionOf(form, event.submitter);
  if (repeated || question && !confirm(question)) event.preventDefault();
  else sentAt.set(form, Date.now());
});

// The server stops reading a form that is far too large, and so could not give its text back.
document.addEventListener("input", (event) => {
  const field = /** @type {HTMLTextAreaElement} */ (event.target);
  if (!field.dataset.maxBytes) return;
  const excess = new Blob([field.value]).size - Number(field.dataset.maxBytes);
  field.setCustomValidity(excess > 0 ? `This is ${excess} bytes over the limit. Shorten it.` : "");
});

for (const part of all("[data-live]")) served.set(part.id, part.innerHTML);
