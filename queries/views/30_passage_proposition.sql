-- One row for each stored proposition of a sentence or, where scu_uid is set, of an SCU's label.
CREATE VIEW passage_proposition AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    passage.text AS passage,
    passage.scu_uid,
    proposition.subject,
    proposition.predicate,
    proposition.object,
    proposition.kind,
    run_docset.signature,
    proposition.id AS proposition_id
FROM passage
JOIN run_docset ON run_docset.run_id = passage.run_id AND run_docset.docset_id = passage.docset_id
JOIN docset ON docset.id = passage.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN proposition ON proposition.passage_id = passage.id
