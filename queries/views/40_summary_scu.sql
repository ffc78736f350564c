-- One row for each summary, annotator or model, and SCU: whether the summary has the SCU.
-- A model's rows are those of `auto`, for each signature. People's have no probability.
CREATE VIEW summary_scu AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    annotation.peer AS summary,
    annotation.annotator,
    CAST(NULL AS TEXT) AS model,
    'annotated' AS label_source,
    docset_scu.uid AS scu_uid,
    scu.label AS scu_label,
    scu.weight,
    CASE WHEN EXISTS (
        SELECT 1 FROM contributor
        WHERE annotation_id = annotation.id AND scu_uid = docset_scu.uid AND scu_id IS NOT NULL
    ) THEN 1 ELSE 0 END AS is_present,
    CAST(NULL AS DOUBLE PRECISION) AS probability
FROM annotation
JOIN docset ON docset.id = annotation.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN docset_scu ON docset_scu.docset_id = docset.id
JOIN scu ON scu.id = docset_scu.scu_id
UNION ALL
SELECT
    its.dataset,
    its.docset,
    its.summary,
    NULL,
    its.signature,
    'model',
    docset_scu.uid,
    scu.label,
    scu.weight,
    CASE WHEN found.scu_uid IS NULL THEN 0 ELSE 1 END,
    coalesce(found.confidence, absent.probability)
FROM summary_metric AS its
JOIN metric_score ON metric_score.id = its.score_id
JOIN docset_scu ON docset_scu.docset_id = metric_score.docset_id
JOIN scu ON scu.id = docset_scu.scu_id
LEFT JOIN metric_scu AS found
    ON found.metric_score_id = its.score_id AND found.scu_uid = docset_scu.uid
LEFT JOIN metric_absence AS absent
    ON absent.metric_score_id = its.score_id AND absent.scu_uid = docset_scu.uid
WHERE its.metric = 'auto'
