-- Lists the SCUs of labelled docsets that no source sentence is linked to, the heaviest first.
-- :dataset (optional) only this dataset
-- :docset (optional) only this docset
-- :min_weight (optional) only SCUs of this weight or more
-- With peers above 0, some peer has the SCU in words that were not traced.
SELECT
    dataset,
    docset,
    scu.uid AS scu_uid,
    scu.label AS scu_label,
    scu.weight,
    (
        SELECT count(DISTINCT peer)
        FROM annotation JOIN contributor ON contributor.annotation_id = annotation.id
        WHERE annotation.docset_id = current_run.docset_id AND scu_uid = scu.uid
    ) AS peers
FROM current_run
JOIN docset_scu USING (docset_id)
JOIN scu ON scu.id = docset_scu.scu_id
WHERE step = 'label' AND scu.weight >= coalesce(:min_weight, 0)
    AND (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
        AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
    AND NOT EXISTS (
        SELECT 1
        FROM link
        WHERE run_id = current_run.run_id AND docset_id = current_run.docset_id
            AND scu_uid = scu.uid
    )
ORDER BY dataset, docset, scu.weight DESC, scu.uid
