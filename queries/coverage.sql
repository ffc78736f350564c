-- How much of each docset is placed and labelled.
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
WHERE dataset = coalesce(:dataset, dataset) AND docset = coalesce(:docset, docset)
ORDER BY dataset, docset
