// The queue: the pairs that are most worth a look, one at a time, with a key for each answer.

const KINDS = { "": "all kinds", model: "the model's least sure", inferred: "inferred links", unplaced: "unplaced contributors", disagreement: "disagreements" };

const itemKey = (item) => `${item.sentence}-${item.uid}`;
const verdictOn = (item) => docset.sentences[item.sentence].verdicts?.[item.uid];
const queued = () => docset.queue.filter((item) => !view.kind || item.kind === view.kind);
const currentItem = () => (view.item === "end" ? null : (queued().find((item) => itemKey(item) === view.item) ?? queued().find((item) => !verdictOn(item))));

function showAfter(item) {
  const items = queued();
  const next = items.slice(items.findIndex((each) => itemKey(each) === itemKey(item)) + 1).find((each) => !verdictOn(each));
  go({ item: next ? itemKey(next) : "end" }, true);
}

// With no label, it skips.
async function answerItem(label) {
  const item = currentItem();
  if (!item || isSaving) return;
  const [sentence, scu, more] = [docset.sentences[item.sentence], docset.byUid.get(item.uid), { note: $("note").value }];
  more.words = selectedIn($("content").querySelector(".passage .current"));
  go({ item: itemKey(item) }, true);
  if (!label) remember({ ...view }, null);
  if (!label || (await judge(sentence, scu, label, more))) showAfter(item);
  else if ($("note")) $("note").value = more.note;
}

function itemCard(item) {
  const [sentence, scu, verdict] = [docset.sentences[item.sentence], docset.byUid.get(item.uid), verdictOn(item)];
  const around = (from, to) => {
    const own = docset.sentences.slice(Math.max(from, 0), to).filter((each) => each.source === sentence.source);
    return h("span.context", {}, ` ${own.map((each) => each.text).join(" ")} `);
  };
  const spans = sentence.marks.filter((span) => span[2] === scu.uid);
  const text = h("span.current", {}, shaded(sentence.text, spans, docset));
  return [
    h("div.card", {}, h("p.note", {}, `Does the marked sentence express SCU ${scu.uid}${scu.modelMade ? ", which a model made" : ""}?`), h("h2", {}, scu.name)),
    actions(
      act("Accept", () => answerItem("positive"), ".yes", "a"),
      act("Reject", () => answerItem("negative"), ".no", "r"),
      act("Skip", () => answerItem(), "", "s"),
      act("Undo", undo, "", "u"),
    ),
    h("div.card", {}, sourceLink(sentence), h("p.passage", {}, around(item.sentence - 2, item.sentence), text, around(item.sentence + 1, item.sentence + 2))),
    h("p.note", {}, item.reason, verdict && ` It is ${describeVerdict(verdict)}.`),
    field("Note", h("input", { id: "note", autocomplete: "off" })),
  ];
}

function queuePane() {
  const make = () => {
    const [items, item] = [queued(), currentItem()];
    const done = items.filter(verdictOn).length;
    const countOf = (kind) => docset.queue.filter((each) => !kind || each.kind === kind).length;
    const options = Object.entries(KINDS).map(([value, name]) => h("option", { value }, `${name} (${countOf(value)})`));
    const kinds = Object.assign(h("select", { "aria-label": "Kind" }, options), { value: view.kind ?? "" });
    kinds.addEventListener("change", () => go({ kind: kinds.value, item: "" }, true));
    const end = [
      h("p", {}, items.length ? "That is the end of this docset's queue." : "Nothing here needs a look. Model labels come from corpusdb autolabel."),
      actions(act("Next docset", () => stepDocset(1), ".yes", "]"), done < items.length && act("Back to the skipped", () => go({ item: "" }, true)), act("Undo", undo, "", "u")),
    ];
    const progress = h("span", { id: "progress" }, `${done} of ${items.length} done, in docset ${indexOf(view) + 1} of ${source.entries.length}`);
    return h("div.form", {}, actions(kinds, progress), h("progress", { max: items.length || 1, value: done }), item ? itemCard(item) : end);
  };
  return [1, null, make];
}

PANES.set("queue", queuePane);
for (const [key, label] of [["a", "positive"], ["r", "negative"], ["s", null]]) {
  DOCSET_KEYS[key] = () => ({ queue: answerItem, annotate: answerProposal })[view.tab]?.(label);
}
listKey(["4", "5"], "the queue, and annotating a peer");
listKey(["a", "r", "s", "u"], "there: accept, reject, skip, undo");
