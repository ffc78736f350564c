-- Lists the source sentences that express each SCU, those with the most votes first.
-- :dataset (optional) only this dataset
-- :docset (optional) only this docset
-- :scu (optional) only the SCU with this uid
SELECT dataset, docset, scu_uid, scu_label, weight, document, position, votes, picks, text
FROM sentence_scu
WHERE scu_uid = coalesce(:scu, scu_uid)
    AND (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
        AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
ORDER BY dataset, docset, scu_uid, votes DESC, document, position
