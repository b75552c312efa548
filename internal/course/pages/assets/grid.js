"use strict";
// Sorts, filters and pages the grid. A row's letters become cells when it is first shown.
(() => {
  const pageSize = 100;
  const byId = (id) => document.getElementById(id);
  const body = byId("grid").tBodies[0];
  const headings = [...byId("grid").tHead.querySelectorAll("th")];
  const collator = new Intl.Collator(undefined, { numeric: true });

  const cellFor = {};
  for (const item of byId("legend").children) {
    const [sign, name] = item.children;
    if (sign.className === "pass") sign.textContent = "✓";
    const cell = document.createElement("td");
    Object.assign(cell, { className: sign.className, title: name.textContent, textContent: sign.textContent });
    cellFor[item.dataset.letter] = cell;
  }

  // Failures sort before passes, and a mark's absence before every mark.
  const keysOf = (cell) => {
    const text = cell.textContent;
    if (cell.className === "letters") return [...text].map((letter) => ({ ".": 1000, "-": 1001 })[letter] ?? letter.charCodeAt(0));
    if (cell.className === "sum") return { attention: -2e300, missing: -1e300, "to mark": -1e299 }[text] ?? Number(text);
    return (cell.querySelector("a") ?? cell).textContent;
  };
  const rows = [...body.rows].map((element) => ({
    element,
    keys: [...element.cells].flatMap(keysOf),
    text: [...element.cells].slice(0, 3).map((cell) => cell.textContent).join(" ").toLowerCase(),
  }));

  function expand({ element }) {
    for (const cell of element.querySelectorAll(".letters")) {
      cell.replaceWith(...[...cell.textContent].map((letter) => cellFor[letter].cloneNode(true)));
    }
    return element;
  }

  let start = 0;
  function show(from) {
    const wanted = byId("find").value.trim().toLowerCase();
    const found = rows.filter((row) => row.text.includes(wanted));
    const end = Math.min(from + pageSize, found.length);
    start = from;
    body.replaceChildren(...found.slice(start, end).map(expand));
    body.closest(".scroll").scrollTop = 0;
    byId("shown").textContent = found.length ? `${start + 1}–${end} of ${found.length}` : "No one matches";
    byId("back").disabled = start === 0;
    byId("forward").disabled = end === found.length;
    byId("back").hidden = byId("forward").hidden = found.length <= pageSize;
  }

  headings.forEach((heading, column) => heading.addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
    rows.sort((a, b) => sign * compare(a.keys[column], b.keys[column]));
    show(0);
  }));
  byId("find").addEventListener("input", () => show(0));
  byId("back").addEventListener("click", () => show(start - pageSize));
  byId("forward").addEventListener("click", () => show(start + pageSize));
  byId("controls").hidden = false;
  show(0);
})();
