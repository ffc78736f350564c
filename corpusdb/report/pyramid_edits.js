// Rewords, merges, splits and deletes the SCUs of a pyramid that a model made.

const changeScu = (scu, change) => save("pyramid", { version: docset.version, uid: scu.uid, ...change });
const labelInput = (scu) => h("input", { value: scu.label, required: "" });

// The version is the one that the form was opened on, so that a second try overwrites nothing unseen.
function editScu(scu, title, fields, verb, change) {
  const { version } = docset;
  edit(title, fields, verb, () => changeScu(scu, { version, ...change() }));
}

function reword(scu) {
  const label = labelInput(scu);
  editScu(scu, `Reword SCU ${scu.uid}`, field("What it means", label), "Save", () => ({ action: "reword", label: label.value }));
}

function merge(scu) {
  const picker = scuPicker(docset.scus.filter((each) => each !== scu));
  const note = h("p.note", {}, `It joins \u201c${scu.name}\u201d. Its own verdicts are kept, but label nothing.`);
  editScu(scu, `Merge another SCU into SCU ${scu.uid}`, [picker.elements, note], "Merge", () => ({ action: "merge", other: picker.chosen().uid }));
}

function split(scu) {
  const halves = [0, 1].map(() => ({ label: labelInput(scu), boxes: scu.contributors.map(() => h("input", { type: "checkbox", checked: "" })) }));
  const fields = halves.map(({ label, boxes }, half) => [
    field(half ? "The second SCU" : "The first SCU", label),
    boxes.length > 1 && boxes.map((box, at) => h("label", {}, box, scu.contributors[at].text)),
  ]);
  const asked = ({ label, boxes }) => ({ label: label.value, contributors: [...boxes.keys()].filter((at) => boxes[at].checked) });
  const note = h("p.note", {}, "Neither half takes over its verdicts, or its place in annotated peers.");
  editScu(scu, `Split SCU ${scu.uid}`, [fields, note], "Split", () => ({ action: "split", halves: halves.map(asked) }));
}

function remove(scu) {
  const note = h("p.note", {}, "This cannot be undone. Its verdicts are kept, but label nothing.");
  editScu(scu, `Delete SCU ${scu.uid}`, [h("p", {}, scu.name), note], "Delete", () => ({ action: "delete" }));
}

editing.scu = (scu) =>
  docset.version &&
  actions(
    scu.modelMade && act("Confirm SCU", () => changeScu(scu, { action: "reword", label: scu.label }), ".yes"),
    act("Reword", () => reword(scu)),
    docset.scus.length > 1 && act("Merge", () => merge(scu)),
    act("Split", () => split(scu)),
    docset.scus.length > 1 && act("Delete", () => remove(scu), ".no"),
  );
