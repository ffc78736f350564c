-- Counts the source sentences used by peers, and with SCUs (Copeck and Szpakowicz 2005, Table 3).
-- :dataset (optional) only this dataset
-- :docset (optional) only this docset
WITH docsets AS (
    SELECT
        dataset,
        docset,
        positive AS with_scus,
        (
            SELECT count(*)
            FROM judgement
            JOIN current_run USING (run_id, docset_id)
            WHERE run_id = label_run_id AND dataset = own.dataset AND docset = own.docset
        ) AS matched,
        sentences
    FROM topic_coverage AS own
    WHERE label_run_id IS NOT NULL
        AND (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
        AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
)
SELECT
    dataset,
    docset,
    with_scus,
    round(100.0 * with_scus / nullif(sentences, 0), 1) AS with_scus_percent,
    matched,
    round(100.0 * matched / nullif(sentences, 0), 1) AS matched_percent,
    sentences AS source_sentences
FROM (
    SELECT 0 AS is_total, docsets.* FROM docsets
    UNION ALL
    SELECT 1, dataset, 'total', sum(with_scus), sum(matched), sum(sentences)
    FROM docsets
    GROUP BY dataset
) AS lines
ORDER BY dataset, is_total, docset
