// Rewords, merges, splits and deletes the SCUs of a pyramid that a model made.

import { act, actions, edit, field, note, scuPicker } from "./controls.js";
import { commit } from "./saving.js";
import { undoable } from "./undoing.js";

/** @param {Scu} scu */
const labelInput = (scu) => h("input", { value: scu.label, required: "" });

/**
 * Returns a function that changes the pyramid as it is now, so that nothing unseen is overwritten.
 * @param {Scu} scu @param {string} call
 */
function changer(scu, call) {
  const { version } = docset;
  return (fields = {}) => undoable(commit(call, { version, uid: scu.uid, ...fields }));
}

/** @param {Scu} scu */
function reword(scu) {
  const [label, save] = [labelInput(scu), changer(scu, "reword")];
  const fields = field("What it means", label);
  edit(`Reword SCU ${scu.uid}`, fields, "Save", () => save({ label: label.value }));
}

/** @param {Scu} scu */
function merge(scu) {
  const picker = scuPicker(docset.scus.filter((each) => each.uid !== scu.uid));
  const save = changer(scu, "merge");
  const about = note(
    `It joins \u201c${scu.name}\u201d, with the sentences and peers that have it.`,
  );
  const title = `Merge another SCU into SCU ${scu.uid}`;
  edit(title, [picker.elements, about], "Merge", () => save({ other: picker.chosen().uid }));
}

/** @param {Scu} scu */
function split(scu) {
  const save = changer(scu, "split");
  const halves = ["The first SCU", "The second SCU"].map((title) => {
    const label = labelInput(scu);
    const boxes = Array.from({ length: scu.weight }, () =>
      h("input", { type: "checkbox", checked: "" }),
    );
    const choices = boxes.map((box, at) => h("label", {}, box, scu.contributors[at]?.text));
    return { label, boxes, fields: [field(title, label), boxes.length > 1 && choices] };
  });
  const about = note(
    "Neither half takes over its verdicts. Each annotation of a peer goes back to its author, and",
    " counts again once they have answered for both halves.",
  );
  edit(`Split SCU ${scu.uid}`, [halves.map((half) => half.fields), about], "Split", () =>
    save({
      labels: halves.map(({ label }) => label.value),
      contributors: halves.map(({ boxes }) => [...boxes.keys()].filter((at) => boxes[at].checked)),
    }),
  );
}

/** @param {Scu} scu */
function remove(scu) {
  const fields = [h("p", {}, scu.name), note("Its verdicts are kept, but label nothing.")];
  edit(`Delete SCU ${scu.uid}`, fields, "Delete", changer(scu, "delete"));
}

/** @param {Scu} scu */
export function editButtons(scu) {
  const confirm = () => changer(scu, "reword")({ label: scu.label });
  return (
    docset.isEditable &&
    actions(
      scu.origin === "model" && act("Confirm SCU", confirm, ".yes"),
      act("Reword", () => reword(scu)),
      docset.scus.length > 1 && act("Merge", () => merge(scu)),
      act("Split", () => split(scu)),
      docset.scus.length > 1 && act("Delete", () => remove(scu), ".no"),
    )
  );
}
