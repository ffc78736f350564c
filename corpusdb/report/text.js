// Builds elements, and shades text by SCU. Text goes in only as text nodes, never as markup.

const ORIGINS = {
  corrected: "corrected by a person",
  annotated: "by annotators",
  inferred: "inferred",
  model: "model-labelled",
  rejected: "rejected by a person",
  disputed: "disputed between people",
};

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
function shaded(text, spans, docset, search, from = 0, to = text.length) {
  const unit = unitsOf(text);
  const [low, high] = [unit(from), unit(to)];
  const marks = (spans ?? []).map(([start, end, ...rest]) => [unit(start), unit(end), ...rest]);
  const hits = search ? [...text.matchAll(search)].map((m) => [m.index, m.index + m[0].length]) : [];
  const inner = [...marks, ...hits].flatMap(([start, end]) => [start, end]);
  const cuts = [...new Set([low, high, ...inner.filter((cut) => low < cut && cut < high)])];
  cuts.sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const covers = (span) => span[0] <= start && end <= span[1];
    const piece = hits.some(covers) ? h("b.hit", {}, text.slice(start, end)) : text.slice(start, end);
    const own = marks.filter(covers);
    const scus = scusOf(own, docset);
    if (!scus.length) return piece;
    const title = scus.map((scu) => `(${scu.weight}) ${scu.name}`).join("\n");
    return h(`mark.${scus[0].shade}.${originOf(own)}`, { "data-scus": scus.map((scu) => scu.uid).join(" "), title }, piece);
  });
}

// The SCUs of some spans, each once and the heaviest first.
function scusOf(spans, docset) {
  const scus = [...new Set((spans ?? []).map((span) => docset.byUid.get(span[2])))];
  return scus.filter(Boolean).sort((a, b) => b.weight - a.weight || a.uid - b.uid);
}

// Where some spans come from: the first of ORIGINS that any of them has.
const originOf = (spans) => Object.keys(ORIGINS).find((origin) => spans.some((span) => (span[3] ?? "annotated") === origin));

// The keys n and p go through the chips, so Tab does not.
function chips(spans, docset) {
  return scusOf(spans, docset).map((scu) => {
    const origin = originOf(spans.filter((span) => span[2] === scu.uid));
    const title = `SCU ${scu.uid}, weight ${scu.weight}, ${ORIGINS[origin]}: ${scu.name}`;
    return button(`.chip.${scu.shade}.${origin}`, { "data-scus": scu.uid, title, "aria-label": title, tabindex: -1 }, String(scu.uid));
  });
}
