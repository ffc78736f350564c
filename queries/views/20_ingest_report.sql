-- One row for each repair, warning, skipped file and refusal.
CREATE VIEW ingest_report AS
SELECT
    dataset.name AS dataset,
    substr(path, 1, length(path) - coalesce(length(section) + 1, 0)) AS path,
    ingest_issue.line,
    ingest_issue.outcome,
    ingest_issue.kind,
    ingest_issue.message
FROM ingest_issue
JOIN source_file ON source_file.id = ingest_issue.source_file_id
LEFT JOIN dataset ON dataset.id = source_file.dataset_id
