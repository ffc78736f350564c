-- The latest finished run of each step on each docset. The other views show these runs.
CREATE VIEW current_run AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    docset.id AS docset_id,
    run.step,
    run.id AS run_id,
    run.settings,
    run.version
FROM (
    SELECT run_docset.docset_id, max(run.id) AS run_id
    FROM run_docset
    JOIN run ON run.id = run_docset.run_id
    WHERE run.finished_at IS NOT NULL
    GROUP BY run_docset.docset_id, run.step
) AS latest
JOIN run ON run.id = latest.run_id
JOIN docset ON docset.id = latest.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
