-- Compares our links with those of Ottawa's .scu files, in the docsets that have both.
-- :dataset (optional) only this dataset
-- :docset (optional) only this docset
-- opposed counts the sentences that one calls positive and the other negative.
WITH docsets AS (
    SELECT
        dataset,
        docset,
        docset_id,
        max(CASE step WHEN 'label' THEN run_id END) AS our_run,
        max(CASE step WHEN 'ottawa' THEN run_id END) AS their_run
    FROM current_run
    WHERE step IN ('label', 'ottawa')
        AND (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
        AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
    GROUP BY dataset, docset, docset_id
    HAVING count(DISTINCT settings) = 2
)
SELECT
    dataset,
    docset,
    (SELECT count(*) FROM link WHERE run_id = our_run AND docset_id = own.docset_id) AS our_links,
    (SELECT count(*) FROM link WHERE run_id = their_run AND docset_id = own.docset_id)
        AS ottawa_links,
    (
        SELECT count(*)
        FROM link AS ours JOIN link AS theirs USING (docset_id, sentence_id, scu_uid)
        WHERE ours.run_id = our_run AND theirs.run_id = their_run AND docset_id = own.docset_id
    ) AS shared_links,
    (
        SELECT count(*)
        FROM judgement AS ours JOIN judgement AS theirs USING (docset_id, sentence_id)
        WHERE ours.run_id = our_run AND theirs.run_id = their_run AND docset_id = own.docset_id
            AND ours.label <> theirs.label AND 'unjudged' NOT IN (ours.label, theirs.label)
    ) AS opposed
FROM docsets AS own
ORDER BY dataset, docset
