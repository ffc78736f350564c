-- One row for each docset: its topic's title and narrative, if it has any, and its language.
CREATE VIEW docset_topic AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    docset.topic_name AS topic,
    topic.title,
    topic.narrative,
    topic.category,
    docset.split,
    docset.position AS docset_position,
    docset.language
FROM docset
JOIN dataset ON dataset.id = docset.dataset_id
LEFT JOIN topic ON topic.id = docset.topic_id
ORDER BY dataset.name, docset.position
