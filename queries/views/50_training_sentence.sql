-- One row for each body sentence with features. Its targets are score, label and weight_sum.
CREATE VIEW training_sentence AS
SELECT
    current_run.dataset,
    current_run.docset,
    labelled.document,
    labelled.position,
    feature.sentence_id,
    labelled.text,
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
    labelled.label,
    CASE WHEN labelled.label <> 'unjudged' THEN labelled.weight_sum END AS weight_sum,
    labelled.label_source
FROM current_run
JOIN sentence_feature AS feature
    ON feature.run_id = current_run.run_id AND feature.docset_id = current_run.docset_id
JOIN sentence_label AS labelled
    ON labelled.dataset = current_run.dataset
    AND labelled.docset = current_run.docset
    AND labelled.sentence_id = feature.sentence_id
JOIN docset ON docset.id = feature.docset_id
LEFT JOIN topic ON topic.id = docset.topic_id
LEFT JOIN sentence_target AS target
    ON target.docset_id = feature.docset_id
    AND target.sentence_id = feature.sentence_id
    AND target.run_id = (
        SELECT run_id FROM current_run WHERE docset_id = feature.docset_id AND step = 'generate'
    )
WHERE current_run.step = 'features'
