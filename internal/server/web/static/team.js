
// Tries are no part of the contest's state, so no event tells of them. Their page asks until the try has ended.
async function followTry() {
  if (!document.querySelector("[data-unfinished]")) return;
  try {
    const fresh = new DOMParser().parseFromString(await load("/try"), "text/html");
    if (!fresh.getElementById("try")) return showLostTry();
    for (const part of document.querySelectorAll("#try > *")) {
      const html = fresh.getElementById(part.id)?.innerHTML;
      if (html !== undefined && html !== part.innerHTML) part.innerHTML = html;
    }
  } catch {
    // The next round asks again.
  }
  setTimeout(followTry, 1000);
}

// The server has restarted, or the login has ended.
function showLostTry() {
  document.getElementById("try")?.replaceChildren("This try can no longer be shown. Your program is still below.");
}

setTimeout(followTry, 300);
