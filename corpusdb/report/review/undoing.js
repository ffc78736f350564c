// Takes back the last action. The server knows them all but the skips, which store nothing.

import { commit, live, load } from "./saving.js";

/** @type {Record<string, string>} */
const ACTIONS = {
  verdict: "the verdict",
  begin: "starting on the peer",
  mark: "the answer",
  finish: "finishing the peer",
  discard: "deleting the annotation",
  reword: "the rewording",
  merge: "the merge",
  split: "the split",
  delete: "deleting the SCU",
};
/** This tab's steps: a skip with the view that it left, or else a saved change.
 * @type {{ from?: View }[]} */
const steps = [];

export function skipped() {
  steps.push({ from: { ...view } });
}

/** Notes a change as a step, unless it fails. @param {Promise<boolean>} saving */
export async function undoable(saving) {
  const own = {};
  steps.push(own);
  const isSaved = await saving;
  if (!isSaved && steps.includes(own)) steps.splice(steps.indexOf(own), 1);
  return isSaved;
}

/** @param {Names & { action: string, uid?: number, peer?: string, document?: string, position?: number }} undone */
function viewOf(undone) {
  const { action, uid, peer } = undone;
  if (peer) return { tab: "annotate", draft: action === "begin" ? "" : peer, item: uid ?? "" };
  if (action !== "verdict") return { scu: uid };
  const data = load(undone);
  const sentence = data?.sentences.find(
    (each) => each.source === undone.document && each.position === undone.position,
  )?.number;
  const item = data?.queue.find((each) => each.sentence === sentence && each.uid === uid);
  if (item && (view.tab === "queue" || live.adjudicates)) {
    return {
      tab: "queue",
      item: `${sentence}-${uid}`,
      kind: view.kind === item.kind ? view.kind : "",
    };
  }
  return { tab: "", label: "", sentence, scu: uid };
}

export function undo() {
  const from = steps.pop()?.from;
  if (from) return go({ item: "", ...from }, true);
  commit("undo", null, (undone) => {
    go({ dataset: undone.dataset, docset: undone.docset, q: "", ...viewOf(undone) }, true);
    return `Undid ${ACTIONS[undone.action]}`;
  });
}
