-- One row for each SCU of a docset's pyramid.
CREATE VIEW scu_weight AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    scu.uid AS scu_uid,
    scu.label AS scu_label,
    scu.weight
FROM docset_scu
JOIN docset ON docset.id = docset_scu.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN scu ON scu.id = docset_scu.scu_id
