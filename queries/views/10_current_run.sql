-- One row for each docset and step: its latest finished run. The other views show these runs.
CREATE VIEW current_run AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    docset.id AS docset_id,
    run.step,
    run.id AS run_id,
    run.settings,
    run.version
FROM run_docset
JOIN run ON run.id = run_docset.run_id
JOIN docset ON docset.id = run_docset.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
WHERE run.finished_at IS NOT NULL AND NOT EXISTS (
    SELECT 1
    FROM run_docset AS again
    JOIN run AS later ON later.id = again.run_id
    WHERE again.docset_id = run_docset.docset_id
        AND later.step = run.step AND later.id > run.id AND later.finished_at IS NOT NULL
)
