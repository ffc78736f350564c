-- One row for each verdict that a person gave or withdrew.
-- Its status is current, replaced, withdrawn, or else says that its docset, sentence or SCU is gone.
CREATE VIEW correction_history AS
SELECT
    dataset,
    docset,
    document,
    position,
    scu_uid,
    label,
    status,
    annotator,
    made_at,
    note,
    text,
    scu_label,
    span_start,
    span_end,
    key AS correction,
    anchor
FROM correction
