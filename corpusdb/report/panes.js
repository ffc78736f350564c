// Draws the panes of one docset, and the results of a search through all of them.

const MOST_RESULTS = 200;
// What `review` adds to the panes.
const editing = { scu: () => null, pair: () => null };

// Verdicts take the place of the annotators' links, by the rule of the view `sentence_label`.
function layVerdicts(sentence, docset) {
  const [verdicts, linked] = [Object.entries(sentence.verdicts), sentence.spans ?? []];
  if (!verdicts.length) return;
  sentence.spans = linked.filter((span) => !sentence.verdicts[span[2]]);
  for (const [uid, { label, span }] of verdicts) {
    if (label !== "positive") continue;
    const own = span ? [span] : linked.filter((each) => each[2] === Number(uid));
    const marked = own.length ? own : [[0, [...sentence.text].length]];
    sentence.spans.push(...marked.map(([start, end]) => [start, end, Number(uid), "corrected"]));
  }
  const ties = verdicts.filter(([, verdict]) => !verdict.label).length;
  const isNegative = !ties && (sentence.label !== "unjudged" || verdicts.length === docset.scus.length);
  sentence.label = sentence.spans.length ? "positive" : isNegative ? "negative" : "unjudged";
  if (sentence.label === "unjudged") sentence.origin = undefined;
  else if (ties < verdicts.length) sentence.origin = "corrected";
}

// Adds to a docset's data what the panes look up.
function prepare(docset) {
  const heaviest = Math.max(2, ...docset.scus.map((scu) => scu.weight));
  for (const scu of docset.scus) {
    scu.name = scu.label || `SCU ${scu.uid}`;
    scu.shade = `w${Math.max(1, Math.ceil((4 * scu.weight) / heaviest))}`;
    [scu.sentences, scu.found, scu.rejected, scu.disputed] = [[], [], [], []];
  }
  docset.byUid = new Map(docset.scus.map((scu) => [scu.uid, scu]));
  docset.sentences = docset.documents.flatMap((source) =>
    source.sentences.map((sentence, position) => Object.assign(sentence, { source: source.name, position })),
  );
  docset.sentences.forEach((sentence, number) => {
    sentence.number = number;
    sentence.label ??= "unjudged";
    if (sentence.verdicts) layVerdicts(sentence, docset);
    for (const scu of scusOf(sentence.spans, docset)) scu.sentences.push(sentence);
    sentence.marks = [...(sentence.spans ?? [])];
    for (const [uid, verdict] of Object.entries(sentence.verdicts ?? {})) {
      if (verdict.label === "positive") continue;
      const origin = verdict.label ? "rejected" : "disputed";
      sentence.marks.push([0, 0, Number(uid), origin]);
      docset.byUid.get(Number(uid))[origin].push(sentence);
    }
  });
  for (const scu of docset.scus) {
    scu.predicted = scu.predicted.filter(([number]) => !scu.rejected.includes(docset.sentences[number]));
    for (const [number, , spans] of scu.predicted) {
      if (!scu.sentences.includes(docset.sentences[number])) docset.sentences[number].marks.push(...spans);
    }
  }
  docset.summaries.forEach((summary, number) => {
    summary.number = number;
    const annotator = summary.annotator ? ` (annotator ${summary.annotator})` : "";
    summary.title = `${summary.role === "peer" ? "Peer" : "Reference"} ${summary.name}${annotator}`;
    summary.spans ??= summary.contributors?.flatMap((contributor) => contributor.spans);
    for (const each of summary.contributors ?? []) docset.byUid.get(each.uid).found.push([summary, each]);
  });
  return docset;
}

function pyramidPane(docset, search, chosen) {
  const scuMatches = (scu) => [scu.name, ...scu.contributors.map((c) => c.text)].some((t) => matches(t, search));
  const scus = docset.scus.filter((scu) => scu === chosen || scuMatches(scu));
  if (!scus.length) return h("p.note", {}, docset.scus.length ? "No SCU matches." : "No pyramid.");
  const tiers = [...new Set(scus.map((scu) => scu.weight))].map((weight) => {
    const tier = scus.filter((scu) => scu.weight === weight);
    const buttons = tier.map((scu) => {
      const attributes = { type: "button", tabindex: -1, "data-scus": scu.uid };
      const name = h("span", {}, shaded(scu.name, [], docset, search));
      return h("button.scu", attributes, h(`i.chip.${scu.shade}${scu.modelMade ? ".model" : ""}`, {}, String(scu.uid)), name, h("small"));
    });
    return h("section", {}, h("h2", {}, `Weight ${weight} `, h("small", {}, counted(tier.length, "SCU"))), buttons);
  });
  return [docset.modelMade && h("p.note", {}, "This pyramid was made by a model."), tiers];
}

// A verdict changes only these in the pyramid, which takes long to lay out anew.
function drawCounts(docset) {
  for (const element of document.querySelectorAll(".scu")) {
    const [count, small] = [docset.byUid.get(Number(element.dataset.scus)).sentences.length, element.lastChild];
    if (small.title && small.textContent === `${count || ""}`) continue;
    [small.title, small.textContent] = [counted(count, "source sentence"), count || ""];
  }
}

function sentenceText(sentence, docset, search) {
  const picks = sentence.picks ? `, used by ${counted(sentence.picks, "annotated peer")}` : "";
  const title = sentence.label + (sentence.origin ? `, ${sentence.origin}` : "") + picks;
  const kind = `span.sentence.${sentence.label}.${sentence.origin ?? "annotated"}`;
  return h(kind, { title }, shaded(sentence.text, sentence.marks, docset, search), chips(sentence.marks, docset));
}

function legend(docset) {
  const used = new Set(docset.sentences.flatMap((sentence) => sentence.marks.map((span) => span[3] ?? "annotated")));
  const about = { inferred: "inferred: annotators found the SCU in a summary, and a model chose the sentence" };
  const keys = Object.keys(ORIGINS).filter((origin) => used.has(origin)).map((origin) =>
    h("span", { title: about[origin] ?? "" }, h(`i.chip.w3.${origin}`, {}, "1"), " ", h(`span.sample.w3.${origin}`, {}, ORIGINS[origin])),
  );
  return keys.length > 0 && h("p.note.legend", { "aria-label": "Legend" }, keys);
}

const hasScu = (spans, scu) => Boolean(scu) && (spans ?? []).some((span) => span[2] === scu.uid);
const isFound = (summary, search, scu) =>
  hasScu(summary.spans, scu) || summary.contributors?.some((each) => each.uid === scu?.uid) || matches(summary.text, search) || matches(summary.title, search);

const sourceLink = (sentence) => h("button.link", { type: "button", "data-sentence": sentence.number }, sentence.source);

// Each pane gives how many things it shows, their name, and a function that makes its elements.
// No search hides the chosen SCU's evidence.
function documentsPane(docset, search, scu, label) {
  const isShown = (s) => (!label || s.label === label) && (hasScu(s.marks, scu) || matches(s.text, search) || matches(s.source, search));
  const articles = () => docset.documents.map((source) => {
    const paragraphs = [];
    let last = null;
    for (const sentence of source.sentences.filter(isShown)) {
      if (sentence.paragraph || last?.headline || last?.number !== sentence.number - 1) {
        paragraphs.push(h(sentence.headline ? "h3" : "p"));
      }
      const element = sentenceText(sentence, docset, search);
      element.id = `sentence-${sentence.number}`;
      paragraphs.at(-1).append(element, " ");
      last = sentence;
    }
    return last && h("article", {}, h("h2", {}, shaded(source.name, [], docset, search), " ", h("small", {}, source.date)), paragraphs);
  });
  return [docset.sentences.filter(isShown).length, "sentence", () => [legend(docset), articles()]];
}

function peersPane(docset, search, scu) {
  const peers = docset.summaries.filter((s) => (s.role === "peer" || s.contributors) && isFound(s, search, scu));
  return [peers.length, "peer", () => [legend(docset), peers.map((peer) => summaryCard(peer, docset, search))]];
}

function referencesPane(docset, search, scu) {
  const own = docset.summaries.filter((s) => s.role === "reference" && !s.contributors && isFound(s, search, scu));
  return [own.length, "reference", () => own.map((reference) => summaryCard(reference, docset, search))];
}

function summaryCard(summary, docset, search) {
  const found = summary.contributors?.map((each) => [0, 0, each.uid]);
  const facts = found
    ? `score ${summary.score.toFixed(4)}, ${counted(scusOf(found, docset).length, "SCU")}`
    : summary.role === "peer" && "not annotated";
  const head = h("h2", {}, summary.title, " ", h("small", {}, facts), chips(found ?? summary.spans, docset));
  const rows = (summary.sentences ?? []).map(([start, end, sources]) => {
    const text = h("p", {}, shaded(summary.text, summary.spans, docset, search, start, end));
    return h("div.pair", {}, text, h("div.sources", {}, sources.length ? sourcesOf(sources, docset) : untraced(text.textContent, docset)));
  });
  const body = rows.length
    ? [h("div.pair.heads", {}, h("p", {}, "summary"), h("p", {}, "source")), rows]
    : h("p.lines", {}, summary.text ? shaded(summary.text, summary.spans, docset, search) : h("i", {}, "empty"));
  return h("article", { id: `summary-${summary.number}` }, head, body);
}

function untraced(text, docset) {
  const found = candidatesOf(text, docset);
  if (!found.length) return h("p.note", {}, "not found in the source");
  const more = found.length > MOST_CANDIDATES ? `, of which ${MOST_CANDIDATES} are shown` : "";
  const note = h("p.note", {}, `not traced, but these words are in ${counted(found.length, "sentence")}${more}:`);
  return [note, sourcesOf(found.slice(0, MOST_CANDIDATES), docset)];
}

// A sentence that several documents repeat is shown once.
function sourcesOf(numbers, docset) {
  const byText = new Map();
  for (const sentence of numbers.map((number) => docset.sentences[number])) {
    byText.set(sentence.text, [...(byText.get(sentence.text) ?? []), sentence]);
  }
  return [...byText.values()].map((copies) =>
    h("p", {}, sentenceText(copies[0], docset), copies.map((copy) => [" ", sourceLink(copy)])),
  );
}

function describeAnswer({ label, annotator, made_at, note, settles }) {
  const said = `${label === "positive" ? "confirmed" : "rejected"}${settles ? " in adjudication" : ""}`;
  return `${said} by ${annotator} on ${made_at.slice(0, 10)}${note ? `: ${note}` : ""}`;
}

const describeVerdict = (verdict) => verdict.answers.map(describeAnswer).join("; ");

function detailPane(scu, docset) {
  const list = (title, items, none) => [
    h("h3", {}, `${title} `, h("small", {}, String(items.length))),
    items.length ? h("ul", {}, items.map((item) => h("li", {}, item))) : h("p.note", {}, none),
  ];
  const evidence = (sentence, spans, about) => {
    const verdict = sentence.verdicts?.[scu.uid];
    const how = verdict ? describeVerdict(verdict) : about;
    return [sourceLink(sentence), how && h("small", {}, ` ${how}`), editing.pair(sentence, scu), h("p", {}, shaded(sentence.text, spans, docset))];
  };
  const sentences = scu.sentences.map((sentence) => {
    const own = sentence.spans.filter((span) => span[2] === scu.uid);
    return evidence(sentence, own, originOf(own) === "inferred" && "inferred");
  });
  const peers = scu.found.map(([peer, contributor]) => [
    h("button.link", { type: "button", "data-summary": peer.number }, peer.title),
    contributor.reason && h("small", {}, ` unplaced: ${contributor.reason}`),
    contributor.text && h("p", {}, contributor.text),
  ]);
  const predicted = scu.predicted.map(([number, p, spans]) => evidence(docset.sentences[number], spans, `probability ${p.toFixed(2)}`));
  const references = scu.contributors.map((each) => [each.author && h("small", {}, `Reference ${each.author}`), h("p", {}, each.text)]);
  return [
    h("button.close", { type: "button", "aria-label": "Close", "data-close": "" }, "\u00d7"),
    button(".more", { "data-more": "" }, "Details"),
    h("p.note", {}, `SCU ${scu.uid}, weight ${scu.weight}`, docset.modelMade && (scu.modelMade ? ", made by a model" : ", confirmed by a person")),
    h("h2", {}, scu.name),
    editing.scu(scu),
    list("Contributors in references", references, "The pyramid lists none."),
    list("Source sentences", sentences, "No sentence is linked to it."),
    scu.rejected.length > 0 && list("Rejected sentences", scu.rejected.map((sentence) => evidence(sentence, []))),
    scu.disputed.length > 0 && list("Disputed sentences", scu.disputed.map((sentence) => evidence(sentence, []))),
    list("Contributors in peers", peers, "No annotated peer has it."),
    docset.modelLabelled && list("Model-labelled sentences", predicted, "The model links none to it."),
  ];
}

function resultsPane(docsets, search, link, unsearched) {
  const results = [];
  let total = 0;
  for (const docset of docsets) {
    const kinds = [
      [[docset], (each) => `${each.name} ${each.title ?? ""}`, () => ["topic", { q: "" }]],
      [docset.documents, (source) => source.name, (source) => ["document", { sentence: source.sentences[0].number }]],
      [docset.scus, (scu) => scu.name, (scu) => [`SCU of weight ${scu.weight}`, { scu: scu.uid }]],
      [docset.sentences, (s) => s.text, (s) => [`${s.source}, ${s.label}`, { sentence: s.number }]],
      [docset.summaries, (s) => s.text, (s) => [s.title, { tab: s.role === "peer" || s.contributors ? "peers" : "references", summary: s.number }]],
    ];
    for (const [items, textOf, describe] of kinds) {
      for (const item of items.filter((each) => matches(textOf(each), search))) {
        if (++total > MOST_RESULTS) continue;
        const [about, target] = describe(item);
        const anchor = h("a", { href: link(docset, target) }, docset.name);
        const text = h("p", {}, shaded(textOf(item), item.spans, docset, search));
        results.push(h("li", {}, anchor, " ", h("small", {}, about), text));
      }
    }
  }
  const more = total > MOST_RESULTS && `, of which the first ${MOST_RESULTS} are shown`;
  const rest = unsearched > 0 && `. ${counted(unsearched, "more docset")} may have it; add words to narrow the search`;
  return [h("p.note", { role: "status" }, counted(total, "result"), more, rest), h("ul", {}, results)];
}
