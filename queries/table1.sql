-- Counts the peers' sentences with SCUs and with a source (Copeck and Szpakowicz 2005, Table 1).
-- :dataset (optional) only this dataset
-- :docset (optional) only this docset
-- A summary that was annotated more than once counts as the mean of its annotations.
-- with_scus and matched are NULL where the annotations have no spans.
WITH sentences AS (
    SELECT dataset, docset, peer, annotation_id, max(scu_count) AS scus, count(sentence_id) AS hits
    FROM summary_source
    WHERE annotation_id IS NOT NULL
        AND (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
        AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
    GROUP BY dataset, docset, peer, annotation_id, position
), peers AS (
    SELECT
        dataset,
        docset,
        1.0 * count(*) / count(DISTINCT annotation_id) AS total,
        1.0 * sum(CASE WHEN scus > 0 THEN 1 ELSE scus END) / count(DISTINCT annotation_id)
            AS with_scus,
        1.0 * sum(CASE WHEN scus > 0 AND hits > 0 THEN 1 ELSE 0 * scus END)
            / count(DISTINCT annotation_id) AS matched
    FROM sentences
    GROUP BY dataset, docset, peer
), docsets AS (
    SELECT
        dataset,
        docset,
        sum(total) AS total,
        sum(with_scus) AS with_scus,
        sum(matched) AS matched,
        max(topic_coverage.sentences) AS source
    FROM peers JOIN topic_coverage USING (dataset, docset)
    GROUP BY dataset, docset
)
SELECT
    dataset,
    docset,
    CAST(round(total) AS INTEGER) AS summary_sentences,
    CAST(round(with_scus) AS INTEGER) AS with_scus,
    CAST(round(matched) AS INTEGER) AS matched,
    source AS source_sentences,
    round(100.0 * matched / nullif(source, 0), 1) AS matched_percent
FROM (
    SELECT 0 AS is_total, docsets.* FROM docsets
    UNION ALL
    SELECT 1, dataset, 'total', sum(total), sum(with_scus), sum(matched), sum(source)
    FROM docsets
    GROUP BY dataset
) AS lines
ORDER BY dataset, is_total, docset
