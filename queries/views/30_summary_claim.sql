-- Model-labelled: one row for each claim of a traced summary, and whether the documents support it.
CREATE VIEW summary_claim AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    summary.author AS summary,
    summary.role,
    claim.position,
    substr(summary.text, claim.char_start + 1, claim.char_end - claim.char_start) AS text,
    claim.char_start,
    claim.char_end,
    claim.support,
    claim.status,
    run_docset.signature AS model,
    claim.id AS claim_id
FROM dataset
JOIN docset ON docset.dataset_id = dataset.id
JOIN summary ON summary.docset_id = docset.id
JOIN traced_summary AS traced ON traced.summary_id = summary.id
JOIN run_docset ON run_docset.run_id = traced.run_id AND run_docset.docset_id = traced.docset_id
JOIN claim ON claim.traced_summary_id = traced.id
