-- The docset of tests/floods.py, scored and model-labelled, as a corpus of schema 0003.
BEGIN TRANSACTION;
CREATE TABLE absence (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	sentence_id INTEGER NOT NULL, 
	scu_uid INTEGER NOT NULL, 
	CONSTRAINT pk_absence PRIMARY KEY (run_id, docset_id, sentence_id, scu_uid), 
	CONSTRAINT fk_absence_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT fk_absence_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE
);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE annotation (
	id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	pyramid_id INTEGER NOT NULL, 
	peer TEXT NOT NULL, 
	annotator TEXT, 
	text TEXT NOT NULL, 
	scu_count INTEGER NOT NULL, 
	repetitions INTEGER NOT NULL, 
	weight_sum INTEGER NOT NULL, 
	modified_score DOUBLE NOT NULL, 
	original_score DOUBLE, 
	checksum TEXT NOT NULL, stated_name TEXT, 
	CONSTRAINT pk_annotation PRIMARY KEY (id), 
	CONSTRAINT ck_annotation_modified_score CHECK (modified_score >= 0), 
	CONSTRAINT ck_annotation_original_score CHECK (original_score BETWEEN 0 AND 1), 
	CONSTRAINT fk_annotation_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE, 
	CONSTRAINT fk_annotation_pyramid_id FOREIGN KEY(pyramid_id) REFERENCES pyramid (id) ON DELETE CASCADE, 
	CONSTRAINT uq_annotation_docset_id_checksum UNIQUE (docset_id, checksum)
);
INSERT INTO "annotation" VALUES(1,1,1,'2','7','Four thousand residents were moved to schools on higher ground.
The old stone bridge collapsed shortly after noon.',2,0,3,0.6,NULL,'b6703fe889ec428ce7f5f8c353285fd2d514a5d1d246ae49e26d4130e9d76315',NULL);
INSERT INTO "annotation" VALUES(2,1,1,'1','7','The river broke through the eastern levee early on Wednesday.
Volunteers in fishing boats went from street to street until dusk.',1,0,3,0.6,NULL,'f87628b40ab3f78a34c6eb493008c19225dd1eab9aad3abed7aa108a9ffa2716',NULL);
CREATE TABLE contributor (
	id INTEGER NOT NULL, 
	scu_id INTEGER, 
	annotation_id INTEGER, 
	scu_uid INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	comment TEXT, 
	CONSTRAINT pk_contributor PRIMARY KEY (id), 
	CONSTRAINT ck_contributor_owner CHECK (scu_id IS NOT NULL OR annotation_id IS NOT NULL), 
	CONSTRAINT fk_contributor_annotation_id FOREIGN KEY(annotation_id) REFERENCES annotation (id) ON DELETE CASCADE, 
	CONSTRAINT fk_contributor_scu_id FOREIGN KEY(scu_id) REFERENCES scu (id) ON DELETE CASCADE
);
INSERT INTO "contributor" VALUES(1,1,NULL,1,'A levee failed',NULL);
INSERT INTO "contributor" VALUES(2,1,NULL,1,'The levee gave way',NULL);
INSERT INTO "contributor" VALUES(3,1,NULL,1,'Water breached the levee',NULL);
INSERT INTO "contributor" VALUES(4,2,NULL,2,'Thousands left home',NULL);
INSERT INTO "contributor" VALUES(5,2,NULL,2,'Residents were evacuated',NULL);
INSERT INTO "contributor" VALUES(6,3,NULL,3,'a bridge fell',NULL);
INSERT INTO "contributor" VALUES(7,4,NULL,4,'Losses were heavy',NULL);
INSERT INTO "contributor" VALUES(8,2,1,2,'Four thousand residents were moved to schools on higher ground.',NULL);
INSERT INTO "contributor" VALUES(9,3,1,3,'The old stone bridge collapsed',NULL);
INSERT INTO "contributor" VALUES(10,1,2,1,'broke through the eastern levee',NULL);
CREATE TABLE contributor_part (
	id INTEGER NOT NULL, 
	contributor_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	char_start INTEGER, 
	char_end INTEGER, 
	original_start INTEGER, 
	original_end INTEGER, 
	is_found BOOLEAN NOT NULL, 
	pyramid_reference_id INTEGER, 
	CONSTRAINT pk_contributor_part PRIMARY KEY (id), 
	CONSTRAINT ck_contributor_part_span CHECK (0 <= char_start AND char_start <= char_end), 
	CONSTRAINT ck_contributor_part_found CHECK (NOT is_found OR char_end IS NOT NULL), 
	CONSTRAINT fk_contributor_part_contributor_id FOREIGN KEY(contributor_id) REFERENCES contributor (id) ON DELETE CASCADE, 
	CONSTRAINT fk_contributor_part_pyramid_reference_id FOREIGN KEY(pyramid_reference_id) REFERENCES pyramid_reference (id) ON DELETE CASCADE, 
	CONSTRAINT uq_contributor_part_contributor_id_position UNIQUE (contributor_id, position)
);
INSERT INTO "contributor_part" VALUES(1,1,0,'A levee failed',42,56,42,56,1,1);
INSERT INTO "contributor_part" VALUES(2,2,0,'The levee gave way',136,154,136,154,1,2);
INSERT INTO "contributor_part" VALUES(3,3,0,'Water breached the levee',221,245,221,245,1,3);
INSERT INTO "contributor_part" VALUES(4,4,0,'Thousands left home',58,77,58,77,1,1);
INSERT INTO "contributor_part" VALUES(5,5,0,'Residents were evacuated',156,180,156,180,1,2);
INSERT INTO "contributor_part" VALUES(6,6,0,'a bridge fell',82,95,82,95,1,1);
INSERT INTO "contributor_part" VALUES(7,7,0,'Losses were heavy',247,264,247,264,1,3);
INSERT INTO "contributor_part" VALUES(8,8,0,'Four thousand residents were moved to schools on higher ground.',0,63,0,63,1,NULL);
INSERT INTO "contributor_part" VALUES(9,9,0,'The old stone bridge collapsed',64,94,64,94,1,NULL);
INSERT INTO "contributor_part" VALUES(10,10,0,'broke through the eastern levee',10,41,10,41,1,NULL);
CREATE TABLE dataset (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	CONSTRAINT pk_dataset PRIMARY KEY (id), 
	CONSTRAINT uq_dataset_name UNIQUE (name)
);
INSERT INTO "dataset" VALUES(1,'local');
CREATE TABLE docset (
	id INTEGER NOT NULL, 
	dataset_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	topic_name TEXT NOT NULL, 
	topic_id INTEGER, 
	word_limit INTEGER, 
	CONSTRAINT pk_docset PRIMARY KEY (id), 
	CONSTRAINT fk_docset_dataset_id FOREIGN KEY(dataset_id) REFERENCES dataset (id) ON DELETE CASCADE, 
	CONSTRAINT fk_docset_topic_id FOREIGN KEY(topic_id) REFERENCES topic (id) ON DELETE SET NULL, 
	CONSTRAINT uq_docset_dataset_id_name UNIQUE (dataset_id, name)
);
INSERT INTO "docset" VALUES(1,1,'D9901','D9901',1,100);
CREATE TABLE docset_document (
	docset_id INTEGER NOT NULL, 
	document_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	is_by_topic BOOLEAN NOT NULL, 
	CONSTRAINT pk_docset_document PRIMARY KEY (docset_id, document_id), 
	CONSTRAINT fk_docset_document_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE, 
	CONSTRAINT fk_docset_document_document_id FOREIGN KEY(document_id) REFERENCES document (id) ON DELETE CASCADE, 
	CONSTRAINT uq_docset_document_docset_id_name UNIQUE (docset_id, name)
);
INSERT INTO "docset_document" VALUES(1,1,'VWS20310312.0001',0);
INSERT INTO "docset_document" VALUES(1,2,'VWS20310313.0002',0);
CREATE TABLE docset_scu (
	docset_id INTEGER NOT NULL, 
	uid INTEGER NOT NULL, 
	scu_id INTEGER NOT NULL, 
	CONSTRAINT pk_docset_scu PRIMARY KEY (docset_id, uid), 
	CONSTRAINT fk_docset_scu_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE, 
	CONSTRAINT fk_docset_scu_scu_id FOREIGN KEY(scu_id) REFERENCES scu (id) ON DELETE CASCADE
);
INSERT INTO "docset_scu" VALUES(1,1,1);
INSERT INTO "docset_scu" VALUES(1,2,2);
INSERT INTO "docset_scu" VALUES(1,3,3);
INSERT INTO "docset_scu" VALUES(1,4,4);
CREATE TABLE document (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	published TEXT, 
	headline TEXT, 
	text TEXT NOT NULL, 
	checksum TEXT NOT NULL, 
	CONSTRAINT pk_document PRIMARY KEY (id), 
	CONSTRAINT uq_document_checksum UNIQUE (checksum)
);
INSERT INTO "document" VALUES(1,'VWS20310312.0001','2031-03-12','River Floods Town','River Floods Town

The river broke through the eastern levee early on Wednesday. Four thousand residents were moved to schools on higher ground.

Volunteers in fishing boats went from street to street until dusk.','8472a78559af89aead7977e0ca329943db7aed22a2d98cec811899e51160c825');
INSERT INTO "document" VALUES(2,'VWS20310313.0002','2031-03-13',NULL,'Four thousand residents were moved to schools on higher ground.

The old stone bridge, a landmark since 1884, collapsed shortly after noon.

Forecasters expect dry weather through the weekend.','9fd98620a5b2817bd4adcfbab67f28bee70e60d33ff9c2f8c59d7acc00d000ad');
CREATE TABLE file_record (
	id INTEGER NOT NULL, 
	source_file_id INTEGER NOT NULL, 
	topic_id INTEGER, 
	document_id INTEGER, 
	summary_id INTEGER, 
	annotation_id INTEGER, 
	pyramid_id INTEGER, 
	CONSTRAINT pk_file_record PRIMARY KEY (id), 
	CONSTRAINT ck_file_record_one_record CHECK (CASE WHEN topic_id IS NULL THEN 0 ELSE 1 END + CASE WHEN document_id IS NULL THEN 0 ELSE 1 END + CASE WHEN summary_id IS NULL THEN 0 ELSE 1 END + CASE WHEN annotation_id IS NULL THEN 0 ELSE 1 END + CASE WHEN pyramid_id IS NULL THEN 0 ELSE 1 END = 1), 
	CONSTRAINT fk_file_record_annotation_id FOREIGN KEY(annotation_id) REFERENCES annotation (id) ON DELETE CASCADE, 
	CONSTRAINT fk_file_record_document_id FOREIGN KEY(document_id) REFERENCES document (id) ON DELETE CASCADE, 
	CONSTRAINT fk_file_record_pyramid_id FOREIGN KEY(pyramid_id) REFERENCES pyramid (id) ON DELETE CASCADE, 
	CONSTRAINT fk_file_record_source_file_id FOREIGN KEY(source_file_id) REFERENCES source_file (id) ON DELETE CASCADE, 
	CONSTRAINT fk_file_record_summary_id FOREIGN KEY(summary_id) REFERENCES summary (id) ON DELETE CASCADE, 
	CONSTRAINT fk_file_record_topic_id FOREIGN KEY(topic_id) REFERENCES topic (id) ON DELETE CASCADE
);
INSERT INTO "file_record" VALUES(1,1,1,NULL,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(2,2,NULL,NULL,NULL,NULL,1);
INSERT INTO "file_record" VALUES(3,3,NULL,1,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(4,4,NULL,2,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(5,5,NULL,NULL,1,NULL,NULL);
INSERT INTO "file_record" VALUES(6,6,NULL,NULL,NULL,1,NULL);
INSERT INTO "file_record" VALUES(7,7,NULL,NULL,NULL,2,NULL);
INSERT INTO "file_record" VALUES(8,8,NULL,NULL,2,NULL,NULL);
INSERT INTO "file_record" VALUES(9,9,NULL,NULL,3,NULL,NULL);
CREATE TABLE imported_proposition (
	id INTEGER NOT NULL, 
	source_file_id INTEGER NOT NULL, 
	role TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	sentence TEXT, 
	weight INTEGER, 
	subject TEXT, 
	predicate TEXT, 
	object TEXT, 
	CONSTRAINT pk_imported_proposition PRIMARY KEY (id), 
	CONSTRAINT ck_imported_proposition_role CHECK (role IN ('sentence', 'scu', 'row', 'column')), 
	CONSTRAINT fk_imported_proposition_source_file_id FOREIGN KEY(source_file_id) REFERENCES source_file (id) ON DELETE CASCADE
);
CREATE TABLE imported_scu (
	imported_sentence_id INTEGER NOT NULL, 
	uid INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	weight INTEGER NOT NULL, 
	votes INTEGER NOT NULL, 
	CONSTRAINT pk_imported_scu PRIMARY KEY (imported_sentence_id, uid), 
	CONSTRAINT fk_imported_scu_imported_sentence_id FOREIGN KEY(imported_sentence_id) REFERENCES imported_sentence (id) ON DELETE CASCADE
);
CREATE TABLE imported_sentence (
	id INTEGER NOT NULL, 
	source_file_id INTEGER NOT NULL, 
	origin TEXT NOT NULL, 
	document_name TEXT NOT NULL, 
	label TEXT NOT NULL, 
	picks INTEGER NOT NULL, 
	text TEXT, 
	text_sha256 TEXT, 
	char_start INTEGER, 
	char_end INTEGER, 
	CONSTRAINT pk_imported_sentence PRIMARY KEY (id), 
	CONSTRAINT ck_imported_sentence_label CHECK (label IN ('positive', 'negative', 'unjudged')), 
	CONSTRAINT ck_imported_sentence_origin CHECK (origin IN ('restored', 'ottawa')), 
	CONSTRAINT fk_imported_sentence_source_file_id FOREIGN KEY(source_file_id) REFERENCES source_file (id) ON DELETE CASCADE
);
CREATE TABLE imported_similarity (
	row_id INTEGER NOT NULL, 
	column_id INTEGER NOT NULL, 
	value DOUBLE NOT NULL, 
	CONSTRAINT pk_imported_similarity PRIMARY KEY (row_id, column_id), 
	CONSTRAINT ck_imported_similarity_value CHECK (value BETWEEN 0 AND 1), 
	CONSTRAINT fk_imported_similarity_column_id FOREIGN KEY(column_id) REFERENCES imported_proposition (id) ON DELETE CASCADE, 
	CONSTRAINT fk_imported_similarity_row_id FOREIGN KEY(row_id) REFERENCES imported_proposition (id) ON DELETE CASCADE
);
CREATE TABLE ingest_issue (
	id INTEGER NOT NULL, 
	source_file_id INTEGER NOT NULL, 
	line INTEGER, 
	outcome TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	message TEXT NOT NULL, 
	CONSTRAINT pk_ingest_issue PRIMARY KEY (id), 
	CONSTRAINT ck_ingest_issue_outcome CHECK (outcome IN ('repaired', 'warning', 'skipped', 'refused')), 
	CONSTRAINT fk_ingest_issue_source_file_id FOREIGN KEY(source_file_id) REFERENCES source_file (id) ON DELETE CASCADE
);
CREATE TABLE judgement (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	sentence_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	picks INTEGER NOT NULL, 
	CONSTRAINT pk_judgement PRIMARY KEY (run_id, docset_id, sentence_id), 
	CONSTRAINT ck_judgement_label CHECK (label IN ('positive', 'negative', 'unjudged')), 
	CONSTRAINT fk_judgement_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT fk_judgement_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE
);
INSERT INTO "judgement" VALUES(1,1,2,'positive',1);
INSERT INTO "judgement" VALUES(1,1,3,'positive',1);
INSERT INTO "judgement" VALUES(1,1,4,'negative',1);
INSERT INTO "judgement" VALUES(1,1,5,'positive',1);
INSERT INTO "judgement" VALUES(1,1,6,'positive',1);
CREATE TABLE link (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	sentence_id INTEGER NOT NULL, 
	scu_uid INTEGER NOT NULL, 
	votes INTEGER NOT NULL, 
	CONSTRAINT pk_link PRIMARY KEY (run_id, docset_id, sentence_id, scu_uid), 
	CONSTRAINT ck_link_votes CHECK (votes > 0), 
	CONSTRAINT fk_link_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT fk_link_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE
);
INSERT INTO "link" VALUES(1,1,2,1,1);
INSERT INTO "link" VALUES(1,1,3,2,1);
INSERT INTO "link" VALUES(1,1,5,2,1);
INSERT INTO "link" VALUES(1,1,6,3,1);
CREATE TABLE metric_score (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	summary_id INTEGER, 
	path TEXT, 
	text TEXT, 
	metric TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	CONSTRAINT pk_metric_score PRIMARY KEY (id), 
	CONSTRAINT ck_metric_score_owner CHECK ((summary_id IS NULL) <> (path IS NULL)), 
	CONSTRAINT fk_metric_score_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT fk_metric_score_summary_id FOREIGN KEY(summary_id) REFERENCES summary (id) ON DELETE CASCADE
);
INSERT INTO "metric_score" VALUES(1,4,1,2,NULL,NULL,'ap',0.0);
INSERT INTO "metric_score" VALUES(2,4,1,6,NULL,NULL,'ap',0.0);
INSERT INTO "metric_score" VALUES(3,4,1,3,NULL,NULL,'ap',0.0);
INSERT INTO "metric_score" VALUES(4,5,1,2,NULL,NULL,'rouge-2',0.0);
INSERT INTO "metric_score" VALUES(5,5,1,6,NULL,NULL,'rouge-2',0.04762);
INSERT INTO "metric_score" VALUES(6,5,1,3,NULL,NULL,'rouge-2',0.0);
CREATE TABLE metric_scu (
	metric_score_id INTEGER NOT NULL, 
	scu_uid INTEGER NOT NULL, 
	confidence DOUBLE NOT NULL, 
	char_start INTEGER NOT NULL, 
	char_end INTEGER NOT NULL, 
	CONSTRAINT pk_metric_scu PRIMARY KEY (metric_score_id, scu_uid), 
	CONSTRAINT fk_metric_scu_metric_score_id FOREIGN KEY(metric_score_id) REFERENCES metric_score (id) ON DELETE CASCADE
);
CREATE TABLE passage (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	scu_uid INTEGER, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_passage PRIMARY KEY (id), 
	CONSTRAINT fk_passage_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE
);
INSERT INTO "passage" VALUES(1,2,1,1,'fact 1');
INSERT INTO "passage" VALUES(2,2,1,2,'fact 2');
INSERT INTO "passage" VALUES(3,2,1,3,'fact 3');
INSERT INTO "passage" VALUES(4,2,1,4,'fact 4');
INSERT INTO "passage" VALUES(5,2,1,NULL,'Forecasters expect dry weather through the weekend.');
INSERT INTO "passage" VALUES(6,2,1,NULL,'Four thousand residents were moved to schools on higher ground.');
INSERT INTO "passage" VALUES(7,2,1,NULL,'The old stone bridge collapsed shortly after noon.');
INSERT INTO "passage" VALUES(8,2,1,NULL,'The river broke through the eastern levee early on Wednesday.');
INSERT INTO "passage" VALUES(9,2,1,NULL,'Volunteers in fishing boats went from street to street until dusk.');
CREATE TABLE passage_comparison (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	passage_id INTEGER NOT NULL, 
	CONSTRAINT pk_passage_comparison PRIMARY KEY (run_id, docset_id, passage_id), 
	CONSTRAINT fk_passage_comparison_passage_id FOREIGN KEY(passage_id) REFERENCES passage (id) ON DELETE CASCADE, 
	CONSTRAINT fk_passage_comparison_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE
);
INSERT INTO "passage_comparison" VALUES(3,1,5);
INSERT INTO "passage_comparison" VALUES(3,1,6);
INSERT INTO "passage_comparison" VALUES(3,1,7);
INSERT INTO "passage_comparison" VALUES(3,1,8);
INSERT INTO "passage_comparison" VALUES(3,1,9);
CREATE TABLE pick (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	annotation_id INTEGER NOT NULL, 
	sentence_id INTEGER NOT NULL, 
	words_shown INTEGER NOT NULL, 
	in_doubt BOOLEAN NOT NULL, 
	CONSTRAINT pk_pick PRIMARY KEY (id), 
	CONSTRAINT ck_pick_words_shown CHECK (words_shown >= 0), 
	CONSTRAINT fk_pick_annotation_id FOREIGN KEY(annotation_id) REFERENCES annotation (id) ON DELETE CASCADE, 
	CONSTRAINT fk_pick_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT fk_pick_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE, 
	CONSTRAINT uq_pick_annotation_id_run_id_sentence_id UNIQUE (annotation_id, run_id, sentence_id)
);
INSERT INTO "pick" VALUES(1,1,1,1,3,10,0);
INSERT INTO "pick" VALUES(2,1,1,1,5,10,0);
INSERT INTO "pick" VALUES(3,1,1,1,6,8,0);
INSERT INTO "pick" VALUES(4,1,1,2,2,10,0);
INSERT INTO "pick" VALUES(5,1,1,2,4,11,0);
CREATE TABLE placement (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	contributor_part_id INTEGER NOT NULL, 
	sentence_id INTEGER, 
	source_start INTEGER, 
	source_end INTEGER, 
	method TEXT, 
	similarity DOUBLE, 
	reason TEXT, 
	CONSTRAINT pk_placement PRIMARY KEY (id), 
	CONSTRAINT ck_placement_place_or_reason CHECK ((sentence_id IS NULL) = (reason IS NOT NULL)), 
	CONSTRAINT ck_placement_span CHECK (0 <= source_start AND source_start < source_end), 
	CONSTRAINT ck_placement_similarity CHECK (similarity BETWEEN 0 AND 1), 
	CONSTRAINT fk_placement_contributor_part_id FOREIGN KEY(contributor_part_id) REFERENCES contributor_part (id) ON DELETE CASCADE, 
	CONSTRAINT fk_placement_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT fk_placement_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE, 
	CONSTRAINT uq_placement_contributor_part_id_run_id_sentence_id UNIQUE (contributor_part_id, run_id, sentence_id)
);
INSERT INTO "placement" VALUES(1,1,1,8,3,81,144,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(2,1,1,8,5,0,63,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(3,1,1,9,6,65,119,'compressed',0.7429,NULL);
INSERT INTO "placement" VALUES(4,1,1,10,2,29,60,'exact',1.0,NULL);
CREATE TABLE proposition (
	id INTEGER NOT NULL, 
	passage_id INTEGER NOT NULL, 
	subject TEXT NOT NULL, 
	predicate TEXT NOT NULL, 
	object TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	CONSTRAINT pk_proposition PRIMARY KEY (id), 
	CONSTRAINT fk_proposition_passage_id FOREIGN KEY(passage_id) REFERENCES passage (id) ON DELETE CASCADE
);
INSERT INTO "proposition" VALUES(1,1,'fact 1','','','text');
INSERT INTO "proposition" VALUES(2,2,'fact 2','','','text');
INSERT INTO "proposition" VALUES(3,3,'fact 3','','','text');
INSERT INTO "proposition" VALUES(4,4,'fact 4','','','text');
INSERT INTO "proposition" VALUES(5,5,'Forecasters','expect','dry weather through the weekend','SVO');
INSERT INTO "proposition" VALUES(6,5,'Forecasters','expect','dry weather','SVO');
INSERT INTO "proposition" VALUES(7,6,'Four thousand residents','were moved','to schools on higher ground','SVA');
INSERT INTO "proposition" VALUES(8,7,'The old stone bridge','collapsed','shortly after noon','SVA');
INSERT INTO "proposition" VALUES(9,8,'The river','broke','through the eastern levee early on Wednesday','SVA');
INSERT INTO "proposition" VALUES(10,8,'The river','broke','through the eastern levee','SVA');
INSERT INTO "proposition" VALUES(11,9,'Volunteers in fishing boats','went','from street to street','SVA');
INSERT INTO "proposition" VALUES(12,9,'Volunteers in fishing boats','went','from street until dusk','SVA');
INSERT INTO "proposition" VALUES(13,9,'Volunteers in fishing boats','went','from street','SVA');
CREATE TABLE proposition_similarity (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	proposition_id INTEGER NOT NULL, 
	scu_proposition_id INTEGER NOT NULL, 
	value DOUBLE NOT NULL, 
	CONSTRAINT pk_proposition_similarity PRIMARY KEY (proposition_id, run_id, scu_proposition_id), 
	CONSTRAINT ck_proposition_similarity_value CHECK (value BETWEEN 0 AND 1), 
	CONSTRAINT fk_proposition_similarity_proposition_id FOREIGN KEY(proposition_id) REFERENCES proposition (id) ON DELETE CASCADE, 
	CONSTRAINT fk_proposition_similarity_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT fk_proposition_similarity_scu_proposition_id FOREIGN KEY(scu_proposition_id) REFERENCES proposition (id) ON DELETE CASCADE
);
CREATE TABLE pyramid (
	id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	reference_count INTEGER NOT NULL, 
	checksum TEXT NOT NULL, model TEXT, 
	CONSTRAINT pk_pyramid PRIMARY KEY (id), 
	CONSTRAINT ck_pyramid_reference_count CHECK (reference_count > 0), 
	CONSTRAINT fk_pyramid_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE, 
	CONSTRAINT uq_pyramid_docset_id_checksum UNIQUE (docset_id, checksum)
);
INSERT INTO "pyramid" VALUES(1,1,'#4

----------
D9901.M.100.A.A
----------
A levee failed.
Thousands left home and a bridge fell.

----------
D9901.M.100.A.B
----------
The levee gave way.
Residents were evacuated.

----------
D9901.M.100.A.C
----------
Water breached the levee.
Losses were heavy.
',3,'88399596bd0643fc9f60fea4033073b1f813cda3bdc617521b63e25e510bdb50',NULL);
CREATE TABLE pyramid_reference (
	id INTEGER NOT NULL, 
	pyramid_id INTEGER NOT NULL, 
	author TEXT NOT NULL, 
	char_start INTEGER NOT NULL, 
	char_end INTEGER NOT NULL, 
	CONSTRAINT pk_pyramid_reference PRIMARY KEY (id), 
	CONSTRAINT ck_pyramid_reference_span CHECK (0 <= char_start AND char_start <= char_end), 
	CONSTRAINT fk_pyramid_reference_pyramid_id FOREIGN KEY(pyramid_id) REFERENCES pyramid (id) ON DELETE CASCADE, 
	CONSTRAINT uq_pyramid_reference_pyramid_id_author UNIQUE (pyramid_id, author)
);
INSERT INTO "pyramid_reference" VALUES(1,1,'A',42,96);
INSERT INTO "pyramid_reference" VALUES(2,1,'B',136,181);
INSERT INTO "pyramid_reference" VALUES(3,1,'C',221,265);
CREATE TABLE run (
	id INTEGER NOT NULL, 
	step TEXT NOT NULL, 
	settings TEXT NOT NULL, 
	seed INTEGER, 
	version TEXT NOT NULL, 
	started_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	CONSTRAINT pk_run PRIMARY KEY (id)
);
INSERT INTO "run" VALUES(1,'label','{"matcher": "span"}',NULL,'0.3.0','2026-12-25 17:52:45.805742','2026-12-25 17:52:45.869990');
INSERT INTO "run" VALUES(2,'propositions','{"imports": "used", "parser": "en_core_web_sm-3.8.0"}',NULL,'0.3.0','2026-12-25 17:52:49.951797','2026-12-25 17:52:49.951797');
INSERT INTO "run" VALUES(3,'similarities','{"floor": 0.5, "imports": "used", "parser": "en_core_web_sm-3.8.0", "similarity": "lexical"}',NULL,'0.3.0','2026-12-25 17:52:49.958091','2026-12-25 17:52:49.958091');
INSERT INTO "run" VALUES(4,'ap','{"imports": "used", "parser": "en_core_web_sm-3.8.0", "similarity": "lexical", "threshold": 0.6}',NULL,'0.3.0','2026-12-25 17:52:49.962810','2026-12-25 17:52:49.962810');
INSERT INTO "run" VALUES(5,'rouge-2','{"signature": "rouge-2|stem:yes|exceptions:wordnet|jackknife:no|limit:none|corpusdb:0.3.0"}',NULL,'0.3.0','2026-12-25 17:52:50.029016','2026-12-25 17:52:50.029016');
INSERT INTO "run" VALUES(6,'autolabel','{"coefficients": "duc2006-b15b9416", "entailment": "none", "similarity": "lexical"}',NULL,'0.3.0','2026-12-25 17:52:50.077527','2026-12-25 17:52:50.105812');
CREATE TABLE run_docset (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, basis TEXT, signature TEXT, 
	CONSTRAINT pk_run_docset PRIMARY KEY (run_id, docset_id), 
	CONSTRAINT fk_run_docset_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE, 
	CONSTRAINT fk_run_docset_run_id FOREIGN KEY(run_id) REFERENCES run (id) ON DELETE CASCADE
);
INSERT INTO "run_docset" VALUES(1,1,NULL,NULL);
INSERT INTO "run_docset" VALUES(2,1,'6187a98356a33c7eeaa336fa6ed3f3d979d11722e1a87df290a499f97411c4c4','propositions|parser:en_core_web_sm-3.8.0|imports:none|corpusdb:0.3.0');
INSERT INTO "run_docset" VALUES(3,1,'6187a98356a33c7eeaa336fa6ed3f3d979d11722e1a87df290a499f97411c4c4','similarities|similarity:lexical|parser:en_core_web_sm-3.8.0|imports:none|floor:0.5|corpusdb:0.3.0');
INSERT INTO "run_docset" VALUES(4,1,'6187a98356a33c7eeaa336fa6ed3f3d979d11722e1a87df290a499f97411c4c4','ap|threshold:0.6|similarity:lexical|parser:en_core_web_sm-3.8.0|imports:none|pyramid:people|corpusdb:0.3.0');
INSERT INTO "run_docset" VALUES(5,1,'6187a98356a33c7eeaa336fa6ed3f3d979d11722e1a87df290a499f97411c4c4','rouge-2|stem:yes|exceptions:wordnet|jackknife:no|limit:none|stat:recall|refs:3|corpusdb:0.3.0');
INSERT INTO "run_docset" VALUES(6,1,'6187a98356a33c7eeaa336fa6ed3f3d979d11722e1a87df290a499f97411c4c4','auto|similarity:lexical|entailment:none|coefficients:duc2006-b15b9416|out-of-fold:no|pyramid:people|corpusdb:0.3.0');
CREATE TABLE scu (
	id INTEGER NOT NULL, 
	pyramid_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	uid INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	comment TEXT, 
	weight INTEGER NOT NULL, 
	CONSTRAINT pk_scu PRIMARY KEY (id), 
	CONSTRAINT ck_scu_weight CHECK (weight >= 0), 
	CONSTRAINT fk_scu_pyramid_id FOREIGN KEY(pyramid_id) REFERENCES pyramid (id) ON DELETE CASCADE, 
	CONSTRAINT uq_scu_pyramid_id_uid UNIQUE (pyramid_id, uid)
);
INSERT INTO "scu" VALUES(1,1,0,1,'fact 1',NULL,3);
INSERT INTO "scu" VALUES(2,1,1,2,'fact 2',NULL,2);
INSERT INTO "scu" VALUES(3,1,2,3,'fact 3',NULL,1);
INSERT INTO "scu" VALUES(4,1,3,4,'fact 4',NULL,1);
CREATE TABLE scu_prediction (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	sentence_id INTEGER NOT NULL, 
	scu_uid INTEGER NOT NULL, 
	probability DOUBLE NOT NULL, 
	is_link BOOLEAN NOT NULL, 
	CONSTRAINT pk_scu_prediction PRIMARY KEY (run_id, docset_id, sentence_id, scu_uid), 
	CONSTRAINT ck_scu_prediction_probability CHECK (probability BETWEEN 0 AND 1), 
	CONSTRAINT fk_scu_prediction_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT fk_scu_prediction_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE
);
INSERT INTO "scu_prediction" VALUES(6,1,1,1,0.0009,0);
INSERT INTO "scu_prediction" VALUES(6,1,2,1,0.0866,0);
INSERT INTO "scu_prediction" VALUES(6,1,3,2,0.0636,0);
INSERT INTO "scu_prediction" VALUES(6,1,4,1,0.0009,0);
INSERT INTO "scu_prediction" VALUES(6,1,5,2,0.0636,0);
INSERT INTO "scu_prediction" VALUES(6,1,6,3,0.0334,0);
INSERT INTO "scu_prediction" VALUES(6,1,7,1,0.0009,0);
CREATE TABLE sentence (
	id INTEGER NOT NULL, 
	document_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	char_start INTEGER NOT NULL, 
	char_end INTEGER NOT NULL, 
	is_headline BOOLEAN NOT NULL, 
	word_count INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_sentence PRIMARY KEY (id), 
	CONSTRAINT ck_sentence_span CHECK (0 <= char_start AND char_start < char_end), 
	CONSTRAINT ck_sentence_word_count CHECK (word_count > 0), 
	CONSTRAINT fk_sentence_document_id FOREIGN KEY(document_id) REFERENCES document (id) ON DELETE CASCADE, 
	CONSTRAINT uq_sentence_document_id_position UNIQUE (document_id, position)
);
INSERT INTO "sentence" VALUES(1,1,0,0,17,1,3,'River Floods Town');
INSERT INTO "sentence" VALUES(2,1,1,19,80,0,10,'The river broke through the eastern levee early on Wednesday.');
INSERT INTO "sentence" VALUES(3,1,2,81,144,0,10,'Four thousand residents were moved to schools on higher ground.');
INSERT INTO "sentence" VALUES(4,1,3,146,212,0,11,'Volunteers in fishing boats went from street to street until dusk.');
INSERT INTO "sentence" VALUES(5,2,0,0,63,0,10,'Four thousand residents were moved to schools on higher ground.');
INSERT INTO "sentence" VALUES(6,2,1,65,139,0,12,'The old stone bridge, a landmark since 1884, collapsed shortly after noon.');
INSERT INTO "sentence" VALUES(7,2,2,141,192,0,7,'Forecasters expect dry weather through the weekend.');
CREATE TABLE source_file (
	id INTEGER NOT NULL, 
	path TEXT NOT NULL, 
	chosen_dataset TEXT NOT NULL, 
	container TEXT NOT NULL, 
	sha256 TEXT, 
	outcome TEXT NOT NULL, 
	dataset_id INTEGER, 
	docset_id INTEGER, 
	docset_is_guess BOOLEAN NOT NULL, section TEXT, 
	CONSTRAINT pk_source_file PRIMARY KEY (id), 
	CONSTRAINT ck_source_file_checksum CHECK (outcome <> 'stored' OR sha256 IS NOT NULL), 
	CONSTRAINT ck_source_file_outcome CHECK (outcome IN ('stored', 'skipped', 'refused')), 
	CONSTRAINT fk_source_file_dataset_id FOREIGN KEY(dataset_id) REFERENCES dataset (id) ON DELETE CASCADE, 
	CONSTRAINT fk_source_file_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE, 
	CONSTRAINT uq_source_file_path_chosen_dataset UNIQUE (path, chosen_dataset)
);
INSERT INTO "source_file" VALUES(1,'/data/topics.sgml','','/data/topics.sgml','408bc7a88fc9c4d19e3949a6ed470e9b45a16504098ca338f8a8f1023625f408','stored',NULL,NULL,0,NULL);
INSERT INTO "source_file" VALUES(2,'/data/D9901-ABC.pyr','','/data/D9901-ABC.pyr','58afb201fbd923ce1f6c922be0760d41d525ba2d22234ba2b3e1f5398eb66d7b','stored',1,1,0,NULL);
INSERT INTO "source_file" VALUES(3,'/data/docs/D9901A/VWS20310312.0001','','/data/docs/D9901A/VWS20310312.0001','dc6a77a337a7ee7c7e1ae3136865adf8f59d5ffe8e399d4d61bb185708f8961f','stored',1,1,0,NULL);
INSERT INTO "source_file" VALUES(4,'/data/docs/D9901A/VWS20310313.0002','','/data/docs/D9901A/VWS20310313.0002','583e35e85a971c03d541392ad573315d8fd80c07b882bb14817ae2fc941e1ed7','stored',1,1,0,NULL);
INSERT INTO "source_file" VALUES(5,'/data/models/D9901.M.100.A.A','','/data/models/D9901.M.100.A.A','d7d41ff84ae3084814ba73d9ed1d0de7af5bc7bc0e790f80055c83524f50bf2f','stored',1,1,0,NULL);
INSERT INTO "source_file" VALUES(6,'/data/pans/7.D9901.M.100.A.02.pan','','/data/pans/7.D9901.M.100.A.02.pan','954b66e084f536cfd4349ba66f89f9cd697c4de87b7b00c145ad9e6ce12f1a12','stored',1,1,0,NULL);
INSERT INTO "source_file" VALUES(7,'/data/pans/7.D9901.M.100.A.1.pan','','/data/pans/7.D9901.M.100.A.1.pan','1b015e9a9f24b313ffe9259f10d194a8ad3e2b749055a1d8e8fe67d5a2bb3957','stored',1,1,0,NULL);
INSERT INTO "source_file" VALUES(8,'/data/peers/D9901.M.100.A.1','','/data/peers/D9901.M.100.A.1','72fd4c82503950c9b96bea940cc3cccb1989224963294a38adac85e962fe7457','stored',1,1,0,NULL);
INSERT INTO "source_file" VALUES(9,'/data/peers/D9901.M.100.A.9','','/data/peers/D9901.M.100.A.9','f11d9afeaf90d1135ed44569f018cd2f3db2722a21cc1d1dadbc93bf8b52432c','stored',1,1,0,NULL);
CREATE TABLE summary (
	id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	author TEXT NOT NULL, 
	role TEXT NOT NULL, 
	text TEXT NOT NULL, 
	checksum TEXT NOT NULL, stated_name TEXT, 
	CONSTRAINT pk_summary PRIMARY KEY (id), 
	CONSTRAINT ck_summary_role CHECK (role IN ('reference', 'peer')), 
	CONSTRAINT fk_summary_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE, 
	CONSTRAINT uq_summary_docset_id_checksum UNIQUE (docset_id, checksum)
);
INSERT INTO "summary" VALUES(1,1,'A','reference','A levee failed.
Thousands left home and a bridge fell.','0f94957da420c997321924130ebde1e555d7c7a81cc5a12a511a1833c3fb482a',NULL);
INSERT INTO "summary" VALUES(2,1,'1','peer','The river broke through the eastern levee early on Wednesday.
Volunteers in fishing boats went from street to street until dusk.','9cfefb50c25773416cb0dae955e758d69cca8173cbaf779c8c95fdbef8dd1310',NULL);
INSERT INTO "summary" VALUES(3,1,'9','peer','Forecasters expect dry weather through the weekend.','08e47451516410dd2e4dee9d3aa16eeedb5907ba496b5fc555591616de11b071',NULL);
INSERT INTO "summary" VALUES(4,1,'B','reference','The levee gave way.
Residents were evacuated.','5c7d98de64c0292e4ba2e98efc1ce3c7ea4b77822cde93eb15aae421ec0a05fd',NULL);
INSERT INTO "summary" VALUES(5,1,'C','reference','Water breached the levee.
Losses were heavy.','f2d750b039ec688e943f604bcf33df3f8c573a812cbe99daaa0c203c0fa224ac',NULL);
INSERT INTO "summary" VALUES(6,1,'2','peer','Four thousand residents were moved to schools on higher ground.
The old stone bridge collapsed shortly after noon.','d3876c6494f29f482250944c55981a67b0b14ab9f9c132dc67054db1b2ee01a2',NULL);
CREATE TABLE summary_sentence (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	annotation_id INTEGER, 
	pyramid_reference_id INTEGER, 
	position INTEGER NOT NULL, 
	char_start INTEGER NOT NULL, 
	char_end INTEGER NOT NULL, 
	scu_count INTEGER, 
	sentence_id INTEGER, 
	CONSTRAINT pk_summary_sentence PRIMARY KEY (id), 
	CONSTRAINT ck_summary_sentence_owner CHECK ((annotation_id IS NULL) <> (pyramid_reference_id IS NULL)), 
	CONSTRAINT fk_summary_sentence_annotation_id FOREIGN KEY(annotation_id) REFERENCES annotation (id) ON DELETE CASCADE, 
	CONSTRAINT fk_summary_sentence_pyramid_reference_id FOREIGN KEY(pyramid_reference_id) REFERENCES pyramid_reference (id) ON DELETE CASCADE, 
	CONSTRAINT fk_summary_sentence_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT fk_summary_sentence_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE
);
INSERT INTO "summary_sentence" VALUES(1,1,1,1,NULL,0,0,63,1,3);
INSERT INTO "summary_sentence" VALUES(2,1,1,1,NULL,0,0,63,1,5);
INSERT INTO "summary_sentence" VALUES(3,1,1,1,NULL,1,64,114,1,6);
INSERT INTO "summary_sentence" VALUES(4,1,1,2,NULL,0,0,61,1,2);
INSERT INTO "summary_sentence" VALUES(5,1,1,2,NULL,1,62,128,0,4);
INSERT INTO "summary_sentence" VALUES(6,1,1,NULL,1,0,0,15,1,NULL);
INSERT INTO "summary_sentence" VALUES(7,1,1,NULL,1,1,16,54,2,NULL);
INSERT INTO "summary_sentence" VALUES(8,1,1,NULL,2,0,0,19,1,NULL);
INSERT INTO "summary_sentence" VALUES(9,1,1,NULL,2,1,20,45,1,NULL);
INSERT INTO "summary_sentence" VALUES(10,1,1,NULL,3,0,0,25,1,NULL);
INSERT INTO "summary_sentence" VALUES(11,1,1,NULL,3,1,26,44,1,NULL);
CREATE TABLE topic (
	id INTEGER NOT NULL, 
	dataset_id INTEGER NOT NULL, 
	docset_name TEXT NOT NULL, 
	title TEXT, 
	narrative TEXT, 
	checksum TEXT NOT NULL, category TEXT, 
	CONSTRAINT pk_topic PRIMARY KEY (id), 
	CONSTRAINT fk_topic_dataset_id FOREIGN KEY(dataset_id) REFERENCES dataset (id) ON DELETE CASCADE, 
	CONSTRAINT uq_topic_dataset_id_docset_name_checksum UNIQUE (dataset_id, docset_name, checksum)
);
INSERT INTO "topic" VALUES(1,1,'D9901','Floods','Say what happened.','49f57cbaacaff760ca2eb83e34d116001a0482495f53a450cb6fcaedbbd1c9a9',NULL);
CREATE TABLE topic_document (
	topic_id INTEGER NOT NULL, 
	document_name TEXT NOT NULL, 
	CONSTRAINT pk_topic_document PRIMARY KEY (topic_id, document_name), 
	CONSTRAINT fk_topic_document_topic_id FOREIGN KEY(topic_id) REFERENCES topic (id) ON DELETE CASCADE
);
INSERT INTO "topic_document" VALUES(1,'VWS20310312.0001');
INSERT INTO "topic_document" VALUES(1,'VWS20310313.0002');
CREATE INDEX ix_document_name ON document (name);
CREATE INDEX ix_docset_topic_id ON docset (topic_id);
CREATE INDEX ix_topic_document_document_name ON topic_document (document_name);
CREATE INDEX ix_docset_document_document_id ON docset_document (document_id);
CREATE INDEX ix_run_docset_docset_id ON run_docset (docset_id);
CREATE INDEX ix_source_file_dataset_id ON source_file (dataset_id);
CREATE INDEX ix_source_file_docset_id ON source_file (docset_id);
CREATE INDEX ix_annotation_pyramid_id ON annotation (pyramid_id);
CREATE INDEX ix_ingest_issue_source_file_id ON ingest_issue (source_file_id);
CREATE INDEX ix_judgement_sentence_id ON judgement (sentence_id);
CREATE INDEX ix_link_sentence_id ON link (sentence_id);
CREATE INDEX ix_contributor_annotation_id ON contributor (annotation_id);
CREATE INDEX ix_contributor_scu_id ON contributor (scu_id);
CREATE INDEX ix_docset_scu_scu_id ON docset_scu (scu_id);
CREATE INDEX ix_file_record_annotation_id ON file_record (annotation_id);
CREATE INDEX ix_file_record_document_id ON file_record (document_id);
CREATE INDEX ix_file_record_pyramid_id ON file_record (pyramid_id);
CREATE INDEX ix_file_record_source_file_id ON file_record (source_file_id);
CREATE INDEX ix_file_record_summary_id ON file_record (summary_id);
CREATE INDEX ix_file_record_topic_id ON file_record (topic_id);
CREATE INDEX ix_pick_run_id_docset_id ON pick (run_id, docset_id);
CREATE INDEX ix_pick_sentence_id ON pick (sentence_id);
CREATE INDEX ix_contributor_part_pyramid_reference_id ON contributor_part (pyramid_reference_id);
CREATE INDEX ix_placement_run_id_docset_id ON placement (run_id, docset_id);
CREATE INDEX ix_placement_sentence_id ON placement (sentence_id);
CREATE INDEX ix_absence_sentence_id ON absence (sentence_id);
CREATE INDEX ix_imported_sentence_document_name ON imported_sentence (document_name);
CREATE INDEX ix_imported_sentence_source_file_id ON imported_sentence (source_file_id);
CREATE INDEX ix_summary_sentence_annotation_id ON summary_sentence (annotation_id);
CREATE INDEX ix_summary_sentence_pyramid_reference_id ON summary_sentence (pyramid_reference_id);
CREATE INDEX ix_summary_sentence_run_id_docset_id ON summary_sentence (run_id, docset_id);
CREATE INDEX ix_summary_sentence_sentence_id ON summary_sentence (sentence_id);
CREATE INDEX ix_imported_proposition_source_file_id ON imported_proposition (source_file_id);
CREATE INDEX ix_metric_score_run_id_docset_id ON metric_score (run_id, docset_id);
CREATE INDEX ix_metric_score_summary_id ON metric_score (summary_id);
CREATE INDEX ix_passage_run_id_docset_id ON passage (run_id, docset_id);
CREATE INDEX ix_scu_prediction_sentence_id ON scu_prediction (sentence_id);
CREATE INDEX ix_imported_similarity_column_id ON imported_similarity (column_id);
CREATE INDEX ix_passage_comparison_passage_id ON passage_comparison (passage_id);
CREATE INDEX ix_proposition_passage_id ON proposition (passage_id);
CREATE INDEX ix_proposition_similarity_run_id_docset_id ON proposition_similarity (run_id, docset_id);
CREATE INDEX ix_proposition_similarity_scu_proposition_id ON proposition_similarity (scu_proposition_id);
CREATE VIEW current_run AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    docset.id AS docset_id,
    run.step,
    run.id AS run_id,
    run.settings,
    run.version
FROM run_docset
JOIN run ON run.id = run_docset.run_id
JOIN docset ON docset.id = run_docset.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
WHERE run.finished_at IS NOT NULL AND NOT EXISTS (
    SELECT 1
    FROM run_docset AS again
    JOIN run AS later ON later.id = again.run_id
    WHERE again.docset_id = run_docset.docset_id
        AND later.step = run.step AND later.id > run.id AND later.finished_at IS NOT NULL
);
CREATE VIEW document_text AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    docset_document.name AS document,
    document.headline,
    document.text,
    document.published
FROM docset_document
JOIN docset ON docset.id = docset_document.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN document ON document.id = docset_document.document_id;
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
LEFT JOIN dataset ON dataset.id = source_file.dataset_id;
CREATE VIEW peer_score AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    annotation.peer,
    annotation.annotator,
    annotation.scu_count,
    annotation.weight_sum,
    annotation.modified_score,
    annotation.original_score,
    annotation.repetitions,
    annotation.id AS annotation_id
FROM annotation
JOIN docset ON docset.id = annotation.docset_id
JOIN dataset ON dataset.id = docset.dataset_id;
CREATE VIEW scu_weight AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    scu.uid AS scu_uid,
    scu.label AS scu_label,
    scu.weight,
    pyramid.model
FROM docset_scu
JOIN docset ON docset.id = docset_scu.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN scu ON scu.id = docset_scu.scu_id
JOIN pyramid ON pyramid.id = scu.pyramid_id;
CREATE VIEW summary_text AS
SELECT dataset.name AS dataset, docset.name AS docset, summary.author, summary.role, summary.text
FROM summary
JOIN docset ON docset.id = summary.docset_id
JOIN dataset ON dataset.id = docset.dataset_id;
CREATE VIEW contributor_source AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    annotation.peer,
    annotation.annotator,
    contributor.scu_uid,
    contributor.id AS contributor_id,
    contributor_part.label AS text,
    docset_document.name AS document,
    placement.sentence_id,
    placement.source_start,
    placement.source_end,
    placement.method,
    placement.similarity,
    CASE WHEN placement.id IS NULL THEN 'not labelled' ELSE placement.reason END AS reason,
    annotation.id AS annotation_id,
    contributor_part.id AS part_id,
    contributor_part.char_start AS peer_start,
    contributor_part.char_end AS peer_end
FROM annotation
JOIN docset ON docset.id = annotation.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN contributor ON contributor.annotation_id = annotation.id
JOIN contributor_part ON contributor_part.contributor_id = contributor.id
LEFT JOIN placement
    ON placement.contributor_part_id = contributor_part.id
    AND EXISTS (
        SELECT 1
        FROM current_run
        WHERE run_id = placement.run_id AND docset_id = placement.docset_id AND step = 'label'
    )
LEFT JOIN sentence ON sentence.id = placement.sentence_id
LEFT JOIN docset_document
    ON docset_document.docset_id = docset.id AND docset_document.document_id = sentence.document_id;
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
JOIN proposition ON proposition.passage_id = passage.id;
CREATE VIEW proposition_edge AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    passage.text AS passage,
    own.proposition_id,
    label.scu_uid,
    own.scu_proposition_id,
    own.value AS similarity,
    run_docset.signature
FROM proposition_similarity AS own
JOIN run_docset ON run_docset.run_id = own.run_id AND run_docset.docset_id = own.docset_id
JOIN docset ON docset.id = own.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN proposition ON proposition.id = own.proposition_id
JOIN passage ON passage.id = proposition.passage_id
JOIN proposition AS target ON target.id = own.scu_proposition_id
JOIN passage AS label ON label.id = target.passage_id;
CREATE VIEW scu_span AS
SELECT
    current_run.dataset,
    current_run.docset,
    annotation.peer,
    annotation.annotator,
    scu.uid AS scu_uid,
    scu.label AS scu_label,
    scu.weight,
    contributor.id AS contributor_id,
    contributor_part.label AS text,
    docset_document.name AS document,
    sentence.position,
    sentence.id AS sentence_id,
    placement.source_start,
    placement.source_end,
    substr(sentence.text, source_start - sentence.char_start + 1, source_end - source_start)
        AS source_text,
    placement.method,
    placement.similarity,
    sentence.text AS sentence_text,
    sentence.char_start,
    sentence.char_end,
    judgement.picks,
    annotation.id AS annotation_id
FROM current_run
JOIN placement
    ON placement.run_id = current_run.run_id AND placement.docset_id = current_run.docset_id
JOIN contributor_part ON contributor_part.id = placement.contributor_part_id
JOIN contributor ON contributor.id = contributor_part.contributor_id
JOIN annotation ON annotation.id = contributor.annotation_id
JOIN docset_scu
    ON docset_scu.docset_id = placement.docset_id AND docset_scu.uid = contributor.scu_uid
JOIN scu ON scu.id = docset_scu.scu_id
JOIN sentence ON sentence.id = placement.sentence_id
JOIN judgement
    ON judgement.run_id = placement.run_id
    AND judgement.docset_id = placement.docset_id
    AND judgement.sentence_id = sentence.id
JOIN docset_document
    ON docset_document.docset_id = placement.docset_id
    AND docset_document.document_id = sentence.document_id
WHERE current_run.step = 'label' AND contributor.scu_id IS NOT NULL;
CREATE VIEW sentence_label AS
SELECT
    dataset,
    docset,
    document,
    position,
    sentence_id,
    text,
    char_start,
    char_end,
    is_headline,
    label,
    scu_count,
    weight_sum,
    CAST(weight_sum AS DOUBLE PRECISION) / word_count AS weight_per_word,
    picks
FROM (
    SELECT
        dataset.name AS dataset,
        docset.name AS docset,
        docset_document.name AS document,
        sentence.position,
        sentence.id AS sentence_id,
        sentence.text,
        sentence.char_start,
        sentence.char_end,
        sentence.word_count,
        CASE WHEN sentence.is_headline THEN 1 ELSE 0 END AS is_headline,
        coalesce(judgement.label, 'unjudged') AS label,
        coalesce(judgement.picks, 0) AS picks,
        CASE WHEN judgement.label = 'positive' THEN (
            SELECT count(*)
            FROM link
            WHERE link.run_id = judgement.run_id
                AND link.docset_id = docset.id AND link.sentence_id = sentence.id
        ) ELSE 0 END AS scu_count,
        CASE WHEN judgement.label = 'positive' THEN (
            SELECT sum(scu.weight)
            FROM link
            JOIN docset_scu ON docset_scu.docset_id = link.docset_id AND docset_scu.uid = link.scu_uid
            JOIN scu ON scu.id = docset_scu.scu_id
            WHERE link.run_id = judgement.run_id
                AND link.docset_id = docset.id AND link.sentence_id = sentence.id
        ) ELSE 0 END AS weight_sum
    FROM docset_document
    JOIN docset ON docset.id = docset_document.docset_id
    JOIN dataset ON dataset.id = docset.dataset_id
    JOIN sentence ON sentence.document_id = docset_document.document_id
    LEFT JOIN judgement
        ON judgement.sentence_id = sentence.id
        AND judgement.docset_id = docset.id
        AND EXISTS (
            SELECT 1
            FROM current_run
            WHERE run_id = judgement.run_id AND docset_id = judgement.docset_id AND step = 'label'
        )
) AS labelled;
CREATE VIEW sentence_pair AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    docset_document.name AS document,
    sentence.position,
    sentence.id AS sentence_id,
    sentence.text,
    sentence.char_start,
    sentence.char_end,
    scu.uid AS scu_uid,
    scu.label AS scu_label,
    scu.weight,
    CASE
        WHEN judgement.label IS NULL THEN 'unjudged'
        WHEN link.votes IS NOT NULL THEN 'positive'
        -- Annotators often mark an SCU only once, so it must be absent from the whole peer.
        WHEN EXISTS (
            SELECT 1
            FROM pick
            WHERE pick.sentence_id = sentence.id
                AND pick.run_id = judgement.run_id AND pick.docset_id = docset.id
                AND 4 * pick.words_shown >= 3 * sentence.word_count
                AND NOT EXISTS (
                    SELECT 1 FROM contributor
                    WHERE annotation_id = pick.annotation_id AND scu_uid = scu.uid
                )
        ) OR EXISTS (
            SELECT 1
            FROM absence
            WHERE run_id = judgement.run_id AND docset_id = docset.id
                AND sentence_id = sentence.id AND scu_uid = scu.uid
        ) THEN 'negative'
        ELSE 'unjudged'
    END AS label,
    coalesce(link.votes, 0) AS votes,
    coalesce(judgement.picks, 0) AS picks,
    coalesce(judgement.label, 'unjudged') AS sentence_label
FROM docset_document
JOIN docset ON docset.id = docset_document.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN sentence ON sentence.document_id = docset_document.document_id
LEFT JOIN judgement
    ON judgement.sentence_id = sentence.id
    AND judgement.docset_id = docset.id
    AND EXISTS (
        SELECT 1
        FROM current_run
        WHERE run_id = judgement.run_id AND docset_id = judgement.docset_id AND step = 'label'
    )
-- CROSS keeps SQLite from taking the SCUs before the sentences are filtered.
CROSS JOIN docset_scu
JOIN scu ON scu.id = docset_scu.scu_id
LEFT JOIN link
    ON link.run_id = judgement.run_id AND link.docset_id = docset.id
    AND link.sentence_id = sentence.id AND link.scu_uid = scu.uid
WHERE docset_scu.docset_id = docset.id;
CREATE VIEW sentence_pair_auto AS
SELECT
    current_run.dataset,
    current_run.docset,
    docset_document.name AS document,
    sentence.position,
    sentence.id AS sentence_id,
    sentence.text,
    sentence.char_start,
    sentence.char_end,
    scu.uid AS scu_uid,
    scu.label AS scu_label,
    scu.weight,
    own.probability,
    CASE WHEN own.is_link THEN 1 ELSE 0 END AS is_link,
    run_docset.signature AS model
FROM current_run
JOIN run_docset
    ON run_docset.run_id = current_run.run_id AND run_docset.docset_id = current_run.docset_id
JOIN scu_prediction AS own
    ON own.run_id = current_run.run_id AND own.docset_id = current_run.docset_id
JOIN docset_scu ON docset_scu.docset_id = own.docset_id AND docset_scu.uid = own.scu_uid
JOIN scu ON scu.id = docset_scu.scu_id
JOIN sentence ON sentence.id = own.sentence_id
JOIN docset_document
    ON docset_document.docset_id = own.docset_id
    AND docset_document.document_id = sentence.document_id
WHERE current_run.step = 'autolabel';
CREATE VIEW sentence_scu AS
SELECT
    current_run.dataset,
    current_run.docset,
    link.sentence_id,
    sentence.text,
    link.scu_uid,
    scu.label AS scu_label,
    scu.weight,
    link.votes,
    judgement.picks,
    docset_document.name AS document,
    sentence.position
FROM current_run
JOIN link ON link.run_id = current_run.run_id AND link.docset_id = current_run.docset_id
JOIN judgement
    ON judgement.run_id = link.run_id
    AND judgement.docset_id = link.docset_id
    AND judgement.sentence_id = link.sentence_id
JOIN docset_scu ON docset_scu.docset_id = link.docset_id AND docset_scu.uid = link.scu_uid
JOIN scu ON scu.id = docset_scu.scu_id
JOIN sentence ON sentence.id = link.sentence_id
JOIN docset_document
    ON docset_document.docset_id = link.docset_id
    AND docset_document.document_id = sentence.document_id
WHERE current_run.step = 'label';
CREATE VIEW sentence_scu_ottawa AS
SELECT
    current_run.dataset,
    current_run.docset,
    docset_document.name AS document,
    sentence.position,
    sentence.id AS sentence_id,
    sentence.text,
    judgement.label,
    link.scu_uid,
    judgement.picks
FROM current_run
JOIN judgement
    ON judgement.run_id = current_run.run_id AND judgement.docset_id = current_run.docset_id
JOIN sentence ON sentence.id = judgement.sentence_id
JOIN docset_document
    ON docset_document.docset_id = judgement.docset_id
    AND docset_document.document_id = sentence.document_id
LEFT JOIN link
    ON link.run_id = judgement.run_id
    AND link.docset_id = judgement.docset_id
    AND link.sentence_id = sentence.id
WHERE current_run.step = 'ottawa' AND judgement.label <> 'unjudged';
CREATE VIEW summary_metric AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    coalesce(summary.author, own.path) AS summary,
    coalesce(summary.role, 'file') AS role,
    own.metric,
    own.value AS score,
    run_docset.signature,
    coalesce(summary.text, own.text) AS text,
    own.id AS score_id
FROM metric_score AS own
JOIN run_docset ON run_docset.run_id = own.run_id AND run_docset.docset_id = own.docset_id
JOIN docset ON docset.id = own.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
LEFT JOIN summary ON summary.id = own.summary_id;
CREATE VIEW summary_score AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    annotation.peer,
    annotation.annotator,
    CASE WHEN EXISTS (
        SELECT 1 FROM summary
        WHERE summary.docset_id = docset.id AND author = annotation.peer AND role = 'peer'
    ) THEN 'peer' ELSE 'reference' END AS role,
    annotation.text,
    annotation.scu_count,
    annotation.weight_sum,
    annotation.modified_score,
    annotation.original_score,
    annotation.repetitions,
    annotation.id AS annotation_id
FROM annotation
JOIN docset ON docset.id = annotation.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
UNION ALL
SELECT dataset.name, docset.name, author, NULL, role, text, NULL, NULL, NULL, NULL, NULL, NULL
FROM summary
JOIN docset ON docset.id = summary.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
WHERE NOT EXISTS (SELECT 1 FROM annotation WHERE docset_id = docset.id AND peer = summary.author)
    -- A system may have the name of a reference.
    OR role = 'reference' AND EXISTS (
        SELECT 1 FROM summary AS other
        WHERE other.docset_id = docset.id AND other.author = summary.author AND other.role = 'peer'
    );
CREATE VIEW summary_source AS
SELECT
    current_run.dataset,
    current_run.docset,
    coalesce(annotation.peer, pyramid_reference.author) AS peer,
    annotation.annotator,
    CASE WHEN EXISTS (
        SELECT 1 FROM summary
        WHERE summary.docset_id = own.docset_id AND author = annotation.peer AND role = 'peer'
    ) THEN 'peer' ELSE 'reference' END AS role,
    own.position,
    substr(
        coalesce(annotation.text, pyramid.text),
        coalesce(pyramid_reference.char_start, 0) + own.char_start + 1,
        own.char_end - own.char_start
    ) AS text,
    own.scu_count,
    docset_document.name AS document,
    own.sentence_id,
    own.annotation_id,
    own.char_start AS peer_start,
    own.char_end AS peer_end
FROM current_run
JOIN summary_sentence AS own
    ON own.run_id = current_run.run_id AND own.docset_id = current_run.docset_id
LEFT JOIN annotation ON annotation.id = own.annotation_id
LEFT JOIN pyramid_reference ON pyramid_reference.id = own.pyramid_reference_id
LEFT JOIN pyramid ON pyramid.id = pyramid_reference.pyramid_id
LEFT JOIN sentence ON sentence.id = own.sentence_id
LEFT JOIN docset_document
    ON docset_document.docset_id = own.docset_id
    AND docset_document.document_id = sentence.document_id
WHERE current_run.step = 'label';
CREATE VIEW sentence_scu_auto AS
SELECT
    dataset,
    docset,
    sentence_id,
    text,
    scu_uid,
    weight,
    probability,
    model,
    scu_label,
    document,
    position,
    char_start,
    char_end
FROM sentence_pair_auto
WHERE is_link = 1;
CREATE VIEW summary_scu_auto AS
SELECT
    own.dataset,
    own.docset,
    own.summary,
    own.metric,
    metric_scu.scu_uid,
    scu.label AS scu_label,
    scu.weight,
    metric_scu.confidence,
    metric_scu.char_start,
    metric_scu.char_end,
    substr(own.text, char_start + 1, char_end - char_start) AS text,
    own.signature,
    own.score_id
FROM summary_metric AS own
JOIN metric_score ON metric_score.id = own.score_id
JOIN metric_scu ON metric_scu.metric_score_id = own.score_id
JOIN docset_scu
    ON docset_scu.docset_id = metric_score.docset_id AND docset_scu.uid = metric_scu.scu_uid
JOIN scu ON scu.id = docset_scu.scu_id;
CREATE VIEW topic_coverage AS
SELECT
    counted.*,
    sentences - positive - negative AS unjudged,
    (
        SELECT count(model) FROM scu_weight AS own
        WHERE own.dataset = counted.dataset AND own.docset = counted.docset
    ) AS model_scus,
    (
        SELECT count(*) FROM sentence_pair_auto AS own
        WHERE own.dataset = counted.dataset AND own.docset = counted.docset AND is_link = 1
    ) AS model_links
FROM (
    SELECT
        dataset.name AS dataset,
        docset.name AS docset,
        docset.topic_name AS topic,
        topic.title,
        docset.word_limit,
        current_run.run_id AS label_run_id,
        (SELECT count(*) FROM docset_document WHERE docset_id = docset.id) AS documents,
        (
            SELECT count(*)
            FROM docset_document JOIN sentence USING (document_id)
            WHERE docset_id = docset.id
        ) AS sentences,
        (SELECT count(*) FROM summary WHERE docset_id = docset.id AND role = 'reference')
            AS reference_summaries,
        (SELECT count(*) FROM summary WHERE docset_id = docset.id AND role = 'peer')
            AS peer_summaries,
        (SELECT count(*) FROM docset_scu WHERE docset_id = docset.id) AS scus,
        (SELECT count(*) FROM annotation WHERE docset_id = docset.id) AS annotations,
        (
            SELECT coalesce(sum(scu_count + repetitions), 0)
            FROM annotation
            WHERE docset_id = docset.id
        ) AS contributors,
        (
            SELECT count(DISTINCT contributor.id)
            FROM placement
            JOIN contributor_part ON contributor_part.id = placement.contributor_part_id
            JOIN contributor ON contributor.id = contributor_part.contributor_id
            WHERE run_id = current_run.run_id AND docset_id = docset.id
                AND reason IS NULL AND contributor.scu_id IS NOT NULL
        ) AS placed,
        (SELECT count(*) FROM link WHERE run_id = current_run.run_id AND docset_id = docset.id)
            AS links,
        (
            SELECT count(*)
            FROM judgement
            WHERE run_id = current_run.run_id AND docset_id = docset.id AND label = 'positive'
        ) AS positive,
        (
            SELECT count(*)
            FROM judgement
            WHERE run_id = current_run.run_id AND docset_id = docset.id AND label = 'negative'
        ) AS negative,
        (
            SELECT count(DISTINCT sentence_id)
            FROM placement
            WHERE run_id = current_run.run_id AND docset_id = docset.id AND method = 'elimination'
        ) AS by_elimination,
        (
            SELECT count(*)
            FROM source_file JOIN imported_sentence ON source_file_id = source_file.id
            WHERE docset_id = docset.id
        ) AS imported,
        topic.category
    FROM docset
    JOIN dataset ON dataset.id = docset.dataset_id
    LEFT JOIN topic ON topic.id = docset.topic_id
    LEFT JOIN current_run ON current_run.docset_id = docset.id AND current_run.step = 'label'
) AS counted
-- A folder of loose documents is left empty once a topic file has shared them out.
WHERE documents + reference_summaries + peer_summaries + scus + imported > 0;
COMMIT;
