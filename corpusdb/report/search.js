// Finds a phrase however a text is typed or tokenised, and a peer's sentence among the sources.

const SPELLINGS = [
  ["'", "\u2018", "\u2019", "`", "\u00b4"],
  ['"', "\u201c", "\u201d", "\u201e", "``", "''"],
  ["-", "\u2010", "\u2011", "\u2013", "\u2014", "--"],
  ["...", "\u2026"],
  ["(", "-lrb-"],
  [")", "-rrb-"],
];
const TOKEN = /-[lr]rb-|``|''|--|\.\.\.|[\p{L}\p{M}\p{N}]+|\S/gu;
const MOST_CANDIDATES = 8;

const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\/]/g, "\\$&");

// Case does not count, nor does spacing beside a mark, nor the shape of a quote or dash.
function pattern(query) {
  const isWord = (token) => /^[\p{L}\p{M}\p{N}]/u.test(token);
  const tokens = query.normalize("NFC").toLowerCase().replace(/\s+(?=n['\u2019]t\b)/g, "").match(TOKEN) ?? [];
  const parts = tokens.map((token, at) => {
    const gap = !at ? "" : isWord(token) && isWord(tokens[at - 1]) ? "\\s+" : "\\s*";
    const spellings = SPELLINGS.find((each) => each.includes(token)) ?? [token];
    // A tokeniser writes "did n't".
    const isNegated = SPELLINGS[0].includes(tokens[at + 1]) && tokens[at + 2] === "t";
    return `${gap}(?:${spellings.map(escaped).join("|").replace(isNegated ? /n$/ : /$^/, "\\s*n")})`;
  });
  return parts.length ? new RegExp(parts.join(""), "giu") : null;
}

const matches = (text, search) => !search || text.search(search) >= 0;
const hitsIn = (text, search) => [...text.matchAll(search)].map((found) => [found.index, found.index + found[0].length]);

// Each hit in a docset's documents, as the sentences that it runs through and its part of each.
function documentHits(docset, search) {
  return docset.documents.flatMap(({ sentences }) => {
    let [first, start] = [0, 0];
    return hitsIn(sentences.map((sentence) => sentence.text).join(" "), search).map(([low, high]) => {
      while (start + sentences[first].text.length <= low) start += sentences[first++].text.length + 1;
      const parts = [];
      for (let [n, at] = [first, start]; at < high; at += sentences[n++].text.length + 1) parts.push([sentences[n], [low - at, high - at]]);
      return parts;
    });
  });
}

// The same by sentence.
function hitsBySentence(docset, search) {
  const found = new Map();
  for (const [sentence, hit] of search ? documentHits(docset, search).flat() : []) found.set(sentence, [...(found.get(sentence) ?? []), hit]);
  return found;
}

const lettersOf = (text) => text.normalize("NFKD").toLowerCase().replace(/-[lr][rsc]b-|&\w+;|[^\p{L}\p{N}]/gu, "");

// The numbers of the sentences in which the documents have a text word for word.
function candidatesOf(text, docset) {
  const wanted = lettersOf(text);
  const found = [];
  for (const source of wanted ? docset.documents : []) {
    source.letters ??= source.sentences.map((sentence) => lettersOf(sentence.text));
    source.whole ??= source.letters.join("");
    const at = source.whole.indexOf(wanted);
    let end = 0;
    for (const [position, letters] of at < 0 ? [] : source.letters.entries()) {
      if (end < at + wanted.length && at < (end += letters.length)) found.push(source.sentences[position].number);
    }
  }
  // Those that are little more than the text come first.
  if (found.length > MOST_CANDIDATES) found.sort((a, b) => docset.sentences[a].text.length - docset.sentences[b].text.length);
  return found;
}
