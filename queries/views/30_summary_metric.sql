-- One row for each summary and signature: the automatic scores of stored peers and of files.
CREATE VIEW summary_metric AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    coalesce(summary.author, own.path) AS summary,
    coalesce(summary.role, 'file') AS role,
    own.metric,
    own.value AS score,
    run_docset.signature,
    coalesce(summary.text, own.text) AS text,
    own.id AS score_id
FROM metric_score AS own
JOIN run_docset ON run_docset.run_id = own.run_id AND run_docset.docset_id = own.docset_id
JOIN docset ON docset.id = own.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
LEFT JOIN summary ON summary.id = own.summary_id
