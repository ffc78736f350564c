-- One row for each verdict that a person gave, withdrew or undid.
-- Its status is current, replaced, withdrawn, undone, or else says that its docset, sentence or SCU is gone.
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
    coalesce(followed_anchor, anchor) AS anchor,
    CASE WHEN is_adjudication THEN 1 WHEN NOT is_adjudication THEN 0 END AS is_adjudication,
    undoes
FROM correction
