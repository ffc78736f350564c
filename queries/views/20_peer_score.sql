-- One row for each annotation of a peer.
CREATE VIEW peer_score AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    annotation.peer,
    annotation.annotator,
    annotation.scu_count,
    annotation.weight_sum,
    annotation.modified_score,
    annotation.original_score,
    annotation.repetitions,
    annotation.id AS annotation_id
FROM annotation
JOIN docset ON docset.id = annotation.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
