-- One row for each body sentence with features. Its targets are score, label and weight_sum.
CREATE VIEW training_sentence AS
SELECT
    current_run.dataset,
    current_run.docset,
    docset_document.name AS document,
    sentence.position,
    feature.sentence_id,
    sentence.text,
    trim(coalesce(topic.title, '') || ' ' || coalesce(topic.narrative, '')) AS topic_text,
    CASE WHEN feature.is_eligible THEN 1 ELSE 0 END AS is_eligible,
    feature.length,
    feature.sentence_position,
    feature.title_overlap,
    feature.unigram_frequency,
    feature.bigram_frequency,
    feature.unigram_tfidf,
    feature.bigram_tfidf,
    feature.centrality,
    feature.proposition_centrality,
    feature.propositions,
    feature.proposition_support,
    feature.proposition_topic,
    feature.topic_similarity,
    feature.digit_share,
    feature.embedding_support,
    feature.embedding_topic,
    target.score,
    coalesce(judgement.label, 'unjudged') AS label,
    CASE judgement.label WHEN 'negative' THEN 0 WHEN 'positive' THEN (
        SELECT sum(scu.weight)
        FROM link
        JOIN docset_scu ON docset_scu.docset_id = link.docset_id AND docset_scu.uid = link.scu_uid
        JOIN scu ON scu.id = docset_scu.scu_id
        WHERE link.run_id = judgement.run_id
            AND link.docset_id = feature.docset_id AND link.sentence_id = feature.sentence_id
    ) END AS weight_sum,
    CASE WHEN judgement.label <> 'unjudged' THEN judgement.source END AS label_source
FROM current_run
JOIN sentence_feature AS feature
    ON feature.run_id = current_run.run_id AND feature.docset_id = current_run.docset_id
JOIN sentence ON sentence.id = feature.sentence_id
JOIN docset_document
    ON docset_document.docset_id = feature.docset_id
    AND docset_document.document_id = sentence.document_id
JOIN docset ON docset.id = feature.docset_id
LEFT JOIN topic ON topic.id = docset.topic_id
LEFT JOIN sentence_target AS target
    ON target.docset_id = feature.docset_id
    AND target.sentence_id = feature.sentence_id
    AND target.run_id = (
        SELECT run_id FROM current_run WHERE docset_id = feature.docset_id AND step = 'generate'
    )
LEFT JOIN judgement
    ON judgement.docset_id = feature.docset_id
    AND judgement.sentence_id = feature.sentence_id
    AND judgement.run_id = (
        SELECT run_id FROM current_run WHERE docset_id = feature.docset_id AND step = 'label'
    )
WHERE current_run.step = 'features'
