-- One row for each step that a person took in annotating a peer or editing a pyramid.
-- Its content is JSON. An undo has the entry that it undoes.
CREATE VIEW study_history AS
SELECT dataset, docset, annotator, made_at, action, content, id AS entry, undoes
FROM study_entry
