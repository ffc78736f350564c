-- Counts the contributors, sentences and links that each method of the matcher found.
-- :dataset (optional) only this dataset
-- :docset (optional) only this docset
WITH links AS (
    SELECT dataset, docset, method, sentence_id, scu_uid, contributor_id
    FROM scu_span
    WHERE (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
        AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
)
SELECT
    dataset,
    method,
    count(DISTINCT contributor_id) AS contributors,
    count(DISTINCT sentence_id || ' ' || docset) AS sentences,
    count(DISTINCT sentence_id || ' ' || scu_uid || ' ' || docset) AS links
FROM links
GROUP BY dataset, method
ORDER BY dataset, contributors DESC, method
