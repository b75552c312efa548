// @ts-check
// Every page works without this script. It keeps pages up to date, runs the clock and copies samples.
"use strict";

/** @typedef {{page: string, board: string, now: number}} Stamp */

const page = document.body.dataset;
/** The server's clock less ours, in milliseconds. */
let skew = 0;
/** The HTML that the server last gave for each live part, by id. @type {Map<string, string>} */
const served = new Map();

/** @param {string} selector @param {ParentNode} [root] @returns {HTMLElement[]} */
const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

function tick() {
  for (const clock of all("[data-until]")) {
    const left = Math.max(0, Math.ceil((Number(clock.dataset.until) - Date.now() - skew) / 1000));
    const two = (/** @type {number} */ n) => String(Math.floor(n) % 60).padStart(2, "0");
    clock.textContent = `${Math.floor(left / 3600)}:${two(left / 60)}:${two(left)} ${clock.dataset.label}`;
  }
}

function decorate() {
  tick();
  for (const time of all("time")) time.textContent = new Date(time.getAttribute("datetime") ?? "").toLocaleString();
  for (const button of all("[data-copy]")) button.hidden = false;
  if (page.team) document.querySelector(`tr[data-team="${CSS.escape(page.team)}"]`)?.classList.add("own");
}

const showPicked = () => document.getElementById("picked")?.scrollIntoView({block: "center", inline: "nearest"});

/** Reports whether replacing the part would lose what someone is typing. @param {HTMLElement} part */
function inUse(part) {
  return all("textarea, input", part).some((field) =>
    field === document.activeElement || /** @type {HTMLInputElement} */ (field).value !== /** @type {HTMLInputElement} */ (field).defaultValue);
}

/** @param {HTMLElement} part @param {string} html */
function replace(part, html) {
  const focusable = "a, button, select, [tabindex]";
  const focused = all(focusable, part).indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const text = document.activeElement?.textContent;
  const scrolled = part.firstElementChild?.scrollLeft ?? 0;
  part.innerHTML = html;
  const again = all(focusable, part)[focused];
  // The focus must not pass to another button that has taken the same place.
  if (again && (again.tagName !== "BUTTON" || again.textContent === text)) again.focus({preventScroll: true});
  if (part.firstElementChild) part.firstElementChild.scrollLeft = scrolled;
}

/** @param {string} address @returns {Promise<string>} */
async function load(address) {
  const reply = await fetch(address);
  if (!reply.ok) throw new Error(`cannot refresh ${address}`);
  return reply.text();
}

/** @param {Stamp} stamp */
const boardIsStale = (stamp) => stamp.board !== page.board && all("[data-source]").length > 0;
/** @param {Stamp} stamp */
const pageIsStale = (stamp) => stamp.page !== page.page && !("fixed" in page);

/** @param {Stamp} stamp */
async function refreshBoard(stamp) {
  const board = all("[data-source]")[0];
  const picked = document.getElementById("picked")?.parentElement?.innerHTML;
  replace(board, await load(board.dataset.source ?? ""));
  page.board = stamp.board;
  if (document.getElementById("picked")?.parentElement?.innerHTML !== picked) showPicked();
}

/** @param {Stamp} stamp */
async function refreshPage(stamp) {
  const fresh = new DOMParser().parseFromString(await load(location.href), "text/html");
  if (page.user && fresh.body.dataset.user !== page.user) {
    all("#expired")[0].hidden = false;
    page.fixed = "";
    return;
  }
  let whole = true;
  for (const part of all("[data-live]")) {
    const html = fresh.getElementById(part.id)?.innerHTML;
    if (html === undefined || html === served.get(part.id)) continue;
    if (inUse(part)) {
      whole = false;
      continue;
    }
    replace(part, html);
    served.set(part.id, html);
  }
  if (whole) page.page = stamp.page;
}

/** @type {EventSource | undefined} */
let events;
/** @type {Stamp | undefined} */
let latest;
let refreshing = false;

async function catchUp() {
  const stamp = latest;
  if (!stamp || refreshing || document.hidden || !boardIsStale(stamp) && !pageIsStale(stamp)) return;
  refreshing = true;
  // After a failure the next round tries again.
  await Promise.allSettled([boardIsStale(stamp) && refreshBoard(stamp).then(decorate), pageIsStale(stamp) && refreshPage(stamp).then(decorate)]);
  setTimeout(() => { refreshing = false; }, 1000);
}

// A browser allows few connections to one server, so a hidden tab gives its own up.
function listen() {
  events?.close();
  if (document.hidden) return;
  const offline = all("#offline")[0];
  const source = events = new EventSource("/events");
  source.onmessage = (event) => {
    const stamp = latest = /** @type {Stamp} */ (JSON.parse(event.data));
    skew = stamp.now - Date.now();
    offline.hidden = true;
    catchUp();
  };
  source.onerror = () => setTimeout(() => {
    if (source !== events || source.readyState === EventSource.OPEN) return;
    offline.hidden = false;
    if (source.readyState === EventSource.CLOSED) listen();
  }, 5000);
}

document.addEventListener("click", (event) => {
  const button = /** @type {HTMLElement} */ (event.target).closest("[data-copy]");
  const sample = button?.closest("section")?.querySelector("pre");
  if (!button || !sample) return;
  // The newer clipboard interface is missing on plain HTTP, which local contests use.
  const copy = (/** @type {ClipboardEvent} */ e) => { e.clipboardData?.setData("text/plain", sample.textContent ?? ""); e.preventDefault(); };
  getSelection()?.selectAllChildren(sample);
  document.addEventListener("copy", copy, {once: true});
  button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  document.removeEventListener("copy", copy);
  setTimeout(() => { button.textContent = "Copy"; }, 2000);
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  // A double click would send a wrong program twice, for two penalties.
  const repeated = Date.now() - Number(form.dataset.sent ?? 0) < 2000;
  if (repeated || form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();
  else form.dataset.sent = String(Date.now());
});

for (const part of all("[data-live]")) served.set(part.id, part.innerHTML);
document.addEventListener("visibilitychange", listen);
addEventListener("pagehide", () => events?.close());
setInterval(() => { tick(); catchUp(); }, 250);
decorate();
showPicked();
listen();
