"""Implements `--matcher copeck`, the sentence matcher of Copeck and Szpakowicz (2005).

It takes the peer sentence in which a contributor's first part ends. A source sentence matches if
each of the two occurs in the other with at most 25% edits, ignoring case. Every part of the
contributor is placed at those whole sentences.
"""

from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import Indel, LCSseq, Levenshtein

from corpusdb.matching import records
from corpusdb.matching.contributors import contributor_sentences
from corpusdb.matching.records import Labels, Peer, PeerSource, Pick, Placement, Sentence
from corpusdb.text.sentences import sentence_spans
from corpusdb.text.words import split_words

# Two texts that match both ways are at least this similar, so rapidfuzz can rule out the rest.
_LEAST_SIMILARITY = 0.7


def allowed_edits(pattern: str) -> int:
    """Return how many edits "25%" allows in String::Approx, the Perl module that the paper used."""
    return 24 * len(pattern) // 100 + 1


def occurs_in(pattern: str, text: str) -> bool:
    """Return whether some substring of `text` is within the allowed edits of `pattern`.

    rapidfuzz has no substring edit distance, so this is the bit-vector search of Myers (1999).
    """
    limit = allowed_edits(pattern)
    if Levenshtein.distance(pattern, text, score_cutoff=limit) <= limit:
        return True
    masks: dict[str, int] = {}
    for position, char in enumerate(pattern):
        masks[char] = masks.get(char, 0) | 1 << position
    top, full = 1 << len(pattern) - 1, (1 << len(pattern)) - 1
    rises, falls, distance = full, 0, len(pattern)
    for char in text:
        equal = masks.get(char, 0)
        level = (((equal & rises) + rises) ^ rises) | equal | falls
        up, down = falls | ~(level | rises), rises & level
        distance += bool(up & top) - bool(down & top)
        if distance <= limit:
            return True
        rises, falls = (down << 1 | ~(level | up << 1)) & full, up << 1 & level & full
    return False


class TwoWayMatcher:
    """Finds the source sentences that a summary sentence matches."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        # The paper's model of a document has no title.
        self._sentences = [sentence for sentence in sentences if not sentence.is_headline]
        self._texts = [sentence.text.lower() for sentence in self._sentences]

    def find(self, text: str) -> list[tuple[Sentence, float]]:
        """Return each source sentence that matches a text, with its edit similarity."""
        text = text.lower()
        near = process.extract(
            text,
            self._texts,
            scorer=Indel.normalized_similarity,
            # The one free edit weighs much in a very short sentence.
            score_cutoff=_LEAST_SIMILARITY if len(text) > 20 else 0.4,
            limit=None,
        )
        return [
            (self._sentences[at], round(Levenshtein.normalized_similarity(text, source), 4))
            for source, _, at in sorted(near, key=lambda hit: hit[2])
            if occurs_in(text, source) and occurs_in(source, text)
        ]


def match_sentences(sentences: Sequence[Sentence], peers: Sequence[Peer]) -> Labels:
    """Place each contributor at the source sentences that match its peer sentence."""
    matcher = TwoWayMatcher(sentences)
    labels = Labels([], [], [])
    for peer in peers:
        _match_peer(peer, matcher, labels)
    return labels


def _match_peer(peer: Peer, matcher: TwoWayMatcher, labels: Labels) -> None:
    spans = sentence_spans(peer.text)
    hits = [matcher.find(peer.text[start:end]) for start, end in spans]
    ids = ([hit.id for hit, _ in found] for found in hits)
    labels.sources.append(list(map(PeerSource, spans, ids)))
    if peer.is_reference:
        return
    doubted: set[int] = set()
    for parts, holder in contributor_sentences(peer, spans):
        has_span = any(part.span for part in parts)
        reason = records.NOT_IN_SOURCE if has_span else parts[0].reason_without_span
        for part in parts:
            found = [
                Placement(
                    part.id, hit.id, hit.start, hit.start + len(hit.text), "copeck", similarity
                )
                for hit, similarity in ([] if holder is None else hits[holder])
            ]
            labels.placements.extend(found or [Placement(part.id, reason=reason)])
            if part.has_scu:
                # The method overlooks a contributor's other sentences, which are no negatives.
                low, high = part.span or (0, len(peer.text))
                touched = {n for n, span in enumerate(spans) if span[0] < high and low < span[1]}
                doubted |= touched - {holder} if part.is_linkable else touched

    picks: dict[int, Pick] = {}
    for number, (start, end) in enumerate(spans):
        for hit, _ in hits[number]:
            words = (split_words(text.lower()) for text in (peer.text[start:end], hit.text))
            shown = LCSseq.similarity(*words)
            earlier = picks.get(hit.id, Pick(peer.id, hit.id, 0, False))
            in_doubt = earlier.in_doubt or number in doubted
            picks[hit.id] = Pick(peer.id, hit.id, max(shown, earlier.words_shown), in_doubt)
    labels.picks.extend(picks.values())
