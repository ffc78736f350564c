// Keeps the reader's place: how far each pane was scrolled, and what had the keyboard's focus.
// Each entry of the history has its own, and so has each view that a tab or key leads back to.

/** @typedef {{ id: string, steps: number[] }} Path The way down to an element from one with an id. */
/** @typedef {{ scrolls: Record<string, number>, focus?: Path }} Place */

const PANE_IDS = ["overview", "results", "pyramid", "content", "detail"];
const STORAGE_KEY = `corpusdb ${location.pathname}`;
const MOST_PLACES = 300;

/** By an entry's id, or by a view's key. @type {Map<string, Place>} */
const places = new Map(stored());
/** What is on the screen. @type {{ entry: string, key: string } | undefined} */
let shown;

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]");
  } catch {
    // A browser may deny a local file its storage. Only a reload then forgets the place.
    return [];
  }
}

/** @param {Element | null} element @returns {Path | undefined} */
function pathOf(element) {
  const parent = element?.parentElement;
  if (!element || !parent) return undefined;
  if (element.id) return { id: element.id, steps: [] };
  const above = pathOf(parent);
  return above && { ...above, steps: [...above.steps, [...parent.children].indexOf(element)] };
}

/** @param {Path} path */
function focusOn({ id, steps }) {
  /** @type {Element | undefined} */
  let element = $(id);
  for (const step of steps) element = element?.children[step];
  if (!(element instanceof HTMLElement)) return;
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** What decides the text on the screen, whichever SCU or place is chosen in it. */
function keyOfView() {
  const { dataset, docset, q, page } = view;
  return JSON.stringify(
    docset
      ? [dataset, docset, view.tab || "documents", view.label, q, view.item, view.draft]
      : [q, page],
  );
}

function leave() {
  if (!shown) return;
  const scrolls = Object.fromEntries(PANE_IDS.map((id) => [id, $(id).scrollTop]));
  for (const key of [shown.entry, shown.key]) {
    places.delete(key);
    places.set(key, { scrolls, focus: pathOf(document.activeElement) });
  }
}

/** @param {boolean} hasTarget Whether the address names something to scroll to. */
function arrive(hasTarget) {
  if (!history.state?.entry) history.replaceState({ entry: String(Math.random()) }, "");
  const [last, now] = [shown, { entry: String(history.state.entry), key: keyOfView() }];
  shown = now;
  const returned = last?.entry === now.entry ? undefined : places.get(now.entry);
  const resumed = last && last.key !== now.key && !hasTarget ? places.get(now.key) : undefined;
  const place = returned ?? resumed;
  if (!place) return;
  // The pyramid and the SCU's pane are the same in every tab, so a change of tab leaves them be.
  const ids = returned ? PANE_IDS : ["overview", "results", "content"];
  for (const id of ids) $(id).scrollTop = place.scrolls[id];
  const isFree = ids.includes(document.activeElement?.id ?? "");
  const isInText = place.focus && $(place.focus.id)?.closest("#overview, #results, #content");
  if (place.focus && (returned || (isFree && isInText))) focusOn(place.focus);
}

Object.assign(reader, { leave, arrive });
addEventListener("pagehide", () => {
  leave();
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...places].slice(-MOST_PLACES)));
  } catch {
    // As in `stored`.
  }
});

export {};
