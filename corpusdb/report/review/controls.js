// Buttons, fields and dialogs, and what the person has selected or typed.

import { live } from "./saving.js";

export const editor = h("dialog", { id: "editor" });
document.body.append(editor);

/** @param {string} label @param {() => unknown} action */
export function act(label, action, kind = "", key = "") {
  const element = button(`.act${kind}`, {}, label, key && h("kbd", { "aria-hidden": true }, key));
  element.addEventListener("click", () => action());
  return element;
}

/** @param {string} label @param {Element} input */
export const field = (label, input) => h("label", {}, label, input);
/** @param {Child[]} children */
export const actions = (...children) => h("div.actions", {}, children);
/** @param {Child[]} children */
export const note = (...children) => h("p.note", {}, children);

/** @param {string[]} keys @param {string} meaning */
export function listKey(keys, meaning) {
  const shown = keys.map((key) => [h("kbd", {}, key), " "]);
  all("dl", $("help"))[0].append(h("dt", {}, shown), h("dd", {}, meaning));
}

/**
 * Opens a form, which closes once `submit` has saved it.
 * @param {string} title @param {Child} fields @param {string} verb
 * @param {() => Promise<boolean>} submit
 */
export function edit(title, fields, verb, submit) {
  const cancel = act("Cancel", () => editor.close());
  const form = h(
    "form.form",
    {},
    fields,
    h("p.failure"),
    actions(h("button.act.yes", {}, verb), cancel),
  );
  let isSent = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSent) return;
    isSent = true;
    if ((await submit()) && form.isConnected) editor.close();
    isSent = false;
  });
  editor.setAttribute("aria-label", title);
  fill(editor, [h("h2", {}, title), form]);
  if (!editor.open) editor.showModal();
  all("input, button", form)[0].focus();
}

/** A list of SCUs that typing narrows. `chosen` gives the selected one. @param {Scu[]} scus */
export function scuPicker(scus) {
  const combobox = { role: "combobox", "aria-controls": "choices", "aria-expanded": true };
  const input = h("input", { ...combobox, autocomplete: "off" });
  const list = h("ul.choices", { id: "choices", role: "listbox", tabindex: -1 });
  let [shown, at] = [scus, 0];
  /** @param {number} index */
  const select = (index) => {
    at = Math.max(0, Math.min(index, shown.length - 1));
    for (const [n, item] of all("li", list).entries()) item.ariaSelected = String(n === at);
    input.setAttribute("aria-activedescendant", `choice-${at}`);
    list.children[at]?.scrollIntoView({ block: "nearest" });
  };
  const narrow = () => {
    const words = input.value.split(/\s+/).map(pattern);
    const numbered = scus.filter((scu) => String(scu.uid) === input.value.trim());
    const worded = scus.filter((scu) => words.every((word) => matches(scu.name, word)));
    shown = [...new Set([...numbered, ...worded])];
    const items = shown.map((scu, n) => {
      const chip = h(`i.chip.${scu.shade}`, {}, String(scu.uid));
      const item = h("li", { id: `choice-${n}`, role: "option" }, chip, ` ${scu.name}`);
      item.addEventListener("click", () => select(n));
      return item;
    });
    fill(list, items);
    input.setCustomValidity(shown.length ? "" : "No SCU has these words.");
    select(0);
  };
  input.addEventListener("input", narrow);
  input.addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    select(at + by);
  });
  narrow();
  const elements = [field("Find the SCU by its words or number", input), list];
  return { elements, chosen: () => shown[at] };
}

/** @param {Range} range */
function textOf(range) {
  const copy = range.cloneContents();
  for (const chip of all(".chip", copy)) chip.remove();
  return copy.textContent ?? "";
}

/**
 * The selected words that lie in an element, and at which of its characters they start.
 * @param {Element | undefined} element @returns {Words}
 */
export function selectedIn(element) {
  const selection = getSelection();
  if (!element || !selection || selection.isCollapsed) return {};
  if (!selection.containsNode(element, true)) return {};
  const range = selection.getRangeAt(0).cloneRange();
  if (!element.contains(range.startContainer)) range.setStart(element, 0);
  if (!element.contains(range.endContainer)) range.setEnd(element, element.childNodes.length);
  const words = textOf(range).trim();
  range.setStart(element, 0);
  const start = [...textOf(range).trimEnd()].length - [...words].length;
  return words ? { words, start } : {};
}

/** Returns whether an element was on the screen, and scrolls to it. @param {Element} [element] */
export function reveal(element) {
  if (!element) return false;
  const [own, pane] = [element, $("content")].map((each) => each.getBoundingClientRect());
  const shown = Math.min(own.bottom, pane.bottom, innerHeight) - Math.max(own.top, pane.top, 0);
  element.scrollIntoView({ block: "nearest" });
  return shown >= Math.min(own.height, pane.height) / 2;
}

/** @param {string} name */
const storageKey = (name) => JSON.stringify([live.annotator, docset.dataset, docset.name, name]);

/**
 * Has a field keep what is typed in it through redraws, changes of tab and reloads.
 * @template {HTMLInputElement | HTMLTextAreaElement} Input
 * @param {string} name @param {Input} input
 */
export function kept(name, input) {
  const key = storageKey(name);
  input.value = sessionStorage.getItem(key) ?? "";
  input.addEventListener("input", () => sessionStorage.setItem(key, input.value));
  return input;
}

/** Returns a function that empties such fields of the open docset. @param {string[]} names */
export function forgetter(...names) {
  const keys = names.map(storageKey);
  return () => {
    for (const key of keys) sessionStorage.removeItem(key);
  };
}
