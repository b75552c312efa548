// Marks each table and formula that is wider than the paper, so that print.css scales it down to fit.
// Otherwise the browser would shrink every page for it, and still cut off its end.
{
  const paperWidth = 43; // in rem: the text of an A4 page, with a little to spare
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const outermost = /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll(".statement :is(table, math):not(table *)"));
  const parts = [...outermost];
  for (const part of parts) part.style.width = "min-content";
  const widths = parts.map((part) => part.getBoundingClientRect().width / rem);
  parts.forEach((part, i) => {
    part.style.width = "";
    if (widths[i] > paperWidth) {
      part.classList.add("scaled");
      part.style.setProperty("--scale", String(paperWidth / widths[i]));
    }
  });
}
