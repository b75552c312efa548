
// Tries are no part of the contest's state, so no event tells of them. Their page asks until the try has ended.
async function followTry() {
  if (!document.querySelector("[data-unfinished]")) return;
  try {
    const reply = await fetch("/try");
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
    // After a restart the server has no try. A proxy's error page has none either.
    if (reply.ok && !fresh.getElementById("try")) return showLostTry();
    for (const part of document.querySelectorAll("#try > *")) {
      const html = fresh.querySelector(part.id ? `#${part.id}` : "#try > *")?.innerHTML;
      if (html !== undefined && html !== part.innerHTML) part.innerHTML = html;
    }
  } catch {
    // The next round asks again.
  }
  setTimeout(followTry, 1000);
}

function showLostTry() {
  document.getElementById("try")?.replaceChildren("The server no longer has this try. Your program is still below.");
}

// The server stops reading a form that is far too large, and so could not give its text back.
document.addEventListener("input", (event) => {
  const field = /** @type {HTMLTextAreaElement} */ (event.target);
  if (!field.dataset.maxBytes) return;
  const excess = new Blob([field.value]).size - Number(field.dataset.maxBytes);
  field.setCustomValidity(excess > 0 ? `This is ${excess} bytes over the limit. Shorten it.` : "");
});

setTimeout(followTry, 300);
