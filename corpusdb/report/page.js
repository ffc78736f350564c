// Keeps the view in the address, so that Back and bookmarks work, and answers clicks and keys.

const $ = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const PANES = new Map(Object.entries({ documents: documentsPane, peers: peersPane, references: referencesPane }));
const LABELS = ["", "positive", "negative", "unjudged"];
const MOST_CHOICES = 1000;
const CORPUS_TITLE = document.title;
const drawn = new Map();
let view = {};
let isDrawn = false;
let docset = null;
// `place.js`, `sorting.js` and `systems.js` fill this in.
const reader = {};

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

// Small moves replace the address, so that Back does not retrace every keystroke.
function go(changes, isSmall = false) {
  const next = address({ ...view, sentence: "", summary: "", place: "", ...changes });
  if (isSmall) history.replaceState(history.state, "", next);
  else history.pushState(null, "", next);
  draw();
}

function open(index, isSmall = false) {
  const { dataset = "", docset: name = "" } = source.entries[index] ?? {};
  go({ dataset, docset: name, scu: "", q: "", hit: "", sort: "", item: "", draft: "", claim: "", ...(name ? {} : { tab: "", label: "", guesses: "" }) }, isSmall);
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
  if (isDrawn) reader.leave();
  isDrawn = false;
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
    const link = (own, target) => address({ dataset: own.dataset, docset: own.name, hit: view.q, ...target });
    update("results", [view.q], () => resultsPane(found.docsets, search, link, found.more), found.docsets[0]);
  }
  document.title = [...title, search && `\u201c${view.q.trim()}\u201d`, CORPUS_TITLE].filter(Boolean).join(" \u00b7 ");
  source.afterDraw();
  if (!docset && !search) reader.drawSorts();
  // Whatever had the focus may be gone. The reading pane then takes it, so that keys scroll.
  const focus = document.activeElement;
  if (focus === document.body || !focus.getClientRects().length) scroller().focus({ preventScroll: true });
  isDrawn = Boolean(docset || (search ? found : $("overview").querySelector("table")));
  if (isDrawn) reader.arrive(Boolean(view.sentence || view.summary || view.place));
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
  const light = search ?? pattern(view.hit ?? "");
  const words = [view.q, view.hit];
  update("topic", words, () => [
    h("div", {}, caveat(docset) && sample("model", docset, caveat(docset)), h("h1", {}, docset.name, " ", h("span", {}, shaded(docset.title ?? "", [], docset, light)))),
    docset.narrative && h("p.note", {}, docset.narrative),
  ], `${docset.title} ${docset.narrative} ${caveat(docset)}`);
  const hadFocus = document.activeElement.matches(".scu");
  update("pyramid", [words, kept?.uid], () => pyramidPane(docset, search, kept, light), JSON.stringify(docset.scus.map((each) => [each.uid, each.name, each.weight, each.origin])));
  drawCounts(docset);
  const before = drawn.get("content")?.[0];
  update("content", [tab, label, words, kept?.uid, view.item, view.kind, view.draft], () => contentOf(tab, search, kept, label, light));
  update("detail", [scu?.uid, words], () => scu && detailPane(scu, docset, light));
  $("detail").hidden = !scu;
  $("labels").hidden = tab !== "documents";
  const peers = all("article[id^=summary-]", $("content"));
  $("jump").hidden = tab !== "peers" || !peers.length;
  update("jump", [tab, peers.map((peer) => peer.id)], () => [
    h("option", { value: "" }, "Go to a peer"),
    peers.map((peer) => docset.summaries[peer.id.split("-")[1]]).map((peer) => h("option", { value: peer.number }, peer.title)),
  ]);
  $("jump").value = view.summary ?? "";
  if ($("jump").selectedIndex < 0) $("jump").value = "";

  for (const each of all("[data-tab]")) each.setAttribute("aria-pressed", each.dataset.tab === tab);
  for (const each of all("[data-label]")) {
    const own = each.dataset.label;
    each.setAttribute("aria-pressed", own === label);
    const sentences = docset.sentences.filter((sentence) => !own || sentence.label === own);
    const origins = byOrigin(own ? sentences.map((sentence) => [0, 0, 0, sentence.origin]) : []);
    const inferred = origins.find((same) => same[0][3] === "inferred");
    each.title = origins.map((same) => `${same.length} ${nameOf(same[0][3], docset)}`).join(", ");
    each.querySelector("small").textContent = sentences.length.toLocaleString("en") + (inferred ? `, ${inferred.length} inferred` : "");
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
  reader.drawClaim(before !== drawn.get("content")[0]);
  drawTarget(scu, before !== drawn.get("content")[0]);
  const place = view.place && `place ${view.place}`;
  const target = docset.sentences[view.sentence]?.source ?? docset.summaries[view.summary]?.title;
  return [docset.name, capital(tab), label, scu && `SCU ${scu.uid}`, place, target];
}

// Where a search finds nothing in the open view, what it finds in another is shown.
function contentOf(tab, search, scu, label, light) {
  const panes = [...PANES].filter(([name]) => search || name === tab).map(([name, pane]) => [name, ...pane(docset, search, scu, label, light)]);
  const own = panes.find(([name]) => name === tab);
  const [, count, noun, make] = (own[1] || own[4] || !search ? own : panes.find(([, number, what]) => what && number)) ?? own;
  const counts = panes.filter(([name, number, what]) => what && (number || name === tab)).map(([, number, what]) => counted(number, what));
  const found = search && noun && `${counts.join(", ")} with \u201c${view.q.trim()}\u201d${scu ? ` or SCU ${scu.uid}` : ""}. `;
  const hidden = panes.find(([name]) => name === "documents")?.[4];
  fill($("status"), [found, hidden > 0 && [`The filter hides ${counted(hidden, "sentence")} with a hit. `, button(".link", { "data-unfilter": "" }, "Show all")]]);
  return count ? make() : h("p.note", {}, `No ${noun}s to show.`);
}

const capital = (word) => word[0].toUpperCase() + word.slice(1);

// The chips of the chosen SCU, or of any: people's, the model's, and those that the keys step through.
function placesNow() {
  const links = all(`button.chip${view.scu ? ".chosen" : ""}:not(.rejected, .disputed)`, $("content"));
  const guesses = links.filter((chip) => chip.matches(".model"));
  const hasGuesses = view.guesses ? view.guesses === "on" : guesses.length === links.length;
  return { guesses, hasGuesses, places: links.filter((chip) => hasGuesses || !chip.matches(".model")) };
}

const switchGuesses = () => go({ guesses: placesNow().hasGuesses ? "off" : "on" }, true);

// Scrolls the text to an element. One that is too long to centre starts below the sticky heading.
function bring(element) {
  const [own, pane] = [element, $("content")].map((each) => each.getBoundingClientRect());
  const heading = element.closest("article")?.querySelector("h2");
  const least = heading && !heading.contains(element) ? heading.offsetHeight + 6 : 0;
  const room = element.matches("article") ? 0 : Math.max(least, (pane.height - own.height) / 2);
  // A chip in a sticky heading is not where its article is.
  const top = heading?.contains(element) ? heading.parentElement.getBoundingClientRect().top : own.top - room;
  $("content").scrollTop += top - pane.top;
}

let lastTarget = "";

function drawTarget(scu, isNew) {
  const { places, guesses, hasGuesses } = placesNow();
  const place = places[view.place - 1];
  $("places").hidden = !scu;
  $("place").textContent = place ? `${view.place} of ${places.length}` : counted(places.length, "place");
  fill($("whose"), [place && sample(place.dataset.origin, docset, place.dataset.whose)]);
  $("guesses").hidden = !guesses.length;
  $("guesses").textContent = `${hasGuesses ? "with" : "without"} the model's ${guesses.length}`;
  $("guesses").setAttribute("aria-pressed", hasGuesses);
  for (const element of all(".target")) element.classList.remove("target");
  const target = place ?? $(`sentence-${view.sentence}`) ?? $(`summary-${view.summary}`);
  const key = String([view.scu, view.place, view.sentence, view.summary]);
  const hasMoved = isNew || key !== lastTarget;
  lastTarget = key;
  // A bookmark of an SCU opens at its first place.
  if (!target) return isNew && scu && places[0] && bring(places[0]);
  target.classList.add("target");
  target.tabIndex = -1;
  if (!hasMoved) return;
  if (!document.activeElement.matches("#places *, select, input")) target.focus({ preventScroll: true });
  bring(target);
}

function chooseFromPyramid(element, isSmall) {
  element.focus();
  showDrawer(false);
  go({ scu: element.dataset.scus }, isSmall);
  const [first] = placesNow().places;
  if (first) bring(first);
}

// On a phone the pyramid is a drawer.
function showDrawer(isOpen) {
  $("drawer").setAttribute("aria-expanded", isOpen);
  $("pyramid").classList.toggle("open", isOpen);
}

// The clicked words become the SCU's place. Its pane narrows the text, so they are scrolled back.
function chooseFromText(element) {
  const uids = element.dataset.scus.split(" ");
  const [holder, before] = [element.closest(".sentence, article"), element.getBoundingClientRect().top];
  const isInText = $("content").contains(element);
  go({ scu: uids[(uids.indexOf(view.scu) + 1) % uids.length], ...(isInText && element.matches(".model") && { guesses: "on" }) });
  if (!isInText || !holder) return;
  const place = placesNow().places.findIndex((chip) => (holder.isConnected ? holder : $(holder.id))?.contains(chip));
  if (place >= 0) go({ place: place + 1 }, true);
  if (element.isConnected) $("content").scrollTop += element.getBoundingClientRect().top - before;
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
  const own = placesNow().places;
  const next = step(own, own[view.place - 1] ?? document.activeElement, by);
  if (next) go({ place: own.indexOf(next) + 1 }, true);
}

function stepDocset(by) {
  open(source.entries.indexOf(step(source.entries, source.entries[indexOf(view)], by)));
}

const KEYS = {
  "/": () => $("search").focus(),
  "?": () => $("help").showModal(),
  "[": () => stepDocset(-1),
  "]": () => stepDocset(1),
  o: () => open(-1),
  Escape: () => (view.q ? searchFor("") : go(view.hit ? { hit: "" } : { scu: "" }, true)),
};
const DOCSET_KEYS = {
  j: () => stepScu(1),
  k: () => stepScu(-1),
  n: () => stepPlace(1),
  p: () => stepPlace(-1),
  m: switchGuesses,
  f: () => go({ tab: "", label: step(LABELS, view.label ?? "", 1) }, true),
  d: () => $("detail").focus(),
};

document.addEventListener("keydown", (event) => {
  // AltGr, with which many keyboards type [ and ], shows as Ctrl and Alt together.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isShortcut || document.querySelector("dialog[open]")) return;
  if (event.target.matches("input, select, textarea")) {
    const isSearch = event.target === $("search");
    if (event.key !== "Escape" && !(event.key === "Enter" && (isSearch || event.target.matches("select")))) return;
    event.preventDefault();
    (all(".target").find((each) => each.getClientRects().length) ?? scroller()).focus({ preventScroll: true });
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
  const { scus, tab, label, sentence, summary, close, more, guesses, unfilter, step: by } = element.dataset;
  if (sentence || summary) $("detail").classList.remove("open");
  if (element.matches(".scu")) chooseFromPyramid(element, false);
  else if (scus) chooseFromText(element);
  else if (tab) go({ tab });
  else if (by) stepPlace(Number(by));
  else if (more !== undefined) $("detail").classList.toggle("open");
  else if (guesses !== undefined) switchGuesses();
  else if ((label ?? unfilter) !== undefined) go({ label: label ?? "" });
  else if (sentence) go({ tab: "", label: "", q: "", hit: view.q ?? view.hit, sentence });
  else if (summary) go({ tab: "peers", q: "", hit: view.q ?? view.hit, summary });
  else if (close !== undefined) go({ scu: "" });
});

let typing = null;
function searchFor(q) {
  clearTimeout(typing);
  typing = null;
  // To start or end a search is a step that Back takes back.
  if (q !== (view.q ?? "")) go({ q, hit: "" }, Boolean(q) === Boolean(view.q));
}

$("search").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => searchFor($("search").value), 120);
});
// A list keeps the focus while its own keys move through it. After a click, the page's keys work.
function listChanges(list, choose) {
  let [isByKey, steps] = [false, 0];
  list.addEventListener("keydown", () => (isByKey = true));
  for (const name of ["pointerdown", "blur"]) list.addEventListener(name, () => ([isByKey, steps] = [false, 0]));
  list.addEventListener("change", () => {
    if (!isByKey) list.blur();
    choose(isByKey, isByKey && steps++ > 0);
  });
}

listChanges($("chooser"), (_, isSmall) => open($("chooser").value || -1, isSmall));
listChanges($("jump"), (_, isSmall) => go({ summary: $("jump").value }, isSmall));
$("drawer").addEventListener("click", () => showDrawer(!$("pyramid").matches(".open")));
$("help-button").addEventListener("click", KEYS["?"]);
// Unlike `hashchange`, this comes between two entries that have one address too.
addEventListener("popstate", () => (showDrawer(false), draw()));

// By now the modules have added their parts.
addEventListener("DOMContentLoaded", () => {
  [...PANES.keys()].forEach((tab, index) => {
    $("tabs").append(button("", { "data-tab": tab }, capital(tab)));
    DOCSET_KEYS[index + 1] = () => go({ tab });
  });
  draw();
});
