-- Lists each docset's SCUs by weight, with how many peers and source sentences have each.
-- :dataset (optional) only this dataset
-- :docset (optional) only this docset
SELECT
    dataset,
    docset,
    weight,
    count(*) OVER (PARTITION BY dataset, docset, weight) AS tier_size,
    scu_uid,
    scu_label,
    coalesce(peers, 0) AS peers,
    coalesce(sentences, 0) AS sentences,
    model
FROM scu_weight
LEFT JOIN (
    SELECT dataset, docset, scu_uid, count(DISTINCT peer) AS peers
    FROM peer_score JOIN contributor USING (annotation_id)
    GROUP BY dataset, docset, scu_uid
) AS found USING (dataset, docset, scu_uid)
LEFT JOIN (
    SELECT dataset, docset, scu_uid, count(*) AS sentences
    FROM sentence_scu
    GROUP BY dataset, docset, scu_uid
) AS linked USING (dataset, docset, scu_uid)
WHERE (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
    AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
ORDER BY dataset, docset, weight DESC, scu_uid
