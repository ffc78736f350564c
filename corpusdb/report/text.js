// Builds elements, and shades text by SCU. Text goes in only as text nodes, never as markup.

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

const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

// Spaces in a query match any spacing, and case does not count.
function pattern(query) {
  const words = query.normalize("NFC").trim().split(/\s+/);
  const source = words.map((word) => word.replace(/[.*+?^${}()|[\]\\/]/g, "\\$&")).join("\\s+");
  return source ? new RegExp(source, "giu") : null;
}

const matches = (text, search) => !search || text.search(search) >= 0;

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
  const marks = (spans ?? []).map(([start, end, uid]) => [unit(start), unit(end), uid]);
  const hits = search ? [...text.matchAll(search)].map((m) => [m.index, m.index + m[0].length]) : [];
  const inner = [...marks, ...hits].flatMap(([start, end]) => [start, end]);
  const cuts = [...new Set([low, high, ...inner.filter((cut) => low < cut && cut < high)])];
  cuts.sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const covers = (span) => span[0] <= start && end <= span[1];
    const piece = hits.some(covers) ? h("b.hit", {}, text.slice(start, end)) : text.slice(start, end);
    const scus = scusOf(marks.filter(covers), docset);
    if (!scus.length) return piece;
    const title = scus.map((scu) => `(${scu.weight}) ${scu.name}`).join("\n");
    return h(`mark.${scus[0].shade}`, { "data-scus": scus.map((scu) => scu.uid).join(" "), title }, piece);
  });
}

// The SCUs of some spans, each once and the heaviest first.
function scusOf(spans, docset) {
  const scus = [...new Set((spans ?? []).map((span) => docset.byUid.get(span[2])))];
  return scus.filter(Boolean).sort((a, b) => b.weight - a.weight || a.uid - b.uid);
}

function chips(spans, docset) {
  return scusOf(spans, docset).map((scu) => {
    const title = `SCU ${scu.uid}, weight ${scu.weight}: ${scu.name}`;
    const attributes = { type: "button", "data-scus": scu.uid, title, "aria-label": title };
    return h(`button.chip.${scu.shade}`, attributes, String(scu.uid));
  });
}
