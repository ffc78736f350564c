-- One row for each sentence of each summary from `generate`.
CREATE VIEW training_summary_sentence AS
SELECT current_run.dataset, current_run.docset, candidate.number AS summary, part.sentence_id
FROM current_run
JOIN candidate_summary AS candidate
    ON candidate.run_id = current_run.run_id AND candidate.docset_id = current_run.docset_id
JOIN candidate_sentence AS part ON part.candidate_summary_id = candidate.id
WHERE current_run.step = 'generate'
