-- One row for each summary from `generate`: its score, and its features summed over sentences and pairs.
CREATE VIEW training_summary AS
SELECT
    generated.dataset,
    generated.docset,
    own.number AS summary,
    own.score,
    count(*) AS sentences,
    sum(feature.length) AS length,
    sum(feature.sentence_position) AS sentence_position,
    sum(feature.title_overlap) AS title_overlap,
    sum(feature.unigram_frequency) AS unigram_frequency,
    sum(feature.bigram_frequency) AS bigram_frequency,
    sum(feature.unigram_tfidf) AS unigram_tfidf,
    sum(feature.bigram_tfidf) AS bigram_tfidf,
    sum(feature.centrality) AS centrality,
    sum(feature.proposition_centrality) AS proposition_centrality,
    own.unigram_overlap,
    own.bigram_overlap,
    own.trigram_overlap,
    own.text
FROM current_run AS generated
JOIN current_run AS described
    ON described.docset_id = generated.docset_id AND described.step = 'features'
JOIN candidate_summary AS own ON own.run_id = generated.run_id AND own.docset_id = generated.docset_id
JOIN candidate_sentence AS part ON part.candidate_summary_id = own.id
JOIN sentence_feature AS feature
    ON feature.run_id = described.run_id
    AND feature.docset_id = own.docset_id
    AND feature.sentence_id = part.sentence_id
WHERE generated.step = 'generate'
GROUP BY generated.dataset, generated.docset, own.id
