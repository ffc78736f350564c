-- One row for each source sentence, with all that a trainer wants.
-- People's labels, the model's and the greedy oracle's stand apart, and each is NULL if unjudged.
-- In a sentence that is corrected, people's verdicts have had a say in the model's label too.
CREATE VIEW sentence_example AS
SELECT
    labelled.dataset,
    labelled.docset,
    docset.split,
    topic.title,
    topic.narrative AS query,
    labelled.document,
    labelled.position,
    labelled.text,
    CASE labelled.label WHEN 'positive' THEN 1 WHEN 'negative' THEN 0 END AS label,
    labelled.label_source,
    CASE WHEN labelled.label <> 'unjudged' THEN labelled.weight_sum END AS weight_sum,
    CASE WHEN model.run_id IS NOT NULL THEN (
        SELECT sum(CASE WHEN NOT is_positive THEN 0 ELSE its.probability * scu.weight END)
        FROM scu_prediction AS its
        LEFT JOIN verdict USING (docset_id, sentence_id, scu_uid)
        JOIN docset_scu ON docset_scu.docset_id = its.docset_id AND docset_scu.uid = its.scu_uid
        JOIN scu ON scu.id = docset_scu.scu_id
        WHERE its.run_id = model.run_id
            AND its.docset_id = docset.id AND its.sentence_id = labelled.sentence_id
    ) END AS model_score,
    CASE WHEN model.run_id IS NOT NULL THEN (
        SELECT max(CASE WHEN is_link AND coalesce(is_positive, TRUE) THEN 1 ELSE 0 END)
        FROM scu_prediction LEFT JOIN verdict USING (docset_id, sentence_id, scu_uid)
        WHERE run_id = model.run_id AND docset_id = docset.id AND sentence_id = labelled.sentence_id
    ) END AS model_label,
    CASE WHEN greedy.id IS NULL THEN NULL WHEN chosen.sentence_id IS NULL THEN 0 ELSE 1 END AS oracle,
    (
        SELECT string_agg(text, '

')
        FROM (
            SELECT text FROM summary
            WHERE docset_id = docset.id AND role = 'reference'
            ORDER BY author, text
        ) AS listed
    ) AS summary,
    labelled.is_headline,
    labelled.sentence_id,
    docset.position AS docset_position,
    member.position AS document_position,
    CASE WHEN EXISTS (SELECT 1 FROM verdict) AND EXISTS (
        SELECT 1 FROM verdict
        WHERE docset_id = docset.id AND sentence_id = labelled.sentence_id AND is_positive IS NOT NULL
    ) THEN 1 ELSE 0 END AS corrected
FROM sentence_label AS labelled
JOIN dataset ON dataset.name = labelled.dataset
JOIN docset ON docset.dataset_id = dataset.id AND docset.name = labelled.docset
JOIN docset_document AS member ON member.docset_id = docset.id AND member.name = labelled.document
LEFT JOIN topic ON topic.id = docset.topic_id
LEFT JOIN run_docset AS model ON model.docset_id = docset.id AND model.run_id = (
    SELECT run_id FROM current_run WHERE docset_id = docset.id AND step = 'autolabel'
)
LEFT JOIN extracted_summary AS greedy ON greedy.id = (
    SELECT max(id)
    FROM run_docset JOIN extracted_summary USING (run_id, docset_id)
    WHERE docset_id = docset.id AND system = 'oracle-greedy'
)
LEFT JOIN extracted_sentence AS chosen
    ON chosen.extracted_summary_id = greedy.id AND chosen.sentence_id = labelled.sentence_id
ORDER BY labelled.dataset, docset.position, member.position, labelled.position
