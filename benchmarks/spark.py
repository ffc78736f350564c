"""SPARK's topics, and where its people (Ernst et al. 2024) found each unit in the documents."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from benchmarks import shared
from corpusdb.records import Span
from corpusdb.text.words import count_letters, fold

UNITS, TABLE = (shared.SHARED / "open/spark" / f for f in ("docsets.jsonl", "multi_news.jsonl"))
_LINKS = shared.ANSWERS / "open/spark-links.jsonl"
Row = Mapping[str, Any]


class Spark:
    """People's spans, counted in letters, which no reader's spacing can shift."""

    def __init__(self) -> None:
        topics = list(map(json.loads, UNITS.read_text().splitlines()))
        names = [topic["docset"] for topic in topics]
        self.chosen_on, self.held_out = names[::2], names[1::2]
        self._texts = {t["docset"]: fold(" ".join(_texts(t))) for t in topics}
        starts = {
            each["id"]: sum(len(text) + 1 for text in _texts(topic)[:number])
            for topic in topics
            for number, each in enumerate(topic["documents"])
        }
        self._spans = defaultdict[str, list[tuple[int, int, int]]](list)
        for link in map(json.loads, _LINKS.read_text().splitlines()):
            text, at = self._texts[link["docset"]], starts[link["document"]]
            low, high = (count_letters(text, 0, at + link[key]) for key in ("start", "end"))
            self._spans[link["docset"]].append((low, high, link["scu_uid"]))

    def marked(self, docset: str, sentences: Iterable[str]) -> list[dict[int, list[Span]]]:
        """Return the spans of each unit in each of a topic's sentences, in its own letters."""
        text, end, found = self._texts[docset].replace(" ", ""), 0, []
        for own in (fold(sentence).replace(" ", "") for sentence in sentences):
            end = (start := text.index(own, end)) + len(own)
            found.append(spans := defaultdict[int, list[Span]](list))
            for low, high, uid in self._spans[docset]:
                if max(low, start) < min(high, end):
                    spans[uid].append((max(low, start) - start, min(high, end) - start))
        return list(map(dict, found))


def _texts(topic: Row) -> list[str]:
    return [each["text"] for each in topic["documents"]]
