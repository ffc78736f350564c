-- Lists the runs of each step, with the numbers that `remove --run` takes.
-- :dataset (optional) only runs on this dataset
-- :docset (optional) only runs on this docset
-- `latest` counts the docsets for which it is its step's latest finished run.
WITH members AS (
    SELECT run_id, count(*) AS docsets
    FROM run_docset
    JOIN docset ON docset.id = run_docset.docset_id
    JOIN dataset ON dataset.id = docset.dataset_id
    WHERE (CAST(:dataset AS TEXT) IS NULL OR dataset.name = :dataset)
        AND (CAST(:docset AS TEXT) IS NULL OR docset.name = :docset)
    GROUP BY run_id
), latest AS (
    SELECT run_id, count(*) AS docsets
    FROM current_run
    WHERE (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
        AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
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
