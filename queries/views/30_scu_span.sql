-- One row for each place in the source at which a peer's contributor expresses an SCU.
CREATE VIEW scu_span AS
SELECT
    current_run.dataset,
    current_run.docset,
    annotation.peer,
    annotation.annotator,
    scu.uid AS scu_uid,
    scu.label AS scu_label,
    scu.weight,
    contributor.id AS contributor_id,
    contributor_part.label AS text,
    docset_document.name AS document,
    sentence.position,
    sentence.id AS sentence_id,
    placement.source_start,
    placement.source_end,
    substr(sentence.text, source_start - sentence.char_start + 1, source_end - source_start)
        AS source_text,
    placement.method,
    placement.similarity,
    sentence.text AS sentence_text,
    sentence.char_start,
    sentence.char_end,
    judgement.picks,
    annotation.id AS annotation_id,
    CASE placement.method WHEN 'elimination' THEN 'inferred' ELSE 'annotated' END AS label_source
FROM current_run
JOIN placement
    ON placement.run_id = current_run.run_id AND placement.docset_id = current_run.docset_id
JOIN contributor_part ON contributor_part.id = placement.contributor_part_id
JOIN contributor ON contributor.id = contributor_part.contributor_id
JOIN annotation ON annotation.id = contributor.annotation_id
JOIN docset_scu
    ON docset_scu.docset_id = placement.docset_id AND docset_scu.uid = contributor.scu_uid
JOIN scu ON scu.id = docset_scu.scu_id
JOIN sentence ON sentence.id = placement.sentence_id
JOIN judgement
    ON judgement.run_id = placement.run_id
    AND judgement.docset_id = placement.docset_id
    AND judgement.sentence_id = sentence.id
JOIN docset_document
    ON docset_document.docset_id = placement.docset_id
    AND docset_document.document_id = sentence.document_id
WHERE current_run.step = 'label' AND contributor.scu_id IS NOT NULL
