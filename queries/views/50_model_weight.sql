-- One row for each weight of each model. A fold has them for each docset that it left out.
CREATE VIEW model_weight AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    its.run_id AS model,
    its.system,
    its.fold,
    its.choice,
    learned_weight.feature,
    learned_weight.weight,
    learned_weight.effect
FROM learned_model AS its
JOIN learned_weight ON learned_weight.learned_model_id = its.id
LEFT JOIN held_out_docset ON held_out_docset.learned_model_id = its.id
LEFT JOIN docset ON docset.id = held_out_docset.docset_id
LEFT JOIN dataset ON dataset.id = docset.dataset_id
