-- What release 0.8.0 added to schemas/0010.sql in a review of two invented docsets.
INSERT INTO "annotation" VALUES(17,5,7,'mine','ann','Four thousand residents were moved to schools on higher ground. The old stone bridge, a landmark since 1884, collapsed shortly after noon.',1,0,2,0.5,NULL,'6d95cf108e77a61a3c16472562db72df948eac2dbad087cf2448d18f32a30893',NULL);
INSERT INTO "contributor" VALUES(131,35,NULL,1,'Four thousand residents were moved to schools on higher ground.',NULL);
INSERT INTO "contributor" VALUES(132,35,NULL,1,'Four thousand residents were moved to schools on higher ground.',NULL);
INSERT INTO "contributor" VALUES(133,36,NULL,2,'The old stone bridge is a landmark since 1884.',NULL);
INSERT INTO "contributor" VALUES(134,37,NULL,3,'The old stone bridge collapsed shortly after noon.',NULL);
INSERT INTO "contributor" VALUES(135,38,NULL,4,'The river broke through the eastern levee early on Wednesday.',NULL);
INSERT INTO "contributor" VALUES(147,47,NULL,1,'Four thousand residents were moved to schools on higher ground.',NULL);
INSERT INTO "contributor" VALUES(148,47,NULL,1,'Four thousand residents were moved to schools on higher ground.',NULL);
INSERT INTO "contributor" VALUES(149,48,NULL,2,'The old stone bridge is a landmark since 1884.',NULL);
INSERT INTO "contributor" VALUES(150,49,NULL,3,'The old stone bridge collapsed shortly after noon.',NULL);
INSERT INTO "contributor" VALUES(151,50,NULL,4,'The river broke through the eastern levee early on Wednesday.',NULL);
INSERT INTO "contributor" VALUES(152,47,17,1,'Four thousand residents were moved to schools on higher ground.',NULL);
INSERT INTO "contributor_part" VALUES(133,131,0,'Four thousand residents were moved to schools on higher ground',194,256,194,256,1,14);
INSERT INTO "contributor_part" VALUES(134,132,0,'Four thousand residents were moved to schools on higher ground',96,158,96,158,1,13);
INSERT INTO "contributor_part" VALUES(135,133,0,'The old stone bridge, a landmark since 1884',258,301,258,301,1,14);
INSERT INTO "contributor_part" VALUES(136,134,0,'collapsed shortly after noon',303,331,303,331,1,14);
INSERT INTO "contributor_part" VALUES(137,135,0,'The river broke through the eastern levee early on Wednesday',34,94,34,94,1,13);
INSERT INTO "contributor_part" VALUES(149,147,0,'Four thousand residents were moved to schools on higher ground',194,256,194,256,1,20);
INSERT INTO "contributor_part" VALUES(150,148,0,'Four thousand residents were moved to schools on higher ground',96,158,96,158,1,19);
INSERT INTO "contributor_part" VALUES(151,149,0,'The old stone bridge, a landmark since 1884',258,301,258,301,1,20);
INSERT INTO "contributor_part" VALUES(152,150,0,'collapsed shortly after noon',303,331,303,331,1,20);
INSERT INTO "contributor_part" VALUES(153,151,0,'The river broke through the eastern levee early on Wednesday',34,94,34,94,1,19);
INSERT INTO "contributor_part" VALUES(154,152,0,'Four thousand residents were moved to schools on higher ground.',0,63,0,63,1,NULL);
INSERT INTO "correction" VALUES(1,'at2026-12-30T00:34:02.671285Z#4d1befac59c4','local','flood','flood-1',0,4,'positive','ann','2026-12-30T00:34:02.671285Z','e3dda9166ba70c81_0_1_59a1cd4c0e04c440_0_52_0_0_d79b80666329fc45','replaced',NULL,'The river broke through the eastern levee early on Wednesday.','A levee broke',NULL,NULL);
INSERT INTO "correction" VALUES(2,'at2026-12-30T00:34:02.685816Z#8e73fe67e45a','local','flood','flood-1',0,4,'positive','bo','2026-12-30T00:34:02.685816Z','e3dda9166ba70c81_0_1_59a1cd4c0e04c440_0_52_0_0_d79b80666329fc45','replaced',NULL,'The river broke through the eastern levee early on Wednesday.','A levee broke',NULL,NULL);
INSERT INTO "correction" VALUES(3,'at2026-12-30T00:34:02.698950Z#2d53c80b3cc7','local','flood','flood-1',0,4,'negative','cy','2026-12-30T00:34:02.698950Z','e3dda9166ba70c81_0_1_59a1cd4c0e04c440_0_52_0_0_d79b80666329fc45','current',NULL,'The river broke through the eastern levee early on Wednesday.','A levee broke',NULL,NULL);
INSERT INTO "correction" VALUES(4,'at2026-12-30T00:34:02.711362Z#870e522102ef','local','flood','flood-1',1,4,'positive','ann','2026-12-30T00:34:02.711362Z','ebb1e47c3e68f270_0_1_59a1cd4c0e04c440_52_106_0_0_d79b80666329fc45','replaced',NULL,'Four thousand residents were moved to schools on higher ground.','A levee broke',NULL,NULL);
INSERT INTO "correction" VALUES(5,'at2026-12-30T00:34:02.724867Z#631739d8fe82','local','flood','flood-1',1,4,'positive','bo','2026-12-30T00:34:02.724867Z','ebb1e47c3e68f270_0_1_59a1cd4c0e04c440_52_106_0_0_d79b80666329fc45','current',NULL,'Four thousand residents were moved to schools on higher ground.','A levee broke',NULL,NULL);
INSERT INTO "correction" VALUES(6,'at2026-12-30T00:34:02.738630Z#d8a7c3359a6d','local','flood','flood-1',2,4,'positive','ann','2026-12-30T00:34:02.738630Z','527ac44e33cc2dca_0_1_59a1cd4c0e04c440_106_162_0_0_d79b80666329fc45','replaced',NULL,'Volunteers in fishing boats went from street to street until dusk.','A levee broke',NULL,NULL);
INSERT INTO "correction" VALUES(7,'at2026-12-30T00:34:02.753854Z#f4a4806599fa','local','flood','flood-1',2,4,'withdrawn','bo','2026-12-30T00:34:02.753854Z','527ac44e33cc2dca_0_1_59a1cd4c0e04c440_106_162_0_0_d79b80666329fc45','withdrawn',NULL,'Volunteers in fishing boats went from street to street until dusk.','A levee broke',NULL,NULL);
INSERT INTO "correction" VALUES(8,'at2026-12-30T00:34:02.767275Z#952440bda978','local','flood','flood-1',3,4,'negative','ann','2026-12-30T00:34:02.767275Z','759c642dc2ba2e48_0_1_59a1cd4c0e04c440_162_225_0_0_d79b80666329fc45','replaced',NULL,'The old stone bridge, a landmark since 1884, collapsed shortly after noon.','A levee broke',NULL,NULL);
INSERT INTO "correction" VALUES(9,'at2026-12-30T00:34:02.779669Z#fa0abc97f29e','local','flood','flood-1',3,4,'positive','bo','2026-12-30T00:34:02.779669Z','759c642dc2ba2e48_0_1_59a1cd4c0e04c440_162_225_0_0_d79b80666329fc45','current',NULL,'The old stone bridge, a landmark since 1884, collapsed shortly after noon.','A levee broke',NULL,NULL);
INSERT INTO "dataset" VALUES(2,'local');
INSERT INTO "docset" VALUES(4,2,'draft','draft',NULL,NULL,NULL);
INSERT INTO "docset" VALUES(5,2,'flood','flood',NULL,NULL,NULL);
INSERT INTO "docset_document" VALUES(4,13,'draft-1',0);
INSERT INTO "docset_document" VALUES(5,14,'flood-1',0);
INSERT INTO "docset_scu" VALUES(4,1,35);
INSERT INTO "docset_scu" VALUES(4,2,36);
INSERT INTO "docset_scu" VALUES(4,3,37);
INSERT INTO "docset_scu" VALUES(4,4,38);
INSERT INTO "docset_scu" VALUES(5,1,47);
INSERT INTO "docset_scu" VALUES(5,2,48);
INSERT INTO "docset_scu" VALUES(5,3,49);
INSERT INTO "docset_scu" VALUES(5,4,50);
INSERT INTO "document" VALUES(13,'draft-1',NULL,NULL,'The river broke through the eastern levee early on Wednesday. Four thousand residents were moved to schools on higher ground. Volunteers in fishing boats went from street to street until dusk. The old stone bridge, a landmark since 1884, collapsed shortly after noon.','53337631e1de7aea07c261d4ac395ec573eeaf661c43a74872084d4d656623f1',0);
INSERT INTO "document" VALUES(14,'flood-1',NULL,NULL,'The river broke through the eastern levee early on Wednesday. Four thousand residents were moved to schools on higher ground. Volunteers in fishing boats went from street to street until dusk. The old stone bridge, a landmark since 1884, collapsed shortly after noon.','b2c3b15f9ca66804826bed320b806453eb19dcf82f3e6ec33345f6b127fbdc5c',0);
INSERT INTO "file_record" VALUES(46,46,NULL,13,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(47,46,NULL,NULL,28,NULL,NULL);
INSERT INTO "file_record" VALUES(48,46,NULL,NULL,29,NULL,NULL);
INSERT INTO "file_record" VALUES(49,47,NULL,14,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(50,47,NULL,NULL,30,NULL,NULL);
INSERT INTO "file_record" VALUES(51,47,NULL,NULL,31,NULL,NULL);
INSERT INTO "file_record" VALUES(53,49,NULL,NULL,NULL,NULL,7);
INSERT INTO "file_record" VALUES(54,50,NULL,NULL,NULL,17,NULL);
INSERT INTO "judgement" VALUES(3,5,80,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(3,5,82,'negative',1,'annotated');
INSERT INTO "link" VALUES(3,5,80,1,1,'annotated');
INSERT INTO "peer_draft" VALUES(3,'local','draft','mine','bo','Four thousand residents were moved to schools on higher ground. The old stone bridge, a landmark since 1884, collapsed shortly after noon.','[{"uid": 1, "label": "Four thousand residents were moved to schools on higher ground.", "start": 0, "end": 63, "probability": 0.9814, "verdict": "positive"}, {"uid": 2, "label": "The old stone bridge is a landmark since 1884.", "start": 64, "end": 138, "probability": 0.9398, "verdict": null}, {"uid": 3, "label": "The old stone bridge collapsed shortly after noon.", "start": 64, "end": 138, "probability": 0.9398, "verdict": null}]',0,2);
INSERT INTO "peer_draft" VALUES(4,'local','flood','mine','ann','Four thousand residents were moved to schools on higher ground. The old stone bridge, a landmark since 1884, collapsed shortly after noon.','[{"uid": 1, "label": "Four thousand residents were moved to schools on higher ground.", "start": 0, "end": 63, "probability": 0.9814, "verdict": "positive"}, {"uid": 2, "label": "The old stone bridge is a landmark since 1884.", "start": 64, "end": 138, "probability": 0.9398, "verdict": null}, {"uid": 3, "label": "The old stone bridge collapsed shortly after noon.", "start": 64, "end": 138, "probability": 0.9398, "verdict": null}]',1,4);
INSERT INTO "peer_draft" VALUES(5,'local','flood','mine','bo','Four thousand residents were moved to schools on higher ground. The old stone bridge, a landmark since 1884, collapsed shortly after noon.','[{"uid": 1, "label": "Four thousand residents were moved to schools on higher ground.", "start": 0, "end": 63, "probability": 0.9814, "verdict": "positive"}, {"uid": 2, "label": "The old stone bridge is a landmark since 1884.", "start": 64, "end": 138, "probability": 0.9398, "verdict": null}, {"uid": 3, "label": "The old stone bridge collapsed shortly after noon.", "start": 64, "end": 138, "probability": 0.9398, "verdict": null}]',0,3);
INSERT INTO "pick" VALUES(67,3,5,17,80,10,0,1);
INSERT INTO "pick" VALUES(68,3,5,17,82,12,0,1);
INSERT INTO "placement" VALUES(55,3,5,154,80,62,125,'exact',1.0,NULL);
INSERT INTO "pyramid" VALUES(4,4,'----------
reference-1
----------
The river broke through the eastern levee early on Wednesday. Four thousand residents were moved to schools on higher ground.
----------
reference-2
----------
Four thousand residents were moved to schools on higher ground. The old stone bridge, a landmark since 1884, collapsed shortly after noon.
',2,'generated:58b0b3f80b0594621c7448d68a88dac77cd298dba8d21ed16fec493c4594c3cb','autopyramid|units:rules|similarity:lexical|entailment:none|coefficients:duc2006+pyrxsum+realsumm-69b8bf6b|threshold:0.25|corpusdb:0.8.0');
INSERT INTO "pyramid" VALUES(7,5,'----------
reference-1
----------
The river broke through the eastern levee early on Wednesday. Four thousand residents were moved to schools on higher ground.
----------
reference-2
----------
Four thousand residents were moved to schools on higher ground. The old stone bridge, a landmark since 1884, collapsed shortly after noon.
',2,'016b59dee1aeacc7ff6ef7073e7a5d1c1db07de689b2fb4c5bd879a3c3792d94','autopyramid|units:rules|similarity:lexical|entailment:none|coefficients:duc2006+pyrxsum+realsumm-69b8bf6b|threshold:0.25|corpusdb:0.8.0');
INSERT INTO "pyramid_reference" VALUES(13,4,'reference-1',34,159);
INSERT INTO "pyramid_reference" VALUES(14,4,'reference-2',194,332);
INSERT INTO "pyramid_reference" VALUES(19,7,'reference-1',34,159);
INSERT INTO "pyramid_reference" VALUES(20,7,'reference-2',194,332);
INSERT INTO "run" VALUES(3,'label','{"matcher": "span"}',NULL,'0.8.0','2026-12-30 00:34:02.936596','2026-12-30 00:34:02.969274');
INSERT INTO "run_docset" VALUES(3,5,NULL,NULL);
INSERT INTO "scu" VALUES(35,4,0,1,'Four thousand residents were moved to schools on higher ground.','made by a model: autopyramid|units:rules|similarity:lexical|entailment:none|coefficients:duc2006+pyrxsum+realsumm-69b8bf6b|threshold:0.25|corpusdb:0.8.0',2);
INSERT INTO "scu" VALUES(36,4,1,2,'The old stone bridge is a landmark since 1884.','made by a model: autopyramid|units:rules|similarity:lexical|entailment:none|coefficients:duc2006+pyrxsum+realsumm-69b8bf6b|threshold:0.25|corpusdb:0.8.0',1);
INSERT INTO "scu" VALUES(37,4,2,3,'The old stone bridge collapsed shortly after noon.','made by a model: autopyramid|units:rules|similarity:lexical|entailment:none|coefficients:duc2006+pyrxsum+realsumm-69b8bf6b|threshold:0.25|corpusdb:0.8.0',1);
INSERT INTO "scu" VALUES(38,4,3,4,'The river broke through the eastern levee early on Wednesday.','made by a model: autopyramid|units:rules|similarity:lexical|entailment:none|coefficients:duc2006+pyrxsum+realsumm-69b8bf6b|threshold:0.25|corpusdb:0.8.0',1);
INSERT INTO "scu" VALUES(47,7,0,1,'Four thousand residents were moved to schools on higher ground.','made by a model: autopyramid|units:rules|similarity:lexical|entailment:none|coefficients:duc2006+pyrxsum+realsumm-69b8bf6b|threshold:0.25|corpusdb:0.8.0',2);
INSERT INTO "scu" VALUES(48,7,1,2,'The old stone bridge is a landmark since 1884.','made by a model: autopyramid|units:rules|similarity:lexical|entailment:none|coefficients:duc2006+pyrxsum+realsumm-69b8bf6b|threshold:0.25|corpusdb:0.8.0',1);
INSERT INTO "scu" VALUES(49,7,2,3,'The old stone bridge collapsed shortly after noon.','made by a model: autopyramid|units:rules|similarity:lexical|entailment:none|coefficients:duc2006+pyrxsum+realsumm-69b8bf6b|threshold:0.25|corpusdb:0.8.0',1);
INSERT INTO "scu" VALUES(50,7,3,4,'A levee broke','confirmed by ann',1);
INSERT INTO "sentence" VALUES(75,13,0,0,61,0,10,'The river broke through the eastern levee early on Wednesday.');
INSERT INTO "sentence" VALUES(76,13,1,62,125,0,10,'Four thousand residents were moved to schools on higher ground.');
INSERT INTO "sentence" VALUES(77,13,2,126,192,0,11,'Volunteers in fishing boats went from street to street until dusk.');
INSERT INTO "sentence" VALUES(78,13,3,193,267,0,12,'The old stone bridge, a landmark since 1884, collapsed shortly after noon.');
INSERT INTO "sentence" VALUES(79,14,0,0,61,0,10,'The river broke through the eastern levee early on Wednesday.');
INSERT INTO "sentence" VALUES(80,14,1,62,125,0,10,'Four thousand residents were moved to schools on higher ground.');
INSERT INTO "sentence" VALUES(81,14,2,126,192,0,11,'Volunteers in fishing boats went from street to street until dusk.');
INSERT INTO "sentence" VALUES(82,14,3,193,267,0,12,'The old stone bridge, a landmark since 1884, collapsed shortly after noon.');
INSERT INTO "source_file" VALUES(45,'/data/a.jsonl','','/data/a.jsonl','5dd97c60e812db4f293de0cfb7f3329e3bcdae77ef5bb9737345da96587966e4','stored',NULL,NULL,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(46,'/data/a.jsonl#draft','','/data/a.jsonl','77c1a6a4417d8630c22e2cb3d5e146d8459285245704a2d549a8efc81153dea3','stored',2,4,0,'draft','0.8.0',NULL,NULL,NULL,2);
INSERT INTO "source_file" VALUES(47,'/data/a.jsonl#flood','','/data/a.jsonl','a9300b6b3f17aba279e66fee3391faee3fca1af3b99cc55152c72353094848b3','stored',2,5,0,'flood','0.8.0',NULL,NULL,NULL,1);
INSERT INTO "source_file" VALUES(49,'review:pyramid/711e6c6578d41c267685','','review:pyramid','3a5e00b028c619c32e7566b035d8454a0c07a078e5c1ff63283c85a1e950161e','stored',2,5,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(50,'review:peer/7e6989a02429d8f562f3','','review:peer','de1a00481a75e0ad23ad3b9e506dcdc8d7818f4742bd05ad2e80b0bd5975beec','stored',2,5,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "summary" VALUES(28,4,'reference-1','reference','The river broke through the eastern levee early on Wednesday. Four thousand residents were moved to schools on higher ground.','7efd9f72f80248a0fed73a9a6cc7c1e0992391768e78d8531d7ff856bc9d6351',NULL);
INSERT INTO "summary" VALUES(29,4,'reference-2','reference','Four thousand residents were moved to schools on higher ground. The old stone bridge, a landmark since 1884, collapsed shortly after noon.','60b3e7897c822677e57a810ee35a8a08fccace00dea660cff589b6b3f37ec358',NULL);
INSERT INTO "summary" VALUES(30,5,'reference-1','reference','The river broke through the eastern levee early on Wednesday. Four thousand residents were moved to schools on higher ground.','7efd9f72f80248a0fed73a9a6cc7c1e0992391768e78d8531d7ff856bc9d6351',NULL);
INSERT INTO "summary" VALUES(31,5,'reference-2','reference','Four thousand residents were moved to schools on higher ground. The old stone bridge, a landmark since 1884, collapsed shortly after noon.','60b3e7897c822677e57a810ee35a8a08fccace00dea660cff589b6b3f37ec358',NULL);
INSERT INTO "summary" VALUES(32,5,'mine','peer','Four thousand residents were moved to schools on higher ground. The old stone bridge, a landmark since 1884, collapsed shortly after noon.','4215d5a962a60e1fbf3dbb303a3e478396b72eee4c3f6ed9901e8c5516ef6962',NULL);
INSERT INTO "summary_sentence" VALUES(115,3,5,17,NULL,0,0,63,1,80);
INSERT INTO "summary_sentence" VALUES(116,3,5,17,NULL,1,64,138,0,82);
INSERT INTO "summary_sentence" VALUES(117,3,5,NULL,19,0,0,61,1,79);
INSERT INTO "summary_sentence" VALUES(118,3,5,NULL,19,1,62,125,1,80);
INSERT INTO "summary_sentence" VALUES(119,3,5,NULL,20,0,0,63,1,80);
INSERT INTO "summary_sentence" VALUES(120,3,5,NULL,20,1,64,138,2,82);
INSERT INTO "verdict" VALUES(5,79,4,50,3,0,NULL,NULL);
INSERT INTO "verdict" VALUES(5,80,4,50,5,1,NULL,NULL);
INSERT INTO "verdict" VALUES(5,82,4,50,9,1,NULL,NULL);
