-- One row for each source sentence in a docset.
-- A verdict against one SCU says nothing of the others, so alone it makes no sentence negative.
-- Nor is a sentence negative while people are evenly split on one of its SCUs.
-- `EXISTS (SELECT 1 FROM verdict)` is asked once, and spares most corpora a search for each row.
CREATE VIEW sentence_label AS
SELECT
    dataset,
    docset,
    document,
    position,
    sentence_id,
    text,
    char_start,
    char_end,
    is_headline,
    CASE
        WHEN verdicts = 0 THEN label
        WHEN scu_count > 0 THEN 'positive'
        WHEN ties = 0 AND (label <> 'unjudged' OR verdicts = scus) THEN 'negative'
        ELSE 'unjudged'
    END AS label,
    scu_count,
    weight_sum,
    CAST(weight_sum AS DOUBLE PRECISION) / word_count AS weight_per_word,
    picks,
    CASE
        WHEN verdicts = 0 OR (verdicts = ties AND scu_count > 0) THEN label_source
        WHEN scu_count > 0 OR (ties = 0 AND (label <> 'unjudged' OR verdicts = scus)) THEN 'corrected'
    END AS label_source
FROM (
    SELECT
        dataset.name AS dataset,
        docset.name AS docset,
        docset_document.name AS document,
        sentence.position,
        sentence.id AS sentence_id,
        sentence.text,
        sentence.char_start,
        sentence.char_end,
        sentence.word_count,
        CASE WHEN sentence.is_headline THEN 1 ELSE 0 END AS is_headline,
        coalesce(judgement.label, 'unjudged') AS label,
        coalesce(judgement.picks, 0) AS picks,
        CASE WHEN judgement.label <> 'unjudged' THEN judgement.source END AS label_source,
        CASE WHEN EXISTS (SELECT 1 FROM verdict) THEN (
            SELECT count(*) FROM verdict WHERE docset_id = docset.id AND sentence_id = sentence.id
        ) ELSE 0 END AS verdicts,
        (
            SELECT count(*) - count(is_positive)
            FROM verdict
            WHERE docset_id = docset.id AND sentence_id = sentence.id
        ) AS ties,
        (SELECT count(*) FROM docset_scu WHERE docset_id = docset.id) AS scus,
        CASE WHEN judgement.label = 'positive' THEN (
            SELECT count(*)
            FROM link
            LEFT JOIN verdict USING (docset_id, sentence_id, scu_uid)
            WHERE link.run_id = judgement.run_id AND verdict.scu_id IS NULL
                AND link.docset_id = docset.id AND link.sentence_id = sentence.id
        ) ELSE 0 END + (
            SELECT count(*)
            FROM verdict
            WHERE docset_id = docset.id AND sentence_id = sentence.id AND is_positive
        ) AS scu_count,
        CASE WHEN judgement.label = 'positive' THEN (
            SELECT coalesce(sum(scu.weight), 0)
            FROM link
            LEFT JOIN verdict USING (docset_id, sentence_id, scu_uid)
            JOIN docset_scu ON docset_scu.docset_id = link.docset_id AND docset_scu.uid = link.scu_uid
            JOIN scu ON scu.id = docset_scu.scu_id
            WHERE link.run_id = judgement.run_id AND verdict.scu_id IS NULL
                AND link.docset_id = docset.id AND link.sentence_id = sentence.id
        ) ELSE 0 END + (
            SELECT coalesce(sum(scu.weight), 0)
            FROM verdict JOIN scu ON scu.id = verdict.scu_id
            WHERE docset_id = docset.id AND sentence_id = sentence.id AND is_positive
        ) AS weight_sum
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
) AS labelled
