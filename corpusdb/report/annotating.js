// Annotates a peer against the pyramid, starting from what the judge proposes.

const draftKey = (draft) => JSON.stringify([draft.peer, draft.annotator]);
const currentDraft = () => docset.drafts.find((draft) => draftKey(draft) === view.draft);
const undecided = (draft) => draft.marks.filter((mark) => !mark.verdict);
const currentMark = (draft) => undecided(draft).find((mark) => String(mark.uid) === view.item) ?? undecided(draft)[0];
const wordsOf = (draft, mark) => [...draft.text].slice(mark.start, mark.end).join("");
let selectedWords = "";

function changeDraft(change, { peer, annotator, version } = currentDraft()) {
  return save("draft", { peer, annotator, version, ...change });
}

async function markScu(scu, verdict, words) {
  const [draft, from] = [currentDraft(), { ...view }];
  const before = draft.marks.find((mark) => mark.uid === scu.uid);
  const change = { action: "mark", uid: scu.uid, scu_label: scu.label };
  if (!(await changeDraft({ ...change, verdict, words }))) return false;
  const back = { ...change, verdict: before?.verdict ?? null, words: before && wordsOf(draft, before), start: before?.start };
  remember({ ...from, item: scu.uid }, () => view.draft === from.draft && changeDraft(back));
  return true;
}

// With no verdict, it skips.
function answerProposal(verdict) {
  const draft = currentDraft();
  const mark = draft && currentMark(draft);
  if (mark && verdict) markScu(docset.byUid.get(mark.uid), verdict);
  else if (mark) go({ item: step(undecided(draft), mark, 1).uid }, true);
}

function addToDraft() {
  if (!currentDraft()) return;
  const picker = scuPicker(docset.scus);
  const words = h("input", { value: selectedWords.replace(/\s+/g, " "), required: "" });
  const fields = [h("p.passage.lines", {}, currentDraft().text), picker.elements, field("The words that express it", words)];
  edit("Add an SCU", fields, "Add", () => markScu(picker.chosen(), "positive", words.value));
}

function draftView(draft) {
  const spans = draft.marks.filter((mark) => mark.verdict !== "negative").map((m) => [m.start, m.end, m.uid, m.verdict ? "corrected" : "model"]);
  const items = draft.marks.map((mark) => {
    const scu = docset.byUid.get(mark.uid);
    const state = { positive: "confirmed", negative: "rejected" }[mark.verdict] ?? `model-labelled, probability ${mark.probability.toFixed(2)}`;
    const buttons = actions(
      mark.verdict !== "positive" && act("Accept", () => markScu(scu, "positive"), ".yes"),
      mark.verdict !== "negative" && act("Reject", () => markScu(scu, "negative"), ".no"),
    );
    return h(mark === currentMark(draft) ? "li.current" : "li", {}, h("b", {}, `${scu.uid}: ${scu.name} `), h("small", {}, `weight ${scu.weight}, ${state}`), h("p", {}, wordsOf(draft, mark)), buttons);
  });
  const open = undecided(draft).length;
  const discard = () => edit(`Delete the annotation of ${draft.peer}`, h("p.note", {}, "This cannot be undone."), "Delete", () => changeDraft({ action: "delete" }, draft));
  const state = draft.is_finished ? "It is in the corpus, with its confirmed SCUs alone." : "It is saved as a draft, and joins the corpus once you finish it.";
  return [
    h("h2", {}, `Peer ${draft.peer} `, h("small", {}, `annotator ${draft.annotator}`)),
    h("p", { id: "score" }, `Score ${draft.score.toFixed(4)}`, open > 0 && `, or ${draft.proposed.toFixed(4)} with the model's ${counted(open, "open proposal")}`),
    h("p.card.passage.lines", { id: "draft" }, shaded(draft.text, spans, docset)),
    actions(act("Add an SCU", addToDraft, "", "l"), !draft.is_finished && act("Finish", () => changeDraft({ action: "finish" }), ".yes"), act("Delete", discard, ".no"), act("Other peers", () => go({ draft: "" }))),
    h("p.note", {}, state),
    h("ul", {}, items),
  ];
}

function newPeerForm() {
  const [name, text] = [h("input", { required: "", maxlength: 300 }), h("textarea", { required: "", rows: 6 })];
  const bare = docset.summaries.filter((each) => each.role === "peer" && !each.contributors);
  const stored = h("select", {}, h("option", { value: "" }, "a new one"), bare.map((each, at) => h("option", { value: at }, each.name)));
  stored.addEventListener("change", () => ([name.value, text.value] = [bare[stored.value]?.name ?? "", bare[stored.value]?.text ?? ""]));
  const form = h("form.form", {}, bare.length > 0 && field("Peer", stored), field("Name", name), field("Summary", text), actions(h("button.act.yes", {}, "Propose SCUs")));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const answer = await save("draft", { action: "begin", peer: name.value, text: text.value });
    if (answer) go({ draft: draftKey({ peer: answer.peer, annotator: live.annotator }), item: "" });
  });
  const resume = (draft) => act(`${draft.peer}, by ${draft.annotator}${draft.is_finished ? "" : " (draft)"}`, () => go({ draft: draftKey(draft), item: "" }));
  return [actions(docset.drafts.map(resume)), h("h2", {}, "Annotate a peer"), form];
}

document.addEventListener("selectionchange", () => {
  if ($("draft")?.contains(getSelection().anchorNode)) selectedWords = selectedIn($("draft"));
});
editor.addEventListener("close", () => (selectedWords = ""));

PANES.set("annotate", () => [1, null, () => {
  if (!docset.scus.length) return h("p.note", {}, "This docset has no pyramid. corpusdb autopyramid makes one.");
  return h("div.form", {}, currentDraft() ? draftView(currentDraft()) : newPeerForm());
}]);
