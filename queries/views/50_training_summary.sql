-- One row for each summary from `generate`: its score, and its features summed over sentences and pairs.
CREATE VIEW training_summary AS
SELECT
    generated.dataset,
    generated.docset,
    candidate.number AS summary,
    candidate.score,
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
    candidate.unigram_overlap,
    candidate.bigram_overlap,
    candidate.trigram_overlap,
    candidate.text
FROM current_run AS generated
JOIN current_run AS described
    ON described.docset_id = generated.docset_id AND described.step = 'features'
JOIN candidate_summary AS candidate
    ON candidate.run_id = generated.run_id AND candidate.docset_id = generated.docset_id
JOIN candidate_sentence AS part ON part.candidate_summary_id = candidate.id
JOIN sentence_feature AS feature
    ON feature.run_id = described.run_id
    AND feature.docset_id = candidate.docset_id
    AND feature.sentence_id = part.sentence_id
WHERE generated.step = 'generate'
GROUP BY generated.dataset, generated.docset, candidate.id
