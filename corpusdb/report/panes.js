// Draws the panes of one docset, and the results of a search through all of them.

const MOST_RESULTS = 200;
const INFERRED = "Dashed sentences are inferred: the annotators said which summaries have an SCU, and a model chose where.";

// Adds to a docset's data what the panes look up.
function prepare(docset) {
  const heaviest = Math.max(2, ...docset.scus.map((scu) => scu.weight));
  for (const scu of docset.scus) {
    scu.name = scu.label || `SCU ${scu.uid}`;
    scu.shade = `w${Math.max(1, Math.ceil((4 * scu.weight) / heaviest))}`;
    [scu.sentences, scu.found] = [[], []];
  }
  docset.byUid = new Map(docset.scus.map((scu) => [scu.uid, scu]));
  docset.sentences = docset.documents.flatMap((source) =>
    source.sentences.map((sentence) => Object.assign(sentence, { source: source.name })),
  );
  docset.sentences.forEach((sentence, number) => {
    sentence.number = number;
    sentence.label ??= "unjudged";
    for (const scu of scusOf(sentence.spans, docset)) scu.sentences.push(sentence);
  });
  docset.summaries.forEach((summary, number) => {
    summary.number = number;
    const annotator = summary.annotator ? ` (annotator ${summary.annotator})` : "";
    summary.title = `${summary.role === "peer" ? "Peer" : "Reference"} ${summary.name}${annotator}`;
    summary.spans ??= summary.contributors?.flatMap((contributor) => contributor.spans);
    for (const each of summary.contributors ?? []) docset.byUid.get(each.uid).found.push([summary, each]);
  });
  return docset;
}

function pyramidPane(docset, search) {
  const scuMatches = (scu) => [scu.name, ...scu.contributors.map((c) => c.text)].some((t) => matches(t, search));
  const scus = docset.scus.filter(scuMatches);
  if (!scus.length) return h("p.note", {}, docset.scus.length ? "No SCU matches." : "No pyramid.");
  const tiers = [...new Set(scus.map((scu) => scu.weight))].map((weight) => {
    const tier = scus.filter((scu) => scu.weight === weight);
    const buttons = tier.map((scu) => {
      const count = h("small", { title: counted(scu.sentences.length, "source sentence") }, `${scu.sentences.length || ""}`);
      const attributes = { type: "button", tabindex: -1, "data-scus": scu.uid };
      const name = h("span", {}, shaded(scu.name, [], docset, search));
      return h("button.scu", attributes, h(`i.chip.${scu.shade}`, {}, String(scu.uid)), name, count);
    });
    return h("section", {}, h("h2", {}, `Weight ${weight} `, h("small", {}, counted(tier.length, "SCU"))), buttons);
  });
  return [docset.modelMade && h("p.note", {}, "This pyramid was made by a model."), tiers];
}

function sentenceText(sentence, docset, search) {
  const picks = sentence.picks ? `, used by ${counted(sentence.picks, "annotated peer")}` : "";
  const title = sentence.label + (sentence.inferred ? ", inferred" : "") + picks;
  const kind = `span.sentence.${sentence.label}${sentence.inferred ? ".inferred" : ""}`;
  return h(kind, { title }, shaded(sentence.text, sentence.spans, docset, search), chips(sentence.spans, docset));
}

const sourceLink = (sentence) => h("button.link", { type: "button", "data-sentence": sentence.number }, sentence.source);

// Each pane gives its elements, and how many things they show.
function documentsPane(docset, search, label) {
  const isShown = (s) => (!label || s.label === label) && matches(s.text, search);
  const articles = docset.documents.map((source) => {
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
    return last && h("article", {}, h("h2", {}, source.name, " ", h("small", {}, source.date)), paragraphs);
  });
  const key = docset.sentences.some((sentence) => sentence.inferred) && h("p.note", {}, INFERRED);
  return [[key, articles], docset.sentences.filter(isShown).length, "sentence"];
}

function peersPane(docset, search) {
  const peers = docset.summaries.filter((s) => (s.role === "peer" || s.contributors) && matches(s.text, search));
  return [peers.map((peer) => summaryCard(peer, docset, search)), peers.length, "peer"];
}

function referencesPane(docset, search) {
  const own = docset.summaries.filter((s) => s.role === "reference" && !s.contributors && matches(s.text, search));
  return [own.map((reference) => summaryCard(reference, docset, search)), own.length, "reference"];
}

function summaryCard(summary, docset, search) {
  const found = summary.contributors?.map((each) => [0, 0, each.uid]);
  const facts = found
    ? `score ${summary.score.toFixed(4)}, ${counted(scusOf(found, docset).length, "SCU")}`
    : summary.role === "peer" && "not annotated";
  const head = h("h2", {}, summary.title, " ", h("small", {}, facts), chips(found ?? summary.spans, docset));
  const rows = (summary.sentences ?? []).map(([start, end, sources]) =>
    h(
      "div.pair",
      {},
      h("p", {}, shaded(summary.text, summary.spans, docset, search, start, end)),
      h("div.sources", {}, sources.length ? sourcesOf(sources, docset) : h("p.note", {}, "not found in the source")),
    ),
  );
  const body = rows.length
    ? [h("div.pair.heads", {}, h("p", {}, "summary"), h("p", {}, "source")), rows]
    : h("p.lines", {}, summary.text ? shaded(summary.text, summary.spans, docset, search) : h("i", {}, "empty"));
  return h("article", { id: `summary-${summary.number}` }, head, body);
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

function detailPane(scu, docset) {
  const list = (title, items, none) => [
    h("h3", {}, `${title} `, h("small", {}, String(items.length))),
    items.length ? h("ul", {}, items.map((item) => h("li", {}, item))) : h("p.note", {}, none),
  ];
  const sentences = scu.sentences.map((sentence) => {
    const own = sentence.spans.filter((span) => span[2] === scu.uid);
    const how = sentence.inferred && h("small", {}, " inferred");
    return [sourceLink(sentence), how, h("p", {}, shaded(sentence.text, own, docset))];
  });
  const peers = scu.found.map(([peer, contributor]) => [
    h("button.link", { type: "button", "data-summary": peer.number }, peer.title),
    contributor.reason && h("small", {}, ` unplaced: ${contributor.reason}`),
    contributor.text && h("p", {}, contributor.text),
  ]);
  const predicted = scu.predicted.map(([number, probability, spans]) => {
    const sentence = docset.sentences[number];
    const text = h("p", {}, shaded(sentence.text, spans, docset));
    return [sourceLink(sentence), h("small", {}, ` probability ${probability.toFixed(2)}`), text];
  });
  const references = scu.contributors.map((each) => [each.author && h("small", {}, `Reference ${each.author}`), h("p", {}, each.text)]);
  return [
    h("button.close", { type: "button", "aria-label": "Close", "data-close": "" }, "\u00d7"),
    h("p.note", {}, `SCU ${scu.uid}, weight ${scu.weight}`, docset.modelMade && ", made by a model"),
    h("h2", {}, scu.name),
    list("Contributors in references", references, "The pyramid lists none."),
    list("Source sentences", sentences, "No sentence is linked to it."),
    list("Contributors in peers", peers, "No annotated peer has it."),
    docset.modelLabelled && list("Model-labelled sentences", predicted, "The model links none to it."),
  ];
}

function resultsPane(docsets, search, link) {
  const results = [];
  let total = 0;
  for (const docset of docsets) {
    const kinds = [
      [docset.title ? [docset] : [], (each) => each.title, () => ["topic", { q: "" }]],
      [docset.scus, (scu) => scu.name, (scu) => [`SCU of weight ${scu.weight}`, { scu: scu.uid }]],
      [docset.sentences, (s) => s.text, (s) => [`${s.source}, ${s.label}`, { sentence: s.number }]],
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
  return [h("p.note", { role: "status" }, counted(total, "result"), more), h("ul", {}, results)];
}
