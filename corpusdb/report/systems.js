// The Systems view: a docset's summaries side by side, with all that a model says of each.

/** @type {Record<string, string>} */
const SIGNS = { supported: "\u2713", unsupported: "?", contradicted: "\u2717" };
const MOST_UNFOLDED = 20;

/** @param {System} system @param {Claim} claim */
const wordsOf = (system, claim) =>
  [...system.text].slice(claim.char_start, claim.char_end).join("");

/** @param {Claim} claim */
function verdictOn({ status, support, sources }) {
  const links = sources.filter((source) => source.span).length;
  const found = links ? counted(links, "source") : "no source";
  return status ? `${SIGNS[status]} ${status}, ${support?.toFixed(2)}; ${found}` : found;
}

/** @param {System} system @param {Claim} claim @param {string} key @param {RegExp | null} light */
function claimRow(system, claim, key, light) {
  const look = claim.status ?? (claim.sources.some((each) => each.span) ? "found" : "unsupported");
  const attributes = { "data-claim": key, "data-origin": "model", "aria-expanded": false };
  const words = h("span", {}, shaded(wordsOf(system, claim), [], docset, light));
  const own = button(`.claim.${look}`, attributes, words, h("small", {}, verdictOn(claim)));
  own.id = `claim-${key}`;
  own.addEventListener("click", () => {
    // The sources of the last claim fold up, which must not move this one.
    const before = own.getBoundingClientRect().top;
    go({ claim: view.claim === key ? "" : key }, true);
    $("content").scrollTop += own.getBoundingClientRect().top - before;
  });
  return h("li", {}, own, h("div.cited"));
}

/** @param {Claim} claim */
function sourcesOfClaim({ sources }) {
  const rows = sources.map(({ sentence: number, probability, span }) => {
    const sentence = docset.sentences[number];
    const letters = [...sentence.text];
    const [start, end] = span ?? [0, 0];
    const [before, inside, after] = [[0, start], [start, end], [end]].map(([low, high]) =>
      letters.slice(low, high).join(""),
    );
    const about = ` ${span ? "source" : "nearest sentence"}, probability ${probability.toFixed(2)}`;
    return [
      sourceLink(sentence),
      h("small", {}, about),
      h("p", {}, before, inside && sample("model", docset, inside), after),
    ];
  });
  return rows.length ? rows : [h("p.note", {}, "No sentence of the documents comes near it.")];
}

/** @param {System} system @param {boolean} areFound */
function scuList({ scus }, areFound) {
  const own = docset.scus.filter((scu) => Boolean(scus?.[scu.uid]?.[0]) === areFound);
  const items = own.map(({ uid, name, weight }) => {
    const probability = scus?.[uid]?.[1];
    const about = `weight ${weight}${probability == null ? "" : `, ${probability.toFixed(2)}`}`;
    const attributes = { "data-scus": uid, "data-origin": "model" };
    return h("li", {}, button(".unit", attributes, name, " ", h("small", {}, about)));
  });
  const title = `${counted(own.length, "SCU")} ${areFound ? "found" : "not found"}`;
  const open = docset.scus.length <= MOST_UNFOLDED ? { open: "" } : {};
  return h("details", open, h("summary", {}, title), h("ul", {}, items));
}

/** @param {System} system @param {RegExp | null} light */
function systemCard(system, light) {
  const { name, role, claims, score, scus, text } = system;
  const number = docset.systems.indexOf(system);
  const support = claims.reduce((sum, claim) => sum + (claim.support ?? 0), 0) / claims.length;
  const figures = [
    score !== undefined && `auto ${score.toFixed(2)}`,
    claims[0]?.status && `support ${support.toFixed(2)}`,
  ];
  const title = role === "peer" ? name : `Reference ${name}`;
  const whose = sample("model", docset, ["model-labelled", ...figures].filter(Boolean).join(", "));
  const rows = claims.map((claim, at) => claimRow(system, claim, `${number}-${at}`, light));
  return h(
    "article",
    {},
    h("h2", {}, title, " ", h("small", {}, whose)),
    rows.length ? h("ol", {}, rows) : h("p.lines", {}, shaded(text, [], docset, light)),
    scus && [scuList(system, true), scuList(system, false)],
  );
}

PANES.set("systems", (_docset, search, _scu, _label, light) => {
  const shown = docset.systems.filter((s) => matches(s.text, search) || matches(s.name, search));
  const about = "A model made every mark and figure here. Choose a claim to see its sources.";
  const make = () => [
    h("p.note", {}, about),
    h(
      "div.systems",
      {},
      shown.map((system) => systemCard(system, light)),
    ),
  ];
  return [shown.length, "system", make];
});

/** Unfolds the sources of the claim that the address names. @param {boolean} isNew */
function drawClaim(isNew) {
  for (const tab of all('[data-tab="systems"]')) tab.hidden = !docset.systems.length;
  for (const element of all("[data-claim]")) {
    const isOpen = element.dataset.claim === view.claim;
    if (element.getAttribute("aria-expanded") === String(isOpen)) continue;
    element.setAttribute("aria-expanded", String(isOpen));
    const [system, at] = String(element.dataset.claim).split("-").map(Number);
    const sources = isOpen ? sourcesOfClaim(docset.systems[system].claims[at]) : [];
    if (element.nextElementSibling) fill(element.nextElementSibling, sources);
    if (isOpen && isNew) bring(element);
  }
}

Object.assign(reader, { drawClaim });
DOCSET_KEYS.y = () => docset.systems.length && go({ tab: "systems" });

export {};
