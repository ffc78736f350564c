-- One row for each summary and signature: the automatic scores of stored peers and of files.
CREATE VIEW summary_metric AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    coalesce(summary.author, its.path) AS summary,
    coalesce(summary.role, 'file') AS role,
    its.metric,
    its.value AS score,
    run_docset.signature,
    coalesce(summary.text, its.text) AS text,
    its.id AS score_id
FROM metric_score AS its
JOIN run_docset ON run_docset.run_id = its.run_id AND run_docset.docset_id = its.docset_id
JOIN docset ON docset.id = its.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
LEFT JOIN summary ON summary.id = its.summary_id
