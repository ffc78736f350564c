-- One row for each cell of the latest experiment on each choice of datasets, while its docsets are unchanged.
CREATE VIEW experiment_result AS
SELECT
    its.datasets AS dataset,
    its.table_number,
    its.system,
    its.metric,
    its.value,
    its.p,
    its.versus,
    its.docsets,
    run.settings,
    its.run_id,
    its.id AS cell_id
FROM experiment_cell AS its
JOIN run ON run.id = its.run_id
WHERE its.run_id = (SELECT max(run_id) FROM experiment_cell WHERE datasets = its.datasets)
    AND its.docsets = (SELECT count(*) FROM run_docset WHERE run_id = its.run_id)
