-- One row for each docset: what it holds and how much of it is labelled.
CREATE VIEW topic_coverage AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    docset.topic_name AS topic,
    topic.title,
    docset.word_limit,
    (SELECT count(*) FROM docset_document WHERE docset_id = docset.id) AS documents,
    coalesce(labels.sentences, 0) AS sentences,
    (SELECT count(*) FROM summary WHERE docset_id = docset.id AND role = 'reference')
        AS reference_summaries,
    (SELECT count(*) FROM summary WHERE docset_id = docset.id AND role = 'peer') AS peer_summaries,
    (SELECT count(*) FROM docset_scu WHERE docset_id = docset.id) AS scus,
    (SELECT count(*) FROM annotation WHERE docset_id = docset.id) AS annotations,
    coalesce(contributors.contributors, 0) AS contributors,
    coalesce(contributors.placed, 0) AS placed,
    coalesce(labels.links, 0) AS links,
    coalesce(labels.positive, 0) AS positive,
    coalesce(labels.negative, 0) AS negative,
    coalesce(labels.sentences - labels.positive - labels.negative, 0) AS unjudged,
    current_run.run_id AS label_run_id
FROM docset
JOIN dataset ON dataset.id = docset.dataset_id
LEFT JOIN topic ON topic.id = docset.topic_id
LEFT JOIN current_run ON current_run.docset_id = docset.id AND current_run.step = 'label'
LEFT JOIN (
    SELECT
        dataset,
        docset,
        count(*) AS sentences,
        CAST(sum(scu_count) AS INTEGER) AS links,
        count(CASE WHEN label = 'positive' THEN 1 END) AS positive,
        count(CASE WHEN label = 'negative' THEN 1 END) AS negative
    FROM sentence_label
    GROUP BY dataset, docset
) AS labels ON labels.dataset = dataset.name AND labels.docset = docset.name
LEFT JOIN (
    SELECT
        annotation.docset_id,
        count(DISTINCT contributor.id) AS contributors,
        count(DISTINCT CASE WHEN placed.sentence_id IS NOT NULL THEN contributor.id END) AS placed
    FROM contributor_source AS placed
    JOIN contributor ON contributor.id = placed.contributor_id
    JOIN annotation ON annotation.id = placed.annotation_id
    WHERE contributor.scu_id IS NOT NULL
    GROUP BY annotation.docset_id
) AS contributors ON contributors.docset_id = docset.id
-- A folder of loose documents is left empty once a topic file has shared them out.
WHERE EXISTS (SELECT 1 FROM docset_document WHERE docset_id = docset.id)
    OR EXISTS (SELECT 1 FROM summary WHERE docset_id = docset.id)
    OR EXISTS (SELECT 1 FROM pyramid WHERE docset_id = docset.id)
