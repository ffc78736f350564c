-- Counts the peers' contributors that were not found in the documents, by the reason.
-- :dataset (optional) only this dataset
-- :docset (optional) only this docset
-- Non-matching content is left out. A contributor's reason is the first by name among its parts'.
WITH contributors AS (
    SELECT dataset, CASE WHEN count(sentence_id) = 0 THEN min(reason) END AS reason
    FROM contributor_source JOIN contributor ON contributor.id = contributor_id
    WHERE contributor.scu_id IS NOT NULL
        AND (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
        AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
    GROUP BY dataset, contributor_id
), counts AS (
    SELECT
        dataset,
        reason,
        count(*) AS contributors,
        round(100.0 * count(*) / sum(count(*)) OVER (PARTITION BY dataset), 2) AS percent
    FROM contributors
    GROUP BY dataset, reason
)
SELECT * FROM counts WHERE reason IS NOT NULL ORDER BY dataset, contributors DESC, reason
