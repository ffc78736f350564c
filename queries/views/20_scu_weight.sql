-- One row for each SCU of a docset's pyramid. `model` is NULL if people made or confirmed it.
CREATE VIEW scu_weight AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    scu.uid AS scu_uid,
    scu.label AS scu_label,
    scu.weight,
    CASE WHEN substr(scu.comment, 1, 13) = 'confirmed by ' THEN NULL ELSE pyramid.model END AS model
FROM docset_scu
JOIN docset ON docset.id = docset_scu.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN scu ON scu.id = docset_scu.scu_id
JOIN pyramid ON pyramid.id = scu.pyramid_id
