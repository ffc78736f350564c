-- The runs of each step, with their numbers for `remove --run`.
-- :dataset (optional) only runs on this dataset
-- :docset (optional) only runs on this docset
-- `latest` counts the docsets for which it is its step's latest finished run.
WITH members AS (
    SELECT run_id, count(*) AS docsets
    FROM run_docset
    JOIN docset ON docset.id = run_docset.docset_id
    JOIN dataset ON dataset.id = docset.dataset_id
    WHERE dataset.name = coalesce(:dataset, dataset.name)
        AND docset.name = coalesce(:docset, docset.name)
    GROUP BY run_id
), latest AS (
    SELECT run_id, count(*) AS docsets
    FROM current_run
    WHERE dataset = coalesce(:dataset, dataset) AND docset = coalesce(:docset, docset)
    GROUP BY run_id
)
SELECT
    run.id AS run,
    run.step,
    CASE WHEN run.finished_at IS NULL THEN 0 ELSE 1 END AS finished,
    coalesce(members.docsets, 0) AS docsets,
    coalesce(latest.docsets, 0) AS latest,
    run.version,
    run.settings
FROM run
LEFT JOIN members ON members.run_id = run.id
LEFT JOIN latest ON latest.run_id = run.id
WHERE members.docsets IS NOT NULL OR coalesce(:dataset, :docset, '') = ''
ORDER BY run.id
