-- Model-labelled: one row for each source sentence and each SCU that it may express.
-- A sentence has a row for its likeliest SCU, and for any other with a probability of 0.02 or more.
-- A pair that people have judged is corrected. If they rejected it, it is no link.
CREATE VIEW sentence_pair_auto AS
SELECT
    current_run.dataset,
    current_run.docset,
    docset_document.name AS document,
    sentence.position,
    sentence.id AS sentence_id,
    sentence.text,
    sentence.char_start,
    sentence.char_end,
    scu.uid AS scu_uid,
    scu.label AS scu_label,
    scu.weight,
    its.probability,
    CASE WHEN its.is_link AND coalesce(verdict.is_positive, TRUE) THEN 1 ELSE 0 END AS is_link,
    run_docset.signature AS model,
    its.span_start,
    its.span_end,
    CASE WHEN verdict.is_positive IS NULL THEN 0 ELSE 1 END AS corrected
FROM current_run
JOIN run_docset
    ON run_docset.run_id = current_run.run_id AND run_docset.docset_id = current_run.docset_id
JOIN scu_prediction AS its
    ON its.run_id = current_run.run_id AND its.docset_id = current_run.docset_id
JOIN docset_scu ON docset_scu.docset_id = its.docset_id AND docset_scu.uid = its.scu_uid
JOIN scu ON scu.id = docset_scu.scu_id
JOIN sentence ON sentence.id = its.sentence_id
JOIN docset_document
    ON docset_document.docset_id = its.docset_id
    AND docset_document.document_id = sentence.document_id
LEFT JOIN verdict
    ON verdict.docset_id = its.docset_id AND verdict.sentence_id = its.sentence_id
    AND verdict.scu_uid = its.scu_uid
WHERE current_run.step = 'autolabel'
