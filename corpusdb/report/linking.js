// Links any sentence, or some words in it, to an SCU, and confirms or rejects the links that it has.

const linkBar = h("div.actions", { id: "link-bar", hidden: "" });
$("reader").append(linkBar);
let picked = null;

const sentenceAt = (node) => docset?.sentences[(node?.parentElement?.closest("[id^=sentence-]") ?? {}).id?.split("-")[1]];

// The selected words that lie in an element, without its chips.
function selectedIn(element) {
  const selection = getSelection();
  if (!element || selection.isCollapsed || !selection.containsNode(element, true)) return "";
  const range = selection.getRangeAt(0).cloneRange();
  if (!element.contains(range.startContainer)) range.setStart(element, 0);
  if (!element.contains(range.endContainer)) range.setEnd(element, element.childNodes.length);
  const copy = range.cloneContents();
  for (const chip of all(".chip", copy)) chip.remove();
  return copy.textContent.trim();
}

function pick(sentence, words = "") {
  picked = { key: indexOf(view), named: view.sentence, number: sentence.number, words };
  drawLinkBar();
}

// The sentence that was last clicked, unless the address has since named another.
function pickedSentence() {
  if (picked?.key !== indexOf(view) || (view.sentence && view.sentence !== picked.named)) {
    picked = { key: indexOf(view), named: view.sentence, number: view.sentence, words: "" };
  }
  return $(`sentence-${picked.number}`) && docset.sentences[picked.number];
}

function drawLinkBar() {
  const sentence = docset.scus.length > 0 && pickedSentence();
  for (const element of all(".sentence.target")) element.classList.remove("target");
  $(`sentence-${sentence?.number ?? view.sentence}`)?.classList.add("target");
  linkBar.hidden = !docset.scus.length || !$("content").querySelector("[id^=sentence-]");
  const link = sentence && act(picked.words ? "Link these words" : "Link this sentence", openLinks, ".yes", "l");
  fill(linkBar, [link || h("span.note", {}, "Click a sentence, or select words, to link it to an SCU.")]);
}

function verdictButtons(sentence, scu) {
  const verdict = sentence.verdicts?.[scu.uid]?.label;
  const give = (label) => async () => (await judge(sentence, scu, label)) && editor.close();
  return actions(
    verdict !== "positive" && act("Confirm", give("positive"), ".yes"),
    verdict !== "negative" && act("Reject", give("negative"), ".no"),
    verdict && act("Withdraw", give("withdrawn")),
  );
}

function openLinks() {
  const sentence = pickedSentence();
  if (!sentence || !docset.scus.length) return;
  const picker = scuPicker(docset.scus);
  const words = h("input", { value: picked.words.replace(/\s+/g, " "), placeholder: "the whole sentence" });
  const note = h("input");
  const links = scusOf(sentence.marks, docset).map((scu) => {
    const origin = ORIGINS[originOf(sentence.marks.filter((span) => span[2] === scu.uid))];
    return h("li", {}, `${scu.uid}: ${scu.name} `, h("small", {}, origin), verdictButtons(sentence, scu));
  });
  const fields = [h("p.passage", {}, sentence.text), picker.elements, field("The words that express it", words), field("Note", note), h("ul", {}, links)];
  edit("Link to an SCU", fields, "Link", () => judge(docset.sentences[sentence.number], picker.chosen(), "positive", { words: words.value, note: note.value }));
}

function stepSentence(by) {
  const next = step(all("[id^=sentence-]", $("content")), $(`sentence-${pickedSentence()?.number}`), by);
  if (next) go({ sentence: next.id.split("-")[1] }, true);
}

$("content").addEventListener("click", ({ target }) => {
  const sentence = sentenceAt(target.firstChild);
  if (sentence && getSelection().isCollapsed) pick(sentence);
});
// A finger selects with no click.
document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const sentence = !selection.isCollapsed && sentenceAt(selection.getRangeAt(0).startContainer);
  if (sentence) pick(sentence, selectedIn($(`sentence-${sentence.number}`)));
});

editing.pair = verdictButtons;
Object.assign(DOCSET_KEYS, { ".": () => stepSentence(1), ",": () => stepSentence(-1), l: () => (view.tab === "annotate" ? addToDraft() : openLinks()) });
listKey([",", "."], "previous and next sentence");
listKey(["l"], "link the sentence or the selected words to an SCU");
