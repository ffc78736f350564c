-- One row for each reference or peer summary.
CREATE VIEW summary_text AS
SELECT dataset.name AS dataset, docset.name AS docset, summary.author, summary.role, summary.text
FROM summary
JOIN docset ON docset.id = summary.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
