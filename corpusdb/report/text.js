// Builds elements, and shades text by SCU. Text goes in only as text nodes, never as markup.

// Whose a label is, the surest first. Every span has one of these, and all that is drawn says it.
const ORIGINS = {
  corrected: "corrected by a person",
  annotated: "by annotators",
  imported: "imported from a file",
  inferred: "inferred",
  model: "model-labelled",
  rejected: "rejected by a person",
  disputed: "disputed between people",
};
const INFERRED = "Annotators found the SCU in a summary, and a model chose the sentence";

function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes ?? {})) element.setAttribute(key, value);
  fill(element, children);
  return element;
}

function fill(element, children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
}

const button = (kind, attributes, ...children) => h(`button${kind}`, { type: "button", ...attributes }, ...children);
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

// The corpus counts characters, and JavaScript counts UTF-16 units.
function unitsOf(text) {
  if (!/[\ud800-\udfff]/.test(text)) return (offset) => offset;
  const units = [0];
  for (const character of text) units.push(units.at(-1) + character.length);
  return (offset) => units[Math.max(0, Math.min(offset, units.length - 1))];
}

// Characters `from` to `to` of a text, cut wherever a span or a search hit starts or ends.
// `search` is a pattern, or the hits themselves.
function shaded(text, spans, docset, search, from = 0, to = text.length) {
  const unit = unitsOf(text);
  const [low, high] = [unit(from), unit(to)];
  const marks = (spans ?? []).map(([start, end, ...rest]) => [unit(start), unit(end), ...rest]);
  const hits = search instanceof RegExp ? hitsIn(text, search) : (search ?? []);
  const inner = [...marks, ...hits].flatMap(([start, end]) => [start, end]);
  const cuts = [...new Set([low, high, ...inner.filter((cut) => low < cut && cut < high)])];
  cuts.sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const covers = (span) => span[0] <= start && end <= span[1];
    let piece = hits.some(covers) ? h("b.hit", {}, text.slice(start, end)) : text.slice(start, end);
    // Each origin has its own mark, the surest innermost, so that none takes another's weight.
    for (const own of byOrigin(marks.filter(covers))) {
      const scus = scusOf(own, docset);
      if (!scus.length) continue;
      const title = scus.map((scu) => `(${scu.weight}) ${scu.name}: ${whose(spansOf(own, scu), docset)}`).join("\n");
      piece = labelled(`mark.${scus[0].shade}`, own[0][3], { "data-scus": scus.map((scu) => scu.uid).join(" "), title }, piece);
    }
    return piece;
  });
}

// The SCUs of some spans, each once and the heaviest first.
function scusOf(spans, docset) {
  const scus = [...new Set((spans ?? []).map((span) => docset.byUid.get(span[2])))];
  return scus.filter(Boolean).sort((a, b) => b.weight - a.weight || a.uid - b.uid);
}

const spansOf = (spans, scu) => (spans ?? []).filter((span) => span[2] === scu.uid);
// A list of spans for each origin that some have, the surest first.
const byOrigin = (spans) => Object.keys(ORIGINS).map((origin) => spans.filter((span) => span[3] === origin)).filter((own) => own.length);
const originOf = (spans) => byOrigin(spans)[0][0][3];

// In the demo's sample, a model wrote the files that people write elsewhere.
const nameOf = (origin, docset) => (docset.isSample && origin === "annotated" ? "model-labelled sample" : ORIGINS[origin]);

// The surest origin of some spans, in words, with a guess's probability.
function whose(spans, docset) {
  const [, , , origin, probability] = byOrigin(spans)[0][0];
  return nameOf(origin, docset) + (probability ? `, probability ${probability.toFixed(2)}` : "");
}

// An element that shows a label. Its origin gives it its look.
const labelled = (tag, origin, attributes, ...children) => h(`${tag}.${origin}`, { ...attributes, "data-origin": origin }, children);

// An origin in words, which look as its labels do.
const sample = (origin, docset, words = nameOf(origin, docset)) =>
  labelled("span.sample.w3", origin, origin === "inferred" ? { title: INFERRED } : {}, words);

function legend(spans, docset) {
  const keys = byOrigin(spans).map(([[, , , origin]]) => h("span", {}, labelled("i.chip.w3", origin, {}, "1"), " ", sample(origin, docset)));
  return keys.length > 0 && h("p.note.legend", { "aria-label": "Legend" }, keys);
}

// The keys n and p go through the chips, so Tab does not.
function chips(spans, docset) {
  return scusOf(spans, docset).map((scu) => {
    const own = spansOf(spans, scu);
    const title = `SCU ${scu.uid}, weight ${scu.weight}, ${whose(own, docset)}: ${scu.name}`;
    const attributes = { type: "button", "data-scus": scu.uid, "data-whose": whose(own, docset), title, "aria-label": title, tabindex: -1 };
    return labelled(`button.chip.${scu.shade}`, originOf(own), attributes, String(scu.uid));
  });
}
