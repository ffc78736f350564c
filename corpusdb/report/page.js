// Keeps the view in the address, so that Back and bookmarks work, and answers clicks and keys.

const $ = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const PANES = new Map(Object.entries({ documents: documentsPane, peers: peersPane, references: referencesPane }));
const LABELS = ["", "positive", "negative", "unjudged"];
const blocks = all("script[data-docset]");
const parsed = new Map();
const drawn = new Map();
let view = {};
let docset = null;

function load(block) {
  if (!parsed.has(block)) parsed.set(block, prepare(JSON.parse(block.textContent)));
  return parsed.get(block);
}

const address = (wanted) => `#${new URLSearchParams(Object.entries(wanted).filter(([, value]) => value !== "" && value != null))}`;
const blockOf = (wanted) => blocks.findIndex((b) => b.dataset.docset === wanted.docset && b.dataset.dataset === wanted.dataset);

// Small moves replace the address, so that Back does not retrace every keystroke.
function go(changes, isSmall = false) {
  const next = address({ ...view, sentence: "", summary: "", ...changes });
  history[isSmall ? "replaceState" : "pushState"](null, "", next);
  draw();
}

function open(index) {
  const names = blocks[index]?.dataset ?? { dataset: "", docset: "" };
  go({ ...names, scu: "", q: "", ...(blocks[index] ? {} : { tab: "", label: "" }) });
}

// Draws a pane again only if what it shows has changed, which keeps its scroll and focus.
function update(id, inputs, make) {
  const key = JSON.stringify([view.dataset, view.docset, ...inputs]);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  fill($(id), [make()]);
  $(id).scrollTop = 0;
}

function draw() {
  view = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const index = blockOf(view);
  const search = pattern(view.q ?? "");
  docset = index < 0 ? null : load(blocks[index]);
  $("chooser").value = docset ? index : "";
  $("search").placeholder = docset ? `Search ${docset.name}` : "Search all docsets";
  if ($("search").value !== (view.q ?? "")) $("search").value = view.q ?? "";
  $("docset").hidden = !docset;
  $("results").hidden = Boolean(docset) || !search;
  $("overview").hidden = Boolean(docset || search);
  if (docset) drawDocset(search);
  else if (search) {
    const link = (own, target) => address({ dataset: own.dataset, docset: own.name, ...target });
    update("results", [view.q], () => resultsPane(blocks.map(load), search, link));
  }
  // Whatever had the focus may be gone. The reading pane then takes it, so that keys scroll.
  const focus = document.activeElement;
  if (focus === document.body || !focus.getClientRects().length) {
    $(docset ? "content" : search ? "results" : "overview").focus({ preventScroll: true });
  }
}

function drawDocset(search) {
  const tab = PANES.has(view.tab) ? view.tab : "documents";
  const label = LABELS.includes(view.label) ? view.label : "";
  const scu = view.scu ? docset.byUid.get(Number(view.scu)) : undefined;
  update("topic", [], () => [
    h("h1", {}, docset.name, " ", h("span", {}, docset.title)),
    docset.narrative && h("p.note", {}, docset.narrative),
  ]);
  update("pyramid", [view.q], () => pyramidPane(docset, search));
  update("content", [tab, label, view.q], () => {
    const [elements, count, noun] = PANES.get(tab)(docset, search, label);
    $("status").textContent = search ? `${counted(count, noun)} with \u201c${view.q.trim()}\u201d` : "";
    return count ? elements : h("p.note", {}, `No ${noun}s to show.`);
  });
  update("detail", [scu?.uid], () => scu && detailPane(scu, docset));
  $("detail").hidden = !scu;
  $("labels").hidden = tab !== "documents";

  for (const button of all("[data-tab]")) button.setAttribute("aria-pressed", button.dataset.tab === tab);
  for (const button of all("[data-label]")) {
    const own = button.dataset.label;
    button.setAttribute("aria-pressed", own === label);
    const count = docset.sentences.filter((sentence) => !own || sentence.label === own).length;
    button.querySelector("small").textContent = count.toLocaleString("en");
  }
  for (const element of all("[data-scus]")) {
    element.classList.toggle("chosen", element.dataset.scus.split(" ").includes(String(scu?.uid)));
  }
  // The pyramid is one stop for Tab, and the arrows move within it.
  const buttons = all(".scu");
  const stop = buttons.find((button) => button.classList.contains("chosen")) ?? buttons[0];
  for (const button of buttons) {
    button.tabIndex = button === stop ? 0 : -1;
    button.setAttribute("aria-pressed", button.classList.contains("chosen"));
  }
  if (scu) stop?.scrollIntoView({ block: "nearest" });
  for (const element of all(".target")) element.classList.remove("target");
  const target = $(`sentence-${view.sentence}`) ?? $(`summary-${view.summary}`);
  if (target) {
    target.classList.add("target");
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: view.sentence ? "center" : "start" });
  }
}

function chooseFromPyramid(button, isSmall) {
  button.focus();
  go({ scu: button.dataset.scus }, isSmall);
  $("content").querySelector("mark.chosen, .chip.chosen")?.scrollIntoView({ block: "center" });
}

// The detail pane narrows the text as it opens, so the clicked words are scrolled back into place.
function chooseFromText(element) {
  const uids = element.dataset.scus.split(" ");
  const before = element.getBoundingClientRect().top;
  go({ scu: uids[(uids.indexOf(view.scu) + 1) % uids.length] });
  if ($("content").contains(element)) $("content").scrollTop += element.getBoundingClientRect().top - before;
}

function step(elements, current, by) {
  const at = elements.indexOf(current);
  return elements.at(at < 0 ? Math.min(by, 0) : (at + by) % elements.length);
}

function stepScu(by) {
  const next = step(all(".scu"), document.querySelector(".scu.chosen"), by);
  if (next) chooseFromPyramid(next, true);
}

function stepPlace(by) {
  const next = step(all(view.scu ? ".chip.chosen" : ".chip", $("content")), document.activeElement, by);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "center" });
}

function stepDocset(by) {
  open(blocks.indexOf(step(blocks, blocks[blockOf(view)], by)));
}

const KEYS = {
  "/": () => $("search").focus(),
  "?": () => $("help").showModal(),
  "[": () => stepDocset(-1),
  "]": () => stepDocset(1),
  o: () => open(-1),
  Escape: () => go(view.q ? { q: "" } : { scu: "" }, true),
};
const DOCSET_KEYS = {
  j: () => stepScu(1),
  k: () => stepScu(-1),
  n: () => stepPlace(1),
  p: () => stepPlace(-1),
  f: () => go({ tab: "", label: step(LABELS, view.label ?? "", 1) }, true),
  ...Object.fromEntries([...PANES.keys()].map((tab, index) => [index + 1, () => go({ tab })])),
};

document.addEventListener("keydown", (event) => {
  // AltGr, with which many keyboards type [ and ], shows as Ctrl and Alt together.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isShortcut || $("help").open) return;
  if (event.target.matches("input, select")) {
    if (event.key !== "Escape" && !(event.key === "Enter" && event.target === $("search"))) return;
    event.preventDefault();
    event.target.blur();
    go({ q: event.key === "Escape" ? "" : $("search").value }, true);
    return;
  }
  const arrows = event.target.matches(".scu") ? { ArrowDown: "j", ArrowUp: "k" } : {};
  const key = arrows[event.key] ?? event.key;
  const action = KEYS[key] ?? (docset && DOCSET_KEYS[key]);
  if (action) {
    event.preventDefault();
    action();
  }
});

$("docset").addEventListener("click", (event) => {
  const element = event.target.closest("button, mark");
  // A drag that selects text for copying is no click on an SCU.
  if (!element || (element.matches("mark") && String(getSelection()))) return;
  const { scus, tab, label, sentence, summary, close } = element.dataset;
  if (element.matches(".scu")) chooseFromPyramid(element, false);
  else if (scus) chooseFromText(element);
  else if (tab) go({ tab });
  else if (label !== undefined) go({ label });
  else if (sentence) go({ tab: "", label: "", q: "", sentence });
  else if (summary) go({ tab: "peers", q: "", summary });
  else if (close !== undefined) go({ scu: "" });
});

let typing;
$("search").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => go({ q: $("search").value }, true), 120);
});
$("chooser").addEventListener("change", () => open($("chooser").value || -1));
$("help-button").addEventListener("click", KEYS["?"]);
addEventListener("hashchange", draw);

const groups = new Map();
blocks.forEach((block, index) => {
  const { dataset: name, docset: own } = block.dataset;
  if (!groups.has(name)) groups.set(name, $("chooser").appendChild(h("optgroup", { label: name })));
  groups.get(name).append(h("option", { value: index }, own));
});
draw();
