"""Two annotators, edits, undo, rebuilds and model reruns, in any order."""

import shutil
import tempfile
from contextlib import chdir, suppress
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from corpusdb import Corpus, CorpusError
from tests.floods import BOATS, BRIDGE, LEVEE, rows
from tests.pipeline.review.conftest import LINKS, PEER, REFERENCES, SCORES, SCUS, build
from tests.pipeline.review.serving import Annotator

WHO, NUMBER = st.sampled_from(["ann", "bo"]), st.integers(0, 3)
LABEL = st.sampled_from(["positive", "negative"])
LOGS = (
    "SELECT annotator, made_at, label, position, scu_uid, note, undoes FROM correction_history",
    "SELECT annotator, made_at, action, content, undoes FROM study_history",
)
PAIRS = "SELECT position, scu_uid, label, verdicts_for, verdicts_against FROM sentence_pair"


class Study(RuleBasedStateMachine):
    def __init__(self, start):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp(dir=start.parent))
        self.corpus = Corpus(shutil.copy(start, self.folder))
        self.people = {name: Annotator(self.corpus.file, name) for name in ("ann", "bo")}
        self.entries, self.actor, self.references = set(), None, REFERENCES

    def teardown(self):
        shutil.rmtree(self.folder)

    def scu(self, who, number):
        uids = sorted(self.people[who].labels())
        return uids[number % len(uids)]

    def answers(self, who):
        draft = self.people[who].draft() or {"marks": [], "strays": []}
        marks = draft["marks"] + draft["strays"]
        return sorted((m["label"], m["verdict"], m["start"]) for m in marks if m["verdict"])

    def state(self):
        shown = [
            sorted(rows(self.corpus, query), key=repr) for query in (LINKS, SCORES, SCUS, PAIRS)
        ]
        return shown, [self.answers(who) for who in self.people]

    def act(self, who, action, is_tried_first):
        """Do something. If it `is_tried_first`, undo must bring all back; then do it again."""
        self.actor, other = who, next(name for name in self.people if name != who)
        before, entries = self.state(), self.log()
        with suppress(CorpusError):
            action(self.people[who])
        if is_tried_first and self.log() != entries:
            self.people[who].undo()
            assert self.state() == before
            action(self.people[who])
        return before[1][list(self.people).index(other)], self.answers(other)

    def log(self):
        return {row for query in LOGS for row in rows(self.corpus, query)}

    @rule(
        who=WHO,
        position=NUMBER,
        scu=NUMBER,
        label=LABEL | st.just("withdrawn"),
        tries=st.booleans(),
    )
    def judge(self, who, position, scu, label, tries):
        self.act(who, lambda one: one.judge(position, self.scu(who, scu), label), tries)

    @rule(who=WHO, scu=NUMBER, label=LABEL, tries=st.booleans())
    def mark(self, who, scu, label, tries):
        if not self.people[who].draft():
            self.people[who].begin(PEER)
        theirs = self.act(who, lambda one: one.mark(self.scu(who, scu), label, "residents"), tries)
        assert theirs[0] == theirs[1]

    @rule(who=WHO, tries=st.booleans())
    def finish(self, who, tries):
        for mark in (self.people[who].draft() or {"marks": []})["marks"]:
            self.people[who].mark(mark["uid"], mark["verdict"] or "negative")
        self.act(who, lambda one: one.finish(), tries)

    @rule(who=WHO, scu=NUMBER, other=NUMBER, tries=st.booleans())
    def merge(self, who, scu, other, tries):
        uids = self.scu(who, scu), self.scu(who, other)
        confirmed = "SELECT DISTINCT position FROM sentence_pair WHERE verdicts_for > 0 ORDER BY 1"
        before = rows(self.corpus, confirmed)
        self.act(who, lambda one: one.edit("merge", *uids), tries)
        assert rows(self.corpus, confirmed) == before

    @rule(who=WHO, scu=NUMBER, label=st.sampled_from([LEVEE, "A flood"]), tries=st.booleans())
    def reword(self, who, scu, label, tries):
        before = sorted(rows(self.corpus, PAIRS))
        self.act(who, lambda one: one.edit("reword", self.scu(who, scu), label), tries)
        # A label may also bring back the verdicts of an earlier pyramid's SCU.
        assert {pair for pair in before if any(pair[3:])} <= set(
            rows(self.corpus, PAIRS)
        ) or label == LEVEE

    @rule(who=WHO, scu=NUMBER, splits=st.booleans(), tries=st.booleans())
    def split_or_delete(self, who, scu, splits, tries):
        change = ("split", [BRIDGE, "A flood"], [[0], [0]]) if splits else ("delete",)
        self.act(who, lambda one: one.edit(change[0], self.scu(who, scu), *change[1:]), tries)

    @rule(who=WHO)
    def undo(self, who):
        self.act(who, lambda one: one.undo(), False)

    @rule(references=st.sampled_from([REFERENCES, REFERENCES, [f"{LEVEE} {BOATS}"]]))
    def rebuild(self, references):
        before, answers = self.state()
        with chdir(self.folder.parent):
            build(self.corpus, references)
        assert self.state()[1] == answers
        if references == self.references and any(answers):
            assert self.state()[0] == before
        self.references = references

    @rule(threshold=st.sampled_from([0.5, 1]), outdated=st.sampled_from([None, "keep", "replace"]))
    def run_the_models(self, threshold, outdated):
        answers = self.state()[1]
        with suppress(CorpusError):
            self.corpus.autopyramid(judge="lexical", threshold=threshold, outdated=outdated)
        self.corpus.autolabel(judge="lexical")
        assert self.state()[1] == answers

    @invariant()
    def no_entry_is_lost_or_changes_its_author(self):
        entries, self.entries = self.entries, self.log()
        assert entries <= self.entries
        assert {row[0] for row in self.entries - entries} & {*self.people} <= {self.actor}
        self.actor = None

    @invariant()
    def labels_are_the_majoritys_and_the_corpus_is_sound(self):
        for _, _, label, yes, no in rows(
            self.corpus, f"{PAIRS} WHERE verdicts_for + verdicts_against > 0"
        ):
            assert label == ("positive" if yes > no else "negative" if no > yes else "unjudged")
        assert {row["check"] for row in self.corpus.check() if row["faults"]} <= {"references"}


def test_no_entry_is_lost_or_changes_its_author(corpus):
    build(corpus)
    # Shrinking a failure would take many minutes.
    how = settings(
        max_examples=max(settings().max_examples // 12, 1),
        stateful_step_count=20,
        phases=[Phase.generate],
    )
    run_state_machine_as_test(lambda: Study(corpus.file), settings=how)
