-- One row for each docset's share of a cell of an experiment.
CREATE VIEW experiment_docset AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    own.table_number,
    own.system,
    own.metric,
    own.value,
    own.run_id
FROM experiment_score AS own
JOIN docset ON docset.id = own.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
