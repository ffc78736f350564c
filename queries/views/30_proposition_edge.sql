-- One row for each proposition of a sentence and each of an SCU that it resembles.
CREATE VIEW proposition_edge AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    passage.text AS passage,
    its.proposition_id,
    label.scu_uid,
    its.scu_proposition_id,
    its.value AS similarity,
    run_docset.signature
FROM proposition_similarity AS its
JOIN run_docset ON run_docset.run_id = its.run_id AND run_docset.docset_id = its.docset_id
JOIN docset ON docset.id = its.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN proposition ON proposition.id = its.proposition_id
JOIN passage ON passage.id = proposition.passage_id
JOIN proposition AS target ON target.id = its.scu_proposition_id
JOIN passage AS label ON label.id = target.passage_id
