-- One row for each docset: what it holds and how much of it is labelled.
CREATE VIEW topic_coverage AS
SELECT
    counted.*,
    sentences - positive - negative AS unjudged,
    (
        SELECT count(model) FROM scu_weight AS its
        WHERE its.dataset = counted.dataset AND its.docset = counted.docset
    ) AS model_scus,
    (
        SELECT count(*) FROM sentence_pair_auto AS its
        WHERE its.dataset = counted.dataset AND its.docset = counted.docset AND is_link = 1
    ) AS model_links
FROM (
    SELECT
        dataset.name AS dataset,
        docset.name AS docset,
        docset.topic_name AS topic,
        topic.title,
        docset.word_limit,
        current_run.run_id AS label_run_id,
        (SELECT count(*) FROM docset_document WHERE docset_id = docset.id) AS documents,
        (
            -- As a join, PostgreSQL may read every sentence for each docset.
            SELECT CAST(coalesce(sum((
                SELECT count(*) FROM sentence WHERE document_id = docset_document.document_id
            )), 0) AS BIGINT)
            FROM docset_document
            WHERE docset_id = docset.id
        ) AS sentences,
        (SELECT count(*) FROM summary WHERE docset_id = docset.id AND role = 'reference')
            AS reference_summaries,
        (SELECT count(*) FROM summary WHERE docset_id = docset.id AND role = 'peer')
            AS peer_summaries,
        (SELECT count(*) FROM docset_scu WHERE docset_id = docset.id) AS scus,
        (SELECT count(*) FROM annotation WHERE docset_id = docset.id) AS annotations,
        (
            SELECT coalesce(sum(scu_count + repetitions), 0)
            FROM annotation
            WHERE docset_id = docset.id
        ) AS contributors,
        (
            SELECT count(DISTINCT contributor.id)
            FROM placement
            JOIN contributor_part ON contributor_part.id = placement.contributor_part_id
            JOIN contributor ON contributor.id = contributor_part.contributor_id
            WHERE run_id = current_run.run_id AND docset_id = docset.id
                AND reason IS NULL AND contributor.scu_id IS NOT NULL
        ) AS placed,
        CASE WHEN corrected.docset_id IS NULL THEN (
            SELECT count(*) FROM link WHERE run_id = current_run.run_id AND docset_id = docset.id
        ) ELSE (
            SELECT count(*) FROM sentence_scu AS its
            WHERE its.dataset = dataset.name AND its.docset = docset.name
        ) END AS links,
        CASE WHEN corrected.docset_id IS NULL THEN (
            SELECT count(*) FROM judgement
            WHERE run_id = current_run.run_id AND docset_id = docset.id AND label = 'positive'
        ) ELSE (
            SELECT count(*) FROM sentence_label AS its
            WHERE its.dataset = dataset.name AND its.docset = docset.name AND label = 'positive'
        ) END AS positive,
        CASE WHEN corrected.docset_id IS NULL THEN (
            SELECT count(*) FROM judgement
            WHERE run_id = current_run.run_id AND docset_id = docset.id AND label = 'negative'
        ) ELSE (
            SELECT count(*) FROM sentence_label AS its
            WHERE its.dataset = dataset.name AND its.docset = docset.name AND label = 'negative'
        ) END AS negative,
        CASE WHEN corrected.docset_id IS NULL THEN (
            SELECT count(*) FROM judgement
            WHERE run_id = current_run.run_id AND docset_id = docset.id AND source = 'inferred'
        ) ELSE (
            SELECT count(*) FROM sentence_label AS its
            WHERE its.dataset = dataset.name AND its.docset = docset.name
                AND label_source = 'inferred'
        ) END AS by_elimination,
        (
            SELECT count(*)
            FROM source_file JOIN imported_sentence ON source_file_id = source_file.id
            WHERE docset_id = docset.id
        ) AS imported,
        topic.category
    FROM docset
    JOIN dataset ON dataset.id = docset.dataset_id
    LEFT JOIN topic ON topic.id = docset.topic_id
    LEFT JOIN current_run ON current_run.docset_id = docset.id AND current_run.step = 'label'
    -- Without verdicts the tables give the same counts as the views, and sooner.
    LEFT JOIN (SELECT DISTINCT docset_id FROM verdict) AS corrected
        ON corrected.docset_id = docset.id
) AS counted
-- A folder of loose documents is left empty once a topic file has shared them out.
WHERE documents + reference_summaries + peer_summaries + scus + imported > 0
