-- Model-labelled: one row for each SCU that `ap` or `auto` found in a summary, and where.
CREATE VIEW summary_scu_auto AS
SELECT
    its.dataset,
    its.docset,
    its.summary,
    its.metric,
    metric_scu.scu_uid,
    scu.label AS scu_label,
    scu.weight,
    metric_scu.confidence,
    metric_scu.char_start,
    metric_scu.char_end,
    substr(its.text, char_start + 1, char_end - char_start) AS text,
    its.signature,
    its.score_id
FROM summary_metric AS its
JOIN metric_score ON metric_score.id = its.score_id
JOIN metric_scu ON metric_scu.metric_score_id = its.score_id
JOIN docset_scu
    ON docset_scu.docset_id = metric_score.docset_id AND docset_scu.uid = metric_scu.scu_uid
JOIN scu ON scu.id = docset_scu.scu_id
