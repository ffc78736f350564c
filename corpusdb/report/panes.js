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
    scu.guessed = scu.predicted.filter(([number]) => !scu.sentences.includes(docset.sentences[number]));
    for (const [number, span] of scu.guessed) docset.sentences[number].marks.push(span);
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

const scuOrigin = (scu, docset) =>
  ({ model: "made by a model", corrected: "confirmed by a person" })[scu.origin] ?? (docset.isSample && "made by a model");

// What must be said wherever a docset is shown, however small the screen.
const caveat = (docset) => (docset.isSample ? "model-labelled sample" : docset.modelMade && "model-made pyramid");

// A search filters, and `light` is what to highlight: the search, or the one that led here.
function pyramidPane(docset, search, chosen, light) {
  const scuMatches = (scu) => [scu.name, ...scu.contributors.map((c) => c.text)].some((t) => matches(t, search));
  const scus = docset.scus.filter((scu) => scu === chosen || scuMatches(scu));
  if (!scus.length) return h("p.note", {}, docset.scus.length ? "No SCU matches." : "No pyramid.");
  const tiers = [...new Set(scus.map((scu) => scu.weight))].map((weight) => {
    const tier = scus.filter((scu) => scu.weight === weight);
    const buttons = tier.map((scu) => {
      const attributes = { type: "button", tabindex: -1, "data-scus": scu.uid };
      const name = h("span", {}, shaded(scu.name, [], docset, light));
      const chip = labelled(`i.chip.${scu.shade}`, scu.origin, { title: scuOrigin(scu, docset) || "made by people" }, String(scu.uid));
      return h("button.scu", attributes, chip, name, h("small.counts"));
    });
    return h("section", {}, h("h2", {}, `Weight ${weight} `, h("small", {}, counted(tier.length, "SCU"))), buttons);
  });
  return [caveat(docset) && h("p.note", {}, "This pyramid was made by a model."), tiers];
}

// Each SCU's number of source sentences, by origin. A verdict changes only these in the pyramid,
// which takes long to lay out anew.
function drawCounts(docset) {
  for (const element of document.querySelectorAll(".scu")) {
    const scu = docset.byUid.get(Number(element.dataset.scus));
    const links = scu.sentences.map((sentence) => byOrigin(spansOf(sentence.spans, scu))[0][0]);
    const counts = byOrigin([...links, ...scu.guessed.map(([, span]) => span)]).map((own) => [own[0][3], own.length]);
    if (element.dataset.counts === String(counts)) continue;
    element.dataset.counts = counts;
    fill(element.lastChild, counts.map(([origin, count]) =>
      labelled("b.count", origin, { title: `${counted(count, "source sentence")}, ${nameOf(origin, docset)}` }, String(count)),
    ));
  }
}

const labelOf = (sentence, docset) => sentence.label + (sentence.origin ? `, ${nameOf(sentence.origin, docset)}` : "");

function sentenceText(sentence, docset, hits) {
  const picks = sentence.picks ? `, used by ${counted(sentence.picks, "annotated peer")}` : "";
  const [tag, title] = [`span.sentence.${sentence.label}`, labelOf(sentence, docset) + picks];
  const parts = [shaded(sentence.text, sentence.marks, docset, hits), chips(sentence.marks, docset)];
  return sentence.origin ? labelled(tag, sentence.origin, { title }, parts) : h(tag, { title }, parts);
}

const hasScu = (spans, scu) => Boolean(scu) && (spans ?? []).some((span) => span[2] === scu.uid);
const isFound = (summary, search, scu) =>
  hasScu(summary.spans, scu) || summary.contributors?.some((each) => each.uid === scu?.uid) || matches(summary.text, search) || matches(summary.title, search);

const sourceLink = (sentence) => h("button.link", { type: "button", "data-sentence": sentence.number }, sentence.source);

// Each pane gives how many things it shows, their name, a function that makes its elements, and how
// many hits its filter hides. No search hides the chosen SCU's evidence.
function documentsPane(docset, search, scu, label, light) {
  const hits = hitsBySentence(docset, light);
  const isHit = (s) => !search || hits.has(s) || matches(s.source, search);
  const isShown = (s) => (!label || s.label === label) && (hasScu(s.marks, scu) || isHit(s));
  const articles = () => docset.documents.map((source) => {
    const paragraphs = [];
    let last = null;
    for (const sentence of source.sentences.filter(isShown)) {
      if (sentence.paragraph || last?.headline || last?.number !== sentence.number - 1) {
        paragraphs.push(h(sentence.headline ? "h3" : "p"));
      }
      const element = sentenceText(sentence, docset, hits.get(sentence));
      element.id = `sentence-${sentence.number}`;
      paragraphs.at(-1).append(element, " ");
      last = sentence;
    }
    return last && h("article", {}, h("h2", {}, shaded(source.name, [], docset, light), " ", h("small", {}, source.date)), paragraphs);
  });
  const hidden = light ? docset.sentences.filter((s) => (search ? isHit(s) : hits.has(s)) && !isShown(s)).length : 0;
  const make = () => [legend(docset.sentences.flatMap((s) => s.marks), docset), articles()];
  return [docset.sentences.filter(isShown).length, "sentence", make, hidden];
}

// A chip stands for each SCU that a summary has, even where no words are marked.
const summarySpans = (summary) => summary.contributors?.map((each) => [0, 0, each.uid, "annotated"]) ?? summary.spans ?? [];

function peersPane(docset, search, scu, _, light) {
  const peers = docset.summaries.filter((s) => (s.role === "peer" || s.contributors) && isFound(s, search, scu));
  const spans = () => [...peers.flatMap(summarySpans), ...docset.sentences.flatMap((s) => s.marks)];
  return [peers.length, "peer", () => [legend(spans(), docset), peers.map((peer) => summaryCard(peer, docset, light))]];
}

function referencesPane(docset, search, scu, _, light) {
  const own = docset.summaries.filter((s) => s.role === "reference" && !s.contributors && isFound(s, search, scu));
  return [own.length, "reference", () => [legend(own.flatMap(summarySpans), docset), own.map((each) => summaryCard(each, docset, light))]];
}

function summaryCard(summary, docset, search) {
  const found = summarySpans(summary);
  const facts = summary.contributors
    ? `score ${summary.score.toFixed(4)}${docset.modelMade ? " by a model's pyramid" : ""}, ${counted(scusOf(found, docset).length, "SCU")}`
    : summary.role === "peer" && "not annotated";
  const head = h("h2", {}, summary.title, " ", h("small", {}, facts), chips(found, docset));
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

function detailPane(scu, docset, light) {
  const list = (title, items, none) => [
    h("h3", {}, `${title} `, h("small", {}, String(items.length))),
    items.length ? h("ul", {}, items.map((item) => h("li", {}, item))) : h("p.note", {}, none),
  ];
  const evidence = (sentence, spans) => {
    const verdict = sentence.verdicts?.[scu.uid];
    const how = [spans.length > 0 && sample(originOf(spans), docset, whose(spans, docset)), verdict && ` ${describeVerdict(verdict)}`];
    return [sourceLink(sentence), " ", h("small", {}, how), editing.pair(sentence, scu), h("p", {}, shaded(sentence.text, spans, docset))];
  };
  const sentences = scu.sentences.map((sentence) => evidence(sentence, spansOf(sentence.spans, scu)));
  const peers = scu.found.map(([peer, contributor]) => [
    h("button.link", { type: "button", "data-summary": peer.number }, peer.title),
    contributor.reason && h("small", {}, ` unplaced: ${contributor.reason}`),
    contributor.text && h("p", {}, contributor.text),
  ]);
  const predicted = scu.predicted.map(([number, span]) => evidence(docset.sentences[number], [span]));
  const references = scu.contributors.map((each) => [each.author && h("small", {}, `Reference ${each.author}`), h("p", {}, each.text)]);
  return [
    h("button.close", { type: "button", "aria-label": "Close", "data-close": "" }, "\u00d7"),
    button(".more", { "data-more": "" }, "Details"),
    h("p.note", {}, `SCU ${scu.uid}, weight ${scu.weight}`, scuOrigin(scu, docset) && `, ${scuOrigin(scu, docset)}`),
    h("h2", {}, shaded(scu.name, [], docset, light)),
    editing.scu(scu),
    list("Contributors in references", references, "The pyramid lists none."),
    list("Source sentences", sentences, "No sentence is linked to it."),
    scu.rejected.length > 0 && list("Rejected sentences", scu.rejected.map((sentence) => evidence(sentence, []))),
    scu.disputed.length > 0 && list("Disputed sentences", scu.disputed.map((sentence) => evidence(sentence, []))),
    list("Contributors in peers", peers, "No annotated peer has it."),
    docset.modelLabelled && list("Model-labelled sentences", predicted, "The model links none to it."),
  ];
}

// Each thing in a docset that has a hit: a function that gives its description, its address and its text.
function resultsIn(docset, search) {
  const origins = (spans) => byOrigin(spans).map((own) => [" ", sample(own[0][3], docset)]);
  const kinds = [
    [[docset], (each) => `${each.name} ${each.title ?? ""}`, () => ["topic", {}]],
    [docset.documents, (source) => source.name, (source) => ["document", { sentence: source.sentences[0].number }]],
    [docset.scus, (scu) => scu.name, (scu) => [[`SCU of weight ${scu.weight} `, sample(scu.origin, docset, scuOrigin(scu, docset) || "made by people")], { scu: scu.uid }]],
    [docset.summaries, (s) => s.text, (s) => [[s.title, origins(s.spans ?? [])], { tab: s.role === "peer" || s.contributors ? "peers" : "references", summary: s.number }]],
  ].map(([items, textOf, describe]) =>
    items.filter((each) => matches(textOf(each), search)).map((item) => () => [...describe(item), shaded(textOf(item), item.spans, docset, search)]),
  );
  // A hit that runs past a sentence's end is one result, with all its sentences.
  const [runs, hits] = [new Map(), hitsBySentence(docset, search)];
  for (const parts of documentHits(docset, search)) runs.set(parts[0][0], parts.map(([sentence]) => sentence));
  const sentences = [...runs].map(([first, run]) => () => [
    [`${first.source}, ${first.label}`, origins([...run.flatMap((each) => each.marks), [0, 0, 0, first.origin]])],
    { sentence: first.number },
    run.map((each, n) => [n > 0 && " ", shaded(each.text, each.marks, docset, hits.get(each))]),
  ]);
  return [...kinds.slice(0, 3), sentences, kinds[3]].flat();
}

function resultsPane(docsets, search, link, unsearched) {
  const found = docsets.flatMap((docset) => resultsIn(docset, search).map((make) => [docset, make]));
  const total = found.length;
  const results = found.slice(0, MOST_RESULTS).map(([docset, make]) => {
    const [about, target, text] = make();
    const anchor = h("a", { href: link(docset, target) }, docset.name);
    return h("li", {}, anchor, " ", h("small", {}, about, caveat(docset) && ` (${caveat(docset)})`), h("p", {}, text));
  });
  const more = total > MOST_RESULTS && `, of which the first ${MOST_RESULTS} are shown`;
  const rest = unsearched > 0 && `. ${counted(unsearched, "more docset")} may have it; add words to narrow the search`;
  return [h("p.note", { role: "status" }, counted(total, "result"), more, rest), h("ul", {}, results)];
}
