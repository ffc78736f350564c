-- Counts positive sentences by how many peers used them (Copeck and Szpakowicz 2005, Figure 4).
-- :dataset (optional) only this dataset
-- :docset (optional) only this docset
-- A peer that was annotated twice counts once.
WITH used AS (
    SELECT count(DISTINCT annotation.peer) AS repetitions
    FROM current_run
    JOIN judgement USING (run_id, docset_id)
    JOIN pick USING (run_id, docset_id, sentence_id)
    JOIN annotation ON annotation.id = pick.annotation_id
    WHERE step = 'label' AND label = 'positive'
        AND (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
        AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
    GROUP BY current_run.docset_id, sentence_id
)
SELECT
    repetitions,
    count(*) AS unique_sentences,
    sum(repetitions) AS instances,
    round(100.0 * sum(repetitions) / (SELECT sum(repetitions) FROM used), 1) AS instances_percent
FROM used
GROUP BY repetitions
ORDER BY repetitions
