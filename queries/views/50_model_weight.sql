-- One row for each weight of each model. A fold has them for each docset that it left out.
CREATE VIEW model_weight AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    own.run_id AS model,
    own.system,
    own.fold,
    own.choice,
    learned_weight.feature,
    learned_weight.weight,
    learned_weight.effect
FROM learned_model AS own
JOIN learned_weight ON learned_weight.learned_model_id = own.id
LEFT JOIN held_out_docset ON held_out_docset.learned_model_id = own.id
LEFT JOIN docset ON docset.id = held_out_docset.docset_id
LEFT JOIN dataset ON dataset.id = docset.dataset_id
