// Links any sentence, or some words in it, to an SCU, and confirms or rejects the links that it has.

import { act, edit, field, scuPicker, selectedIn } from "./controls.js";
import { judge, verdictButtons } from "./verdicts.js";

const linkBar = h("div.actions", { id: "link-bar", hidden: "" });
$("reader").append(linkBar);
/** The sentence that was last clicked, and the one that the address named then.
 * @type {Words & { key?: number, named?: string, number?: number }} */
let picked = {};

/** @param {Node | null} node */
function sentenceAt(node) {
  const id = node?.parentElement?.closest("[id^=sentence-]")?.id;
  return id ? docset.sentences[Number(id.split("-")[1])] : undefined;
}

/** @param {Sentence} sentence @param {Words} words */
function pick(sentence, words = {}) {
  picked = { key: indexOf(view), named: view.sentence, number: sentence.number, ...words };
  drawLinkBar();
}

function pickedSentence() {
  if (picked.key !== indexOf(view) || (view.sentence && view.sentence !== picked.named)) {
    picked = { key: indexOf(view), named: view.sentence, number: Number(view.sentence ?? NaN) };
  }
  return $(`sentence-${picked.number}`) ? docset.sentences[Number(picked.number)] : undefined;
}

export function drawLinkBar() {
  const sentence = docset.scus.length > 0 ? pickedSentence() : undefined;
  for (const element of all(".sentence.target")) element.classList.remove("target");
  $(`sentence-${sentence?.number ?? view.sentence}`)?.classList.add("target");
  linkBar.hidden = !docset.scus.length || !$("content").querySelector("[id^=sentence-]");
  const hint = h("span.note", {}, "Click a sentence, or select words, to link it to an SCU.");
  const label = picked.words ? "Link these words" : "Link this sentence";
  fill(linkBar, [sentence ? act(label, openLinks, ".yes", "l") : hint]);
}

export function openLinks() {
  const sentence = pickedSentence();
  if (!sentence || !docset.scus.length) return;
  const [picker, { start }] = [scuPicker(docset.scus), picked];
  const value = (picked.words ?? "").replace(/\s+/g, " ");
  const [words, note] = [h("input", { value, placeholder: "the whole sentence" }), h("input")];
  const links = scusOf(sentence.marks, docset).map((scu) => {
    const origin = whose(
      sentence.marks.filter((span) => span[2] === scu.uid),
      docset,
    );
    const buttons = verdictButtons(sentence, scu);
    return h("li", {}, `${scu.uid}: ${scu.name} `, h("small", {}, origin), buttons);
  });
  const fields = [
    h("p.passage", {}, sentence.text),
    picker.elements,
    field("The words that express it", words),
    field("Note", note),
    h("ul", {}, links),
  ];
  edit("Link to an SCU", fields, "Link", () => {
    const more = { words: words.value, start, note: note.value };
    return judge(docset.sentences[sentence.number], picker.chosen(), "positive", more).finally(
      draw,
    );
  });
}

/** @param {number} by */
export function stepSentence(by) {
  const current = $(`sentence-${pickedSentence()?.number}`);
  const next = step(all("[id^=sentence-]", $("content")), current, by);
  if (next) go({ sentence: next.id.split("-")[1] }, true);
}

$("content").addEventListener("click", ({ target }) => {
  const sentence = sentenceAt(/** @type {Node} */ (target).firstChild);
  if (sentence && getSelection()?.isCollapsed) pick(sentence);
});
// A finger selects with no click.
document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return;
  const sentence = sentenceAt(selection.getRangeAt(0).startContainer);
  if (sentence) pick(sentence, selectedIn($(`sentence-${sentence.number}`)));
});
