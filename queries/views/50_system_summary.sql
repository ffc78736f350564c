-- One row for each summary from `oracle` or `summarize`, for each signature.
CREATE VIEW system_summary AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    its.system,
    its.score,
    its.bound,
    CASE WHEN its.proven THEN 1 ELSE 0 END AS proven,
    its.pruned,
    its.words,
    its.text,
    run_docset.signature,
    its.id AS extracted_summary_id
FROM extracted_summary AS its
JOIN run_docset ON run_docset.run_id = its.run_id AND run_docset.docset_id = its.docset_id
JOIN docset ON docset.id = its.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
