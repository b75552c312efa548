
// Merging brings a part of the page up to date in place. Elements that remain are kept, and with them the typed
// text, the chosen files, the focus, the selection and the scroll positions.

/** The fields and <details> that the user has changed. @type {WeakSet<EventTarget>} */
const chosen = new WeakSet();

document.addEventListener("input", (event) => event.target && chosen.add(event.target));
document.addEventListener("click", (event) => {
  const details = /** @type {Element} */ (event.target).closest("summary")?.parentElement;
  if (details) chosen.add(details);
});

/** Reports whether an element holds typed text or chosen files. @param {Element} element */
function holdsTyping(element) {
  const fields = /** @type {HTMLInputElement[]} */ (
    all("textarea, input:not([type=checkbox], [type=radio])", element));
  return fields.some((field) => chosen.has(field) && field.value !== field.defaultValue);
}

/** Forms are told apart by their address and their hidden fields. @param {Element | null} form */
function formKey(form) {
  if (!form) return "";
  const fields = all("[type=hidden]:not([data-before-typing])", form);
  return form.getAttribute("id") ?? [form.getAttribute("action"), ...fields.map((f) => f.getAttribute("value"))].join();
}

/**
 * Two nodes can be merged only if their keys are equal. Thus text never passes to another form, nor the focus to
 * another button or link.
 * @param {Node} node
 * @returns {string}
 */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  if (node.hasAttribute("id")) return `${node.nodeName}#${node.getAttribute("id")}`;
  if (node instanceof HTMLFormElement) return `FORM ${formKey(node)}`;
  if (node instanceof HTMLAnchorElement) return `A ${node.getAttribute("href")}`;
  if (node instanceof HTMLOptionElement) return `OPTION ${node.value}`;
  if (!node.matches("input, select, textarea, button")) return node.nodeName;
  const value = node.matches("button, [type=checkbox], [type=radio]") ? node.getAttribute("value") : "";
  const label = node instanceof HTMLButtonElement ? node.textContent : "";
  const attributes = [node.getAttribute("type"), node.getAttribute("name")];
  return [node.nodeName, formKey(node.closest("form")), ...attributes, value, label].join();
}

/** A plain element, such as a row, is known by any id, form or field in it. @param {Node} node */
function identitiesOf(node) {
  const key = keyOf(node);
  if (!(node instanceof Element) || key !== node.nodeName) return [key];
  const within = all("[id], form, input, select, textarea", node);
  return within.length > 0 ? within.map((element) => `${key} ${keyOf(element)}`) : [key];
}

/**
 * Pairs each child of fresh with the first unpaired child of old that shares an identity with it, if there is one.
 * @param {Element} old
 * @param {Element} fresh
 * @returns {Map<ChildNode, ChildNode>} the fresh node, by the node that the page will have in its place
 */
function pairChildren(old, fresh) {
  /** Each list is in reverse order. @type {Map<string, ChildNode[]>} */
  const candidates = new Map();
  for (const child of [...old.childNodes].reverse()) {
    for (const identity of identitiesOf(child)) {
      if (!candidates.has(identity)) candidates.set(identity, []);
      candidates.get(identity)?.push(child);
    }
  }
  /** @type {Map<ChildNode, ChildNode>} */
  const pairs = new Map();
  for (const child of fresh.childNodes) {
    /** @type {ChildNode | undefined} */
    let match;
    for (const identity of identitiesOf(child)) {
      const list = candidates.get(identity) ?? [];
      do match = list.pop(); while (match && pairs.has(match));
      if (match) break;
    }
    pairs.set(match ?? child, child);
  }
  return pairs;
}

/** @param {Element} old @param {Element} fresh */
function mergeChildren(old, fresh) {
  const pairs = pairChildren(old, fresh);
  for (const child of [...old.childNodes].filter((node) => !pairs.has(node))) {
    if (child instanceof Element && holdsTyping(child)) {
      for (const form of [child, ...all("form", child)]) form.setAttribute("data-stale", "");
    } else {
      child.remove();
    }
  }
  let next = old.firstChild;
  for (const [node, source] of pairs) {
    // Moving an element would take the focus from it, so the others move around that one.
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else old.insertBefore(node, next);
    if (node !== source) mergeNode(node, source);
  }
}

/** @param {ChildNode} old @param {ChildNode} fresh */
function mergeNode(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  // Such a field tells the server what the page showed when the typing began.
  if (old.hasAttribute("data-before-typing") && holdsTyping(old.closest("form") ?? old)) {
    old.toggleAttribute("data-overtaken", old.getAttribute("value") !== fresh.getAttribute("value"));
    return;
  }
  if (old instanceof HTMLDetailsElement &&
    (chosen.has(old) || holdsTyping(old) || old.contains(document.activeElement))) {
    fresh.toggleAttribute("open", old.open);
  }
  const options = old instanceof HTMLSelectElement && chosen.has(old) ? [...old.selectedOptions] : [];
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const {name, value} of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  mergeChildren(old, fresh);
  for (const option of options) option.selected = true;
}
