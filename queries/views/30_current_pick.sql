-- A helper: each sentence that annotated peers used, by row id. A peer's use is a judgement when
-- it shows three quarters of the words and none of its unplaced contributors could lie there.
CREATE VIEW current_pick AS
SELECT
    pick.docset_id,
    pick.sentence_id,
    count(*) AS picks,
    count(
        CASE WHEN NOT pick.in_doubt AND 4 * pick.words_shown >= 3 * sentence.word_count THEN 1 END
    ) AS judgements
FROM current_run
JOIN pick ON pick.run_id = current_run.run_id AND pick.docset_id = current_run.docset_id
JOIN sentence ON sentence.id = pick.sentence_id
WHERE current_run.step = 'label'
GROUP BY pick.docset_id, pick.sentence_id
