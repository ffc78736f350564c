-- One row for each docset's share of a cell of an experiment.
CREATE VIEW experiment_docset AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    its.table_number,
    its.system,
    its.metric,
    its.value,
    its.run_id
FROM experiment_score AS its
JOIN docset ON docset.id = its.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
