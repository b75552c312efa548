
// The keys of the marking page. Each only fills in the page's one form, or presses one of its buttons.

/** @param {HTMLFormElement} form */
function startMarking(form) {
  /** @param {string} name */
  const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  /** @param {string} id */
  const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const marks = /** @type {HTMLInputElement[]} */ (all("[data-full]", form));
  const lines = all(".listing > pre > span", form);
  const composer = part("composer");
  let chosenLine = -1;
  let isLeaving = false;

  /** @param {string} action */
  function press(action) {
    form.requestSubmit(all(`button[name=action][value=${action}]`, form)[0]);
  }

  /** @param {HTMLInputElement | undefined} mark */
  function focusMark(mark = marks.find((m) => m.value === "") ?? marks[0]) {
    mark?.focus();
    mark?.select();
  }

  /** @param {number} index */
  function chooseLine(index) {
    if (lines.length === 0) return;
    lines[chosenLine]?.classList.remove("chosen");
    chosenLine = Math.min(Math.max(index, 0), lines.length - 1);
    const line = lines[chosenLine];
    line.classList.add("chosen");
    line.querySelector("a")?.focus({preventScroll: true});
    line.scrollIntoView({block: "nearest"});
  }

  /** Moves the fields of a new comment below the chosen line. With no line, the comment is on a whole program. */
  function openComposer() {
    if (!composer) return;
    const line = lines[chosenLine];
    const place = line?.id.match(/^(.+)-L(\d+)$/);
    if (place) {
      const option = /** @type {HTMLOptionElement} */ (composer.querySelector(`[data-file="${place[1]}"]`));
      option.selected = true;
      field("line").value = place[2];
      line.after(composer);
    }
    field("text").focus({preventScroll: true});
    composer.scrollIntoView({block: "nearest"});
  }

  function closeComposer() {
    field("text").value = "";
    field("line").value = "";
    filterBank();
    part("composer-home").append(composer);
    if (chosenLine >= 0) chooseLine(chosenLine);
    else focusMark();
  }

  /** Shows the earlier comments that have every word typed so far. */
  function filterBank() {
    const words = field("text").value.toLowerCase().split(/\s+/);
    for (const item of all(".bank li", composer)) {
      item.hidden = !words.every((word) => item.textContent?.toLowerCase().includes(word));
    }
  }

  /** Moves the focus through the text of the new comment and the bank below it. @param {number} step */
  function moveInBank(step) {
    const stops = [field("text"), ...all(".bank li:not([hidden]) button", composer)];
    stops[stops.findIndex((stop) => stop === document.activeElement) + step]?.focus();
  }

  /** Goes on to the next item. After the last one, it saves. */
  function leaveMark() {
    const next = marks[marks.findIndex((mark) => mark === document.activeElement) + 1];
    if (next) focusMark(next);
    else press("unmarked");
  }

  /** Gives full points for the item that has the focus, and stops at the last item. */
  function fillMark() {
    const index = marks.findIndex((mark) => mark === document.activeElement);
    if (index < 0) return;
    marks[index].value = marks[index].dataset.full ?? "";
    focusMark(marks[index + 1] ?? marks[index]);
  }

  function fillBlankMarks() {
    for (const mark of marks) mark.value ||= mark.dataset.full ?? "";
    focusMark(marks.at(-1));
  }

  /** A mark has no letters, so these work in its field too. @type {Record<string, () => void>} */
  const letters = {
    j: () => chooseLine(chosenLine + 1),
    k: () => chooseLine(chosenLine - 1),
    J: () => chooseLine(chosenLine + 10),
    K: () => chooseLine(chosenLine - 10),
    c: openComposer,
    m: () => focusMark(),
    f: fillMark,
    a: fillBlankMarks,
    g: () => field("comment").focus(),
    r: () => part("results").focus(),
    s: () => press("save"),
    u: () => press("unmarked"),
    n: () => press("next"),
    p: () => press("previous"),
  };

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  function composerAction({key, shiftKey, target}) {
    const text = field("text");
    const isAtEnd = target === text && text.selectionStart === text.value.length;
    const isInBank = target instanceof Element && target.matches(".bank button");
    if (key === "Escape") return closeComposer;
    if (key === "ArrowDown" && (isAtEnd || isInBank)) return () => moveInBank(1);
    if (key === "ArrowUp" && isInBank) return () => moveInBank(-1);
    if (key === "Enter" && !shiftKey && target === text) return () => text.value.trim() && press("comment");
    return undefined;
  }

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  function actionOf(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isMark = target.matches("[data-full]");
    if (event.isComposing || event.altKey) return undefined;
    // After a refusal, keys that were meant for the next student must not save this one again.
    if (target.matches("[role=alert]") && event.key !== "Escape") return undefined;
    if (event.ctrlKey || event.metaKey) return event.key === "Enter" ? letters.u : undefined;
    if (composer?.contains(target)) return composerAction(event);
    if (event.key === "Escape") return () => marks.length > 0 ? focusMark() : target.blur();
    if (event.key === "Enter" && isMark) return leaveMark;
    return isMark || !target.matches("input, textarea, select") ? letters[event.key] : undefined;
  }

  document.addEventListener("keydown", (event) => {
    // Keys that are typed ahead are meant for the next page. Escape stops the browser from loading that.
    if (event.key === "Escape") isLeaving = false;
    const isAhead = isLeaving && !event.ctrlKey && !event.metaKey && (event.key.length === 1 || event.key === "Enter");
    const action = isAhead ? () => {} : actionOf(event);
    if (!action) return;
    event.preventDefault();
    // Holding a key down moves through the lines, and must not pass over students.
    if (!event.repeat || /^([jk]|Arrow.*)$/i.test(event.key)) action();
  });

  form.addEventListener("click", (event) => {
    const number = /** @type {Element} */ (event.target).closest(".listing > pre > span > a");
    if (!number?.parentElement) return;
    event.preventDefault();
    chooseLine(lines.indexOf(number.parentElement));
    openComposer();
  });

  composer?.addEventListener("input", filterBank);
  addEventListener("submit", (event) => { isLeaving = event.target === form && !event.defaultPrevented; });
  addEventListener("pageshow", () => { isLeaving = false; });

  // Every button saves, but a link does not.
  addEventListener("beforeunload", (event) => {
    const fields = /** @type {HTMLInputElement[]} */ (all("textarea, [data-full], .adjustment input", form));
    const isUnsaved = form.hasAttribute("data-refused") || fields.some((f) => f.value !== f.defaultValue);
    if (isUnsaved && !isLeaving) event.preventDefault();
  });

  for (const help of all(".keys", form)) help.hidden = false;
  if (composer && field("text").value) composer.scrollIntoView({block: "nearest"});
  const linked = lines.findIndex((line) => `#${line.id}` === location.hash);
  const edited = /** @type {HTMLElement | null} */ (form.querySelector("[data-focus]"));
  const refusal = all("[role=alert]")[0];
  if (refusal) {
    refusal.tabIndex = -1;
    refusal.focus();
  } else if (edited) edited.focus();
  else if (linked >= 0) chooseLine(linked);
  else if (!location.hash && !matchMedia("(pointer: coarse)").matches) focusMark();
}

for (const form of all("form#marking")) startMarking(/** @type {HTMLFormElement} */ (form));
