-- A helper: each sentence and SCU that people linked, by row id.
CREATE VIEW current_link AS
SELECT
    placement.docset_id,
    placement.sentence_id,
    docset_scu.scu_id,
    count(DISTINCT contributor.annotation_id) AS votes
FROM current_run
JOIN placement
    ON placement.run_id = current_run.run_id AND placement.docset_id = current_run.docset_id
JOIN contributor_part ON contributor_part.id = placement.contributor_part_id
JOIN contributor ON contributor.id = contributor_part.contributor_id
JOIN docset_scu ON docset_scu.docset_id = placement.docset_id AND docset_scu.uid = contributor.scu_uid
WHERE placement.sentence_id IS NOT NULL AND contributor.scu_id IS NOT NULL
    AND current_run.step = 'label'
GROUP BY placement.docset_id, placement.sentence_id, docset_scu.scu_id
