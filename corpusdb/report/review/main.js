// Turns the report's page into that of `review`: its docsets come from the server, and can be changed.

import { addScu, annotatePane, answerMarkByKey } from "./annotating.js";
import { actions, listKey } from "./controls.js";
import { drawLinkBar, openLinks, stepSentence } from "./linking.js";
import { editButtons } from "./pyramid_edits.js";
import { answerItemByKey, queuePane } from "./queue.js";
import { ask, live, load, tell } from "./saving.js";
import { undo } from "./undoing.js";
import { verdictButtons } from "./verdicts.js";

/** The last question of each call, and its answer once that has come.
 * @type {Map<string, { question: string, answer?: any }>} */
const asked = new Map();

/**
 * Gives the answer to a call if it is here. If not, it asks, and then draws.
 * @param {string} call @param {object} body @param {(data: any) => unknown} receive
 */
function answerTo(call, body, receive = (data) => data) {
  const question = JSON.stringify(body);
  if (asked.get(call)?.question !== question) {
    const own = { question, answer: /** @type {unknown} */ (undefined) };
    asked.set(call, own);
    ask(call, body).then(
      (data) => {
        own.answer = receive(data);
        draw();
      },
      (error) => tell("Not loaded", error),
    );
  }
  return asked.get(call)?.answer;
}

function drawOverview() {
  const pages = Math.ceil(live.names.length / live.perPage);
  const page = Math.min(Math.max(Math.floor(Number(view.page)) || 1, 1), pages || 1);
  const answer = answerTo("overview", { page: page - 1 });
  if (!answer || drawn.get("overview") === answer) return;
  drawn.set("overview", answer);
  /** @param {number} to @param {string} label */
  const link = (to, label) =>
    to >= 1 && to <= pages && h("a", { href: address({ page: to }) }, label);
  const first = address({ ...source.entries[(page - 1) * live.perPage], tab: "queue" });
  const begin = h(
    "a",
    { href: first },
    `Begin with the ${live.adjudicates ? "disputes" : "queue"}`,
  );
  const place = h("span.note", {}, `The figures are for page ${page} of ${pages}.`);
  const pager = pages > 1 && [place, link(page - 1, "Previous"), link(page + 1, "Next")];
  const who = h("span.note", {}, `Changes are saved as ${live.annotator}.`);
  fill($("overview"), [h("h1", {}, "Review"), actions(who, pages > 0 && begin, pager)]);
  // The server made this HTML, with all text escaped.
  $("overview").insertAdjacentHTML("beforeend", answer.html);
}

function afterDraw() {
  if (docset) {
    asked.clear();
    drawLinkBar();
  } else if (!view.q) drawOverview();
}

/** @param {Label} [label] */
function answerByKey(label) {
  if (view.tab === "queue") answerItemByKey(label);
  if (view.tab === "annotate") answerMarkByKey(label);
}

Object.assign(source, {
  entries: live.names.map(([dataset, name]) => ({ dataset, docset: name })),
  load,
  search: (/** @type {string} */ q) =>
    answerTo("search", { q }, (found) => ({ ...found, docsets: found.docsets.map(prepare) })),
  afterDraw,
});
Object.assign(editing, { scu: editButtons, pair: verdictButtons });
PANES.set("queue", () => [1, null, queuePane]);
PANES.set("annotate", () => [1, null, annotatePane]);
Object.assign(DOCSET_KEYS, {
  a: () => answerByKey("positive"),
  r: () => answerByKey("negative"),
  s: () => answerByKey(),
  u: undo,
  l: () => (view.tab === "annotate" ? addScu() : openLinks()),
  ".": () => stepSentence(1),
  ",": () => stepSentence(-1),
});
listKey([",", "."], "previous and next sentence");
listKey(["l"], "link the sentence or the selected words to an SCU");
listKey(["4", "5"], "the queue, and annotating a peer");
listKey(["a", "r", "s"], "there: accept, reject, skip");
listKey(["u"], "undo your last action of any kind");
