
// This script keeps a contest's pages up to date, and runs the clock.

/** @typedef {{page: string, board: string, now: number}} Stamp */

const page = document.body.dataset;
/** The server's clock less ours, in milliseconds. */
let skew = 0;
/** Whether the login has ended, after which the page stays as it is. */
let expired = false;
const hiddenPollMillis = 10000;

function tick() {
  for (const clock of all("[data-until]")) {
    const left = Math.max(0, Math.ceil((Number(clock.dataset.until) - Date.now() - skew) / 1000));
    const two = (/** @type {number} */ n) => String(Math.floor(n) % 60).padStart(2, "0");
    clock.textContent = `${Math.floor(left / 3600)}:${two(left / 60)}:${two(left)} ${clock.dataset.label}`;
  }
}

function decorate() {
  tick();
  for (const prefix of all("#title-prefix")) document.title = `${prefix.textContent}${page.title}`;
  for (const time of all("time")) time.textContent = new Date(time.getAttribute("datetime") ?? "").toLocaleString();
  showCopyButtons();
  if (page.team) document.querySelector(`tr[data-team="${CSS.escape(page.team)}"]`)?.classList.add("own");
}

const showPicked = () => document.getElementById("picked")?.scrollIntoView({block: "center", inline: "nearest"});

/**
 * @param {string} address
 * @param {number} [readUpTo] the last message that the user has seen; by default nothing is marked as read
 * @returns {Promise<string>}
 */
async function load(address, readUpTo = 0) {
  const reply = await fetch(address, {headers: {"Read-Up-To": String(readUpTo)}});
  if (!reply.ok) throw new Error(`cannot refresh ${address}`);
  return reply.text();
}

/** @param {Stamp} stamp */
const boardIsStale = (stamp) => stamp.board !== page.board && all("[data-source]").length > 0;
/** @param {Stamp} stamp */
const pageIsStale = (stamp) => stamp.page !== page.page && !expired;

/** @param {Stamp} stamp */
async function refreshBoard(stamp) {
  const board = all("[data-source]")[0];
  const picked = document.getElementById("picked")?.parentElement?.innerHTML;
  replace(board, await load(board.dataset.source ?? ""));
  page.board = stamp.board;
  if (document.getElementById("picked")?.parentElement?.innerHTML !== picked) showPicked();
}

/** Updates each live part that the reply from the address has. @param {string} address */
async function refreshParts(address) {
  const fresh = new DOMParser().parseFromString(await load(address), "text/html");
  if (page.user && fresh.body.dataset.user !== page.user) {
    for (const notice of all("#expired")) notice.hidden = false;
    expired = true;
    return;
  }
  keepFieldInPlace(() => {
    mergeLiveParts(fresh);
    decorate();
  });
}

const noticesAddress = () => `/notices?section=${encodeURIComponent(page.section ?? "")}`;

/** The reply to a form cannot be fetched again, so only its header and notices follow. @param {Stamp} stamp */
async function refreshPage(stamp) {
  await refreshParts("fixed" in page ? noticesAddress() : location.href);
  page.page = stamp.page;
}

/** A hidden tab has no stream. It asks for its notices now and then, so that its title can change. */
async function pollWhileHidden() {
  if (document.hidden && !expired) await refreshParts(noticesAddress()).catch(() => {}); // The next round tries again.
  setTimeout(pollWhileHidden, hiddenPollMillis);
}

/** Marks the messages that arrived on the open list as read, if they are all in view. */
function readMessagesInView() {
  const unread = all("#threads [data-unread]");
  const isInView = (/** @type {HTMLElement} */ message) => {
    const {top, bottom} = message.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  if (unread.length === 0 || !unread.every(isInView)) return;
  const last = Math.max(...unread.map((message) => Number(message.dataset.unread)));
  load("/clarifications", last).catch(() => {}); // They then stay unread.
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
  await Promise.allSettled([
    boardIsStale(stamp) && refreshBoard(stamp).then(decorate),
    pageIsStale(stamp) && refreshPage(stamp),
  ]);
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

document.addEventListener("visibilitychange", listen);
document.addEventListener("click", readMessagesInView);
if (all("#notices").length > 0) setTimeout(pollWhileHidden, hiddenPollMillis);
addEventListener("pagehide", () => events?.close());
addEventListener("pageshow", (event) => event.persisted && listen());
setInterval(() => { tick(); catchUp(); }, 250);
decorate();
showPicked();
listen();
