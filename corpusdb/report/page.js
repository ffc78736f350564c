// Keeps the view in the address, so that Back and bookmarks work, and answers clicks and keys.

const $ = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const PANES = new Map(Object.entries({ documents: documentsPane, peers: peersPane, references: referencesPane }));
const LABELS = ["", "positive", "negative", "unjudged"];
const MOST_CHOICES = 1000;
const CORPUS_TITLE = document.title;
const drawn = new Map();
let view = {};
let docset = null;

// Where the docsets come from: here the page itself, and in `review` its server.
const source = {
  entries: all("script[data-docset]").map((block) => ({ ...block.dataset, block })),
  load: (entry) => (entry.data ??= prepare(JSON.parse(entry.block.textContent))),
  search: () => ({ docsets: source.entries.map(source.load) }),
  afterDraw: () => {},
};

const address = (wanted) => `#${new URLSearchParams(Object.entries(wanted).filter(([, value]) => value !== "" && value != null))}`;
const indexOf = (wanted) => source.entries.findIndex((each) => each.docset === wanted.docset && each.dataset === wanted.dataset);
const scroller = () => $(docset ? "content" : view.q ? "results" : "overview");
const keepScroll = () => history.replaceState({ scroll: scroller().scrollTop }, "");

// Small moves replace the address, so that Back does not retrace every keystroke.
function go(changes, isSmall = false) {
  const next = address({ ...view, sentence: "", summary: "", place: "", ...changes });
  if (!isSmall) keepScroll();
  history[isSmall ? "replaceState" : "pushState"](null, "", next);
  draw();
}

function open(index) {
  const { dataset = "", docset: name = "" } = source.entries[index] ?? {};
  go({ dataset, docset: name, scu: "", q: "", item: "", draft: "", ...(name ? {} : { tab: "", label: "" }) });
}

// Draws a pane again only if what it shows has changed. New data leaves it scrolled where it was.
function update(id, inputs, make, data = docset) {
  const key = JSON.stringify([view.dataset, view.docset, ...inputs]);
  const [lastKey, lastData] = drawn.get(id) ?? [];
  if (lastKey === key && lastData === data) return;
  const top = lastKey === key ? $(id).scrollTop : 0;
  drawn.set(id, [key, data]);
  fill($(id), [make()]);
  $(id).scrollTop = top;
}

// A source that has to ask for something gives nothing, and draws again once it has it.
function draw() {
  view = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const index = indexOf(view);
  const search = pattern(view.q ?? "");
  const data = index < 0 ? null : source.load(source.entries[index]);
  $("docset").inert = index >= 0 && !data;
  if ($("docset").inert) return;
  docset = data;
  drawChooser(index);
  $("search").placeholder = docset ? `Search ${docset.name}` : "Search all docsets";
  if ($("search").value !== (view.q ?? "") && !typing) $("search").value = view.q ?? "";
  $("docset").hidden = $("drawer").hidden = !docset;
  $("results").hidden = Boolean(docset) || !search;
  $("overview").hidden = Boolean(docset || search);
  const found = !docset && search && source.search(view.q);
  const title = docset ? drawDocset(search) : [search ? "Search" : "Overview"];
  if (found) {
    const link = (own, target) => address({ dataset: own.dataset, docset: own.name, ...target });
    update("results", [view.q], () => resultsPane(found.docsets, search, link, found.more));
  }
  document.title = [...title, search && `\u201c${view.q.trim()}\u201d`, CORPUS_TITLE].filter(Boolean).join(" \u00b7 ");
  if (history.state) {
    scroller().scrollTop = history.state.scroll;
    history.replaceState(null, "");
  }
  source.afterDraw();
  // Whatever had the focus may be gone. The reading pane then takes it, so that keys scroll.
  const focus = document.activeElement;
  if (focus === document.body || !focus.getClientRects().length) scroller().focus({ preventScroll: true });
}

// Of very many docsets, it lists those around the open one.
function drawChooser(index) {
  const first = Math.max(0, Math.floor(index / MOST_CHOICES) * MOST_CHOICES);
  if ($("chooser").dataset.first !== String(first)) {
    const groups = new Map();
    source.entries.slice(first, first + MOST_CHOICES).forEach(({ dataset, docset: name }, at) => {
      if (!groups.has(dataset)) groups.set(dataset, h("optgroup", { label: dataset }));
      groups.get(dataset).append(h("option", { value: first + at }, name));
    });
    fill($("chooser"), [h("option", { value: "" }, "Overview"), [...groups.values()]]);
    $("chooser").dataset.first = first;
  }
  $("chooser").value = index < 0 ? "" : index;
}

// Returns the parts of the view's title.
function drawDocset(search) {
  const tab = PANES.has(view.tab) ? view.tab : "documents";
  const label = LABELS.includes(view.label) ? view.label : "";
  const scu = view.scu ? docset.byUid.get(Number(view.scu)) : undefined;
  const kept = search && scu;
  update("topic", [], () => [
    h("h1", {}, docset.name, " ", h("span", {}, docset.title)),
    docset.narrative && h("p.note", {}, docset.narrative),
  ], `${docset.title} ${docset.narrative}`);
  const hadFocus = document.activeElement.matches(".scu");
  update("pyramid", [view.q, kept?.uid], () => pyramidPane(docset, search, kept), JSON.stringify(docset.scus.map((each) => [each.uid, each.name, each.weight, each.modelMade])));
  drawCounts(docset);
  update("content", [tab, label, view.q, kept?.uid, view.item, view.kind, view.draft], () => contentOf(tab, search, kept, label));
  update("detail", [scu?.uid], () => scu && detailPane(scu, docset));
  $("detail").hidden = !scu;
  $("labels").hidden = tab !== "documents";
  const peers = all("article[id^=summary-]", $("content"));
  $("jump").hidden = tab !== "peers" || !peers.length;
  update("jump", [tab, peers.map((peer) => peer.id)], () => [
    h("option", { value: "" }, "Go to a peer"),
    peers.map((peer) => docset.summaries[peer.id.split("-")[1]]).map((peer) => h("option", { value: peer.number }, peer.title)),
  ]);

  for (const each of all("[data-tab]")) each.setAttribute("aria-pressed", each.dataset.tab === tab);
  for (const each of all("[data-label]")) {
    const own = each.dataset.label;
    each.setAttribute("aria-pressed", own === label);
    const count = docset.sentences.filter((sentence) => !own || sentence.label === own).length;
    each.querySelector("small").textContent = count.toLocaleString("en");
  }
  for (const element of all("[data-scus]")) {
    element.classList.toggle("chosen", element.dataset.scus.split(" ").includes(String(scu?.uid)));
  }
  // The pyramid is one stop for Tab, and the arrows move within it.
  const buttons = all(".scu");
  const stop = buttons.find((each) => each.classList.contains("chosen")) ?? buttons[0];
  for (const each of buttons) {
    each.tabIndex = each === stop ? 0 : -1;
    each.setAttribute("aria-pressed", each.classList.contains("chosen"));
  }
  if (scu) stop?.scrollIntoView({ block: "nearest" });
  if (hadFocus && document.activeElement === document.body) stop?.focus();
  drawTarget(scu);
  const place = view.place && `place ${view.place}`;
  const target = docset.sentences[view.sentence]?.source ?? docset.summaries[view.summary]?.title;
  return [docset.name, capital(tab), label, scu && `SCU ${scu.uid}`, place, target];
}

// Where a search finds nothing in the open view, what it finds in another is shown.
function contentOf(tab, search, scu, label) {
  const panes = [...PANES].map(([name, pane]) => [name, ...pane(docset, search, scu, label)]);
  const own = panes.find(([name]) => name === tab);
  const [, count, noun, make] = (own[1] || !search ? own : panes.find(([, number, what]) => what && number)) ?? own;
  const counts = panes.filter(([name, number, what]) => what && (number || name === tab)).map(([, number, what]) => counted(number, what));
  $("status").textContent = search && noun ? `${counts.join(", ")} with \u201c${view.q.trim()}\u201d${scu ? ` or SCU ${scu.uid}` : ""}` : "";
  return count ? make() : h("p.note", {}, `No ${noun}s to show.`);
}

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const places = () => all(view.scu ? "button.chip.chosen" : "button.chip", $("content"));

function drawTarget(scu) {
  const own = places();
  const place = own[view.place - 1];
  $("places").hidden = !scu;
  $("place").textContent = place ? `${view.place} of ${own.length}` : counted(own.length, "place");
  for (const element of all(".target")) element.classList.remove("target");
  const target = place ?? $(`sentence-${view.sentence}`) ?? $(`summary-${view.summary}`);
  if (!target) return;
  target.classList.add("target");
  target.tabIndex = -1;
  if (!$("places").contains(document.activeElement)) target.focus({ preventScroll: true });
  target.scrollIntoView({ block: view.summary ? "start" : "center" });
}

function chooseFromPyramid(element, isSmall) {
  element.focus();
  showDrawer(false);
  go({ scu: element.dataset.scus }, isSmall);
  $("content").querySelector("mark.chosen, .chip.chosen")?.scrollIntoView({ block: "center" });
}

// On a phone the pyramid is a drawer.
function showDrawer(isOpen) {
  $("drawer").setAttribute("aria-expanded", isOpen);
  $("pyramid").classList.toggle("open", isOpen);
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
  const own = places();
  const next = step(own, own[view.place - 1] ?? document.activeElement, by);
  if (next) go({ place: own.indexOf(next) + 1 }, true);
}

function stepDocset(by) {
  open(source.entries.indexOf(step(source.entries, source.entries[indexOf(view)], by)));
}

// The first click puts the least first. Empty cells stay last.
function sortBy(head) {
  const isDown = head.getAttribute("aria-sort") === "ascending";
  for (const other of head.parentElement.cells) other.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", isDown ? "descending" : "ascending");
  const body = head.closest("table").tBodies[0];
  const textOf = (row) => row.cells[head.cellIndex].textContent;
  const numberOf = (row) => parseFloat(textOf(row).replaceAll(",", ""));
  const byText = new Intl.Collator("en", { numeric: true }).compare;
  const order = head.matches(".number") ? (a, b) => numberOf(a) - numberOf(b) : (a, b) => byText(textOf(a), textOf(b));
  fill(body, [...body.rows].sort((a, b) => !textOf(a) - !textOf(b) || (isDown ? -1 : 1) * order(a, b)));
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
  d: () => $("detail").focus(),
};

document.addEventListener("keydown", (event) => {
  // AltGr, with which many keyboards type [ and ], shows as Ctrl and Alt together.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isShortcut || document.querySelector("dialog[open]")) return;
  if (event.target.matches("input, select, textarea")) {
    const isSearch = event.target === $("search");
    if (event.key !== "Escape" && !(event.key === "Enter" && isSearch)) return;
    event.preventDefault();
    event.target.blur();
    if (isSearch) searchFor(event.key === "Escape" ? "" : $("search").value);
    return;
  }
  // From a place in the text, Tab leads to its SCU's pane.
  if (event.key === "Tab" && !event.shiftKey && event.target.matches("#content .chip.chosen")) {
    event.preventDefault();
    $("detail").focus();
  }
  const arrows = event.target.matches(".scu") ? { ArrowDown: "j", ArrowUp: "k" } : {};
  const key = arrows[event.key] ?? event.key;
  const action = KEYS[key] ?? (docset && !$("docset").inert && DOCSET_KEYS[key]);
  if (action) {
    event.preventDefault();
    action();
  }
});

$("docset").addEventListener("click", (event) => {
  const element = event.target.closest("button, mark");
  // A drag that selects text for copying is no click on an SCU.
  if (!element || (element.matches("mark") && String(getSelection()))) return;
  const { scus, tab, label, sentence, summary, close, more, step: by } = element.dataset;
  if (element.matches(".scu")) chooseFromPyramid(element, false);
  else if (scus) chooseFromText(element);
  else if (tab) go({ tab });
  else if (by) stepPlace(Number(by));
  else if (more !== undefined) $("detail").classList.toggle("open");
  else if (label !== undefined) go({ label });
  else if (sentence) go({ tab: "", label: "", q: "", sentence });
  else if (summary) go({ tab: "peers", q: "", summary });
  else if (close !== undefined) go({ scu: "" });
  if (sentence || summary) $("detail").classList.remove("open");
});

let typing = null;
function searchFor(q) {
  clearTimeout(typing);
  typing = null;
  go({ q }, true);
}

$("search").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => searchFor($("search").value), 120);
});
// A list that kept the focus would take the keys for itself.
$("chooser").addEventListener("change", ({ target }) => (target.blur(), open(target.value || -1)));
$("jump").addEventListener("change", ({ target }) => (go({ summary: target.value }), (target.value = "")));
$("drawer").addEventListener("click", () => showDrawer(!$("pyramid").matches(".open")));
$("help-button").addEventListener("click", KEYS["?"]);
document.addEventListener("click", ({ target }) => {
  if (target.closest("a")) keepScroll();
  if (target.matches("[data-sort]")) sortBy(target.parentElement);
});
addEventListener("hashchange", draw);

function start() {
  [...PANES.keys()].forEach((tab, index) => {
    $("tabs").append(button("", { "data-tab": tab }, capital(tab)));
    DOCSET_KEYS[index + 1] = () => go({ tab });
  });
  draw();
}
