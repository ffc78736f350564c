-- Compares the sentences of people's and programs' summaries (Copeck and Szpakowicz 2005, Table 2).
-- :dataset (optional) only this dataset
-- :docset (optional) only this docset
-- Manual summaries are the pyramid's references and any that were annotated as peers.
-- The span matcher also finds sentences that only quote the source. For the paper's test of whole
-- sentences, label with --matcher copeck.
-- Each percentage is of the count to its left, and the last is matched over all sentences.
WITH sentences AS (
    SELECT
        CASE role WHEN 'peer' THEN 'auto' ELSE 'manual' END AS authorship,
        position,
        max(scu_count) AS scus,
        count(sentence_id) AS hits
    FROM summary_source
    WHERE scu_count IS NOT NULL
        AND (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
        AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
    GROUP BY dataset, docset, role, peer, annotation_id, position
), counts AS (
    SELECT
        authorship,
        count(CASE WHEN position = 0 THEN 1 END) AS summaries,
        count(*) AS total,
        count(CASE WHEN scus > 0 THEN 1 END) AS with_scus,
        count(CASE WHEN scus > 0 AND hits > 0 THEN 1 END) AS matched
    FROM sentences
    GROUP BY authorship
)
SELECT
    authorship,
    summaries,
    round(1.0 * total / summaries, 1) AS sentences,
    round(1.0 * with_scus / summaries, 1) AS with_scus,
    round(1.0 * matched / summaries, 1) AS matched,
    round(100.0 * with_scus / total, 1) AS with_scus_percent,
    round(100.0 * matched / nullif(with_scus, 0), 1) AS matched_percent,
    round(100.0 * matched / total, 1) AS matched_percent_of_all
FROM counts
ORDER BY authorship
