-- Model-labelled: one row for each claim and each source sentence that it may come from.
-- A sentence has a row if its probability is 0.02 or more.
CREATE VIEW claim_source AS
SELECT
    its.dataset,
    its.docset,
    its.summary,
    its.role,
    its.position,
    docset_document.name AS document,
    sentence.position AS source_position,
    sentence.text AS source_text,
    claim_sentence.probability,
    CASE WHEN claim_sentence.span_end IS NULL THEN 0 ELSE 1 END AS is_link,
    claim_sentence.span_start,
    claim_sentence.span_end,
    its.model,
    its.claim_id,
    sentence.id AS sentence_id
FROM summary_claim AS its
JOIN claim ON claim.id = its.claim_id
JOIN traced_summary AS traced ON traced.id = claim.traced_summary_id
JOIN claim_sentence ON claim_sentence.claim_id = claim.id
JOIN sentence ON sentence.id = claim_sentence.sentence_id
JOIN docset_document
    ON docset_document.docset_id = traced.docset_id
    AND docset_document.document_id = sentence.document_id
