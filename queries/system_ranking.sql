-- Ranks the systems of each dataset by their mean pyramid score from people's annotations.
-- :dataset (optional) only this dataset
-- :docset (optional) only this docset
-- Each docset counts once, however many times it was annotated.
WITH scores AS (
    SELECT dataset, peer, avg(modified_score) AS score, avg(scu_count) AS scus
    FROM peer_score
    WHERE (CAST(:dataset AS TEXT) IS NULL OR dataset = :dataset)
        AND (CAST(:docset AS TEXT) IS NULL OR docset = :docset)
    GROUP BY dataset, docset, peer
), systems AS (
    SELECT
        dataset,
        peer,
        count(*) AS docsets,
        -- The nudge makes a tie round up on every database, whatever order it adds in.
        round(CAST(avg(score) + 1e-12 AS NUMERIC), 4) AS mean_score,
        min(score) AS min_score,
        max(score) AS max_score,
        round(CAST(avg(scus) AS NUMERIC), 1) AS mean_scus
    FROM scores
    GROUP BY dataset, peer
)
SELECT
    dataset,
    rank() OVER (PARTITION BY dataset ORDER BY mean_score DESC) AS rank,
    peer,
    docsets,
    mean_score,
    min_score,
    max_score,
    mean_scus
FROM systems
ORDER BY dataset, mean_score DESC, peer
