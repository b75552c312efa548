
// This script fetches a course's page again for as long as its body has the attribute data-refreshes.

const firstRefreshMillis = 500;
const slowestRefreshMillis = 8000;

/** Returns whether the page will change again. */
async function refreshPage() {
  const reply = await fetch(location.href);
  if (reply.status >= 500) throw new Error("the server failed");
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (fresh.body.dataset.user !== document.body.dataset.user) {
    for (const notice of all("#expired")) notice.hidden = false;
    return false;
  }
  keepFieldInPlace(() => mergeLiveParts(fresh));
  showCopyButtons();
  return "refreshes" in fresh.body.dataset;
}

/** Waits longer each time, so that a class that waits for a long queue does not slow it. @param {number} millis */
function refreshAfter(millis) {
  setTimeout(async () => {
    const offline = all("#offline")[0];
    try {
      const willChange = document.hidden || await refreshPage();
      offline.hidden = true;
      if (!willChange) return;
    } catch {
      offline.hidden = false;
    }
    refreshAfter(Math.min(1.3 * millis, slowestRefreshMillis));
  }, millis);
}

showCopyButtons();
if ("refreshes" in document.body.dataset) refreshAfter(firstRefreshMillis);
