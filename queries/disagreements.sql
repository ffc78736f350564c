-- Lists the sentences in which one annotation found an SCU and another did not.
-- :dataset (optional) only this dataset
-- :docset (optional) only this docset
-- An annotation is against only if its peer shows enough of the sentence and has the SCU
-- nowhere, since annotators often mark an SCU once. same_peer counts those against that are a
-- second annotation of a peer in which the SCU was found.
SELECT
    dataset,
    docset,
    docset_document.name AS document,
    sentence.position,
    link.scu_uid,
    scu.label AS scu_label,
    link.votes,
    count(*) AS against,
    count(CASE WHEN EXISTS (
        SELECT 1
        FROM annotation AS twin JOIN contributor ON contributor.annotation_id = twin.id
        WHERE twin.docset_id = link.docset_id AND twin.peer = annotation.peer
            AND contributor.scu_uid = link.scu_uid
    ) THEN 1 END) AS same_peer,
    sentence.text
FROM current_run
JOIN link USING (run_id, docset_id)
JOIN pick USING (run_id, docset_id, sentence_id)
JOIN annotation ON annotation.id = pick.annotation_id
JOIN sentence ON sentence.id = link.sentence_id
JOIN docset_document
    ON docset_document.docset_id = link.docset_id
    AND docset_document.document_id = sentence.document_id
JOIN docset_scu ON docset_scu.docset_id = link.docset_id AND docset_scu.uid = link.scu_uid
JOIN scu ON scu.id = docset_scu.scu_id
WHERE step = 'label' AND shows_enough
    AND (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
        AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
    AND NOT EXISTS (
        SELECT 1 FROM contributor WHERE annotation_id = annotation.id AND scu_uid = link.scu_uid
    )
GROUP BY dataset, docset, docset_document.name, sentence.id, link.scu_uid, scu.label, link.votes
ORDER BY dataset, docset, document, sentence.position, link.scu_uid
