-- Model-labelled: one row for each sentence and SCU that a model linked.
CREATE VIEW sentence_scu_auto AS
SELECT
    dataset,
    docset,
    sentence_id,
    text,
    scu_uid,
    weight,
    probability,
    model,
    scu_label,
    document,
    position,
    char_start,
    char_end,
    span_start,
    span_end
FROM sentence_pair_auto
WHERE is_link = 1
