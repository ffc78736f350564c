// Gives the annotator's own verdict on a sentence and an SCU, or their adjudication.

import { act, actions, editor } from "./controls.js";
import { change, live } from "./saving.js";
import { undoable } from "./undoing.js";

/** @param {Answer} answer */
const isOwn = (answer) =>
  answer.annotator === live.annotator && answer.settles === live.adjudicates;

/** @param {Sentence} sentence @param {number} uid */
export const ownAnswer = (sentence, uid) => sentence.verdicts?.[uid]?.answers.find(isOwn);

/**
 * Resolves to whether it was saved. The caller draws.
 * @param {Sentence} sentence @param {Scu} scu @param {Label | "withdrawn"} label
 * @param {Words & { note?: string }} more
 */
export function judge(sentence, scu, label, more = {}) {
  const { source: document, position, text } = sentence;
  /** @param {Docset} data @param {Verdict | null} verdict */
  const put = (data, verdict) => {
    const own = data.documents.find((each) => each.name === document)?.sentences[position];
    if (!own) return;
    own.verdicts = { ...own.verdicts, ...(verdict && { [scu.uid]: verdict }) };
    if (!verdict) delete own.verdicts[scu.uid];
  };
  const others = sentence.verdicts?.[scu.uid]?.answers.filter((answer) => !isOwn(answer)) ?? [];
  const { annotator, adjudicates: settles } = live;
  const said = { annotator, settles, made_at: new Date().toISOString(), note: more.note };
  const expected =
    label === "withdrawn" ? null : { label, answers: [...others, { ...said, label }] };
  // The server refuses if another tab has changed the annotator's verdict since it was `seen`.
  const seen = ownAnswer(sentence, scu.uid)?.label ?? null;
  const body = {
    document,
    position,
    text,
    uid: scu.uid,
    scu_label: scu.label,
    label,
    seen,
    ...more,
  };
  /** @param {Docset} data @param {{ verdict: Verdict | null }} answer */
  const settle = (data, { verdict }) => {
    put(data, verdict);
    return verdict?.answers.length === 1 && expected && !more.words ? "nothing" : "itself";
  };
  return undoable(change("verdict", body, (data) => put(data, expected), settle));
}

/** @param {Sentence} sentence @param {Scu} scu */
export function verdictButtons(sentence, scu) {
  const own = ownAnswer(sentence, scu.uid)?.label;
  /** @param {Label | "withdrawn"} label */
  const give = (label) => () => {
    editor.close();
    judge(sentence, scu, label);
    draw();
  };
  return actions(
    own !== "positive" && act("Confirm", give("positive"), ".yes"),
    own !== "negative" && act("Reject", give("negative"), ".no"),
    own && act("Withdraw", give("withdrawn")),
  );
}

/** Everyone's answers, side by side. @param {[who: string, isYes: boolean, more?: string | null][]} answers */
export function sideBySide(answers) {
  const cards = answers.map(([who, isYes, more]) =>
    h(
      `div.answer.${isYes ? "yes" : "no"}`,
      {},
      h("b", {}, who),
      h("p", {}, isYes ? "yes" : "no"),
      more && h("small", {}, more),
    ),
  );
  return h("div.answers", {}, cards);
}
