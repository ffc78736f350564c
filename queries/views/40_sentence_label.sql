-- One row for each source sentence in a docset.
CREATE VIEW sentence_label AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    docset_document.name AS document,
    sentence.position,
    sentence.id AS sentence_id,
    sentence.text,
    sentence.char_start,
    sentence.char_end,
    CASE WHEN sentence.is_headline THEN 1 ELSE 0 END AS is_headline,
    CASE
        WHEN links.scu_count > 0 THEN 'positive'
        WHEN current_pick.judgements > 0 THEN 'negative'
        ELSE 'unjudged'
    END AS label,
    coalesce(links.scu_count, 0) AS scu_count,
    coalesce(links.weight_sum, 0) AS weight_sum,
    CAST(coalesce(links.weight_sum, 0) AS DOUBLE PRECISION) / sentence.word_count AS weight_per_word,
    coalesce(current_pick.picks, 0) AS picks
FROM docset_document
JOIN docset ON docset.id = docset_document.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN sentence ON sentence.document_id = docset_document.document_id
LEFT JOIN (
    SELECT docset_id, sentence_id, count(*) AS scu_count, sum(scu.weight) AS weight_sum
    FROM current_link
    JOIN scu ON scu.id = current_link.scu_id
    GROUP BY docset_id, sentence_id
) AS links ON links.docset_id = docset.id AND links.sentence_id = sentence.id
LEFT JOIN current_pick ON current_pick.docset_id = docset.id AND current_pick.sentence_id = sentence.id
