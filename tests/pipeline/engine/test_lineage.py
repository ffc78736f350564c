"""`run_input`, as the steps write it and as the migration fills it in."""

from corpusdb.db.views import view_definitions
from tests.floods import change, rows

READ = """
    SELECT DISTINCT reader.step, source.step AS input
    FROM run_input
    JOIN run AS reader ON reader.id = run_id
    JOIN run AS source ON source.id = input_run_id
"""
AS_0005 = """
    DROP TABLE run_input;
    DROP TABLE chat_verdict;
    DROP TABLE claim_sentence;
    DROP TABLE claim;
    DROP TABLE traced_summary;
    DROP TABLE metric_absence;
    ALTER TABLE summary DROP COLUMN kept_from;
    ALTER TABLE learned_model DROP COLUMN data;
    DROP TABLE model_reply;
    DROP TABLE verdict;
    DROP TABLE correction;
    DROP TABLE study_entry;
    ALTER TABLE pyramid DROP COLUMN is_held;
    ALTER TABLE pyramid DROP COLUMN is_outdated;
    ALTER TABLE source_file DROP COLUMN position;
    ALTER TABLE scu_prediction DROP COLUMN span_start;
    ALTER TABLE scu_prediction DROP COLUMN span_end;
    ALTER TABLE link DROP COLUMN source;
    ALTER TABLE judgement DROP COLUMN source;
    ALTER TABLE document DROP COLUMN is_split;
    ALTER TABLE source_file DROP COLUMN version;
    ALTER TABLE source_file DROP COLUMN topic_name;
    ALTER TABLE source_file DROP COLUMN word_limit;
    ALTER TABLE source_file DROP COLUMN split;
    ALTER TABLE docset DROP COLUMN split;
    ALTER TABLE pick DROP COLUMN shows_enough;
    ALTER TABLE run DROP COLUMN judge;
    ALTER TABLE docset DROP COLUMN position;
    ALTER TABLE docset_document DROP COLUMN position;
    ALTER TABLE source_file DROP COLUMN row_id;
    ALTER TABLE source_file DROP COLUMN row_texts;
    ALTER TABLE source_file DROP COLUMN gaps;
    ALTER TABLE source_file DROP COLUMN is_gone;
    ALTER TABLE docset DROP COLUMN language;
    ALTER TABLE docset DROP COLUMN given_language;
    ALTER TABLE document DROP COLUMN language;
    UPDATE alembic_version SET version_num = '0005'
"""


def removals(corpus):
    runs = [run for (run,) in rows(corpus, "SELECT id FROM run")]
    return {run: list(corpus.remove(run=run, dry_run=True)) for run in runs}


def test_each_step_records_the_runs_that_it_read(worked):
    assert set(rows(worked, READ)) >= {
        *(("similarities", "propositions"), ("ap", "similarities"), ("oracle", "similarities")),
        *(("generate", "similarities"), ("train", "generate"), ("train", "features")),
        *(("train", "label"), ("summarize", "train"), ("experiment", "summarize")),
    }
    assert not any(reader in ("label", "autolabel") for reader, _ in rows(worked, READ))


def test_remove_goes_by_the_record_and_not_by_settings(worked):
    ((generate,),) = rows(worked, "SELECT id FROM run WHERE step = 'generate'")
    assert "train" in {row["step"] for row in worked.remove(run=generate, dry_run=True)}
    change(worked.file, f"DELETE FROM run_input WHERE input_run_id = {generate}")
    assert [row["step"] for row in worked.remove(run=generate, dry_run=True)] == ["generate"]


def test_the_migration_gives_an_older_corpus_the_same_lineage(worked):
    before, pairs = removals(worked), rows(worked, "SELECT * FROM sentence_pair")
    change(worked.file, "".join(f"DROP VIEW {name};" for name in view_definitions()) + AS_0005)
    worked.upgrade()
    assert removals(worked) == before
    assert rows(worked, "SELECT * FROM sentence_pair") == pairs
