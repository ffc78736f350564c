// Gets docsets from the server, and saves changes there in the order in which they were made.

/** @typedef {{ key: string, apply: (data: Docset) => void }} Change */

/** @type {{ names: string[][], annotator: string, perPage: number, isBlind: boolean, adjudicates: boolean }} */
export const live = JSON.parse($("live").textContent ?? "");

const saved = h("span", { id: "saved", role: "status" });
const failure = h("p.failure", { id: "failure", role: "alert" });
$("help-button").before(saved, h("span", { id: "annotator" }, who()));
document.querySelector("main")?.before(failure);

/** The open docset as the server last gave it, and as it is shown, with the pending changes.
 * @type {{ key: string, data: Docset, shown?: Docset } | undefined} */
let loaded;
/** @type {Set<Change>} */
const pending = new Set();
/** What went wrong with changes that the person may have moved on from. @type {string[]} */
const lost = [];
/** @type {KeyboardEvent[]} */
const waitingKeys = [];
/** The last request that has not ended. @type {Promise<unknown> | undefined} */
let chain;
let [wanted, problem, commits] = ["", "", 0];
let [isStale, hasNews, isPressed] = [false, false, false];

function who() {
  return [live.annotator, live.adjudicates && "adjudicating", live.isBlind && "blind"]
    .filter(Boolean)
    .join(", ");
}

/** @param {Names} names */
const keyOf = (names) => JSON.stringify([names.dataset, names.docset]);
const openNames = () => ({ dataset: docset.dataset, docset: docset.name });

/** @param {string} call @param {object} body @returns {Promise<any>} */
export async function ask(call, body) {
  const headers = { "Content-Type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`api/${call}`, request).catch(() => {
    throw new Error("the server does not answer. Run corpusdb review again");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @template Result @param {() => Promise<Result>} task */
function inTurn(task) {
  // With none before it, a request leaves at once, and the server works while the page draws.
  const result = chain ? chain.then(task) : task();
  const own = result
    .catch(() => {})
    .then(() => {
      if (chain === own) chain = undefined;
    });
  chain = own;
  return result;
}

/** @param {string} what @param {unknown} error */
export function tell(what, error) {
  problem = `${what}: ${error instanceof Error ? error.message : error}.`;
  showState();
}

function showState(done = "") {
  const isBusy = pending.size + commits > 0;
  saved.textContent = isBusy ? "Saving\u2026" : lost.length ? "Not saved" : done;
  const more = lost.length > 1 && ` In all, ${lost.length} changes were not saved.`;
  const dismiss = button(".act", {}, "Dismiss");
  dismiss.addEventListener("click", () => {
    lost.length = 0;
    showState();
  });
  for (const element of all(".failure")) element.textContent = problem;
  if (lost.length) fill(failure, [lost[0], more, " ", dismiss]);
}

/** @param {Names} names */
async function reload(names) {
  try {
    const data = await ask("docset", { dataset: names.dataset, docset: names.docset });
    loaded = { key: keyOf(names), data };
    isStale = false;
  } catch (error) {
    if (!problem) tell("Not loaded", error);
  }
}

/** Copies as deep as a change and `prepare` write, and no deeper. @param {Docset} data */
function copyOf(data) {
  /** @type {<Each>(all: Each[]) => Each[]} */
  const copies = (all) => all.map((each) => ({ ...each }));
  return {
    ...data,
    scus: copies(data.scus),
    summaries: copies(data.summaries),
    documents: data.documents.map((each) => ({ ...each, sentences: copies(each.sentences) })),
    drafts: structuredClone(data.drafts),
  };
}

/** Gives a docset if it is here. If not, it asks for it, and then draws. @param {Names} names */
export function load(names) {
  const key = keyOf(names);
  if (loaded?.key !== key) {
    if (wanted !== key) inTurn(() => reload(names)).then(() => loaded?.key === key && draw());
    wanted = key;
    return null;
  }
  wanted = "";
  if (!loaded.shown) {
    const data = copyOf(loaded.data);
    for (const change of pending) if (change.key === key) change.apply(data);
    loaded.shown = prepare(data);
  }
  return loaded.shown;
}

// Drawing anew would take away what the person is typing, selecting or clicking.
function drawUnlessInUse() {
  const isTyping = document.activeElement?.matches("#content :is(input, textarea, select)");
  if (!isPressed && !isTyping && getSelection()?.isCollapsed) draw();
}

/**
 * Shows a change at once, and saves it after those before it. Resolves to whether it was saved.
 * @param {string} call @param {object} body
 * @param {(data: Docset) => void} apply Makes the change in the page's data.
 * @param {(data: Docset, answer: any) => "nothing" | "itself" | "more"} settle Puts the server's
 *   answer there, and says what is not yet shown.
 */
export function change(call, body, apply, settle) {
  const [names, isWatched] = [openNames(), Boolean(document.querySelector("dialog[open]"))];
  const own = { key: keyOf(names), apply };
  pending.add(own);
  problem = "";
  if (loaded) loaded.shown = undefined;
  showState();
  return inTurn(async () => {
    let isSaved = true;
    try {
      const answer = await ask(call, { ...names, ...body });
      const news = loaded?.key === own.key ? settle(loaded.data, answer) : "nothing";
      isStale ||= news === "more";
      hasNews ||= news !== "nothing";
    } catch (error) {
      tell("Not saved", error);
      if (!isWatched) lost.push(problem);
      [isSaved, isStale] = [false, true];
    }
    if (isStale && pending.size === 1 && loaded?.key === own.key) await reload(names);
    pending.delete(own);
    if (loaded && (hasNews || !isSaved)) loaded.shown = undefined;
    if (!isSaved) draw();
    else if (hasNews && !pending.size) drawUnlessInUse();
    hasNews &&= pending.size > 0;
    showState(isSaved ? "Saved" : "Not saved");
    return isSaved;
  });
}

/**
 * Saves a change whose outcome only the server knows. Keys wait until that is shown.
 * @param {string} call @param {object | null} body Null if it concerns no one docset.
 * @param {(answer: any) => string | void} then Shows the outcome, and may say it in words.
 */
export function commit(call, body, then = () => {}) {
  const names = openNames();
  commits += 1;
  problem = "";
  showState();
  return inTurn(async () => {
    const answer = await ask(call, body ? { ...names, ...body } : {}).catch((error) =>
      tell(body ? "Not saved" : "Not undone", error),
    );
    await reload(answer?.docset ? answer : names);
    const said = answer ? then(answer) || "Saved" : "Not saved";
    draw();
    commits -= 1;
    showState(said);
    while (!commits && waitingKeys.length) {
      document.body.dispatchEvent(new KeyboardEvent("keydown", waitingKeys.shift()));
    }
    return Boolean(answer);
  });
}

addEventListener(
  "keydown",
  (event) => {
    const isTyped = /** @type {Element} */ (event.target).matches("input, select, textarea");
    const isShortcut = event.metaKey || event.ctrlKey || event.key.length > 1;
    if (isTyped || isShortcut || document.querySelector("dialog[open]")) return;
    // A key that is held down would answer what nobody has read.
    const isHeld = event.repeat && "arsu".includes(event.key);
    if (isHeld || commits) event.stopImmediatePropagation();
    if (commits && !isHeld) waitingKeys.push(event);
  },
  true,
);
for (const name of ["pointerdown", "pointerup", "pointercancel"]) {
  addEventListener(name, () => {
    isPressed = name === "pointerdown";
  });
}
addEventListener("beforeunload", (event) => {
  if (pending.size + commits) event.preventDefault();
});
