-- One row for each document in a docset.
CREATE VIEW document_text AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    docset_document.name AS document,
    document.headline,
    document.text,
    document.published,
    docset.position AS docset_position,
    docset_document.position AS document_position
FROM docset_document
JOIN docset ON docset.id = docset_document.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN document ON document.id = docset_document.document_id
ORDER BY dataset.name, docset.position, docset_document.position
