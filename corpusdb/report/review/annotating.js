// Annotates a peer against the pyramid. Only what the person answers becomes their label.

import {
  act,
  actions,
  edit,
  editor,
  field,
  forgetter,
  kept,
  note,
  reveal,
  scuPicker,
  selectedIn,
} from "./controls.js";
import { change, commit, live, tell } from "./saving.js";
import { skipped, undo, undoable } from "./undoing.js";

/** @type {Words} */
let selected = {};

const currentDraft = () => docset.drafts.find((draft) => draft.peer === view.draft);
/** @param {Draft} draft */
const unanswered = (draft) => draft.marks.filter((mark) => !mark.verdict);
/** @param {Draft} draft @returns {Mark | undefined} */
const currentMark = (draft) =>
  unanswered(draft).find((mark) => String(mark.uid) === view.item) ?? unanswered(draft)[0];
/** @param {Draft} draft @param {Mark} mark */
const wordsOf = (draft, mark) => [...draft.text].slice(mark.start, mark.end).join("");
const shownMark = () => all("li.current", $("content"))[0];

/** @param {Draft} draft @param {Scu} scu @param {Label} verdict @param {Words} words */
function markScu({ peer }, { uid, label }, verdict, words = {}) {
  /** @param {Docset} data */
  const apply = (data) => {
    const mark = data.drafts.find((each) => each.peer === peer)?.marks.find((m) => m.uid === uid);
    if (mark) mark.verdict = verdict;
  };
  /** @param {Docset} data @param {{ draft: Draft }} answer */
  const settle = (data, { draft }) => {
    const old = data.drafts.find((each) => each.peer === peer);
    data.drafts = data.drafts.map((each) => (each === old ? draft : each));
    return old?.isFinished || draft.isFinished ? "more" : "itself";
  };
  return undoable(
    change("mark", { peer, uid, scu_label: label, verdict, ...words }, apply, settle),
  );
}

/** @param {Draft} draft @param {Mark} mark @param {Label} verdict */
function answer(draft, mark, verdict) {
  const scu = docset.byUid.get(mark.uid);
  if (!scu) return;
  if (verdict === "positive" && !mark.end) return addScu([scu]);
  const next = mark.verdict ? undefined : step(unanswered(draft), mark, 1);
  markScu(draft, scu, verdict);
  go({ item: next?.uid ?? view.item }, true);
  if (next) reveal(shownMark());
}

/** With no verdict, it skips. A key answers only what is on the screen. @param {Label} [verdict] */
export function answerMarkByKey(verdict) {
  const draft = currentDraft();
  const mark = draft && currentMark(draft);
  if (!draft || !mark) return;
  if (!verdict) {
    skipped();
    go({ item: step(unanswered(draft), mark, 1)?.uid }, true);
    reveal(shownMark());
  } else if (reveal(shownMark())) answer(draft, mark, verdict);
}

export function addScu(scus = docset.scus) {
  const draft = currentDraft();
  if (!draft) return;
  const [picker, passage] = [scuPicker(scus), h("p.passage.lines", {}, draft.text)];
  const words = h("input", { value: (selected.words ?? "").replace(/\s+/g, " "), required: "" });
  passage.addEventListener("pointerup", () => {
    selected = selectedIn(passage);
    if (selected.words) words.value = selected.words.replace(/\s+/g, " ");
  });
  const fields = [passage, picker.elements, field("The words that express it", words)];
  edit("Add an SCU", fields, "Add", () => {
    const given = { words: words.value, start: selected.start };
    return markScu(draft, picker.chosen(), "positive", given).finally(draw);
  });
}

/** @param {Draft} draft @param {Mark} mark */
function markItem(draft, mark) {
  const scu = docset.byUid.get(mark.uid);
  const asked = mark.probability
    ? `model-labelled, probability ${mark.probability.toFixed(2)}`
    : "not answered";
  const state = mark.verdict
    ? { positive: "confirmed", negative: "rejected" }[mark.verdict]
    : asked;
  return h(
    mark === currentMark(draft) ? "li.current" : "li",
    {},
    h("b", {}, `${mark.uid}: ${scu?.name} `),
    h("small", {}, `weight ${scu?.weight}, ${state}`),
    h("p", {}, wordsOf(draft, mark)),
    actions(
      mark.verdict !== "positive" && act("Accept", () => answer(draft, mark, "positive"), ".yes"),
      mark.verdict !== "negative" && act("Reject", () => answer(draft, mark, "negative"), ".no"),
    ),
  );
}

/** @param {Draft} draft @param {(Label | null)[]} verdicts */
function scoreOf(draft, verdicts) {
  const marks = draft.marks.filter((mark) => verdicts.includes(mark.verdict));
  const sum = marks.reduce((total, mark) => total + (docset.byUid.get(mark.uid)?.weight ?? 0), 0);
  return (sum / (docset.idealWeight || 1)).toFixed(4);
}

/** @param {Draft} draft */
function stateOf(draft) {
  if (draft.isFinished) return "It is in the corpus, with its confirmed SCUs alone.";
  const open = unanswered(draft).length;
  return [
    "It is saved as a draft. Finishing it says that the peer has no SCU but the confirmed ones",
    open ? `, so first answer the ${counted(open, "open SCU")} below.` : ".",
  ];
}

/** @param {Draft} draft */
function draftView(draft) {
  const { peer } = draft;
  const open = unanswered(draft).length;
  /** @type {Span[]} */
  const spans = draft.marks
    .filter((mark) => mark.verdict === "positive" || (!mark.verdict && mark.probability))
    .map((mark) => [
      mark.start,
      mark.end,
      mark.uid,
      mark.verdict ? "corrected" : "model",
      mark.verdict ? null : mark.probability,
    ]);
  const finish = act(
    "Finish",
    () => undoable(commit("finish", { peer, version: docset.version })),
    ".yes",
  );
  finish.disabled = open > 0;
  const discard = () =>
    edit(`Delete your annotation of ${peer}`, note("Undo brings it back."), "Delete", () =>
      undoable(commit("discard", { peer })),
    );
  const strays = draft.strays.filter((mark) => mark.verdict === "positive");
  return [
    h("h2", {}, `Peer ${peer} `, h("small", {}, `annotator ${live.annotator}`)),
    h(
      "p",
      { id: "score" },
      `Score ${scoreOf(draft, ["positive"])}`,
      open > 0 &&
        `, or ${scoreOf(draft, ["positive", null])} with the ${counted(open, "open SCU")}`,
    ),
    h("p.card.passage.lines", { id: "draft" }, shaded(draft.text, spans, docset)),
    actions(
      act("Add an SCU", addScu, "", "l"),
      !draft.isFinished && finish,
      act("Undo", undo, "", "u"),
      act("Delete", discard, ".no"),
      act("Other peers", () => go({ draft: "" })),
    ),
    note(stateOf(draft)),
    h(
      "ul",
      {},
      draft.marks.map((mark) => markItem(draft, mark)),
    ),
    strays.length > 0 &&
      note("You confirmed these in an earlier pyramid, and this one lacks them:"),
    h(
      "ul",
      {},
      strays.map((mark) => h("li", {}, h("b", {}, mark.label), h("p", {}, wordsOf(draft, mark)))),
    ),
  ];
}

/** @param {{ peer: string, text?: string }} fields */
function begin(fields, then = () => {}) {
  const saving = commit("begin", fields, (answer) => {
    then();
    go({ draft: answer.peer, item: "" });
    if (answer.note) tell("Started without proposals", answer.note);
  });
  return undoable(saving);
}

function peerChooser() {
  const name = kept("peer", h("input", { required: "", maxlength: 300 }));
  const text = kept("summary", h("textarea", { required: "", rows: 6 }));
  const submit = h("button.act.yes", {}, live.isBlind ? "Annotate" : "Propose SCUs");
  const form = h("form.form", {}, field("Name", name), field("Summary", text), actions(submit));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit.disabled = true;
    begin({ peer: name.value, text: text.value }, forgetter("peer", "summary"));
  });
  const peers = docset.peers.map(({ name: peer }) => {
    const own = docset.drafts.find((draft) => draft.peer === peer);
    if (!own) return act(peer, () => begin({ peer }));
    const label = `${peer} (${own.isFinished ? "finished" : "draft"})`;
    return act(label, () => go({ draft: peer, item: "" }), ".yes");
  });
  const stored = peers.length > 0 && [
    h("h2", {}, "Annotate a peer"),
    h("div.actions", { id: "peers" }, peers),
  ];
  return [stored, h("h2", {}, "Annotate a new peer"), form];
}

export function annotatePane() {
  if (!docset.scus.length)
    return note("This docset has no pyramid. corpusdb autopyramid makes one.");
  const draft = currentDraft();
  const outdated = note(
    "The references have changed since this pyramid was made. Choose with corpusdb autopyramid",
    " --outdated keep or --outdated replace.",
  );
  return h("div.form", {}, docset.isOutdated && outdated, draft ? draftView(draft) : peerChooser());
}

document.addEventListener("selectionchange", () => {
  if ($("draft")?.contains(getSelection()?.anchorNode ?? null)) selected = selectedIn($("draft"));
});
editor.addEventListener("close", () => {
  selected = {};
});
