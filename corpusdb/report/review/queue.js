// The queue: the pairs that are most worth a look, or the disputed ones, with a key for each answer.

import { act, actions, field, forgetter, kept, note, reveal, selectedIn } from "./controls.js";
import { live } from "./saving.js";
import { skipped, undo } from "./undoing.js";
import { judge, ownAnswer, sideBySide } from "./verdicts.js";

const KINDS = {
  "": "all kinds",
  model: "the model's least sure",
  inferred: "inferred links",
  unplaced: "unplaced contributors",
  disagreement: "disagreements",
  judged: "judged by somebody",
  tie: "evenly split",
  majority: "with a majority",
};

/** @param {Item} item */
const itemKey = (item) => `${item.sentence}-${item.uid}`;
/** @param {Item} item */
const answersOn = (item) => docset.sentences[item.sentence].verdicts?.[item.uid]?.answers ?? [];
/** @param {Item} item */
const isDone = (item) =>
  live.adjudicates
    ? answersOn(item).some((answer) => answer.settles)
    : Boolean(ownAnswer(docset.sentences[item.sentence], item.uid));
const queued = () => docset.queue.filter((item) => !view.kind || item.kind === view.kind);
const shownSentence = () => all(".passage .current", $("content"))[0];

function currentItem() {
  if (view.item === "end") return undefined;
  const items = queued();
  return items.find((item) => itemKey(item) === view.item) ?? items.find((item) => !isDone(item));
}

/** With no label, it skips. @param {Label} [label] */
export function answerItem(label) {
  const [item, items] = [currentItem(), queued()];
  const scu = item && docset.byUid.get(item.uid);
  if (!item || !scu) return;
  if (label) {
    const more = { note: /** @type {HTMLInputElement} */ ($("note")).value };
    const forget = forgetter(`note ${itemKey(item)}`);
    judge(docset.sentences[item.sentence], scu, label, {
      ...more,
      ...selectedIn(shownSentence()),
    }).then((isSaved) => isSaved && forget());
  } else {
    go({ item: itemKey(item) }, true);
    skipped();
  }
  const next = items.slice(items.indexOf(item) + 1).find((each) => !isDone(each));
  go({ item: next ? itemKey(next) : "end" }, true);
  reveal(shownSentence());
}

/** A key answers only what is on the screen. @param {Label} [label] */
export function answerItemByKey(label) {
  if (!label || reveal(shownSentence())) answerItem(label);
}

/** @param {Item} item */
function itemCard(item) {
  const [sentence, scu] = [docset.sentences[item.sentence], docset.byUid.get(item.uid)];
  /** @param {number} from @param {number} to */
  const around = (from, to) => {
    const near = docset.sentences.slice(Math.max(from, 0), to);
    const texts = near.filter((each) => each.source === sentence.source).map((each) => each.text);
    return h("span.context", {}, ` ${texts.join(" ")} `);
  };
  const spans = sentence.marks.filter((span) => span[2] === item.uid);
  const passage = [
    around(item.sentence - 2, item.sentence),
    h("span.current", {}, shaded(sentence.text, spans, docset)),
    around(item.sentence + 1, item.sentence + 2),
  ];
  const made = scu?.origin === "model" ? ", which a model made" : "";
  const question = note(`Does the marked sentence express SCU ${item.uid}${made}?`);
  return [
    h("div.card", {}, question, h("h2", {}, scu?.name)),
    actions(
      act("Accept", () => answerItem("positive"), ".yes", "a"),
      act("Reject", () => answerItem("negative"), ".no", "r"),
      act("Skip", () => answerItem(), "", "s"),
      act("Undo", undo, "", "u"),
    ),
    h("div.card", {}, sourceLink(sentence), h("p.passage", {}, passage)),
    note(item.reason, spans.length > 0 && ` This link is ${whose(spans, docset)}.`),
    sideBySide(
      answersOn(item).map((each) => [
        each.annotator + (each.settles ? ", adjudicating" : ""),
        each.label === "positive",
        each.note,
      ]),
    ),
    field("Note", kept(`note ${itemKey(item)}`, h("input", { id: "note", autocomplete: "off" }))),
  ];
}

/** @param {Item[]} items */
function endCard(items) {
  const none = live.adjudicates
    ? "People's verdicts differ on no pair of this docset."
    : "Nothing here needs a look. Model labels come from corpusdb autolabel.";
  return [
    h("p", {}, items.length ? "That is the end of this docset's queue." : none),
    actions(
      act("Next docset", () => stepDocset(1), ".yes", "]"),
      !items.every(isDone) && act("Back to the skipped", () => go({ item: "" }, true)),
      act("Undo", undo, "", "u"),
    ),
  ];
}

function kindChooser() {
  const options = Object.entries(KINDS).map(([value, name]) => {
    const count = docset.queue.filter((each) => !value || each.kind === value).length;
    return (count > 0 || !value) && h("option", { value }, `${name} (${count})`);
  });
  const kinds = h("select", { id: "kind", "aria-label": "Kind" }, options);
  kinds.value = view.kind ?? "";
  listChanges(kinds, (isByKey) => {
    go({ kind: kinds.value, item: "" }, true);
    if (isByKey) $("kind").focus();
  });
  return kinds;
}

function peerDisputes() {
  const peers = docset.peers.map((peer) => {
    const own = docset.peerDisputes.filter((each) => each.peer === peer.name);
    const scus = own.map(({ uid, answers }) => [
      h("p", {}, `SCU ${uid}: ${docset.byUid.get(uid)?.name}`),
      sideBySide(Object.entries(answers)),
    ]);
    const text = h("p.passage.lines", {}, peer.text);
    return own.length > 0 && h("div.card", {}, h("h2", {}, `Peer ${peer.name}`), text, scus);
  });
  const about = note("Each annotation keeps its own score, and only its author can change it.");
  return docset.peerDisputes.length > 0 && [h("h2", {}, "Disputed SCUs of peers"), about, peers];
}

export function queuePane() {
  const [items, item] = [queued(), currentItem()];
  const done = items.filter(isDone).length;
  const place = `in docset ${indexOf(view) + 1} of ${source.entries.length}`;
  const progress = h("span", { id: "progress" }, `${done} of ${items.length} done, ${place}`);
  return h(
    "div.form",
    {},
    actions(kindChooser(), progress),
    h("progress", { max: items.length || 1, value: done }),
    item ? itemCard(item) : endCard(items),
    peerDisputes(),
  );
}
