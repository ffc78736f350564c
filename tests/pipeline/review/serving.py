"""Starts `corpusdb review` on a free port of 127.0.0.1, or its sessions without a server."""

import subprocess
import sys
from contextlib import contextmanager

from corpusdb.db.database import Database
from corpusdb.judges.spec import LEXICAL
from corpusdb.pipeline.review.session import Settings, sessions


@contextmanager
def served(db, *options, annotators=("ann",), judge="lexical"):
    """Yield the server's process and each annotator's link."""
    words = ["review", "--port", "0", "--no-open", "--judge", judge, "--db", str(db), *options]
    words += [f"--annotator={name}" for name in annotators]
    command = [sys.executable, "-m", "corpusdb", *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, {name: process.stdout.readline().split()[-1] for name in annotators}
        finally:
            process.kill()


class Annotator:
    """Does what the page does, on one docset."""

    def __init__(self, db, name, dataset="local", docset="flood", **settings):
        (self.session,) = sessions(Database(str(db)), [name], Settings(judge=LEXICAL, **settings))
        self.name, self.names = name, (dataset, docset)

    def sees(self):
        return self.session.docset(*self.names)

    def labels(self):
        return {scu["uid"]: scu["label"] for scu in self.sees()["scus"]}

    def draft(self, peer="mine"):
        return next((each for each in self.sees()["drafts"] if each["peer"] == peer), None)

    def judge(self, position, uid, label, **more):
        document = self.sees()["documents"][0]
        sentence = document["sentences"][position]
        answers = sentence.get("verdicts", {}).get(uid, {}).get("answers", [])
        seen = next((a["label"] for a in answers if a["annotator"] == self.name), None)
        said = uid, label, sentence["text"], self.labels()[uid], seen
        return self.session.verdict(*self.names, document["name"], position, *said, **more)

    def begin(self, text=None, peer="mine"):
        return self.session.begin(*self.names, peer, text)

    def mark(self, uid, verdict, words=None, peer="mine", **more):
        self.session.mark(*self.names, peer, uid, self.labels()[uid], verdict, words, **more)

    def finish(self, peer="mine"):
        self.session.finish(*self.names, peer, self.sees()["version"])

    def annotate(self, text, found, peer="mine"):
        """Confirm the SCUs that are `found`, as uids with their words, and reject the others."""
        self.begin(text, peer)
        for mark in self.draft(peer)["marks"]:
            self.mark(mark["uid"], "negative", peer=peer)
        for uid, words in found.items():
            self.mark(uid, "positive", words, peer)
        self.finish(peer)

    def edit(self, action, uid, *fields):
        getattr(self.session, action)(*self.names, self.sees()["version"], uid, *fields)

    def undo(self):
        return self.session.undo()["action"]
