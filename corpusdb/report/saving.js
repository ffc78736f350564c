// Gets the docsets from the server of `review`, and saves each change there at once.

const live = JSON.parse($("live").textContent);
const asking = new Set();
const answers = new Map();
const undos = [];
// The id of this tab's last verdict on each pair, so that undoing never takes back another's.
const ownVerdicts = new Map();
let isSaving = false;

const saved = h("span", { id: "saved", role: "status" });
const failure = h("p.failure", { id: "failure", role: "alert" });
const editor = h("dialog", { id: "editor" });
$("help-button").before(saved);
document.querySelector("main").before(failure);
document.body.append(editor);

async function ask(call, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${call}`, request).catch(() => {
    throw new Error("the server does not answer. Run corpusdb review again");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// Gives the last answer to a call if it was to this question. If not, it asks, and then draws.
function answerTo(call, body, receive) {
  const question = JSON.stringify(body);
  const [asked, answer] = answers.get(call) ?? [];
  if (asked === question) return answer;
  if (asking.has(call)) return null;
  asking.add(call);
  ask(call, body).then(
    (data) => (asking.delete(call), answers.set(call, [question, receive(data)]), draw()),
    (error) => (asking.delete(call), (failure.textContent = `Not loaded: ${error.message}.`)),
  );
  return null;
}

const namesOf = (own) => ({ dataset: own.dataset, docset: own.docset ?? own.name });

// Resolves to the server's answer, or to null if the change was not saved.
async function save(call, body) {
  if (isSaving) return null;
  const names = namesOf(docset);
  let answer = null;
  let problem = "";
  isSaving = true;
  saved.textContent = "Saving\u2026";
  try {
    answer = await ask(call, { ...names, ...body });
  } catch (error) {
    problem = `Not saved: ${error.message}.`;
  }
  try {
    answers.clear();
    answers.set("docset", [JSON.stringify(names), prepare(await ask("docset", names))]);
  } catch (error) {
    answers.set("docset", [JSON.stringify(namesOf(docset)), docset]);
    problem ||= `Saved, but not shown: ${error.message}.`;
  }
  isSaving = false;
  saved.textContent = answer ? "Saved" : "Not saved";
  for (const element of all(".failure")) element.textContent = problem;
  // Drawing anew would clear what the person typed, which they still need.
  if (answer || !document.activeElement.closest("#content form")) draw();
  return answer;
}

// `seen` is the verdict that this tab knows of. The server refuses if there is another by now.
function saveVerdict(sentence, scu, label, more = {}) {
  const pair = { document: sentence.source, position: sentence.position, uid: scu.uid };
  return save("verdict", { ...pair, label, text: sentence.text, scu_label: scu.label, seen: sentence.verdicts?.[scu.uid]?.id ?? null, ...more });
}

async function judge(sentence, scu, label, more) {
  const [before, from] = [sentence.verdicts?.[scu.uid], { ...view }];
  if (!(await saveVerdict(sentence, scu, label, more))) return false;
  const words = before?.span && [...sentence.text].slice(...before.span).join("");
  const pair = `${sentence.number} ${scu.uid}`;
  const noteOwn = () => ownVerdicts.set(pair, docset.sentences[sentence.number]?.verdicts?.[scu.uid]?.id ?? null);
  noteOwn();
  remember(from, async () => {
    const back = { seen: ownVerdicts.get(pair), note: before?.note, words };
    return (await saveVerdict(sentence, scu, before?.label ?? "withdrawn", back)) && noteOwn();
  });
  return true;
}

function remember(from, revert) {
  if (undos.length && indexOf(undos[0].from) !== indexOf(from)) undos.length = 0;
  undos.push({ from, revert });
}

async function undo() {
  const last = undos.at(-1);
  if (!last || isSaving || indexOf(last.from) !== indexOf(view)) return;
  undos.pop();
  if (!last.revert || (await last.revert())) go({ item: "", ...last.from }, true);
}

function act(label, action, kind = "", key = "") {
  const element = button(`.act${kind}`, {}, label, key && h("kbd", { "aria-hidden": true }, key));
  element.addEventListener("click", action);
  return element;
}

const field = (label, input) => h("label", {}, label, input);
const actions = (...children) => h("div.actions", {}, children);

// Opens a form, which closes once `submit` has saved it.
function edit(title, fields, verb, submit) {
  const form = h("form.form", {}, fields, h("p.failure"), actions(h("button.act.yes", {}, verb), act("Cancel", () => editor.close())));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await submit()) editor.close();
  });
  editor.setAttribute("aria-label", title);
  fill(editor, [h("h2", {}, title), form]);
  if (!editor.open) editor.showModal();
  form.querySelector("input, button").focus();
}

// A list of SCUs that typing narrows. `chosen` gives the one that is selected.
function scuPicker(scus) {
  const input = h("input", { role: "combobox", "aria-controls": "choices", "aria-expanded": true, autocomplete: "off" });
  const list = h("ul.choices", { id: "choices", role: "listbox", tabindex: -1 });
  let shown = [];
  let at = 0;
  const select = (index) => {
    at = Math.max(0, Math.min(index, shown.length - 1));
    all("li", list).forEach((item, n) => item.setAttribute("aria-selected", n === at));
    input.setAttribute("aria-activedescendant", `choice-${at}`);
    list.children[at]?.scrollIntoView({ block: "nearest" });
  };
  const narrow = () => {
    const words = input.value.split(/\s+/).map(pattern);
    const isNumbered = (scu) => String(scu.uid) === input.value.trim();
    shown = [...scus.filter(isNumbered), ...scus.filter((scu) => !isNumbered(scu) && words.every((word) => matches(scu.name, word)))];
    const items = shown.map((scu, n) => h("li", { id: `choice-${n}`, role: "option" }, h(`i.chip.${scu.shade}`, {}, String(scu.uid)), ` ${scu.name}`));
    items.forEach((item, n) => item.addEventListener("click", () => select(n)));
    fill(list, items);
    input.setCustomValidity(shown.length ? "" : "No SCU has these words.");
    select(0);
  };
  input.addEventListener("input", narrow);
  input.addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) (event.preventDefault(), select(at + by));
  });
  narrow();
  return { elements: [field("Find the SCU by its words or number", input), list], chosen: () => shown[at] };
}

function drawOverview() {
  const pages = Math.ceil(live.names.length / live.perPage);
  const page = Math.min(Math.max(Math.floor(Number(view.page)) || 1, 1), pages || 1);
  const answer = answerTo("overview", { page: page - 1 }, (data) => data);
  if (!answer || drawn.get("overview") === answer) return;
  drawn.set("overview", answer);
  const link = (to, label) => to >= 1 && to <= pages && h("a", { href: address({ page: to }) }, label);
  const begin = h("a", { href: address({ ...source.entries[(page - 1) * live.perPage], tab: "queue" }) }, "Begin with the queue");
  const pager = pages > 1 && [h("span.note", {}, `The figures are for page ${page} of ${pages}.`), link(page - 1, "Previous"), link(page + 1, "Next")];
  fill($("overview"), [h("h1", {}, "Review"), actions(h("span.note", {}, `Changes are saved as ${live.annotator}.`), pages > 0 && begin, pager)]);
  // The server made this HTML, with all text escaped.
  $("overview").insertAdjacentHTML("beforeend", answer.html);
}

function listKey(keys, meaning) {
  $("help").querySelector("dl").append(h("dt", {}, keys.map((key) => [h("kbd", {}, key), " "])), h("dd", {}, meaning));
}

Object.assign(source, {
  entries: live.names.map(([dataset, name]) => ({ dataset, docset: name })),
  load: (entry) => answerTo("docset", namesOf(entry), prepare),
  search: (q) => answerTo("search", { q }, (found) => ({ ...found, docsets: found.docsets.map(prepare) })),
  afterDraw: () => (docset ? drawLinkBar() : view.q || drawOverview()),
});
DOCSET_KEYS.u = undo;
addEventListener("beforeunload", (event) => isSaving && event.preventDefault());
