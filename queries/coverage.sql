-- Counts each docset's sentences by label, and the contributors that were found in its documents.
-- :dataset (optional) only this dataset
-- :docset (optional) only this docset
SELECT
    dataset,
    docset,
    sentences,
    annotations,
    contributors,
    placed,
    positive,
    negative,
    unjudged
FROM topic_coverage
WHERE (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
    AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
ORDER BY dataset, docset
