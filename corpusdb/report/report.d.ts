// The data that the server sends, and what the report's own scripts give these modules.

type Label = "positive" | "negative";
type Span = [start: number, end: number, uid: number, origin: string, probability?: number | null];
type Child = Node | string | false | null | undefined | Child[];
type Names = { dataset: string; docset: string };
type View = Record<string, string | undefined>;
type Words = { words?: string; start?: number };

interface Answer {
  label: Label;
  annotator: string;
  made_at: string;
  note?: string | null;
  settles: boolean;
}

interface Verdict {
  label: Label | null;
  answers: Answer[];
}

interface Sentence {
  text: string;
  source: string;
  position: number;
  number: number;
  marks: Span[];
  verdicts?: Record<number, Verdict>;
}

interface Scu {
  uid: number;
  label: string;
  name: string;
  weight: number;
  shade: string;
  origin: string;
  contributors: { text: string }[];
}

interface Item {
  sentence: number;
  uid: number;
  kind: string;
  reason: string;
}

interface Mark {
  uid: number;
  label: string;
  start: number;
  end: number;
  probability: number | null;
  verdict: Label | null;
}

interface Draft {
  peer: string;
  text: string;
  marks: Mark[];
  strays: Mark[];
  isFinished: boolean;
}

interface Claim {
  char_start: number;
  char_end: number;
  support: number | null;
  status: string | null;
  sources: { sentence: number; probability: number; span: [number, number] | null }[];
}

interface System {
  name: string;
  role: string;
  text: string;
  claims: Claim[];
  score?: number;
  scus: Record<number, [isFound: number, probability: number | null]> | null;
}

type Pane = (
  docset: Docset,
  search: RegExp | null,
  scu: Scu | undefined,
  label: string,
  light: RegExp | null,
) => [count: number, noun: string | null, make: () => Child];

interface Docset {
  systems: System[];
  dataset: string;
  name: string;
  scus: Scu[];
  byUid: Map<number, Scu>;
  documents: { name: string; sentences: Sentence[] }[];
  sentences: Sentence[];
  summaries: object[];
  queue: Item[];
  peers: { name: string; text: string }[];
  peerDisputes: { peer: string; uid: number; answers: Record<string, boolean> }[];
  drafts: Draft[];
  version: string;
  idealWeight: number;
  isEditable: boolean;
  isOutdated: boolean;
}

declare const docset: Docset;
declare const view: View;
declare const drawn: Map<string, unknown>;
declare const source: { entries: Names[] };
declare const editing: { scu(scu: Scu): Child; pair(sentence: Sentence, scu: Scu): Child };
declare const reader: { leave(): void; arrive(hasTarget: boolean): void; drawSorts(): void };
declare const PANES: Map<string, Pane>;
declare const DOCSET_KEYS: Record<string, () => unknown>;

declare function $(id: string): HTMLElement;
declare function all(selector: string, root?: ParentNode): HTMLElement[];
declare function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag | `${Tag}.${string}`,
  attributes?: Record<string, unknown>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag];
declare function fill(element: Element, children: Child[]): void;
declare function button(kind: string, attributes: object, ...children: Child[]): HTMLButtonElement;
declare function counted(count: number, noun: string): string;
declare function shaded(text: string, spans: Span[], docset: Docset, light?: RegExp | null): Child;
declare function sample(origin: string, docset: Docset, words: string): HTMLElement;
declare function bring(element: Element): void;
declare function scusOf(spans: Span[], docset: Docset): Scu[];
declare function whose(spans: Span[], docset: Docset): string;
declare function pattern(query: string): RegExp | null;
declare function matches(text: string, search: RegExp | null): boolean;
declare function prepare(docset: Docset): Docset;
declare function describeAnswer(answer: Answer): string;
declare function sourceLink(sentence: Sentence): HTMLElement;
declare function address(view: object): string;
declare function indexOf(view: View): number;
declare function step<Each>(all: Each[], current: Each | undefined, by: number): Each | undefined;
declare function stepDocset(by: number): void;
declare function go(changes: object, isSmall?: boolean): void;
declare function draw(): void;
declare function listChanges(list: HTMLSelectElement, choose: (isByKey: boolean) => void): void;
