-- One row for each source sentence and SCU of a docset. A judged one has picks or a verdict.
-- One on which people's verdicts are evenly split is unjudged, until it is adjudicated.
CREATE VIEW sentence_pair AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    docset_document.name AS document,
    sentence.position,
    sentence.id AS sentence_id,
    sentence.text,
    sentence.char_start,
    sentence.char_end,
    scu.uid AS scu_uid,
    scu.label AS scu_label,
    scu.weight,
    CASE
        WHEN verdict.is_positive THEN 'positive'
        WHEN NOT verdict.is_positive THEN 'negative'
        WHEN verdict.scu_id IS NOT NULL OR judgement.label IS NULL THEN 'unjudged'
        WHEN link.votes IS NOT NULL THEN 'positive'
        -- Annotators often mark an SCU only once, so it must be absent from the whole peer.
        WHEN EXISTS (
            SELECT 1
            FROM pick
            WHERE pick.sentence_id = sentence.id
                AND pick.run_id = judgement.run_id AND pick.docset_id = docset.id
                AND pick.shows_enough
                AND NOT EXISTS (
                    SELECT 1 FROM contributor
                    WHERE annotation_id = pick.annotation_id AND scu_uid = scu.uid
                )
        ) OR EXISTS (
            SELECT 1
            FROM absence
            WHERE run_id = judgement.run_id AND docset_id = docset.id
                AND sentence_id = sentence.id AND scu_uid = scu.uid
        ) THEN 'negative'
        ELSE 'unjudged'
    END AS label,
    CASE
        WHEN verdict.is_positive THEN coalesce(link.votes, 1)
        WHEN verdict.scu_id IS NOT NULL THEN 0
        ELSE coalesce(link.votes, 0)
    END AS votes,
    coalesce(judgement.picks, 0) AS picks,
    CASE
        WHEN EXISTS (SELECT 1 FROM verdict WHERE docset_id = docset.id AND sentence_id = sentence.id)
        THEN (
            SELECT label FROM sentence_label AS its
            WHERE its.dataset = dataset.name AND its.docset = docset.name
                AND its.sentence_id = sentence.id
        )
        ELSE coalesce(judgement.label, 'unjudged')
    END AS sentence_label,
    CASE
        WHEN verdict.is_positive IS NOT NULL THEN 'corrected'
        WHEN verdict.scu_id IS NOT NULL OR judgement.label IS NULL THEN NULL
        WHEN link.votes IS NOT NULL THEN link.source
        WHEN EXISTS (
            SELECT 1
            FROM pick
            WHERE pick.sentence_id = sentence.id
                AND pick.run_id = judgement.run_id AND pick.docset_id = docset.id
                AND pick.shows_enough
                AND NOT EXISTS (
                    SELECT 1 FROM contributor
                    WHERE annotation_id = pick.annotation_id AND scu_uid = scu.uid
                )
        ) THEN 'annotated'
        WHEN EXISTS (
            SELECT 1
            FROM absence
            WHERE run_id = judgement.run_id AND docset_id = docset.id
                AND sentence_id = sentence.id AND scu_uid = scu.uid
        ) THEN 'imported'
    END AS label_source,
    coalesce(verdict.verdicts_for, 0) AS verdicts_for,
    coalesce(verdict.verdicts_against, 0) AS verdicts_against
FROM docset_document
JOIN docset ON docset.id = docset_document.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN sentence ON sentence.document_id = docset_document.document_id
LEFT JOIN judgement
    ON judgement.sentence_id = sentence.id
    AND judgement.docset_id = docset.id
    AND EXISTS (
        SELECT 1
        FROM current_run
        WHERE run_id = judgement.run_id AND docset_id = judgement.docset_id AND step = 'label'
    )
-- CROSS keeps SQLite from taking the SCUs before the sentences are filtered.
CROSS JOIN docset_scu
JOIN scu ON scu.id = docset_scu.scu_id
LEFT JOIN link
    ON link.run_id = judgement.run_id AND link.docset_id = docset.id
    AND link.sentence_id = sentence.id AND link.scu_uid = scu.uid
LEFT JOIN verdict
    ON verdict.docset_id = docset.id AND verdict.sentence_id = sentence.id
    AND verdict.scu_uid = scu.uid
WHERE docset_scu.docset_id = docset.id
