-- One row for each annotation of a summary, and one for each summary that has none.
CREATE VIEW summary_score AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    annotation.peer,
    annotation.annotator,
    CASE WHEN EXISTS (
        SELECT 1 FROM summary
        WHERE summary.docset_id = docset.id AND author = annotation.peer AND role = 'peer'
    ) THEN 'peer' ELSE 'reference' END AS role,
    annotation.text,
    annotation.scu_count,
    annotation.weight_sum,
    annotation.modified_score,
    annotation.original_score,
    annotation.repetitions,
    annotation.id AS annotation_id
FROM annotation
JOIN docset ON docset.id = annotation.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
UNION ALL
SELECT dataset.name, docset.name, author, NULL, role, text, NULL, NULL, NULL, NULL, NULL, NULL
FROM summary
JOIN docset ON docset.id = summary.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
WHERE NOT EXISTS (SELECT 1 FROM annotation WHERE docset_id = docset.id AND peer = summary.author)
    -- A system may have the name of a reference.
    OR role = 'reference' AND EXISTS (
        SELECT 1 FROM summary AS other
        WHERE other.docset_id = docset.id AND other.author = summary.author AND other.role = 'peer'
    )
