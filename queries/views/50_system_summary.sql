-- One row for each summary from `oracle` or `summarize`, for each signature.
CREATE VIEW system_summary AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    own.system,
    own.score,
    own.bound,
    CASE WHEN own.proven THEN 1 ELSE 0 END AS proven,
    own.pruned,
    own.words,
    own.text,
    run_docset.signature,
    own.id AS extracted_summary_id
FROM extracted_summary AS own
JOIN run_docset ON run_docset.run_id = own.run_id AND run_docset.docset_id = own.docset_id
JOIN docset ON docset.id = own.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
