-- One row for each cell of the latest experiment on each choice of datasets, while its docsets are unchanged.
CREATE VIEW experiment_result AS
SELECT
    own.datasets AS dataset,
    own.table_number,
    own.system,
    own.metric,
    own.value,
    own.p,
    own.versus,
    own.docsets,
    run.settings,
    own.run_id,
    own.id AS cell_id
FROM experiment_cell AS own
JOIN run ON run.id = own.run_id
WHERE own.run_id = (SELECT max(run_id) FROM experiment_cell WHERE datasets = own.datasets)
    AND own.docsets = (SELECT count(*) FROM run_docset WHERE run_id = own.run_id)
