-- One row for each part of each contributor that an SCU has in the references.
-- The offsets are in that reference, as the pyramid has it.
CREATE VIEW scu_contributor AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    scu.uid AS scu_uid,
    scu.label AS scu_label,
    scu.weight,
    reference.author AS reference,
    contributor.id AS contributor_id,
    contributor.label AS contributor_label,
    part.position AS part,
    part.label AS text,
    CASE WHEN part.is_found THEN part.char_start - reference.char_start END AS char_start,
    CASE WHEN part.is_found THEN part.char_end - reference.char_start END AS char_end,
    pyramid.model
FROM docset_scu
JOIN docset ON docset.id = docset_scu.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN scu ON scu.id = docset_scu.scu_id
JOIN pyramid ON pyramid.id = scu.pyramid_id
-- Given IS NULL, SQLite would go through every docset's contributors by that index.
JOIN contributor ON contributor.scu_id = scu.id AND coalesce(contributor.annotation_id, 0) = 0
JOIN contributor_part AS part ON part.contributor_id = contributor.id
LEFT JOIN pyramid_reference AS reference ON reference.id = part.pyramid_reference_id
