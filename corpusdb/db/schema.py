"""Defines the tables. The migrations make the same ones, and a test checks that they agree."""

from typing import Any

from sqlalchemy import (
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    PrimaryKeyConstraint,
    Table,
    Text,
    UniqueConstraint,
    false,
)

# SQLite's batch migrations can change only constraints that have names.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def _table(name: str, *parts: Any) -> Table:
    return Table(name, metadata, *parts)


def _numbered(name: str, *parts: Any) -> Table:
    # Writers hold a lock and number their own rows, so that whole trees go in as batches.
    return _table(name, Column("id", Integer, primary_key=True, autoincrement=False), *parts)


def _link(table: str, ondelete: str = "CASCADE", **options: Any) -> Column[int]:
    options = {"nullable": False, "index": True, **options}
    return Column(f"{table}_id", ForeignKey(f"{table}.id", ondelete=ondelete), **options)


def _required(name: str, type_: Any = Text) -> Column[Any]:
    return Column(name, type_, nullable=False)


def _of_run() -> tuple[Any, ...]:
    return (
        _required("run_id", Integer),
        _required("docset_id", Integer),
        ForeignKeyConstraint(
            ["run_id", "docset_id"],
            ["run_docset.run_id", "run_docset.docset_id"],
            ondelete="CASCADE",
        ),
    )


def _pair(table: str, first: str, second: str) -> tuple[Any, ...]:
    return (
        Column(first, ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False),
        Column(second, ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, index=True),
        _required("value", Double),
        CheckConstraint("value BETWEEN 0 AND 1", name="value"),
    )


dataset = _numbered("dataset", _required("name"), UniqueConstraint("name"))

topic = _numbered(
    "topic",
    _link("dataset", index=False),
    _required("docset_name"),
    Column("title", Text),
    Column("narrative", Text),
    _required("checksum"),
    Column("category", Text),
    UniqueConstraint("dataset_id", "docset_name", "checksum"),
)

topic_document = _table(
    "topic_document",
    _link("topic", primary_key=True, index=False),
    Column("document_name", Text, primary_key=True, index=True),
)

docset = _numbered(
    "docset",
    _link("dataset", index=False),
    _required("name"),
    _required("topic_name"),
    _link("topic", "SET NULL", nullable=True),
    Column("word_limit", Integer),
    Column("split", Text),
    # Its place in its dataset, from 0. It is NULL until the build that adds it has finished.
    Column("position", Integer),
    # An ISO 639 code. It is found from the texts, unless `--language` gave it.
    Column("language", Text, nullable=False, server_default="en"),
    Column("given_language", Text),
    UniqueConstraint("dataset_id", "name"),
)

# A file that holds many docsets has a row of its own, and one at `path#section` for each of them.
source_file = _numbered(
    "source_file",
    _required("path"),
    _required("chosen_dataset"),
    _required("container"),
    Column("sha256", Text),
    _required("outcome"),
    _link("dataset", nullable=True),
    _link("docset", nullable=True),
    _required("docset_is_guess", Boolean),
    Column("section", Text),
    # The release that read it, and what it said of its docset. All are NULL up to release 0.5.0.
    Column("version", Text),
    Column("topic_name", Text),
    Column("word_limit", Integer),
    Column("split", Text),
    # A section's place among its file's, which `evaluate` lines a system's outputs up by.
    Column("position", Integer),
    # From a section's `RowIdentity`. Its docset has another name than `row_id` if that was taken.
    Column("row_id", Text),
    Column("row_texts", Text),
    # As JSON, for each row of a table that gave nothing: the sections before it, and its split.
    Column("gaps", Text),
    # The section has left its file, and is kept since nothing was pruned.
    Column("is_gone", Boolean),
    UniqueConstraint("path", "chosen_dataset"),
    CheckConstraint("outcome IN ('stored', 'skipped', 'refused')", name="outcome"),
    CheckConstraint("outcome <> 'stored' OR sha256 IS NOT NULL", name="checksum"),
)

ingest_issue = _numbered(
    "ingest_issue",
    _link("source_file"),
    Column("line", Integer),
    _required("outcome"),
    _required("kind"),
    _required("message"),
    CheckConstraint("outcome IN ('repaired', 'warning', 'skipped', 'refused')", name="outcome"),
)

document = _numbered(
    "document",
    _required("name"),
    Column("published", Text),
    Column("headline", Text),
    _required("text"),
    _required("checksum"),
    Column("is_split", Boolean, nullable=False, server_default=false()),
    # The language by whose rules its sentences were cut.
    Column("language", Text, nullable=False, server_default="en"),
    UniqueConstraint("checksum"),
    Index(None, "name"),
)

docset_document = _table(
    "docset_document",
    _link("docset", primary_key=True, index=False),
    _link("document", primary_key=True),
    _required("name"),
    _required("is_by_topic", Boolean),
    Column("position", Integer),
    UniqueConstraint("docset_id", "name"),
)

sentence = _numbered(
    "sentence",
    _link("document", index=False),
    _required("position", Integer),
    _required("char_start", Integer),
    _required("char_end", Integer),
    _required("is_headline", Boolean),
    _required("word_count", Integer),
    _required("text"),
    UniqueConstraint("document_id", "position"),
    CheckConstraint("0 <= char_start AND char_start < char_end", name="span"),
    CheckConstraint("word_count > 0", name="word_count"),
)

# Here and in `annotation`, stated_name is the file's own name for a peer that had to be renamed.
summary = _numbered(
    "summary",
    _link("docset", index=False),
    _required("author"),
    _required("role"),
    _required("text"),
    _required("checksum"),
    Column("stated_name", Text),
    # The file of outputs that `evaluate` or `trace` kept it from. It is NULL if `build` stored it.
    Column("kept_from", Text),
    UniqueConstraint("docset_id", "checksum"),
    CheckConstraint("role IN ('reference', 'peer')", name="role"),
)

# The units that `autopyramid --llm` got for a reference, as a JSON list.
model_reply = _table(
    "model_reply",
    _link("summary", index=False),
    _required("writer"),
    _required("units"),
    PrimaryKeyConstraint("summary_id", "writer"),
)

chat_verdict = _table(
    "chat_verdict", _required("digest"), _required("verdict"), PrimaryKeyConstraint("digest")
)

# `model` is the signature of the model that made it, and NULL if people did.
pyramid = _numbered(
    "pyramid",
    _link("docset", index=False),
    _required("text"),
    _required("reference_count", Integer),
    _required("checksum"),
    Column("model", Text),
    # People's work in `study_entry` rests on it; and its references have changed since it was made.
    *(
        Column(n, Boolean, nullable=False, server_default=false())
        for n in ("is_held", "is_outdated")
    ),
    UniqueConstraint("docset_id", "checksum"),
    CheckConstraint("reference_count > 0", name="reference_count"),
)

pyramid_reference = _numbered(
    "pyramid_reference",
    _link("pyramid", index=False),
    _required("author"),
    _required("char_start", Integer),
    _required("char_end", Integer),
    UniqueConstraint("pyramid_id", "author"),
    CheckConstraint("0 <= char_start AND char_start <= char_end", name="span"),
)

scu = _numbered(
    "scu",
    _link("pyramid", index=False),
    _required("position", Integer),
    _required("uid", Integer),
    _required("label"),
    Column("comment", Text),
    _required("weight", Integer),
    UniqueConstraint("pyramid_id", "uid"),
    CheckConstraint("weight >= 0", name="weight"),
)

# A docset's files may hold several versions of its pyramid. This names the SCU that stands for
# each uid in the views.
docset_scu = _table(
    "docset_scu",
    _link("docset", primary_key=True, index=False),
    Column("uid", Integer, primary_key=True, autoincrement=False),
    _link("scu"),
)

annotation = _numbered(
    "annotation",
    _link("docset", index=False),
    _link("pyramid"),
    _required("peer"),
    Column("annotator", Text),
    _required("text"),
    _required("scu_count", Integer),
    _required("repetitions", Integer),
    _required("weight_sum", Integer),
    _required("modified_score", Double),
    Column("original_score", Double),
    _required("checksum"),
    Column("stated_name", Text),
    UniqueConstraint("docset_id", "checksum"),
    CheckConstraint("modified_score >= 0", name="modified_score"),
    CheckConstraint("original_score BETWEEN 0 AND 1", name="original_score"),
)

# A pyramid's contributors have no annotation; a peer's non-matching ones have no SCU. `scu_id` is
# in the version of the pyramid that a peer embeds, and `scu_uid` is the uid that the views show.
contributor = _numbered(
    "contributor",
    _link("scu", nullable=True),
    _link("annotation", nullable=True),
    _required("scu_uid", Integer),
    _required("label"),
    Column("comment", Text),
    CheckConstraint("scu_id IS NOT NULL OR annotation_id IS NOT NULL", name="owner"),
)

contributor_part = _numbered(
    "contributor_part",
    _link("contributor", index=False),
    _required("position", Integer),
    _required("label"),
    Column("char_start", Integer),
    Column("char_end", Integer),
    Column("original_start", Integer),
    Column("original_end", Integer),
    _required("is_found", Boolean),
    _link("pyramid_reference", nullable=True),
    UniqueConstraint("contributor_id", "position"),
    CheckConstraint("0 <= char_start AND char_start <= char_end", name="span"),
    CheckConstraint("NOT is_found OR char_end IS NOT NULL", name="found"),
)

RECORD_TABLES = (topic, document, summary, annotation, pyramid)

# What each file gave. Records are stored once by checksum, and live while some file gives them.
file_record = _numbered(
    "file_record",
    _link("source_file"),
    *(_link(table.name, nullable=True) for table in RECORD_TABLES),
    CheckConstraint(
        " + ".join(f"CASE WHEN {t.name}_id IS NULL THEN 0 ELSE 1 END" for t in RECORD_TABLES)
        + " = 1",
        name="one_record",
    ),
)

# Labels that a file states outright: an export without text, or an Ottawa .scu file.
imported_sentence = _numbered(
    "imported_sentence",
    _link("source_file"),
    _required("origin"),
    Column("document_name", Text, nullable=False, index=True),
    _required("label"),
    _required("picks", Integer),
    Column("text", Text),
    Column("text_sha256", Text),
    Column("char_start", Integer),
    Column("char_end", Integer),
    CheckConstraint("origin IN ('restored', 'ottawa')", name="origin"),
    CheckConstraint("label IN ('positive', 'negative', 'unjudged')", name="label"),
)

# No votes make a negative pair.
imported_scu = _table(
    "imported_scu",
    _link("imported_sentence", primary_key=True, index=False),
    Column("uid", Integer, primary_key=True, autoincrement=False),
    _required("label"),
    _required("weight", Integer),
    _required("votes", Integer),
)

# A line of ClausIE's output, or a heading of a matrix. A line with no proposition has no subject.
imported_proposition = _numbered(
    "imported_proposition",
    _link("source_file"),
    _required("role"),
    _required("position", Integer),
    Column("sentence", Text),
    Column("weight", Integer),
    Column("subject", Text),
    Column("predicate", Text),
    Column("object", Text),
    CheckConstraint("role IN ('sentence', 'scu', 'row', 'column')", name="role"),
)

imported_similarity = _table(
    "imported_similarity",
    *_pair("imported_proposition", "row_id", "column_id"),
    PrimaryKeyConstraint("row_id", "column_id"),
)

run = _numbered(
    "run",
    _required("step"),
    _required("settings"),
    Column("seed", Integer),
    _required("version"),
    _required("started_at", DateTime(timezone=True)),
    Column("finished_at", DateTime(timezone=True)),
    # A `JudgeSpec` as JSON, by which a later step makes the same judge again.
    Column("judge", Text),
)

# `basis` is a checksum of what a model read of the docset. Its rows go when that changes.
run_docset = _table(
    "run_docset",
    _link("run", primary_key=True, index=False),
    _link("docset", primary_key=True),
    Column("basis", Text),
    Column("signature", Text),
)

# The runs that a run read for a docset. `input_run_id` is NULL once that run is gone. A model's
# rows here outlive its rows of `run_docset`, as the model does.
run_input = _numbered(
    "run_input",
    _link("run", index=False),
    _link("docset"),
    Column("input_run_id", ForeignKey("run.id", ondelete="SET NULL"), index=True),
    Index(None, "run_id", "docset_id"),
)

placement = _numbered(
    "placement",
    *_of_run(),
    _link("contributor_part", index=False),
    _link("sentence", nullable=True),
    Column("source_start", Integer),
    Column("source_end", Integer),
    Column("method", Text),
    Column("similarity", Double),
    Column("reason", Text),
    UniqueConstraint("contributor_part_id", "run_id", "sentence_id"),
    CheckConstraint("(sentence_id IS NULL) = (reason IS NOT NULL)", name="place_or_reason"),
    CheckConstraint("0 <= source_start AND source_start < source_end", name="span"),
    CheckConstraint("similarity BETWEEN 0 AND 1", name="similarity"),
    Index(None, "run_id", "docset_id"),
)

pick = _numbered(
    "pick",
    *_of_run(),
    _link("annotation", index=False),
    _link("sentence"),
    _required("words_shown", Integer),
    _required("in_doubt", Boolean),
    # By `matching.records.shows_enough`, so that no query has to repeat that rule.
    Column("shows_enough", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("annotation_id", "run_id", "sentence_id"),
    CheckConstraint("words_shown >= 0", name="words_shown"),
    Index(None, "run_id", "docset_id"),
)

# A sentence of an annotated peer or of its references, once for each source sentence behind it.
summary_sentence = _numbered(
    "summary_sentence",
    *_of_run(),
    _link("annotation", nullable=True),
    _link("pyramid_reference", nullable=True),
    _required("position", Integer),
    _required("char_start", Integer),
    _required("char_end", Integer),
    Column("scu_count", Integer),
    _link("sentence", nullable=True),
    CheckConstraint("(annotation_id IS NULL) <> (pyramid_reference_id IS NULL)", name="owner"),
    Index(None, "run_id", "docset_id"),
)

# `link` and `judgement` sum up `placement` and `pick`. They are tables because a view that groups
# is computed afresh for every row of a correlated subquery.
link = _table(
    "link",
    *_of_run(),
    _link("sentence"),
    _required("scu_uid", Integer),
    _required("votes", Integer),
    Column("source", Text),
    PrimaryKeyConstraint("run_id", "docset_id", "sentence_id", "scu_uid"),
    CheckConstraint("votes > 0", name="votes"),
)

judgement = _table(
    "judgement",
    *_of_run(),
    _link("sentence"),
    _required("label"),
    _required("picks", Integer),
    Column("source", Text),
    PrimaryKeyConstraint("run_id", "docset_id", "sentence_id"),
    CheckConstraint("label IN ('positive', 'negative', 'unjudged')", name="label"),
)

# A negative pair that came from a file. Those of annotations follow from `pick`.
absence = _table(
    "absence",
    *_of_run(),
    _link("sentence"),
    _required("scu_uid", Integer),
    PrimaryKeyConstraint("run_id", "docset_id", "sentence_id", "scu_uid"),
)

# A sentence of a summary or a source or, with an scu_uid, an SCU's label.
passage = _numbered(
    "passage",
    *_of_run(),
    Column("scu_uid", Integer),
    _required("text"),
    Index(None, "run_id", "docset_id"),
)

proposition = _numbered(
    "proposition",
    _link("passage"),
    _required("subject"),
    _required("predicate"),
    _required("object"),
    _required("kind"),
)

# The passages that a run has compared with the SCUs. Only pairs above its floor have a similarity.
passage_comparison = _table(
    "passage_comparison",
    *_of_run(),
    _link("passage"),
    PrimaryKeyConstraint("run_id", "docset_id", "passage_id"),
)

proposition_similarity = _table(
    "proposition_similarity",
    *_of_run(),
    *_pair("proposition", "proposition_id", "scu_proposition_id"),
    PrimaryKeyConstraint("proposition_id", "run_id", "scu_proposition_id"),
    Index(None, "run_id", "docset_id"),
)

# The score of a stored summary, or of a file, whose path and text it keeps.
metric_score = _numbered(
    "metric_score",
    *_of_run(),
    _link("summary", nullable=True),
    Column("path", Text),
    Column("text", Text),
    _required("metric"),
    _required("value", Double),
    CheckConstraint("(summary_id IS NULL) <> (path IS NULL)", name="owner"),
    Index(None, "run_id", "docset_id"),
)

metric_scu = _table(
    "metric_scu",
    _link("metric_score", primary_key=True, index=False),
    Column("scu_uid", Integer, primary_key=True, autoincrement=False),
    _required("confidence", Double),
    _required("char_start", Integer),
    _required("char_end", Integer),
)

# The judge's probability for each SCU that it did not find.
metric_absence = _table(
    "metric_absence",
    _link("metric_score", primary_key=True, index=False),
    Column("scu_uid", Integer, primary_key=True, autoincrement=False),
    _required("probability", Double),
)

# A summary has one trace, its latest. That has no `claim` if the summary says nothing.
traced_summary = _numbered(
    "traced_summary",
    _link("summary", index=False),
    *_of_run(),
    UniqueConstraint("summary_id"),
    Index(None, "run_id", "docset_id"),
)

claim = _numbered(
    "claim",
    _link("traced_summary"),
    *(_required(name, Integer) for name in ("position", "char_start", "char_end")),
    Column("support", Double),
    Column("status", Text),
)

# Only a link has a span, which is in the document.
claim_sentence = _table(
    "claim_sentence",
    _link("claim", primary_key=True, index=False),
    _link("sentence", primary_key=True),
    _required("probability", Double),
    Column("span_start", Integer),
    Column("span_end", Integer),
)

# What `autolabel` gives. No label of people's is ever drawn from it.
scu_prediction = _table(
    "scu_prediction",
    *_of_run(),
    _link("sentence"),
    _required("scu_uid", Integer),
    _required("probability", Double),
    _required("is_link", Boolean),
    Column("span_start", Integer),
    Column("span_end", Integer),
    PrimaryKeyConstraint("run_id", "docset_id", "sentence_id", "scu_uid"),
    CheckConstraint("probability BETWEEN 0 AND 1", name="probability"),
)

# People's verdicts, with their history. A row names its docset, and its `anchor` its sentence and
# SCU, so that it outlives them all. `status` and `followed_anchor` are derived.
correction = _numbered(
    "correction",
    *map(_required, ("key", "dataset", "docset", "document")),
    *(_required(name, Integer) for name in ("position", "scu_uid")),
    *map(_required, ("label", "annotator", "made_at", "anchor", "status")),
    *(Column(name, Text) for name in ("note", "text", "scu_label")),
    *(Column(name, Integer) for name in ("span_start", "span_end")),
    Column("is_adjudication", Boolean),
    *(Column(name, Text) for name in ("undoes", "origin", "followed_anchor")),
    UniqueConstraint("key"),
    CheckConstraint("label IN ('positive', 'negative', 'withdrawn')", name="label"),
    Index(None, "docset"),
)

# What the corrections of each pair come to. `is_positive` is NULL where people are evenly split.
verdict = _table(
    "verdict",
    _link("docset", index=False),
    _link("sentence"),
    _required("scu_uid", Integer),
    _link("scu"),
    _link("correction"),
    Column("is_positive", Boolean),
    Column("span_start", Integer),
    Column("span_end", Integer),
    *(_required(f"verdicts_{side}", Integer) for side in ("for", "against")),
    PrimaryKeyConstraint("docset_id", "sentence_id", "scu_uid"),
)

# The log of annotating and of pyramid edits. `corpusdb/study/entries.py` has its actions.
study_entry = _numbered(
    "study_entry",
    *map(_required, ("dataset", "docset", "annotator", "made_at", "action", "content")),
    Column("undoes", Integer),
    Index(None, "docset"),
)

# For body sentences. The embedding's features are NULL where none was used.
sentence_feature = _table(
    "sentence_feature",
    *_of_run(),
    _link("sentence"),
    _required("is_eligible", Boolean),
    *(_required(name, Integer) for name in ("length", "sentence_position", "propositions")),
    *(
        _required(name, Double)
        for name in (
            *("title_overlap", "unigram_frequency", "bigram_frequency", "unigram_tfidf"),
            *("bigram_tfidf", "centrality", "proposition_centrality", "proposition_support"),
            *("proposition_topic", "topic_similarity", "digit_share"),
        )
    ),
    Column("embedding_support", Double),
    Column("embedding_topic", Double),
    PrimaryKeyConstraint("run_id", "docset_id", "sentence_id"),
)

# A sentence's own score by the metric of `generate`.
sentence_target = _table(
    "sentence_target",
    *_of_run(),
    _link("sentence"),
    _required("score", Double),
    PrimaryKeyConstraint("run_id", "docset_id", "sentence_id"),
)

candidate_summary = _numbered(
    "candidate_summary",
    *_of_run(),
    _required("number", Integer),
    _required("score", Double),
    _required("text"),
    *(_required(f"{gram}_overlap", Integer) for gram in ("unigram", "bigram", "trigram")),
    UniqueConstraint("run_id", "docset_id", "number"),
)

candidate_sentence = _table(
    "candidate_sentence",
    _link("candidate_summary", primary_key=True, index=False),
    _link("sentence", primary_key=True),
)

# Fold 0 was fitted on every docset of its run. A model outlives the docsets that it learned from.
learned_model = _numbered(
    "learned_model",
    _link("run", index=False),
    _required("fold", Integer),
    _required("system"),
    _required("choice"),
    Column("data", Text),
    UniqueConstraint("run_id", "fold"),
)

learned_weight = _table(
    "learned_weight",
    _link("learned_model", primary_key=True, index=False),
    Column("feature", Text, primary_key=True),
    _required("weight", Double),
    Column("effect", Double),
)

held_out_docset = _table(
    "held_out_docset",
    _link("learned_model", primary_key=True, index=False),
    _link("docset", primary_key=True),
)

# From `oracle` or `summarize`. `checksum` is of what the search read.
extracted_summary = _numbered(
    "extracted_summary",
    *_of_run(),
    _required("system"),
    _required("score", Double),
    Column("bound", Double),
    _required("proven", Boolean),
    _required("pruned", Integer),
    _required("words", Integer),
    _required("text"),
    _required("checksum"),
    UniqueConstraint("run_id", "docset_id"),
)

extracted_sentence = _table(
    "extracted_sentence",
    _link("extracted_summary", primary_key=True, index=False),
    _link("sentence", primary_key=True),
)

experiment_score = _table(
    "experiment_score",
    *_of_run(),
    _required("table_number", Integer),
    _required("system"),
    _required("metric"),
    _required("value", Double),
    PrimaryKeyConstraint("run_id", "docset_id", "table_number", "system", "metric"),
)

# A mean over the `docsets` of its run. Once any of them has changed, no view shows it.
experiment_cell = _numbered(
    "experiment_cell",
    _link("run"),
    _required("datasets"),
    _required("docsets", Integer),
    _required("table_number", Integer),
    _required("system"),
    _required("metric"),
    Column("value", Double),
    Column("p", Double),
    Column("versus", Text),
)
