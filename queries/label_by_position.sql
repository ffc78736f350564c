-- Shows how often a sentence is judged, and how often positive, by its position in the document.
-- :dataset (optional) only this dataset
-- :docset (optional) only this docset
-- :last (optional) pool the positions from this one on; 20 unless given
-- Only labelled docsets count. The headline is 0 and the first sentence 1, with or without one.
WITH sentences AS (
    SELECT
        position + 1 - max(is_headline) OVER (PARTITION BY dataset, docset, document) AS place,
        label
    FROM sentence_label
    JOIN current_run USING (dataset, docset)
    WHERE step = 'label'
        AND (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
        AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
), counts AS (
    SELECT
        CASE WHEN place < coalesce(:last, 20) THEN place ELSE coalesce(:last, 20) END AS position,
        count(*) AS sentences,
        count(CASE WHEN label = 'positive' THEN 1 END) AS positive,
        count(CASE WHEN label = 'negative' THEN 1 END) AS negative
    FROM sentences
    GROUP BY 1
)
SELECT
    counts.*,
    round(100.0 * (positive + negative) / sentences, 1) AS judged_percent,
    round(100.0 * positive / sentences, 1) AS positive_percent,
    round(100.0 * positive / nullif(positive + negative, 0), 1) AS positive_percent_of_judged
FROM counts
ORDER BY position
