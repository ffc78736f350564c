-- Compares how many SCUs two annotators found in the same peer (Copeck and Szpakowicz 2005).
-- :dataset (optional) only this dataset
-- :docset (optional) only this docset
-- Two annotators who found different SCUs may have equal counts; `corpusdb agreement` tells.
-- Of DUC 2006 and 2007, only D0631 was annotated twice.
WITH pairs AS (
    SELECT abs(one.scu_count - other.scu_count) AS gap
    FROM peer_score AS one
    JOIN peer_score AS other USING (dataset, docset, peer)
    WHERE one.annotation_id < other.annotation_id
        AND (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
        AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
), bands (least_gap, most_gap, difference) AS (
    VALUES (0, 0, '0'), (1, 1, '1'), (2, NULL, '2 or more')
)
SELECT
    difference,
    count(gap) AS pairs,
    round(100.0 * count(gap) / (SELECT count(*) FROM pairs), 1) AS percent
FROM bands
LEFT JOIN pairs ON gap BETWEEN least_gap AND coalesce(most_gap, gap)
WHERE EXISTS (SELECT 1 FROM pairs)
GROUP BY difference
ORDER BY difference
