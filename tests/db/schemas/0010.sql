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
        version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
    );
INSERT INTO "alembic_version" VALUES('0010');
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
	checksum TEXT NOT NULL, 
	stated_name TEXT, 
	CONSTRAINT pk_annotation PRIMARY KEY (id), 
	CONSTRAINT uq_annotation_docset_id_checksum UNIQUE (docset_id, checksum), 
	CONSTRAINT ck_annotation_modified_score CHECK (modified_score >= 0), 
	CONSTRAINT ck_annotation_original_score CHECK (original_score BETWEEN 0 AND 1), 
	CONSTRAINT fk_annotation_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE, 
	CONSTRAINT fk_annotation_pyramid_id FOREIGN KEY(pyramid_id) REFERENCES pyramid (id) ON DELETE CASCADE
);
INSERT INTO "annotation" VALUES(1,1,1,'1',NULL,'HARROWMERE (VWS) -- The River Ansel broke through a levee early Wednesday and flooded the lower half of Harrowmere.
About 4,000 residents were moved to schools on higher ground.
Nine days of rain, together with snow melting in the Corrin Hills, had raised the river to its highest level in sixty years.
``We had twenty minutes of warning,'''' the fire chief said.
Volunteers in fishing boats went from street to',4,0,12,0.6,NULL,'285b5b76fb74e782b6bae0f302f1617026e803fe9f27bc72b1f2c6493fd797a1',NULL);
INSERT INTO "annotation" VALUES(2,1,1,'2',NULL,'Damage from last month''s flood will reach $90 million.
The Old Mill Bridge collapsed shortly after noon.
Engineers had warned that the levee was weakened, but the council twice put off the repairs.
Forecasters expect dry weather through the weekend.
The meeting lasted five hours.',3,0,7,0.35,NULL,'d743566377be65fd600dec4b32338da1d4d2a8c8d505e7d9d0d342303fdb75ca',NULL);
INSERT INTO "annotation" VALUES(3,1,1,'3',NULL,'river ansel floods harrowmere . floodwater shut down the town ''s only water treatment plant on thursday , and officials told residents to boil whatever came from their taps . only one household in five carried flood insurance . the town library lost most of its local newspaper archive .',3,0,7,0.35,NULL,'a7eb7fab5edddb9dd11ec84ccf80ac47672ef578c4e2143440ddaed819a011dc',NULL);
INSERT INTO "annotation" VALUES(4,1,1,'4',NULL,'The town council voted Thursday to build a concrete flood wall two miles long, and turns 300 acres of farmland upstream back into marsh.
No deaths were reported.
Drivers now face a detour of thirty miles.
Work is to begin in September.',3,0,5,0.25,0.3125,'a6e57deba193ae35939067d9c5b06551979bec45f396c2905bf27ebd5d8c2dc1',NULL);
INSERT INTO "annotation" VALUES(5,1,1,'5',NULL,'A spring deluge drowned much of the riverside town.
About 4,000 residents were moved to schools on higher ground.
Many of them slept on gymnasium floors for a second night.
Damage from last month''s flood will reach $90 million, according to an estimate released Tuesday by the insurer Pellam & Gorse.',3,0,11,0.55,NULL,'719021326170f356c45425715d104b31b54661addba94923bc84f4ad9b3fb7b1',NULL);
INSERT INTO "annotation" VALUES(6,2,2,'1',NULL,'PORT ELLERY, August 4 (VWS) -- Crews on all six Skerry Sound ferries went on strike Monday over a plan to cut each night shift from nine sailors to six.
The union says that six sailors could not empty a ferry in time if it caught fire.
The operator replied that new alarms make the extra hands unnecessary.
Cars stood in line at the terminal for most of the morning.',3,0,10,0.4762,NULL,'87852d67c60d6cae59c601733c9d13c4e4bdd5a8795644cd96841b97df993274',NULL);
INSERT INTO "annotation" VALUES(7,2,2,'2',NULL,'Ferry crews voted Saturday to end their strike after 19 days.
Night shifts will keep eight sailors.
Hotels say that two thirds of their bookings have been cancelled.
The islands have about 11,000 permanent residents.
Talks will be held behind closed doors.',3,0,8,0.381,NULL,'6ebff33c68095b75d0146691266c6847e5ed894dcce86e5ce7addb58c1d20dbc',NULL);
INSERT INTO "annotation" VALUES(8,2,2,'3',NULL,'ferry crews walk out . grocers on the three outer islands have run out of milk and bread , five days after the ferries stopped . `` it is n''t everything , but it ''s safe , '''' a deckhand said . fares will rise by 5 percent in january to cover the cost .',3,0,9,0.4286,NULL,'eb8f964960383370c3972e6c1a2b51e2dd04efd6bd50f6996dfaab9950b99178',NULL);
INSERT INTO "annotation" VALUES(9,2,2,'4',NULL,'The transport ministry named a retired judge on Friday to mediate, while the coast guard is flying dialysis patients to the mainland.
The operator lost $7 million last year, largely because of the price of fuel.
Fishermen have been carrying the mail without charge.',3,0,4,0.1905,0.3077,'269eeebcbbb506d410e41936378f0fb9611262d6057d8599e2b9da06d16cab72',NULL);
INSERT INTO "annotation" VALUES(10,2,2,'5',NULL,'Ferries to Sail Again After 19 Days.
Under the agreement, night shifts will keep eight sailors, and an independent
inspector will time a fire drill on every ship. The first boat leaves at dawn
on Sunday. Grocers on the three outer islands have run out of milk',3,0,9,0.4286,NULL,'301fd2b321f15712fa311d420183a893b192708d3700770f8b0c4cbd9ef63d87',NULL);
INSERT INTO "annotation" VALUES(11,3,3,'1',NULL,'LOWER VESSEY _ A pair of silver marsh cranes has hatched two chicks in the Vessey Fens, the first born in the wild in forty years.
The species fell to just 14 birds after its wetlands were drained for sugar beet.
Hunting for its tail plumes had already thinned the flocks a century earlier.
The nest is watched day and night from a hut on stilts.',4,0,11,0.5238,NULL,'18093030b52b1e8be6994397171b59dc7dc1d5f77397a4ef2634c3d63facb3a2',NULL);
INSERT INTO "annotation" VALUES(12,3,3,'2',NULL,'The center has released 120 cranes.
Power lines have killed one in four of those released.
The wild flock now numbers 96 birds.
Applications close at the end of November.
The village bakery sells a bun in the shape of an egg.',3,0,9,0.4286,NULL,'cbf4e21070fe29ebec5215f1065f808dd74bd399c87966dd5fc0e322665c22da',NULL);
INSERT INTO "annotation" VALUES(13,3,3,'3',NULL,'keepers at the crane breeding center feed each chick with a hand puppet , so that the birds never grow used to people . biologists say that it wo n''t be safe until it reaches 250 . wardens wo n''t say exactly where it is .',2,0,3,0.1429,NULL,'cbf50cf170b2064ca83ea09184b9e138a88c798285cab38e0b320ff192327fc3',NULL);
INSERT INTO "annotation" VALUES(14,3,3,'4',NULL,'Farmers who let their fields flood in winter will be paid $200 an acre, and some 30,000 birdwatchers came to the fens last year.
It is run by a staff of seven in a former dairy.
The car park is to be enlarged.',2,0,3,0.1429,0.2143,'995665d1a596707044763b982b3789ba8ed2dcd5ad8ca5b61d997b376326567e',NULL);
INSERT INTO "annotation" VALUES(15,3,3,'5',NULL,'A RARE CRANE NESTS IN THE WILD AGAIN.
The species fell to just 14 birds after its wetlands were drained for sugar beet.
Some growers complain that the cranes eat newly sown barley.
The electric company has agreed to bury six',3,0,10,0.4762,NULL,'5fb53f113a844909e71084fb99a19bad50f9c52eeef9012de08ba8c60f76477a',NULL);
CREATE TABLE candidate_sentence (
	candidate_summary_id INTEGER NOT NULL, 
	sentence_id INTEGER NOT NULL, 
	CONSTRAINT pk_candidate_sentence PRIMARY KEY (candidate_summary_id, sentence_id), 
	CONSTRAINT fk_candidate_sentence_candidate_summary_id FOREIGN KEY(candidate_summary_id) REFERENCES candidate_summary (id) ON DELETE CASCADE, 
	CONSTRAINT fk_candidate_sentence_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE
);
CREATE TABLE candidate_summary (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	score DOUBLE NOT NULL, 
	text TEXT NOT NULL, 
	unigram_overlap INTEGER NOT NULL, 
	bigram_overlap INTEGER NOT NULL, 
	trigram_overlap INTEGER NOT NULL, 
	CONSTRAINT pk_candidate_summary PRIMARY KEY (id), 
	CONSTRAINT fk_candidate_summary_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT uq_candidate_summary_run_id_docset_id_number UNIQUE (run_id, docset_id, number)
);
CREATE TABLE contributor (
	id INTEGER NOT NULL, 
	scu_id INTEGER, 
	annotation_id INTEGER, 
	scu_uid INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	comment TEXT, 
	CONSTRAINT pk_contributor PRIMARY KEY (id), 
	CONSTRAINT ck_contributor_owner CHECK (scu_id IS NOT NULL OR annotation_id IS NOT NULL), 
	CONSTRAINT fk_contributor_scu_id FOREIGN KEY(scu_id) REFERENCES scu (id) ON DELETE CASCADE, 
	CONSTRAINT fk_contributor_annotation_id FOREIGN KEY(annotation_id) REFERENCES annotation (id) ON DELETE CASCADE
);
INSERT INTO "contributor" VALUES(1,1,NULL,1,'The River Ansel flooded Harrowmere',NULL);
INSERT INTO "contributor" VALUES(2,1,NULL,1,'half of Harrowmere went under water',NULL);
INSERT INTO "contributor" VALUES(3,1,NULL,1,'inundated the town',NULL);
INSERT INTO "contributor" VALUES(4,1,NULL,1,'Harrowmere suffered its worst flood in decades',NULL);
INSERT INTO "contributor" VALUES(5,2,NULL,2,'Some 4,000 people had to leave home',NULL);
INSERT INTO "contributor" VALUES(6,2,NULL,2,'Thousands were evacuated',NULL);
INSERT INTO "contributor" VALUES(7,2,NULL,2,'4,000 residents sheltered in schools',NULL);
INSERT INTO "contributor" VALUES(8,2,NULL,2,'About 4,000 people were displaced',NULL);
INSERT INTO "contributor" VALUES(9,3,NULL,3,'Losses totalled $90 million',NULL);
INSERT INTO "contributor" VALUES(10,3,NULL,3,'The cost was put at $90 million',NULL);
INSERT INTO "contributor" VALUES(11,3,NULL,3,'An insurer estimated $90 million in damage',NULL);
INSERT INTO "contributor" VALUES(12,4,NULL,4,'it has now approved a flood wall',NULL);
INSERT INTO "contributor" VALUES(13,4,NULL,4,'A two-mile wall is planned',NULL);
INSERT INTO "contributor" VALUES(14,4,NULL,4,'The town is to get a concrete wall',NULL);
INSERT INTO "contributor" VALUES(15,5,NULL,5,'more than a week of rain',NULL);
INSERT INTO "contributor" VALUES(16,5,NULL,5,'Heavy rain...swelled the river',NULL);
INSERT INTO "contributor" VALUES(17,6,NULL,6,'a historic bridge fell',NULL);
INSERT INTO "contributor" VALUES(18,6,NULL,6,'The Old Mill Bridge was destroyed',NULL);
INSERT INTO "contributor" VALUES(19,7,NULL,7,'The council had delayed fixing the levee',NULL);
INSERT INTO "contributor" VALUES(20,7,NULL,7,'Repairs had been postponed despite warnings',NULL);
INSERT INTO "contributor" VALUES(21,8,NULL,8,'The treatment plant closed',NULL);
INSERT INTO "contributor" VALUES(22,8,NULL,8,'tap water became unsafe',NULL);
INSERT INTO "contributor" VALUES(23,9,NULL,9,'most families had no insurance',NULL);
INSERT INTO "contributor" VALUES(24,10,NULL,10,'will restore marshland upstream',NULL);
INSERT INTO "contributor" VALUES(25,11,NULL,11,'no one was killed',NULL);
INSERT INTO "contributor" VALUES(26,12,NULL,12,'a levee gave way',NULL);
INSERT INTO "contributor" VALUES(27,12,NULL,12,'its levee failed',NULL);
INSERT INTO "contributor" VALUES(28,1,1,1,'flooded the lower half of Harrowmere',NULL);
INSERT INTO "contributor" VALUES(29,2,1,2,'About 4,000 residents were moved to schools on higher ground',NULL);
INSERT INTO "contributor" VALUES(30,5,1,5,'Nine days of rain...had raised the river',NULL);
INSERT INTO "contributor" VALUES(31,12,1,12,'broke through a levee',NULL);
INSERT INTO "contributor" VALUES(32,3,2,3,'Damage from last month''s flood will reach $90 million',NULL);
INSERT INTO "contributor" VALUES(33,6,2,6,'The Old Mill Bridge collapsed',NULL);
INSERT INTO "contributor" VALUES(34,7,2,7,'the council twice put off the repairs',NULL);
INSERT INTO "contributor" VALUES(35,1,3,1,'river ansel floods harrowmere',NULL);
INSERT INTO "contributor" VALUES(36,8,3,8,'floodwater shut down the town ''s only water treatment plant',NULL);
INSERT INTO "contributor" VALUES(37,9,3,9,'only one household in five carried flood insurance',NULL);
INSERT INTO "contributor" VALUES(38,NULL,4,0,'Drivers now face a detour of thirty miles',NULL);
INSERT INTO "contributor" VALUES(39,NULL,4,0,'Work is to begin in September',NULL);
INSERT INTO "contributor" VALUES(40,4,4,4,'The town council voted Thursday to build a concrete flood wall',NULL);
INSERT INTO "contributor" VALUES(41,10,4,10,'turns 300 acres of farmland upstream back into marsh',NULL);
INSERT INTO "contributor" VALUES(42,11,4,11,'No deaths were reported',NULL);
INSERT INTO "contributor" VALUES(43,1,5,1,'A spring deluge drowned much of the riverside town',NULL);
INSERT INTO "contributor" VALUES(44,2,5,2,'About 4,000 residents were moved to schools on higher ground',NULL);
INSERT INTO "contributor" VALUES(45,3,5,3,'Damage from last month''s flood will reach $90 million',NULL);
INSERT INTO "contributor" VALUES(46,13,NULL,1,'Ferry workers in Skerry Sound struck',NULL);
INSERT INTO "contributor" VALUES(47,13,NULL,1,'its crews walked out',NULL);
INSERT INTO "contributor" VALUES(48,13,NULL,1,'A strike halted the six ferries',NULL);
INSERT INTO "contributor" VALUES(49,13,NULL,1,'a ferry strike',NULL);
INSERT INTO "contributor" VALUES(50,14,NULL,2,'cuts to night crews',NULL);
INSERT INTO "contributor" VALUES(51,14,NULL,2,'wanted six sailors on night shifts instead of nine',NULL);
INSERT INTO "contributor" VALUES(52,14,NULL,2,'Planned staffing cuts',NULL);
INSERT INTO "contributor" VALUES(53,15,NULL,3,'The walkout lasted 19 days',NULL);
INSERT INTO "contributor" VALUES(54,15,NULL,3,'service resumed after nearly three weeks',NULL);
INSERT INTO "contributor" VALUES(55,15,NULL,3,'Crews voted to return after 19 days',NULL);
INSERT INTO "contributor" VALUES(56,16,NULL,4,'calling them a fire risk',NULL);
INSERT INTO "contributor" VALUES(57,16,NULL,4,'Sailors said a smaller crew could not evacuate a burning ship',NULL);
INSERT INTO "contributor" VALUES(58,16,NULL,4,'over safety',NULL);
INSERT INTO "contributor" VALUES(59,17,NULL,5,'Island shops ran out of staples',NULL);
INSERT INTO "contributor" VALUES(60,17,NULL,5,'Food grew scarce on the islands',NULL);
INSERT INTO "contributor" VALUES(61,17,NULL,5,'Islanders went without milk and bread',NULL);
INSERT INTO "contributor" VALUES(62,18,NULL,6,'tourists stayed away',NULL);
INSERT INTO "contributor" VALUES(63,18,NULL,6,'Hotels lost most of their August trade',NULL);
INSERT INTO "contributor" VALUES(64,19,NULL,7,'Eight sailors will now work nights',NULL);
INSERT INTO "contributor" VALUES(65,19,NULL,7,'a night crew of eight',NULL);
INSERT INTO "contributor" VALUES(66,19,NULL,7,'the sides settled on eight sailors a night',NULL);
INSERT INTO "contributor" VALUES(67,20,NULL,8,'A former judge mediated',NULL);
INSERT INTO "contributor" VALUES(68,20,NULL,8,'the ministry brought in a mediator',NULL);
INSERT INTO "contributor" VALUES(69,21,NULL,9,'higher fares to come',NULL);
INSERT INTO "contributor" VALUES(70,21,NULL,9,'a 5 percent fare increase',NULL);
INSERT INTO "contributor" VALUES(71,22,NULL,10,'helicopters carried the sick',NULL);
INSERT INTO "contributor" VALUES(72,23,NULL,11,'The loss-making operator',NULL);
INSERT INTO "contributor" VALUES(73,13,6,1,'Crews on all six Skerry Sound ferries went on strike',NULL);
INSERT INTO "contributor" VALUES(74,14,6,2,'a plan to cut each night shift from nine sailors to six',NULL);
INSERT INTO "contributor" VALUES(75,16,6,4,'six sailors could not empty a ferry in time if it caught fire',NULL);
INSERT INTO "contributor" VALUES(76,15,7,3,'Ferry crews voted Saturday to end their strike after 19 days',NULL);
INSERT INTO "contributor" VALUES(77,18,7,6,'Hotels say that two thirds of their bookings have been cancelled',NULL);
INSERT INTO "contributor" VALUES(78,19,7,7,'Night shifts will keep eight sailors',NULL);
INSERT INTO "contributor" VALUES(79,13,8,1,'ferry crews walk out',NULL);
INSERT INTO "contributor" VALUES(80,17,8,5,'grocers on the three outer islands have run out of milk and bread',NULL);
INSERT INTO "contributor" VALUES(81,21,8,9,'fares will rise by 5 percent',NULL);
INSERT INTO "contributor" VALUES(82,NULL,9,0,'Fishermen have been carrying the mail without charge',NULL);
INSERT INTO "contributor" VALUES(83,20,9,8,'The transport ministry named a retired judge on Friday to mediate',NULL);
INSERT INTO "contributor" VALUES(84,22,9,10,'the coast guard is flying dialysis patients to the mainland',NULL);
INSERT INTO "contributor" VALUES(85,23,9,11,'The operator lost $7 million last year',NULL);
INSERT INTO "contributor" VALUES(86,15,10,3,'Ferries to Sail Again After 19 Days',NULL);
INSERT INTO "contributor" VALUES(87,17,10,5,'Grocers on the three outer islands have run out of milk',NULL);
INSERT INTO "contributor" VALUES(88,19,10,7,'night shifts will keep eight sailors',NULL);
INSERT INTO "contributor" VALUES(89,24,NULL,1,'left only 14 silver marsh cranes',NULL);
INSERT INTO "contributor" VALUES(90,24,NULL,1,'The marsh crane was almost extinct',NULL);
INSERT INTO "contributor" VALUES(91,24,NULL,1,'falling to a handful of birds',NULL);
INSERT INTO "contributor" VALUES(92,24,NULL,1,'brought the species close to extinction',NULL);
INSERT INTO "contributor" VALUES(93,25,NULL,2,'Drainage',NULL);
INSERT INTO "contributor" VALUES(94,25,NULL,2,'its fens became farmland',NULL);
INSERT INTO "contributor" VALUES(95,25,NULL,2,'Loss of marshland',NULL);
INSERT INTO "contributor" VALUES(96,26,NULL,3,'A breeding center has set 120 free',NULL);
INSERT INTO "contributor" VALUES(97,26,NULL,3,'birds were returned to the wild',NULL);
INSERT INTO "contributor" VALUES(98,26,NULL,3,'captive breeding',NULL);
INSERT INTO "contributor" VALUES(99,26,NULL,3,'have released more than a hundred',NULL);
INSERT INTO "contributor" VALUES(100,27,NULL,4,'wild chicks have hatched',NULL);
INSERT INTO "contributor" VALUES(101,27,NULL,4,'they have begun to breed',NULL);
INSERT INTO "contributor" VALUES(102,27,NULL,4,'one pair has nested successfully',NULL);
INSERT INTO "contributor" VALUES(103,28,NULL,5,'Many die on power lines',NULL);
INSERT INTO "contributor" VALUES(104,28,NULL,5,'Cables remain a danger',NULL);
INSERT INTO "contributor" VALUES(105,28,NULL,5,'A quarter hit power lines',NULL);
INSERT INTO "contributor" VALUES(106,29,NULL,6,'There are 96 in the wild',NULL);
INSERT INTO "contributor" VALUES(107,29,NULL,6,'The flock has reached 96',NULL);
INSERT INTO "contributor" VALUES(108,30,NULL,7,'Farmers get money for winter flooding',NULL);
INSERT INTO "contributor" VALUES(109,30,NULL,7,'payments to farmers',NULL);
INSERT INTO "contributor" VALUES(110,31,NULL,8,'Puppet-reared',NULL);
INSERT INTO "contributor" VALUES(111,31,NULL,8,'Keepers use puppets to feed chicks',NULL);
INSERT INTO "contributor" VALUES(112,32,NULL,9,'plume hunting',NULL);
INSERT INTO "contributor" VALUES(113,33,NULL,10,'Birdwatchers boost the local economy',NULL);
INSERT INTO "contributor" VALUES(114,34,NULL,11,'well short of a secure size',NULL);
INSERT INTO "contributor" VALUES(115,24,11,1,'The species fell to just 14 birds',NULL);
INSERT INTO "contributor" VALUES(116,25,11,2,'its wetlands were drained',NULL);
INSERT INTO "contributor" VALUES(117,27,11,4,'A pair of silver marsh cranes has hatched two chicks',NULL);
INSERT INTO "contributor" VALUES(118,32,11,9,'Hunting for its tail plumes',NULL);
INSERT INTO "contributor" VALUES(119,26,12,3,'The center has released 120 cranes',NULL);
INSERT INTO "contributor" VALUES(120,28,12,5,'Power lines have killed one in four of those released',NULL);
INSERT INTO "contributor" VALUES(121,29,12,6,'The wild flock now numbers 96 birds',NULL);
INSERT INTO "contributor" VALUES(122,31,13,8,'feed each chick with a hand puppet',NULL);
INSERT INTO "contributor" VALUES(123,34,13,11,'it wo n''t be safe until it reaches 250',NULL);
INSERT INTO "contributor" VALUES(124,NULL,14,0,'It is run by a staff of seven in a former dairy',NULL);
INSERT INTO "contributor" VALUES(125,NULL,14,0,'The car park is to be enlarged',NULL);
INSERT INTO "contributor" VALUES(126,30,14,7,'Farmers who let their fields flood in winter will be paid',NULL);
INSERT INTO "contributor" VALUES(127,33,14,10,'some 30,000 birdwatchers came to the fens',NULL);
INSERT INTO "contributor" VALUES(128,24,15,1,'The species fell to just 14 birds',NULL);
INSERT INTO "contributor" VALUES(129,25,15,2,'its wetlands were drained',NULL);
INSERT INTO "contributor" VALUES(130,27,15,4,'A RARE CRANE NESTS IN THE WILD AGAIN',NULL);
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
	CONSTRAINT uq_contributor_part_contributor_id_position UNIQUE (contributor_id, position), 
	CONSTRAINT ck_contributor_part_span CHECK (0 <= char_start AND char_start <= char_end), 
	CONSTRAINT ck_contributor_part_found CHECK (NOT is_found OR char_end IS NOT NULL), 
	CONSTRAINT fk_contributor_part_contributor_id FOREIGN KEY(contributor_id) REFERENCES contributor (id) ON DELETE CASCADE, 
	CONSTRAINT fk_contributor_part_pyramid_reference_id FOREIGN KEY(pyramid_reference_id) REFERENCES pyramid_reference (id) ON DELETE CASCADE
);
INSERT INTO "contributor_part" VALUES(1,1,0,'The River Ansel flooded Harrowmere',42,76,42,76,1,1);
INSERT INTO "contributor_part" VALUES(2,2,0,'half of Harrowmere went under water',341,376,341,376,1,2);
INSERT INTO "contributor_part" VALUES(3,3,0,'inundated the town',639,657,639,657,1,3);
INSERT INTO "contributor_part" VALUES(4,4,0,'Harrowmere suffered its worst flood in decades',852,898,852,898,1,4);
INSERT INTO "contributor_part" VALUES(5,5,0,'Some 4,000 people had to leave home',109,144,109,144,1,1);
INSERT INTO "contributor_part" VALUES(6,6,0,'Thousands were evacuated',378,402,378,402,1,2);
INSERT INTO "contributor_part" VALUES(7,7,0,'4,000 residents sheltered in schools',668,704,668,704,1,3);
INSERT INTO "contributor_part" VALUES(8,8,0,'About 4,000 people were displaced',967,1000,967,1000,1,4);
INSERT INTO "contributor_part" VALUES(9,9,0,'Losses totalled $90 million',174,201,174,201,1,1);
INSERT INTO "contributor_part" VALUES(10,10,0,'The cost was put at $90 million',454,485,454,485,1,2);
INSERT INTO "contributor_part" VALUES(11,11,0,'An insurer estimated $90 million in damage',1030,1072,1030,1072,1,4);
INSERT INTO "contributor_part" VALUES(12,12,0,'it has now approved a flood wall',245,277,245,277,1,1);
INSERT INTO "contributor_part" VALUES(13,13,0,'A two-mile wall is planned',523,549,523,549,1,2);
INSERT INTO "contributor_part" VALUES(14,14,0,'The town is to get a concrete wall',741,775,741,775,1,3);
INSERT INTO "contributor_part" VALUES(15,15,0,'more than a week of rain',83,107,83,107,1,1);
INSERT INTO "contributor_part" VALUES(16,16,0,'Heavy rain',590,600,590,600,1,3);
INSERT INTO "contributor_part" VALUES(17,16,1,'swelled the river',614,631,614,631,1,3);
INSERT INTO "contributor_part" VALUES(18,17,0,'a historic bridge fell',150,172,150,172,1,1);
INSERT INTO "contributor_part" VALUES(19,18,0,'The Old Mill Bridge was destroyed',706,739,706,739,1,3);
INSERT INTO "contributor_part" VALUES(20,19,0,'The council had delayed fixing the levee',203,243,203,243,1,1);
INSERT INTO "contributor_part" VALUES(21,20,0,'Repairs had been postponed despite warnings',922,965,922,965,1,4);
INSERT INTO "contributor_part" VALUES(22,21,0,'The treatment plant closed',426,452,426,452,1,2);
INSERT INTO "contributor_part" VALUES(23,22,0,'tap water became unsafe',1005,1028,1005,1028,1,4);
INSERT INTO "contributor_part" VALUES(24,23,0,'most families had no insurance',491,521,491,521,1,2);
INSERT INTO "contributor_part" VALUES(25,24,0,'will restore marshland upstream',780,811,780,811,1,3);
INSERT INTO "contributor_part" VALUES(26,25,0,'no one was killed',407,424,407,424,1,2);
INSERT INTO "contributor_part" VALUES(27,26,0,'a levee gave way',323,339,323,339,1,2);
INSERT INTO "contributor_part" VALUES(28,27,0,'its levee failed',904,920,904,920,1,4);
INSERT INTO "contributor_part" VALUES(29,28,0,'flooded the lower half of Harrowmere',78,114,78,114,1,NULL);
INSERT INTO "contributor_part" VALUES(30,29,0,'About 4,000 residents were moved to schools on higher ground',116,176,116,176,1,NULL);
INSERT INTO "contributor_part" VALUES(31,30,0,'Nine days of rain',178,195,178,195,1,NULL);
INSERT INTO "contributor_part" VALUES(32,30,1,'had raised the river',245,265,245,265,1,NULL);
INSERT INTO "contributor_part" VALUES(33,31,0,'broke through a levee',36,57,36,57,1,NULL);
INSERT INTO "contributor_part" VALUES(34,32,0,'Damage from last month''s flood will reach $90 million',0,53,0,53,1,NULL);
INSERT INTO "contributor_part" VALUES(35,33,0,'The Old Mill Bridge collapsed',55,84,55,84,1,NULL);
INSERT INTO "contributor_part" VALUES(36,34,0,'the council twice put off the repairs',159,196,159,196,1,NULL);
INSERT INTO "contributor_part" VALUES(37,35,0,'river ansel floods harrowmere',0,29,0,29,1,NULL);
INSERT INTO "contributor_part" VALUES(38,36,0,'floodwater shut down the town ''s only water treatment plant',32,91,32,91,1,NULL);
INSERT INTO "contributor_part" VALUES(39,37,0,'only one household in five carried flood insurance',175,225,175,225,1,NULL);
INSERT INTO "contributor_part" VALUES(40,38,0,'Drivers now face a detour of thirty miles',162,203,162,203,1,NULL);
INSERT INTO "contributor_part" VALUES(41,39,0,'Work is to begin in September',205,234,205,234,1,NULL);
INSERT INTO "contributor_part" VALUES(42,40,0,'The town council voted Thursday to build a concrete flood wall',0,62,0,62,1,NULL);
INSERT INTO "contributor_part" VALUES(43,41,0,'turns 300 acres of farmland upstream back into marsh',83,135,83,135,1,NULL);
INSERT INTO "contributor_part" VALUES(44,42,0,'No deaths were reported',137,160,137,160,1,NULL);
INSERT INTO "contributor_part" VALUES(45,43,0,'A spring deluge drowned much of the riverside town',0,50,0,50,1,NULL);
INSERT INTO "contributor_part" VALUES(46,44,0,'About 4,000 residents were moved to schools on higher ground',52,112,52,112,1,NULL);
INSERT INTO "contributor_part" VALUES(47,45,0,'Damage from last month''s flood will reach $90 million',173,226,173,226,1,NULL);
INSERT INTO "contributor_part" VALUES(48,46,0,'Ferry workers in Skerry Sound struck',42,78,42,78,1,5);
INSERT INTO "contributor_part" VALUES(49,47,0,'its crews walked out',385,405,385,405,1,6);
INSERT INTO "contributor_part" VALUES(50,48,0,'A strike halted the six ferries',576,607,576,607,1,7);
INSERT INTO "contributor_part" VALUES(51,49,0,'a ferry strike',877,891,877,891,1,8);
INSERT INTO "contributor_part" VALUES(52,50,0,'cuts to night crews',97,116,97,116,1,5);
INSERT INTO "contributor_part" VALUES(53,51,0,'wanted six sailors on night shifts instead of nine',330,380,330,380,1,6);
INSERT INTO "contributor_part" VALUES(54,52,0,'Planned staffing cuts',848,869,848,869,1,8);
INSERT INTO "contributor_part" VALUES(55,53,0,'The walkout lasted 19 days',202,228,202,228,1,5);
INSERT INTO "contributor_part" VALUES(56,54,0,'service resumed after nearly three weeks',468,508,468,508,1,6);
INSERT INTO "contributor_part" VALUES(57,55,0,'Crews voted to return after 19 days',746,781,746,781,1,7);
INSERT INTO "contributor_part" VALUES(58,56,0,'calling them a fire risk',118,142,118,142,1,5);
INSERT INTO "contributor_part" VALUES(59,57,0,'Sailors said a smaller crew could not evacuate a burning ship',609,670,609,670,1,7);
INSERT INTO "contributor_part" VALUES(60,58,0,'over safety',892,903,892,903,1,8);
INSERT INTO "contributor_part" VALUES(61,59,0,'Island shops ran out of staples',144,175,144,175,1,5);
INSERT INTO "contributor_part" VALUES(62,60,0,'Food grew scarce on the islands',407,438,407,438,1,6);
INSERT INTO "contributor_part" VALUES(63,61,0,'Islanders went without milk and bread',905,942,905,942,1,8);
INSERT INTO "contributor_part" VALUES(64,62,0,'tourists stayed away',180,200,180,200,1,5);
INSERT INTO "contributor_part" VALUES(65,63,0,'Hotels lost most of their August trade',672,710,672,710,1,7);
INSERT INTO "contributor_part" VALUES(66,64,0,'Eight sailors will now work nights',230,264,230,264,1,5);
INSERT INTO "contributor_part" VALUES(67,65,0,'a night crew of eight',786,807,786,807,1,7);
INSERT INTO "contributor_part" VALUES(68,66,0,'the sides settled on eight sailors a night',986,1028,986,1028,1,8);
INSERT INTO "contributor_part" VALUES(69,67,0,'A former judge mediated',440,463,440,463,1,6);
INSERT INTO "contributor_part" VALUES(70,68,0,'the ministry brought in a mediator',950,984,950,984,1,8);
INSERT INTO "contributor_part" VALUES(71,69,0,'higher fares to come',515,535,515,535,1,6);
INSERT INTO "contributor_part" VALUES(72,70,0,'a 5 percent fare increase',1033,1058,1033,1058,1,8);
INSERT INTO "contributor_part" VALUES(73,71,0,'helicopters carried the sick',716,744,716,744,1,7);
INSERT INTO "contributor_part" VALUES(74,72,0,'The loss-making operator',305,329,305,329,1,6);
INSERT INTO "contributor_part" VALUES(75,73,0,'Crews on all six Skerry Sound ferries went on strike',31,83,31,83,1,NULL);
INSERT INTO "contributor_part" VALUES(76,74,0,'a plan to cut each night shift from nine sailors to six',96,151,96,151,1,NULL);
INSERT INTO "contributor_part" VALUES(77,75,0,'six sailors could not empty a ferry in time if it caught fire',173,234,173,234,1,NULL);
INSERT INTO "contributor_part" VALUES(78,76,0,'Ferry crews voted Saturday to end their strike after 19 days',0,60,1,61,1,NULL);
INSERT INTO "contributor_part" VALUES(79,77,0,'Hotels say that two thirds of their bookings have been cancelled',100,164,101,165,1,NULL);
INSERT INTO "contributor_part" VALUES(80,78,0,'Night shifts will keep eight sailors',62,98,63,99,1,NULL);
INSERT INTO "contributor_part" VALUES(81,79,0,'ferry crews walk out',0,20,0,20,1,NULL);
INSERT INTO "contributor_part" VALUES(82,80,0,'grocers on the three outer islands have run out of milk and bread',23,88,23,88,1,NULL);
INSERT INTO "contributor_part" VALUES(83,81,0,'fares will rise by 5 percent',193,221,193,221,1,NULL);
INSERT INTO "contributor_part" VALUES(84,82,0,'Fishermen have been carrying the mail without charge',212,264,212,264,1,NULL);
INSERT INTO "contributor_part" VALUES(85,83,0,'The transport ministry named a retired judge on Friday to mediate',0,65,0,65,1,NULL);
INSERT INTO "contributor_part" VALUES(86,84,0,'the coast guard is flying dialysis patients to the mainland',73,132,73,132,1,NULL);
INSERT INTO "contributor_part" VALUES(87,85,0,'The operator lost $7 million last year',134,172,134,172,1,NULL);
INSERT INTO "contributor_part" VALUES(88,86,0,'Ferries to Sail Again After 19 Days',0,35,0,35,1,NULL);
INSERT INTO "contributor_part" VALUES(89,87,0,'Grocers on the three outer islands have run out of milk',204,259,204,259,1,NULL);
INSERT INTO "contributor_part" VALUES(90,88,0,'night shifts will keep eight sailors',58,94,58,94,1,NULL);
INSERT INTO "contributor_part" VALUES(91,89,0,'left only 14 silver marsh cranes',69,101,69,101,1,9);
INSERT INTO "contributor_part" VALUES(92,90,0,'The marsh crane was almost extinct',259,293,259,293,1,10);
INSERT INTO "contributor_part" VALUES(93,91,0,'falling to a handful of birds',529,558,529,558,1,11);
INSERT INTO "contributor_part" VALUES(94,92,0,'brought the species close to extinction',770,809,770,809,1,12);
INSERT INTO "contributor_part" VALUES(95,93,0,'Drainage',42,50,42,50,1,9);
INSERT INTO "contributor_part" VALUES(96,94,0,'its fens became farmland',302,326,302,326,1,10);
INSERT INTO "contributor_part" VALUES(97,95,0,'Loss of marshland',752,769,752,769,1,12);
INSERT INTO "contributor_part" VALUES(98,96,0,'A breeding center has set 120 free',103,137,103,137,1,9);
INSERT INTO "contributor_part" VALUES(99,97,0,'birds were returned to the wild',342,373,342,373,1,10);
INSERT INTO "contributor_part" VALUES(100,98,0,'captive breeding',592,608,592,608,1,11);
INSERT INTO "contributor_part" VALUES(101,99,0,'have released more than a hundred',850,883,850,883,1,12);
INSERT INTO "contributor_part" VALUES(102,100,0,'wild chicks have hatched',143,167,143,167,1,9);
INSERT INTO "contributor_part" VALUES(103,101,0,'they have begun to breed',381,405,381,405,1,10);
INSERT INTO "contributor_part" VALUES(104,102,0,'one pair has nested successfully',916,948,916,948,1,12);
INSERT INTO "contributor_part" VALUES(105,103,0,'Many die on power lines',169,192,169,192,1,9);
INSERT INTO "contributor_part" VALUES(106,104,0,'Cables remain a danger',634,656,634,656,1,11);
INSERT INTO "contributor_part" VALUES(107,105,0,'A quarter hit power lines',885,910,885,910,1,12);
INSERT INTO "contributor_part" VALUES(108,106,0,'There are 96 in the wild',194,218,194,218,1,9);
INSERT INTO "contributor_part" VALUES(109,107,0,'The flock has reached 96',658,682,658,682,1,11);
INSERT INTO "contributor_part" VALUES(110,108,0,'Farmers get money for winter flooding',407,444,407,444,1,10);
INSERT INTO "contributor_part" VALUES(111,109,0,'payments to farmers',613,632,613,632,1,11);
INSERT INTO "contributor_part" VALUES(112,110,0,'Puppet-reared',328,341,328,341,1,10);
INSERT INTO "contributor_part" VALUES(113,111,0,'Keepers use puppets to feed chicks',811,845,811,845,1,12);
INSERT INTO "contributor_part" VALUES(114,112,0,'plume hunting',55,68,55,68,1,9);
INSERT INTO "contributor_part" VALUES(115,113,0,'Birdwatchers boost the local economy',446,482,446,482,1,10);
INSERT INTO "contributor_part" VALUES(116,114,0,'well short of a secure size',684,711,684,711,1,11);
INSERT INTO "contributor_part" VALUES(117,115,0,'The species fell to just 14 birds',131,164,131,164,1,NULL);
INSERT INTO "contributor_part" VALUES(118,116,0,'its wetlands were drained',171,196,171,196,1,NULL);
INSERT INTO "contributor_part" VALUES(119,117,0,'A pair of silver marsh cranes has hatched two chicks',15,67,15,67,1,NULL);
INSERT INTO "contributor_part" VALUES(120,118,0,'Hunting for its tail plumes',213,240,213,240,1,NULL);
INSERT INTO "contributor_part" VALUES(121,119,0,'The center has released 120 cranes',0,34,0,34,1,NULL);
INSERT INTO "contributor_part" VALUES(122,120,0,'Power lines have killed one in four of those released',36,89,36,89,1,NULL);
INSERT INTO "contributor_part" VALUES(123,121,0,'The wild flock now numbers 96 birds',91,126,91,126,1,NULL);
INSERT INTO "contributor_part" VALUES(124,122,0,'feed each chick with a hand puppet',37,71,37,71,1,NULL);
INSERT INTO "contributor_part" VALUES(125,123,0,'it wo n''t be safe until it reaches 250',140,178,140,178,1,NULL);
INSERT INTO "contributor_part" VALUES(126,124,0,'It is run by a staff of seven in a former dairy',129,176,129,176,1,NULL);
INSERT INTO "contributor_part" VALUES(127,125,0,'The car park is to be enlarged',178,208,178,208,1,NULL);
INSERT INTO "contributor_part" VALUES(128,126,0,'Farmers who let their fields flood in winter will be paid',0,57,0,57,1,NULL);
INSERT INTO "contributor_part" VALUES(129,127,0,'some 30,000 birdwatchers came to the fens',76,117,76,117,1,NULL);
INSERT INTO "contributor_part" VALUES(130,128,0,'The species fell to just 14 birds',38,71,38,71,1,NULL);
INSERT INTO "contributor_part" VALUES(131,129,0,'its wetlands were drained',78,103,78,103,1,NULL);
INSERT INTO "contributor_part" VALUES(132,130,0,'A RARE CRANE NESTS IN THE WILD AGAIN',0,36,0,36,1,NULL);
CREATE TABLE correction (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	dataset TEXT NOT NULL, 
	docset TEXT NOT NULL, 
	document TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	scu_uid INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	annotator TEXT NOT NULL, 
	made_at TEXT NOT NULL, 
	anchor TEXT NOT NULL, 
	status TEXT NOT NULL, 
	note TEXT, 
	text TEXT, 
	scu_label TEXT, 
	span_start INTEGER, 
	span_end INTEGER, 
	CONSTRAINT pk_correction PRIMARY KEY (id), 
	CONSTRAINT uq_correction_key UNIQUE ("key"), 
	CONSTRAINT ck_correction_label CHECK (label IN ('positive', 'negative', 'withdrawn'))
);
CREATE TABLE dataset (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	CONSTRAINT pk_dataset PRIMARY KEY (id), 
	CONSTRAINT uq_dataset_name UNIQUE (name)
);
INSERT INTO "dataset" VALUES(1,'demo');
CREATE TABLE docset (
	id INTEGER NOT NULL, 
	dataset_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	topic_name TEXT NOT NULL, 
	topic_id INTEGER, 
	word_limit INTEGER, 
	split TEXT, 
	CONSTRAINT pk_docset PRIMARY KEY (id), 
	CONSTRAINT uq_docset_dataset_id_name UNIQUE (dataset_id, name), 
	CONSTRAINT fk_docset_dataset_id FOREIGN KEY(dataset_id) REFERENCES dataset (id) ON DELETE CASCADE, 
	CONSTRAINT fk_docset_topic_id FOREIGN KEY(topic_id) REFERENCES topic (id) ON DELETE SET NULL
);
INSERT INTO "docset" VALUES(1,1,'D9901','D9901',1,100,NULL);
INSERT INTO "docset" VALUES(2,1,'D9902','D9902',2,100,NULL);
INSERT INTO "docset" VALUES(3,1,'D9903','D9903',3,100,NULL);
CREATE TABLE docset_document (
	docset_id INTEGER NOT NULL, 
	document_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	is_by_topic BOOLEAN NOT NULL, 
	CONSTRAINT pk_docset_document PRIMARY KEY (docset_id, document_id), 
	CONSTRAINT uq_docset_document_docset_id_name UNIQUE (docset_id, name), 
	CONSTRAINT fk_docset_document_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE, 
	CONSTRAINT fk_docset_document_document_id FOREIGN KEY(document_id) REFERENCES document (id) ON DELETE CASCADE
);
INSERT INTO "docset_document" VALUES(1,1,'TDL20310402.0231',0);
INSERT INTO "docset_document" VALUES(1,2,'VWS20310312.0014',0);
INSERT INTO "docset_document" VALUES(1,3,'VWS20310314.0102',0);
INSERT INTO "docset_document" VALUES(1,4,'VWS20310619.0057',0);
INSERT INTO "docset_document" VALUES(2,5,'TDL20310809.0140',0);
INSERT INTO "docset_document" VALUES(2,6,'VWS20310804.0009',0);
INSERT INTO "docset_document" VALUES(2,7,'VWS20310815.0077',0);
INSERT INTO "docset_document" VALUES(2,8,'VWS20310823.0031',0);
INSERT INTO "docset_document" VALUES(3,9,'TDL20320419.0188',0);
INSERT INTO "docset_document" VALUES(3,10,'TDL20330310.0065',0);
INSERT INTO "docset_document" VALUES(3,11,'VWS20320502.0044',0);
INSERT INTO "docset_document" VALUES(3,12,'VWS20320921.0120',0);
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
INSERT INTO "docset_scu" VALUES(1,5,5);
INSERT INTO "docset_scu" VALUES(1,6,6);
INSERT INTO "docset_scu" VALUES(1,7,7);
INSERT INTO "docset_scu" VALUES(1,8,8);
INSERT INTO "docset_scu" VALUES(1,9,9);
INSERT INTO "docset_scu" VALUES(1,10,10);
INSERT INTO "docset_scu" VALUES(1,11,11);
INSERT INTO "docset_scu" VALUES(1,12,12);
INSERT INTO "docset_scu" VALUES(2,1,13);
INSERT INTO "docset_scu" VALUES(2,2,14);
INSERT INTO "docset_scu" VALUES(2,3,15);
INSERT INTO "docset_scu" VALUES(2,4,16);
INSERT INTO "docset_scu" VALUES(2,5,17);
INSERT INTO "docset_scu" VALUES(2,6,18);
INSERT INTO "docset_scu" VALUES(2,7,19);
INSERT INTO "docset_scu" VALUES(2,8,20);
INSERT INTO "docset_scu" VALUES(2,9,21);
INSERT INTO "docset_scu" VALUES(2,10,22);
INSERT INTO "docset_scu" VALUES(2,11,23);
INSERT INTO "docset_scu" VALUES(3,1,24);
INSERT INTO "docset_scu" VALUES(3,2,25);
INSERT INTO "docset_scu" VALUES(3,3,26);
INSERT INTO "docset_scu" VALUES(3,4,27);
INSERT INTO "docset_scu" VALUES(3,5,28);
INSERT INTO "docset_scu" VALUES(3,6,29);
INSERT INTO "docset_scu" VALUES(3,7,30);
INSERT INTO "docset_scu" VALUES(3,8,31);
INSERT INTO "docset_scu" VALUES(3,9,32);
INSERT INTO "docset_scu" VALUES(3,10,33);
INSERT INTO "docset_scu" VALUES(3,11,34);
CREATE TABLE document (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	published TEXT, 
	headline TEXT, 
	text TEXT NOT NULL, 
	checksum TEXT NOT NULL, 
	is_split BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_document PRIMARY KEY (id), 
	CONSTRAINT uq_document_checksum UNIQUE (checksum)
);
INSERT INTO "document" VALUES(1,'TDL20310402.0231','2031-04-02','FLOOD BILL PUT AT $90 MILLION','FLOOD BILL PUT AT $90 MILLION

HARROWMERE _ Damage from last month''s flood will reach $90 million, according to an estimate released Tuesday by the insurer Pellam & Gorse.

Only one household in five carried flood insurance. Shop owners along Quay Street say that they may never reopen.

Engineers had warned three years ago that the levee was weakened by burrowing animals, but the council twice put off the repairs.

The town library lost most of its local newspaper archive.','cf99b944fc87a272a6a2885b26acc74f799521ad4959845d182ec729a44d8db5',0);
INSERT INTO "document" VALUES(2,'VWS20310312.0014','2031-03-12','River Ansel Floods Harrowmere','River Ansel Floods Harrowmere

HARROWMERE (VWS) -- The River Ansel broke through a levee early Wednesday and flooded the lower half of Harrowmere. About 4,000 residents were moved to schools on higher ground.

Nine days of rain, together with snow melting in the Corrin Hills, had raised the river to its highest level in sixty years.

``We had twenty minutes of warning,'''' the fire chief said. ``Nobody had time to save anything.''''

Volunteers in fishing boats went from street to street until dusk. No deaths were reported.','ca23f133dec46ff176238719296758d266d1baaa1d4385dfc132fe52b110395b',0);
INSERT INTO "document" VALUES(3,'VWS20310314.0102','2031-03-14','Drinking Water Cut Off in Flooded Town','Drinking Water Cut Off in Flooded Town

HARROWMERE (VWS) -- Floodwater shut down the town''s only water treatment plant on Thursday, and officials told residents to boil whatever came from their taps.

About 4,000 residents were moved to schools on higher ground. Many of them slept on gymnasium floors for a second night.

The Old Mill Bridge, which has carried traffic across the Ansel since 1884, collapsed shortly after noon. Drivers now face a detour of thirty miles.

Forecasters expect dry weather through the weekend.','44826ec2e4fa06f9f785146f2f81b003441f0ab70812b6d181bae8dde77fc90e',0);
INSERT INTO "document" VALUES(4,'VWS20310619.0057','2031-06-19','Council Approves New Flood Wall','Council Approves New Flood Wall

HARROWMERE (VWS) -- The town council voted Thursday to build a concrete flood wall two miles long, to be paid for mostly by the provincial government.

The plan also turns 300 acres of farmland upstream back into marsh, which would hold water in a wet spring. Some farmers have promised to fight the plan in court.

Work is to begin in September. The meeting lasted five hours.','84f36b1b0b752315e3ee414e1a0a2a90bb73cb4645b488b5ab3e6cb1b11c54d4',0);
INSERT INTO "document" VALUES(5,'TDL20310809.0140','2031-08-09','ISLANDS RUN SHORT AS STRIKE GOES ON','ISLANDS RUN SHORT AS STRIKE GOES ON

TARN ISLAND _ Grocers on the three outer islands have run out of milk and bread, five days after the ferries stopped.

Hotels, which earn half of their yearly income in August, say that two thirds of their bookings have been cancelled. One owner has sent his kitchen staff home.

The coast guard is flying dialysis patients to the mainland by helicopter. Fishermen have been carrying the mail without charge.

The islands have about 11,000 permanent residents.','f81713ead30a74a506ef1823a368480cf72bf7b38d47430319fb2570d3bb6da1',0);
INSERT INTO "document" VALUES(6,'VWS20310804.0009','2031-08-04','Ferry Crews Walk Out','Ferry Crews Walk Out

PORT ELLERY, August 4 (VWS) -- Crews on all six Skerry Sound ferries went on strike Monday over a plan to cut each night shift from nine sailors to six.

The union says that six sailors could not empty a ferry in time if it caught fire. The operator replied that new alarms make the extra hands unnecessary.

Cars stood in line at the terminal for most of the morning. A sign on the ticket office read ``Closed until further notice.''''','9f59840c5417b9b9aa3cf0ec100cb7143c6a84816336ec26d19a694a8d6b5532',0);
INSERT INTO "document" VALUES(7,'VWS20310815.0077','2031-08-15','Mediator Called In to Ferry Dispute','Mediator Called In to Ferry Dispute

PORT ELLERY, August 15 (VWS) -- The transport ministry named a retired judge on Friday to mediate between the ferry operator and its striking crews.

The operator lost $7 million last year, largely because of the price of fuel. It has not raised fares since 2026.

The union says that six sailors could not empty a ferry in time if it caught fire. Talks will be held behind closed doors.','4d079e9e831aad376fdae7a6b6f238d1eedab8182ea50bcc05769718e2abe9fb',0);
INSERT INTO "document" VALUES(8,'VWS20310823.0031','2031-08-23','Ferries to Sail Again After 19 Days','Ferries to Sail Again After 19 Days

PORT ELLERY, August 23 (VWS) -- Ferry crews voted by a wide margin Saturday to end their strike after 19 days.

Under the agreement, night shifts will keep eight sailors, and an independent inspector will time a fire drill on every ship. Fares will rise by 5 percent in January to cover the cost.

``It isn''t everything, but it''s safe,'''' a deckhand said. The first boat leaves at dawn on Sunday.','6bf7215dc68448c9a262f21150e9e53db4e11782e3da83034e66a1556897be3b',0);
INSERT INTO "document" VALUES(9,'TDL20320419.0188','2032-04-19','A RARE CRANE NESTS IN THE WILD AGAIN','A RARE CRANE NESTS IN THE WILD AGAIN

LOWER VESSEY _ A pair of silver marsh cranes has hatched two chicks in the Vessey Fens, the first born in the wild in forty years.

The species fell to just 14 birds after its wetlands were drained for sugar beet. Hunting for its tail plumes had already thinned the flocks a century earlier.

The nest is watched day and night from a hut on stilts. Wardens won''t say exactly where it is.','fc4f89b311519f89cb31ee74b9cc6069f76676f834a5899f33304606e85751f0',0);
INSERT INTO "document" VALUES(10,'TDL20330310.0065','2033-03-10','CRANES BRING VISITORS, AND MONEY','CRANES BRING VISITORS, AND MONEY

LOWER VESSEY _ Some 30,000 birdwatchers came to the fens last year, filling inns that used to close for the winter.

The wild flock now numbers 96 birds, according to a count made in February. Biologists say that it won''t be safe until it reaches 250.

The village bakery sells a bun in the shape of an egg. The car park is to be enlarged.','d3d00ce4a071968b5602ff2ae918c72061e3e236d35ee5410f3955ead4951806',0);
INSERT INTO "document" VALUES(11,'VWS20320502.0044','2032-05-02','Puppets Help Raise Crane Chicks','Puppets Help Raise Crane Chicks

LOWER VESSEY (VWS) -- Keepers at the crane breeding center feed each chick with a hand puppet, so that the birds never grow used to people.

The center has released 120 cranes since it opened twelve years ago. It is run by a staff of seven in a former dairy.

Power lines, which the birds cannot see in fog, have killed one in four of those released. The electric company has agreed to bury six miles of cable near the fens.','e92ce620e00e69a612dbb7d481e8e5a0124f4b990a3b9fc119026d7a1f282c03',0);
INSERT INTO "document" VALUES(12,'VWS20320921.0120','2032-09-21',NULL,'LOWER VESSEY (VWS) -- Farmers who let their fields flood in winter will be paid $200 an acre under a program announced Tuesday.

More than 2,000 acres of marsh have been restored so far. Some growers complain that the cranes eat newly sown barley.

Applications close at the end of November.','4d07220753980f0be8ad9ac57ceca7c98d718eecbb4bf1062c5374b0b67ddc91',0);
CREATE TABLE experiment_cell (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	datasets TEXT NOT NULL, 
	docsets INTEGER NOT NULL, 
	table_number INTEGER NOT NULL, 
	system TEXT NOT NULL, 
	metric TEXT NOT NULL, 
	value DOUBLE, 
	p DOUBLE, 
	versus TEXT, 
	CONSTRAINT pk_experiment_cell PRIMARY KEY (id), 
	CONSTRAINT fk_experiment_cell_run_id FOREIGN KEY(run_id) REFERENCES run (id) ON DELETE CASCADE
);
CREATE TABLE experiment_score (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	table_number INTEGER NOT NULL, 
	system TEXT NOT NULL, 
	metric TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	CONSTRAINT pk_experiment_score PRIMARY KEY (run_id, docset_id, table_number, system, metric), 
	CONSTRAINT fk_experiment_score_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE
);
CREATE TABLE extracted_sentence (
	extracted_summary_id INTEGER NOT NULL, 
	sentence_id INTEGER NOT NULL, 
	CONSTRAINT pk_extracted_sentence PRIMARY KEY (extracted_summary_id, sentence_id), 
	CONSTRAINT fk_extracted_sentence_extracted_summary_id FOREIGN KEY(extracted_summary_id) REFERENCES extracted_summary (id) ON DELETE CASCADE, 
	CONSTRAINT fk_extracted_sentence_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE
);
CREATE TABLE extracted_summary (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	system TEXT NOT NULL, 
	score DOUBLE NOT NULL, 
	bound DOUBLE, 
	proven BOOLEAN NOT NULL, 
	pruned INTEGER NOT NULL, 
	words INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	checksum TEXT NOT NULL, 
	CONSTRAINT pk_extracted_summary PRIMARY KEY (id), 
	CONSTRAINT fk_extracted_summary_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT uq_extracted_summary_run_id_docset_id UNIQUE (run_id, docset_id)
);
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
	CONSTRAINT fk_file_record_source_file_id FOREIGN KEY(source_file_id) REFERENCES source_file (id) ON DELETE CASCADE, 
	CONSTRAINT fk_file_record_topic_id FOREIGN KEY(topic_id) REFERENCES topic (id) ON DELETE CASCADE, 
	CONSTRAINT fk_file_record_document_id FOREIGN KEY(document_id) REFERENCES document (id) ON DELETE CASCADE, 
	CONSTRAINT fk_file_record_summary_id FOREIGN KEY(summary_id) REFERENCES summary (id) ON DELETE CASCADE, 
	CONSTRAINT fk_file_record_annotation_id FOREIGN KEY(annotation_id) REFERENCES annotation (id) ON DELETE CASCADE, 
	CONSTRAINT fk_file_record_pyramid_id FOREIGN KEY(pyramid_id) REFERENCES pyramid (id) ON DELETE CASCADE
);
INSERT INTO "file_record" VALUES(1,1,1,NULL,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(2,1,2,NULL,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(3,1,3,NULL,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(4,2,NULL,NULL,NULL,1,NULL);
INSERT INTO "file_record" VALUES(5,3,NULL,NULL,NULL,2,NULL);
INSERT INTO "file_record" VALUES(6,4,NULL,NULL,NULL,3,NULL);
INSERT INTO "file_record" VALUES(7,5,NULL,NULL,NULL,4,NULL);
INSERT INTO "file_record" VALUES(8,6,NULL,NULL,NULL,5,NULL);
INSERT INTO "file_record" VALUES(9,7,NULL,1,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(10,8,NULL,2,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(11,9,NULL,3,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(12,10,NULL,4,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(13,11,NULL,NULL,NULL,NULL,1);
INSERT INTO "file_record" VALUES(14,12,NULL,NULL,1,NULL,NULL);
INSERT INTO "file_record" VALUES(15,13,NULL,NULL,2,NULL,NULL);
INSERT INTO "file_record" VALUES(16,14,NULL,NULL,3,NULL,NULL);
INSERT INTO "file_record" VALUES(17,15,NULL,NULL,4,NULL,NULL);
INSERT INTO "file_record" VALUES(18,16,NULL,NULL,NULL,6,NULL);
INSERT INTO "file_record" VALUES(19,17,NULL,NULL,NULL,7,NULL);
INSERT INTO "file_record" VALUES(20,18,NULL,NULL,NULL,8,NULL);
INSERT INTO "file_record" VALUES(21,19,NULL,NULL,NULL,9,NULL);
INSERT INTO "file_record" VALUES(22,20,NULL,NULL,NULL,10,NULL);
INSERT INTO "file_record" VALUES(23,21,NULL,5,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(24,22,NULL,6,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(25,23,NULL,7,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(26,24,NULL,8,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(27,25,NULL,NULL,NULL,NULL,2);
INSERT INTO "file_record" VALUES(28,26,NULL,NULL,10,NULL,NULL);
INSERT INTO "file_record" VALUES(29,27,NULL,NULL,11,NULL,NULL);
INSERT INTO "file_record" VALUES(30,28,NULL,NULL,12,NULL,NULL);
INSERT INTO "file_record" VALUES(31,29,NULL,NULL,13,NULL,NULL);
INSERT INTO "file_record" VALUES(32,30,NULL,NULL,NULL,11,NULL);
INSERT INTO "file_record" VALUES(33,31,NULL,NULL,NULL,12,NULL);
INSERT INTO "file_record" VALUES(34,32,NULL,NULL,NULL,13,NULL);
INSERT INTO "file_record" VALUES(35,33,NULL,NULL,NULL,14,NULL);
INSERT INTO "file_record" VALUES(36,34,NULL,NULL,NULL,15,NULL);
INSERT INTO "file_record" VALUES(37,35,NULL,9,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(38,36,NULL,10,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(39,37,NULL,11,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(40,38,NULL,12,NULL,NULL,NULL);
INSERT INTO "file_record" VALUES(41,39,NULL,NULL,NULL,NULL,3);
INSERT INTO "file_record" VALUES(42,40,NULL,NULL,19,NULL,NULL);
INSERT INTO "file_record" VALUES(43,41,NULL,NULL,20,NULL,NULL);
INSERT INTO "file_record" VALUES(44,42,NULL,NULL,21,NULL,NULL);
INSERT INTO "file_record" VALUES(45,43,NULL,NULL,22,NULL,NULL);
CREATE TABLE held_out_docset (
	learned_model_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	CONSTRAINT pk_held_out_docset PRIMARY KEY (learned_model_id, docset_id), 
	CONSTRAINT fk_held_out_docset_learned_model_id FOREIGN KEY(learned_model_id) REFERENCES learned_model (id) ON DELETE CASCADE, 
	CONSTRAINT fk_held_out_docset_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE
);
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
	CONSTRAINT ck_imported_sentence_origin CHECK (origin IN ('restored', 'ottawa')), 
	CONSTRAINT ck_imported_sentence_label CHECK (label IN ('positive', 'negative', 'unjudged')), 
	CONSTRAINT fk_imported_sentence_source_file_id FOREIGN KEY(source_file_id) REFERENCES source_file (id) ON DELETE CASCADE
);
CREATE TABLE imported_similarity (
	row_id INTEGER NOT NULL, 
	column_id INTEGER NOT NULL, 
	value DOUBLE NOT NULL, 
	CONSTRAINT pk_imported_similarity PRIMARY KEY (row_id, column_id), 
	CONSTRAINT ck_imported_similarity_value CHECK (value BETWEEN 0 AND 1), 
	CONSTRAINT fk_imported_similarity_row_id FOREIGN KEY(row_id) REFERENCES imported_proposition (id) ON DELETE CASCADE, 
	CONSTRAINT fk_imported_similarity_column_id FOREIGN KEY(column_id) REFERENCES imported_proposition (id) ON DELETE CASCADE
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
INSERT INTO "ingest_issue" VALUES(1,7,6,'repaired','entities','replaced undefined entities: &AMP; &QC; &QL; &UR;');
INSERT INTO "ingest_issue" VALUES(2,17,159,'repaired','offsets','part ''Ferry crews voted Saturday to end the...'' moved from 1-61 to 0-60');
INSERT INTO "ingest_issue" VALUES(3,17,168,'repaired','offsets','part ''Hotels say that two thirds of their b...'' moved from 101-165 to 100-164');
INSERT INTO "ingest_issue" VALUES(4,17,173,'repaired','offsets','part ''Night shifts will keep eight sailors'' moved from 63-99 to 62-98');
INSERT INTO "ingest_issue" VALUES(5,21,6,'repaired','entities','replaced undefined entities: &QC; &UR;');
INSERT INTO "ingest_issue" VALUES(6,30,3,'repaired','reference-headers','startDocumentRegEx is missing; cut the references at the lines of dashes');
INSERT INTO "ingest_issue" VALUES(7,31,3,'repaired','reference-headers','startDocumentRegEx is missing; cut the references at the lines of dashes');
INSERT INTO "ingest_issue" VALUES(8,32,3,'repaired','reference-headers','startDocumentRegEx is missing; cut the references at the lines of dashes');
INSERT INTO "ingest_issue" VALUES(9,33,3,'repaired','reference-headers','startDocumentRegEx is missing; cut the references at the lines of dashes');
INSERT INTO "ingest_issue" VALUES(10,34,3,'repaired','reference-headers','startDocumentRegEx is missing; cut the references at the lines of dashes');
INSERT INTO "ingest_issue" VALUES(11,35,6,'repaired','entities','replaced undefined entities: &QC; &UR;');
INSERT INTO "ingest_issue" VALUES(12,36,6,'repaired','entities','replaced undefined entities: &QC; &UR;');
INSERT INTO "ingest_issue" VALUES(13,39,2,'repaired','reference-headers','startDocumentRegEx is missing; cut the references at the lines of dashes');
INSERT INTO "ingest_issue" VALUES(14,44,NULL,'skipped','unrelated','is in no format that corpusdb reads; see docs/inputs.md');
CREATE TABLE judgement (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	sentence_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	picks INTEGER NOT NULL, 
	source TEXT, 
	CONSTRAINT pk_judgement PRIMARY KEY (run_id, docset_id, sentence_id), 
	CONSTRAINT fk_judgement_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT ck_judgement_label CHECK (label IN ('positive', 'negative', 'unjudged')), 
	CONSTRAINT fk_judgement_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE
);
INSERT INTO "judgement" VALUES(1,1,2,'positive',2,'annotated');
INSERT INTO "judgement" VALUES(1,1,3,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,5,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,6,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,7,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,8,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,9,'positive',2,'annotated');
INSERT INTO "judgement" VALUES(1,1,10,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,11,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,13,'unjudged',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,14,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,16,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,17,'positive',2,'annotated');
INSERT INTO "judgement" VALUES(1,1,18,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,19,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,20,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,21,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,23,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,24,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,26,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,1,27,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,29,'positive',2,'annotated');
INSERT INTO "judgement" VALUES(1,2,30,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,32,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,33,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,34,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,35,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,36,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,37,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,38,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,39,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,42,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,43,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,45,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,46,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,47,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,48,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,49,'positive',2,'annotated');
INSERT INTO "judgement" VALUES(1,2,50,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,51,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,2,52,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,53,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,54,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,55,'positive',2,'annotated');
INSERT INTO "judgement" VALUES(1,3,56,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,57,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,58,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,60,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,61,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,62,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,63,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,64,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,66,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,67,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,68,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,69,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,70,'unjudged',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,71,'positive',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,73,'negative',1,'annotated');
INSERT INTO "judgement" VALUES(1,3,74,'negative',1,'annotated');
CREATE TABLE learned_model (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	fold INTEGER NOT NULL, 
	system TEXT NOT NULL, 
	choice TEXT NOT NULL, 
	CONSTRAINT pk_learned_model PRIMARY KEY (id), 
	CONSTRAINT uq_learned_model_run_id_fold UNIQUE (run_id, fold), 
	CONSTRAINT fk_learned_model_run_id FOREIGN KEY(run_id) REFERENCES run (id) ON DELETE CASCADE
);
CREATE TABLE learned_weight (
	learned_model_id INTEGER NOT NULL, 
	feature TEXT NOT NULL, 
	weight DOUBLE NOT NULL, 
	effect DOUBLE, 
	CONSTRAINT pk_learned_weight PRIMARY KEY (learned_model_id, feature), 
	CONSTRAINT fk_learned_weight_learned_model_id FOREIGN KEY(learned_model_id) REFERENCES learned_model (id) ON DELETE CASCADE
);
CREATE TABLE link (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	sentence_id INTEGER NOT NULL, 
	scu_uid INTEGER NOT NULL, 
	votes INTEGER NOT NULL, 
	source TEXT, 
	CONSTRAINT pk_link PRIMARY KEY (run_id, docset_id, sentence_id, scu_uid), 
	CONSTRAINT fk_link_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT ck_link_votes CHECK (votes > 0), 
	CONSTRAINT fk_link_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE
);
INSERT INTO "link" VALUES(1,1,2,3,2,'annotated');
INSERT INTO "link" VALUES(1,1,3,9,1,'annotated');
INSERT INTO "link" VALUES(1,1,5,7,1,'annotated');
INSERT INTO "link" VALUES(1,1,7,1,1,'annotated');
INSERT INTO "link" VALUES(1,1,8,1,1,'annotated');
INSERT INTO "link" VALUES(1,1,8,12,1,'annotated');
INSERT INTO "link" VALUES(1,1,9,2,2,'annotated');
INSERT INTO "link" VALUES(1,1,10,5,1,'annotated');
INSERT INTO "link" VALUES(1,1,14,11,1,'annotated');
INSERT INTO "link" VALUES(1,1,16,8,1,'annotated');
INSERT INTO "link" VALUES(1,1,17,2,2,'annotated');
INSERT INTO "link" VALUES(1,1,19,6,1,'annotated');
INSERT INTO "link" VALUES(1,1,23,4,1,'annotated');
INSERT INTO "link" VALUES(1,1,24,10,1,'annotated');
INSERT INTO "link" VALUES(1,2,29,5,2,'annotated');
INSERT INTO "link" VALUES(1,2,30,6,1,'annotated');
INSERT INTO "link" VALUES(1,2,32,10,1,'annotated');
INSERT INTO "link" VALUES(1,2,35,1,1,'annotated');
INSERT INTO "link" VALUES(1,2,36,1,1,'annotated');
INSERT INTO "link" VALUES(1,2,36,2,1,'annotated');
INSERT INTO "link" VALUES(1,2,37,4,1,'annotated');
INSERT INTO "link" VALUES(1,2,42,8,1,'annotated');
INSERT INTO "link" VALUES(1,2,43,11,1,'annotated');
INSERT INTO "link" VALUES(1,2,45,4,1,'annotated');
INSERT INTO "link" VALUES(1,2,47,3,1,'annotated');
INSERT INTO "link" VALUES(1,2,48,3,1,'annotated');
INSERT INTO "link" VALUES(1,2,49,7,2,'annotated');
INSERT INTO "link" VALUES(1,2,50,9,1,'annotated');
INSERT INTO "link" VALUES(1,3,53,4,1,'annotated');
INSERT INTO "link" VALUES(1,3,54,4,1,'annotated');
INSERT INTO "link" VALUES(1,3,55,1,2,'annotated');
INSERT INTO "link" VALUES(1,3,55,2,2,'annotated');
INSERT INTO "link" VALUES(1,3,56,9,1,'annotated');
INSERT INTO "link" VALUES(1,3,60,10,1,'annotated');
INSERT INTO "link" VALUES(1,3,61,6,1,'annotated');
INSERT INTO "link" VALUES(1,3,62,11,1,'annotated');
INSERT INTO "link" VALUES(1,3,66,8,1,'annotated');
INSERT INTO "link" VALUES(1,3,67,3,1,'annotated');
INSERT INTO "link" VALUES(1,3,69,5,1,'annotated');
INSERT INTO "link" VALUES(1,3,71,7,1,'annotated');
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
	CONSTRAINT fk_metric_score_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT ck_metric_score_owner CHECK ((summary_id IS NULL) <> (path IS NULL)), 
	CONSTRAINT fk_metric_score_summary_id FOREIGN KEY(summary_id) REFERENCES summary (id) ON DELETE CASCADE
);
CREATE TABLE metric_scu (
	metric_score_id INTEGER NOT NULL, 
	scu_uid INTEGER NOT NULL, 
	confidence DOUBLE NOT NULL, 
	char_start INTEGER NOT NULL, 
	char_end INTEGER NOT NULL, 
	CONSTRAINT pk_metric_scu PRIMARY KEY (metric_score_id, scu_uid), 
	CONSTRAINT fk_metric_scu_metric_score_id FOREIGN KEY(metric_score_id) REFERENCES metric_score (id) ON DELETE CASCADE
);
CREATE TABLE model_reply (
	summary_id INTEGER NOT NULL, 
	writer TEXT NOT NULL, 
	units TEXT NOT NULL, 
	CONSTRAINT pk_model_reply PRIMARY KEY (summary_id, writer), 
	CONSTRAINT fk_model_reply_summary_id FOREIGN KEY(summary_id) REFERENCES summary (id) ON DELETE CASCADE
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
CREATE TABLE passage_comparison (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	passage_id INTEGER NOT NULL, 
	CONSTRAINT pk_passage_comparison PRIMARY KEY (run_id, docset_id, passage_id), 
	CONSTRAINT fk_passage_comparison_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT fk_passage_comparison_passage_id FOREIGN KEY(passage_id) REFERENCES passage (id) ON DELETE CASCADE
);
CREATE TABLE peer_draft (
	id INTEGER NOT NULL, 
	dataset TEXT NOT NULL, 
	docset TEXT NOT NULL, 
	peer TEXT NOT NULL, 
	annotator TEXT NOT NULL, 
	text TEXT NOT NULL, 
	marks TEXT NOT NULL, 
	is_finished BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT pk_peer_draft PRIMARY KEY (id), 
	CONSTRAINT uq_peer_draft_docset_dataset_peer_annotator UNIQUE (docset, dataset, peer, annotator)
);
CREATE TABLE pick (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	annotation_id INTEGER NOT NULL, 
	sentence_id INTEGER NOT NULL, 
	words_shown INTEGER NOT NULL, 
	in_doubt BOOLEAN NOT NULL, 
	shows_enough BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_pick PRIMARY KEY (id), 
	CONSTRAINT fk_pick_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT uq_pick_annotation_id_run_id_sentence_id UNIQUE (annotation_id, run_id, sentence_id), 
	CONSTRAINT ck_pick_words_shown CHECK (words_shown >= 0), 
	CONSTRAINT fk_pick_annotation_id FOREIGN KEY(annotation_id) REFERENCES annotation (id) ON DELETE CASCADE, 
	CONSTRAINT fk_pick_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE
);
INSERT INTO "pick" VALUES(1,1,1,1,8,18,0,1);
INSERT INTO "pick" VALUES(2,1,1,1,9,10,0,1);
INSERT INTO "pick" VALUES(3,1,1,1,17,10,0,1);
INSERT INTO "pick" VALUES(4,1,1,1,10,23,0,1);
INSERT INTO "pick" VALUES(5,1,1,1,11,10,0,1);
INSERT INTO "pick" VALUES(6,1,1,1,13,8,0,0);
INSERT INTO "pick" VALUES(7,1,1,2,2,9,0,0);
INSERT INTO "pick" VALUES(8,1,1,2,19,8,0,0);
INSERT INTO "pick" VALUES(9,1,1,2,5,16,0,0);
INSERT INTO "pick" VALUES(10,1,1,2,21,7,0,1);
INSERT INTO "pick" VALUES(11,1,1,2,27,5,0,1);
INSERT INTO "pick" VALUES(12,1,1,3,7,4,0,1);
INSERT INTO "pick" VALUES(13,1,1,3,16,22,0,1);
INSERT INTO "pick" VALUES(14,1,1,3,3,8,0,1);
INSERT INTO "pick" VALUES(15,1,1,3,6,10,0,1);
INSERT INTO "pick" VALUES(16,1,1,4,23,14,0,0);
INSERT INTO "pick" VALUES(17,1,1,4,24,9,0,0);
INSERT INTO "pick" VALUES(18,1,1,4,14,4,0,1);
INSERT INTO "pick" VALUES(19,1,1,4,20,8,0,1);
INSERT INTO "pick" VALUES(20,1,1,4,26,6,0,1);
INSERT INTO "pick" VALUES(21,1,1,5,9,10,0,1);
INSERT INTO "pick" VALUES(22,1,1,5,17,10,0,1);
INSERT INTO "pick" VALUES(23,1,1,5,18,11,0,1);
INSERT INTO "pick" VALUES(24,1,1,5,2,20,0,1);
INSERT INTO "pick" VALUES(25,1,2,6,36,29,0,1);
INSERT INTO "pick" VALUES(26,1,2,6,37,17,0,1);
INSERT INTO "pick" VALUES(27,1,2,6,45,17,0,1);
INSERT INTO "pick" VALUES(28,1,2,6,38,11,0,1);
INSERT INTO "pick" VALUES(29,1,2,6,39,12,0,1);
INSERT INTO "pick" VALUES(30,1,2,7,48,11,0,0);
INSERT INTO "pick" VALUES(31,1,2,7,49,6,0,0);
INSERT INTO "pick" VALUES(32,1,2,7,30,11,0,0);
INSERT INTO "pick" VALUES(33,1,2,7,34,7,0,1);
INSERT INTO "pick" VALUES(34,1,2,7,46,7,0,1);
INSERT INTO "pick" VALUES(35,1,2,8,35,4,0,1);
INSERT INTO "pick" VALUES(36,1,2,8,29,19,0,1);
INSERT INTO "pick" VALUES(37,1,2,8,51,9,0,1);
INSERT INTO "pick" VALUES(38,1,2,8,50,12,0,1);
INSERT INTO "pick" VALUES(39,1,2,9,42,11,0,0);
INSERT INTO "pick" VALUES(40,1,2,9,32,10,0,1);
INSERT INTO "pick" VALUES(41,1,2,9,43,14,0,1);
INSERT INTO "pick" VALUES(42,1,2,9,33,8,0,1);
INSERT INTO "pick" VALUES(43,1,2,10,47,7,0,1);
INSERT INTO "pick" VALUES(44,1,2,10,49,21,0,1);
INSERT INTO "pick" VALUES(45,1,2,10,52,8,0,1);
INSERT INTO "pick" VALUES(46,1,2,10,29,11,0,0);
INSERT INTO "pick" VALUES(47,1,3,11,54,25,0,1);
INSERT INTO "pick" VALUES(48,1,3,11,55,15,0,1);
INSERT INTO "pick" VALUES(49,1,3,11,56,13,0,1);
INSERT INTO "pick" VALUES(50,1,3,11,57,12,0,1);
INSERT INTO "pick" VALUES(51,1,3,12,67,6,0,0);
INSERT INTO "pick" VALUES(52,1,3,12,69,10,0,0);
INSERT INTO "pick" VALUES(53,1,3,12,61,7,0,0);
INSERT INTO "pick" VALUES(54,1,3,12,74,7,0,1);
INSERT INTO "pick" VALUES(55,1,3,12,63,12,0,1);
INSERT INTO "pick" VALUES(56,1,3,13,66,22,0,1);
INSERT INTO "pick" VALUES(57,1,3,13,62,11,0,1);
INSERT INTO "pick" VALUES(58,1,3,13,58,7,0,1);
INSERT INTO "pick" VALUES(59,1,3,14,71,14,0,0);
INSERT INTO "pick" VALUES(60,1,3,14,60,9,0,0);
INSERT INTO "pick" VALUES(61,1,3,14,68,12,0,1);
INSERT INTO "pick" VALUES(62,1,3,14,64,7,0,1);
INSERT INTO "pick" VALUES(63,1,3,15,53,8,0,1);
INSERT INTO "pick" VALUES(64,1,3,15,55,15,0,1);
INSERT INTO "pick" VALUES(65,1,3,15,73,10,0,1);
INSERT INTO "pick" VALUES(66,1,3,15,70,8,0,0);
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
	CONSTRAINT fk_placement_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT uq_placement_contributor_part_id_run_id_sentence_id UNIQUE (contributor_part_id, run_id, sentence_id), 
	CONSTRAINT ck_placement_place_or_reason CHECK ((sentence_id IS NULL) = (reason IS NOT NULL)), 
	CONSTRAINT ck_placement_span CHECK (0 <= source_start AND source_start < source_end), 
	CONSTRAINT ck_placement_similarity CHECK (similarity BETWEEN 0 AND 1), 
	CONSTRAINT fk_placement_contributor_part_id FOREIGN KEY(contributor_part_id) REFERENCES contributor_part (id) ON DELETE CASCADE, 
	CONSTRAINT fk_placement_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE
);
INSERT INTO "placement" VALUES(1,1,1,29,8,109,145,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(2,1,1,30,9,147,207,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(3,1,1,30,17,201,261,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(4,1,1,31,10,210,227,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(5,1,1,32,10,277,297,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(6,1,1,33,8,67,88,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(7,1,1,34,2,44,97,'excerpt',1.0,NULL);
INSERT INTO "placement" VALUES(8,1,1,35,19,323,408,'compressed',0.5263,NULL);
INSERT INTO "placement" VALUES(9,1,1,36,5,379,416,'compressed',1.0,NULL);
INSERT INTO "placement" VALUES(10,1,1,37,7,0,29,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(11,1,1,38,16,60,118,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(12,1,1,39,3,173,223,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(13,1,1,40,20,429,470,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(14,1,1,41,26,349,378,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(15,1,1,42,23,53,115,'fused',1.0,NULL);
INSERT INTO "placement" VALUES(16,1,1,43,24,199,251,'fused',1.0,NULL);
INSERT INTO "placement" VALUES(17,1,1,44,14,501,524,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(18,1,1,45,NULL,NULL,NULL,NULL,NULL,'not in the source');
INSERT INTO "placement" VALUES(19,1,1,46,9,147,207,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(20,1,1,46,17,201,261,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(21,1,1,47,2,44,97,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(22,1,2,75,36,53,105,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(23,1,2,76,36,118,173,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(24,1,2,77,37,196,257,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(25,1,2,77,45,322,383,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(26,1,2,78,48,69,146,'compressed',0.885,NULL);
INSERT INTO "placement" VALUES(27,1,2,79,30,156,271,'compressed',0.7297,NULL);
INSERT INTO "placement" VALUES(28,1,2,80,49,170,206,'excerpt',1.0,NULL);
INSERT INTO "placement" VALUES(29,1,2,81,35,0,20,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(30,1,2,82,29,51,116,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(31,1,2,83,50,275,303,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(32,1,2,84,33,392,444,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(33,1,2,85,42,69,134,'fused',1.0,NULL);
INSERT INTO "placement" VALUES(34,1,2,86,32,317,376,'fused',1.0,NULL);
INSERT INTO "placement" VALUES(35,1,2,87,43,187,225,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(36,1,2,88,47,0,35,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(37,1,2,89,29,51,106,'excerpt',1.0,NULL);
INSERT INTO "placement" VALUES(38,1,2,90,49,170,206,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(39,1,3,117,55,170,203,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(40,1,3,118,55,210,235,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(41,1,3,119,54,53,105,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(42,1,3,120,56,252,279,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(43,1,3,121,67,174,208,'excerpt',1.0,NULL);
INSERT INTO "placement" VALUES(44,1,3,122,69,293,382,'compressed',0.7652,NULL);
INSERT INTO "placement" VALUES(45,1,3,123,61,151,186,'excerpt',1.0,NULL);
INSERT INTO "placement" VALUES(46,1,3,124,66,92,126,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(47,1,3,125,62,247,284,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(48,1,3,126,68,243,290,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(49,1,3,127,64,342,372,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(50,1,3,128,71,22,79,'fused',1.0,NULL);
INSERT INTO "placement" VALUES(51,1,3,129,60,49,90,'fused',1.0,NULL);
INSERT INTO "placement" VALUES(52,1,3,130,55,170,203,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(53,1,3,131,55,210,235,'exact',1.0,NULL);
INSERT INTO "placement" VALUES(54,1,3,132,53,0,36,'exact',1.0,NULL);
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
CREATE TABLE proposition_similarity (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	proposition_id INTEGER NOT NULL, 
	scu_proposition_id INTEGER NOT NULL, 
	value DOUBLE NOT NULL, 
	CONSTRAINT pk_proposition_similarity PRIMARY KEY (proposition_id, run_id, scu_proposition_id), 
	CONSTRAINT fk_proposition_similarity_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT ck_proposition_similarity_value CHECK (value BETWEEN 0 AND 1), 
	CONSTRAINT fk_proposition_similarity_proposition_id FOREIGN KEY(proposition_id) REFERENCES proposition (id) ON DELETE CASCADE, 
	CONSTRAINT fk_proposition_similarity_scu_proposition_id FOREIGN KEY(scu_proposition_id) REFERENCES proposition (id) ON DELETE CASCADE
);
CREATE TABLE pyramid (
	id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	reference_count INTEGER NOT NULL, 
	checksum TEXT NOT NULL, 
	model TEXT, 
	CONSTRAINT pk_pyramid PRIMARY KEY (id), 
	CONSTRAINT uq_pyramid_docset_id_checksum UNIQUE (docset_id, checksum), 
	CONSTRAINT ck_pyramid_reference_count CHECK (reference_count > 0), 
	CONSTRAINT fk_pyramid_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE
);
INSERT INTO "pyramid" VALUES(1,1,'#4

----------
D9901.M.100.A.A
----------
The River Ansel flooded Harrowmere after more than a week of rain.
Some 4,000 people had to leave home, and a historic bridge fell.
Losses totalled $90 million.
The council had delayed fixing the levee; it has now approved a flood wall.

----------
D9901.M.100.A.B
----------
When a levee gave way, half of Harrowmere went under water.
Thousands were evacuated but no one was killed.
The treatment plant closed.
The cost was put at $90 million, and most families had no insurance.
A two-mile wall is planned.

----------
D9901.M.100.A.C
----------
Heavy rain and snowmelt swelled the river, which inundated the town in March.
4,000 residents sheltered in schools.
The Old Mill Bridge was destroyed.
The town is to get a concrete wall and will restore marshland upstream.

----------
D9901.M.100.A.D
----------
Harrowmere suffered its worst flood in decades when its levee failed.
Repairs had been postponed despite warnings.
About 4,000 people were displaced and tap water became unsafe.
An insurer estimated $90 million in damage.
',4,'ed5213035df7604d1367337cdaaf1d2fdabc404727596cf598ab6a2dbe2bfea1',NULL);
INSERT INTO "pyramid" VALUES(2,2,'#4

----------
D9902.M.100.A.A
----------
Ferry workers in Skerry Sound struck in August against cuts to night crews, calling them a fire risk.
Island shops ran out of staples and tourists stayed away.
The walkout lasted 19 days.
Eight sailors will now work nights.

----------
D9902.M.100.A.B
----------
The loss-making operator wanted six sailors on night shifts instead of nine, so its crews walked out.
Food grew scarce on the islands.
A former judge mediated and service resumed after nearly three weeks, with higher fares to come.

----------
D9902.M.100.A.C
----------
A strike halted the six ferries.
Sailors said a smaller crew could not evacuate a burning ship.
Hotels lost most of their August trade, and helicopters carried the sick.
Crews voted to return after 19 days for a night crew of eight.

----------
D9902.M.100.A.D
----------
Planned staffing cuts led to a ferry strike over safety.
Islanders went without milk and bread.
After the ministry brought in a mediator, the sides settled on eight sailors a night and a 5 percent fare increase.
',4,'0269cdc8b3010f49759e3e184526f05c90582fdd7b4f9e8ee1c508429ed8d12d',NULL);
INSERT INTO "pyramid" VALUES(3,3,'#4

----------
D9903.M.100.A.A
----------
Drainage and plume hunting left only 14 silver marsh cranes.
A breeding center has set 120 free, and wild chicks have hatched.
Many die on power lines.
There are 96 in the wild.

----------
D9903.M.100.A.B
----------
The marsh crane was almost extinct because its fens became farmland.
Puppet-reared birds were returned to the wild, where they have begun to breed.
Farmers get money for winter flooding.
Birdwatchers boost the local economy.

----------
D9903.M.100.A.C
----------
After falling to a handful of birds, the crane is recovering through captive breeding and payments to farmers.
Cables remain a danger.
The flock has reached 96, well short of a secure size.

----------
D9903.M.100.A.D
----------
Loss of marshland brought the species close to extinction.
Keepers use puppets to feed chicks and have released more than a hundred.
A quarter hit power lines, but one pair has nested successfully.
',4,'93fd0be4071963df97455603a168dee30087ad35bd07f43bde2d1b71f4703260',NULL);
CREATE TABLE pyramid_reference (
	id INTEGER NOT NULL, 
	pyramid_id INTEGER NOT NULL, 
	author TEXT NOT NULL, 
	char_start INTEGER NOT NULL, 
	char_end INTEGER NOT NULL, 
	CONSTRAINT pk_pyramid_reference PRIMARY KEY (id), 
	CONSTRAINT uq_pyramid_reference_pyramid_id_author UNIQUE (pyramid_id, author), 
	CONSTRAINT ck_pyramid_reference_span CHECK (0 <= char_start AND char_start <= char_end), 
	CONSTRAINT fk_pyramid_reference_pyramid_id FOREIGN KEY(pyramid_id) REFERENCES pyramid (id) ON DELETE CASCADE
);
INSERT INTO "pyramid_reference" VALUES(1,1,'A',42,278);
INSERT INTO "pyramid_reference" VALUES(2,1,'B',318,550);
INSERT INTO "pyramid_reference" VALUES(3,1,'C',590,812);
INSERT INTO "pyramid_reference" VALUES(4,1,'D',852,1073);
INSERT INTO "pyramid_reference" VALUES(5,2,'A',42,265);
INSERT INTO "pyramid_reference" VALUES(6,2,'B',305,536);
INSERT INTO "pyramid_reference" VALUES(7,2,'C',576,808);
INSERT INTO "pyramid_reference" VALUES(8,2,'D',848,1059);
INSERT INTO "pyramid_reference" VALUES(9,3,'A',42,219);
INSERT INTO "pyramid_reference" VALUES(10,3,'B',259,483);
INSERT INTO "pyramid_reference" VALUES(11,3,'C',523,712);
INSERT INTO "pyramid_reference" VALUES(12,3,'D',752,949);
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
INSERT INTO "run" VALUES(1,'label','{"matcher": "span"}',NULL,'0.8.0','2026-12-29 11:15:57.986990','2026-12-29 11:15:58.135192');
CREATE TABLE run_docset (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	basis TEXT, 
	signature TEXT, 
	CONSTRAINT pk_run_docset PRIMARY KEY (run_id, docset_id), 
	CONSTRAINT fk_run_docset_run_id FOREIGN KEY(run_id) REFERENCES run (id) ON DELETE CASCADE, 
	CONSTRAINT fk_run_docset_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE
);
INSERT INTO "run_docset" VALUES(1,1,NULL,NULL);
INSERT INTO "run_docset" VALUES(1,2,NULL,NULL);
INSERT INTO "run_docset" VALUES(1,3,NULL,NULL);
CREATE TABLE run_input (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	input_run_id INTEGER, 
	CONSTRAINT pk_run_input PRIMARY KEY (id), 
	CONSTRAINT fk_run_input_run_id FOREIGN KEY(run_id) REFERENCES run (id) ON DELETE CASCADE, 
	CONSTRAINT fk_run_input_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE, 
	CONSTRAINT fk_run_input_input_run_id FOREIGN KEY(input_run_id) REFERENCES run (id) ON DELETE SET NULL
);
CREATE TABLE scu (
	id INTEGER NOT NULL, 
	pyramid_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	uid INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	comment TEXT, 
	weight INTEGER NOT NULL, 
	CONSTRAINT pk_scu PRIMARY KEY (id), 
	CONSTRAINT uq_scu_pyramid_id_uid UNIQUE (pyramid_id, uid), 
	CONSTRAINT ck_scu_weight CHECK (weight >= 0), 
	CONSTRAINT fk_scu_pyramid_id FOREIGN KEY(pyramid_id) REFERENCES pyramid (id) ON DELETE CASCADE
);
INSERT INTO "scu" VALUES(1,1,0,1,'The River Ansel flooded Harrowmere',NULL,4);
INSERT INTO "scu" VALUES(2,1,1,2,'About 4,000 residents were moved out',NULL,4);
INSERT INTO "scu" VALUES(3,1,2,3,'Damage came to $90 million',NULL,3);
INSERT INTO "scu" VALUES(4,1,3,4,'The town will build a flood wall',NULL,3);
INSERT INTO "scu" VALUES(5,1,4,5,'Long rain raised the river',NULL,2);
INSERT INTO "scu" VALUES(6,1,5,6,'The Old Mill Bridge collapsed',NULL,2);
INSERT INTO "scu" VALUES(7,1,6,7,'The council had put off levee repairs',NULL,2);
INSERT INTO "scu" VALUES(8,1,7,8,'The water plant shut down',NULL,2);
INSERT INTO "scu" VALUES(9,1,8,9,'Few households were insured',NULL,1);
INSERT INTO "scu" VALUES(10,1,9,10,'Farmland will become marsh',NULL,1);
INSERT INTO "scu" VALUES(11,1,10,11,'Nobody died',NULL,1);
INSERT INTO "scu" VALUES(12,1,11,12,'A levee broke',NULL,2);
INSERT INTO "scu" VALUES(13,2,0,1,'Skerry Sound ferry crews went on strike',NULL,4);
INSERT INTO "scu" VALUES(14,2,1,2,'The operator planned smaller night crews',NULL,3);
INSERT INTO "scu" VALUES(15,2,2,3,'The strike ended after 19 days',NULL,3);
INSERT INTO "scu" VALUES(16,2,3,4,'The union feared for fire safety',NULL,3);
INSERT INTO "scu" VALUES(17,2,4,5,'The islands ran short of food',NULL,3);
INSERT INTO "scu" VALUES(18,2,5,6,'Hotels lost bookings',NULL,2);
INSERT INTO "scu" VALUES(19,2,6,7,'Night shifts will keep eight sailors',NULL,3);
INSERT INTO "scu" VALUES(20,2,7,8,'A mediator was appointed',NULL,2);
INSERT INTO "scu" VALUES(21,2,8,9,'Fares will rise',NULL,2);
INSERT INTO "scu" VALUES(22,2,9,10,'Patients were flown to the mainland',NULL,1);
INSERT INTO "scu" VALUES(23,2,10,11,'The operator was losing money',NULL,1);
INSERT INTO "scu" VALUES(24,3,0,1,'The crane nearly died out',NULL,4);
INSERT INTO "scu" VALUES(25,3,1,2,'Its wetlands were drained',NULL,3);
INSERT INTO "scu" VALUES(26,3,2,3,'Captive-bred cranes were released',NULL,4);
INSERT INTO "scu" VALUES(27,3,3,4,'Chicks have hatched in the wild',NULL,3);
INSERT INTO "scu" VALUES(28,3,4,5,'Power lines kill many cranes',NULL,3);
INSERT INTO "scu" VALUES(29,3,5,6,'The wild flock numbers 96',NULL,2);
INSERT INTO "scu" VALUES(30,3,6,7,'Farmers are paid to flood fields',NULL,2);
INSERT INTO "scu" VALUES(31,3,7,8,'Chicks are fed with puppets',NULL,2);
INSERT INTO "scu" VALUES(32,3,8,9,'The crane was hunted for plumes',NULL,1);
INSERT INTO "scu" VALUES(33,3,9,10,'The cranes attract tourists',NULL,1);
INSERT INTO "scu" VALUES(34,3,10,11,'The flock is not yet safe',NULL,1);
CREATE TABLE scu_prediction (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	sentence_id INTEGER NOT NULL, 
	scu_uid INTEGER NOT NULL, 
	probability DOUBLE NOT NULL, 
	is_link BOOLEAN NOT NULL, 
	span_start INTEGER, 
	span_end INTEGER, 
	CONSTRAINT pk_scu_prediction PRIMARY KEY (run_id, docset_id, sentence_id, scu_uid), 
	CONSTRAINT fk_scu_prediction_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT ck_scu_prediction_probability CHECK (probability BETWEEN 0 AND 1), 
	CONSTRAINT fk_scu_prediction_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE
);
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
	CONSTRAINT uq_sentence_document_id_position UNIQUE (document_id, position), 
	CONSTRAINT ck_sentence_span CHECK (0 <= char_start AND char_start < char_end), 
	CONSTRAINT ck_sentence_word_count CHECK (word_count > 0), 
	CONSTRAINT fk_sentence_document_id FOREIGN KEY(document_id) REFERENCES document (id) ON DELETE CASCADE
);
INSERT INTO "sentence" VALUES(1,1,0,0,29,1,6,'FLOOD BILL PUT AT $90 MILLION');
INSERT INTO "sentence" VALUES(2,1,1,31,171,0,21,'HARROWMERE _ Damage from last month''s flood will reach $90 million, according to an estimate released Tuesday by the insurer Pellam & Gorse.');
INSERT INTO "sentence" VALUES(3,1,2,173,224,0,8,'Only one household in five carried flood insurance.');
INSERT INTO "sentence" VALUES(4,1,3,225,286,0,11,'Shop owners along Quay Street say that they may never reopen.');
INSERT INTO "sentence" VALUES(5,1,4,288,417,0,22,'Engineers had warned three years ago that the levee was weakened by burrowing animals, but the council twice put off the repairs.');
INSERT INTO "sentence" VALUES(6,1,5,419,477,0,10,'The town library lost most of its local newspaper archive.');
INSERT INTO "sentence" VALUES(7,2,0,0,29,1,4,'River Ansel Floods Harrowmere');
INSERT INTO "sentence" VALUES(8,2,1,31,146,0,18,'HARROWMERE (VWS) -- The River Ansel broke through a levee early Wednesday and flooded the lower half of Harrowmere.');
INSERT INTO "sentence" VALUES(9,2,2,147,208,0,10,'About 4,000 residents were moved to schools on higher ground.');
INSERT INTO "sentence" VALUES(10,2,3,210,334,0,23,'Nine days of rain, together with snow melting in the Corrin Hills, had raised the river to its highest level in sixty years.');
INSERT INTO "sentence" VALUES(11,2,4,336,394,0,10,'``We had twenty minutes of warning,'''' the fire chief said.');
INSERT INTO "sentence" VALUES(12,2,5,395,432,0,6,'``Nobody had time to save anything.''''');
INSERT INTO "sentence" VALUES(13,2,6,434,500,0,11,'Volunteers in fishing boats went from street to street until dusk.');
INSERT INTO "sentence" VALUES(14,2,7,501,525,0,4,'No deaths were reported.');
INSERT INTO "sentence" VALUES(15,3,0,0,38,1,7,'Drinking Water Cut Off in Flooded Town');
INSERT INTO "sentence" VALUES(16,3,1,40,199,0,24,'HARROWMERE (VWS) -- Floodwater shut down the town''s only water treatment plant on Thursday, and officials told residents to boil whatever came from their taps.');
INSERT INTO "sentence" VALUES(17,3,2,201,262,0,10,'About 4,000 residents were moved to schools on higher ground.');
INSERT INTO "sentence" VALUES(18,3,3,263,321,0,11,'Many of them slept on gymnasium floors for a second night.');
INSERT INTO "sentence" VALUES(19,3,4,323,428,0,17,'The Old Mill Bridge, which has carried traffic across the Ansel since 1884, collapsed shortly after noon.');
INSERT INTO "sentence" VALUES(20,3,5,429,471,0,8,'Drivers now face a detour of thirty miles.');
INSERT INTO "sentence" VALUES(21,3,6,473,524,0,7,'Forecasters expect dry weather through the weekend.');
INSERT INTO "sentence" VALUES(22,4,0,0,31,1,5,'Council Approves New Flood Wall');
INSERT INTO "sentence" VALUES(23,4,1,33,183,0,25,'HARROWMERE (VWS) -- The town council voted Thursday to build a concrete flood wall two miles long, to be paid for mostly by the provincial government.');
INSERT INTO "sentence" VALUES(24,4,2,185,292,0,20,'The plan also turns 300 acres of farmland upstream back into marsh, which would hold water in a wet spring.');
INSERT INTO "sentence" VALUES(25,4,3,293,347,0,10,'Some farmers have promised to fight the plan in court.');
INSERT INTO "sentence" VALUES(26,4,4,349,379,0,6,'Work is to begin in September.');
INSERT INTO "sentence" VALUES(27,4,5,380,410,0,5,'The meeting lasted five hours.');
INSERT INTO "sentence" VALUES(28,5,0,0,35,1,7,'ISLANDS RUN SHORT AS STRIKE GOES ON');
INSERT INTO "sentence" VALUES(29,5,1,37,154,0,21,'TARN ISLAND _ Grocers on the three outer islands have run out of milk and bread, five days after the ferries stopped.');
INSERT INTO "sentence" VALUES(30,5,2,156,272,0,20,'Hotels, which earn half of their yearly income in August, say that two thirds of their bookings have been cancelled.');
INSERT INTO "sentence" VALUES(31,5,3,273,315,0,8,'One owner has sent his kitchen staff home.');
INSERT INTO "sentence" VALUES(32,5,4,317,391,0,12,'The coast guard is flying dialysis patients to the mainland by helicopter.');
INSERT INTO "sentence" VALUES(33,5,5,392,445,0,8,'Fishermen have been carrying the mail without charge.');
INSERT INTO "sentence" VALUES(34,5,6,447,497,0,7,'The islands have about 11,000 permanent residents.');
INSERT INTO "sentence" VALUES(35,6,0,0,20,1,4,'Ferry Crews Walk Out');
INSERT INTO "sentence" VALUES(36,6,1,22,174,0,29,'PORT ELLERY, August 4 (VWS) -- Crews on all six Skerry Sound ferries went on strike Monday over a plan to cut each night shift from nine sailors to six.');
INSERT INTO "sentence" VALUES(37,6,2,176,258,0,17,'The union says that six sailors could not empty a ferry in time if it caught fire.');
INSERT INTO "sentence" VALUES(38,6,3,259,329,0,11,'The operator replied that new alarms make the extra hands unnecessary.');
INSERT INTO "sentence" VALUES(39,6,4,331,390,0,12,'Cars stood in line at the terminal for most of the morning.');
INSERT INTO "sentence" VALUES(40,6,5,391,456,0,11,'A sign on the ticket office read ``Closed until further notice.''''');
INSERT INTO "sentence" VALUES(41,7,0,0,35,1,6,'Mediator Called In to Ferry Dispute');
INSERT INTO "sentence" VALUES(42,7,1,37,185,0,24,'PORT ELLERY, August 15 (VWS) -- The transport ministry named a retired judge on Friday to mediate between the ferry operator and its striking crews.');
INSERT INTO "sentence" VALUES(43,7,2,187,264,0,14,'The operator lost $7 million last year, largely because of the price of fuel.');
INSERT INTO "sentence" VALUES(44,7,3,265,300,0,7,'It has not raised fares since 2026.');
INSERT INTO "sentence" VALUES(45,7,4,302,384,0,17,'The union says that six sailors could not empty a ferry in time if it caught fire.');
INSERT INTO "sentence" VALUES(46,7,5,385,424,0,7,'Talks will be held behind closed doors.');
INSERT INTO "sentence" VALUES(47,8,0,0,35,1,7,'Ferries to Sail Again After 19 Days');
INSERT INTO "sentence" VALUES(48,8,1,37,147,0,20,'PORT ELLERY, August 23 (VWS) -- Ferry crews voted by a wide margin Saturday to end their strike after 19 days.');
INSERT INTO "sentence" VALUES(49,8,2,149,274,0,21,'Under the agreement, night shifts will keep eight sailors, and an independent inspector will time a fire drill on every ship.');
INSERT INTO "sentence" VALUES(50,8,3,275,333,0,12,'Fares will rise by 5 percent in January to cover the cost.');
INSERT INTO "sentence" VALUES(51,8,4,335,391,0,9,'``It isn''t everything, but it''s safe,'''' a deckhand said.');
INSERT INTO "sentence" VALUES(52,8,5,392,432,0,8,'The first boat leaves at dawn on Sunday.');
INSERT INTO "sentence" VALUES(53,9,0,0,36,1,8,'A RARE CRANE NESTS IN THE WILD AGAIN');
INSERT INTO "sentence" VALUES(54,9,1,38,168,0,25,'LOWER VESSEY _ A pair of silver marsh cranes has hatched two chicks in the Vessey Fens, the first born in the wild in forty years.');
INSERT INTO "sentence" VALUES(55,9,2,170,251,0,15,'The species fell to just 14 birds after its wetlands were drained for sugar beet.');
INSERT INTO "sentence" VALUES(56,9,3,252,329,0,13,'Hunting for its tail plumes had already thinned the flocks a century earlier.');
INSERT INTO "sentence" VALUES(57,9,4,331,386,0,12,'The nest is watched day and night from a hut on stilts.');
INSERT INTO "sentence" VALUES(58,9,5,387,425,0,7,'Wardens won''t say exactly where it is.');
INSERT INTO "sentence" VALUES(59,10,0,0,32,1,5,'CRANES BRING VISITORS, AND MONEY');
INSERT INTO "sentence" VALUES(60,10,1,34,149,0,20,'LOWER VESSEY _ Some 30,000 birdwatchers came to the fens last year, filling inns that used to close for the winter.');
INSERT INTO "sentence" VALUES(61,10,2,151,226,0,14,'The wild flock now numbers 96 birds, according to a count made in February.');
INSERT INTO "sentence" VALUES(62,10,3,227,285,0,11,'Biologists say that it won''t be safe until it reaches 250.');
INSERT INTO "sentence" VALUES(63,10,4,287,341,0,12,'The village bakery sells a bun in the shape of an egg.');
INSERT INTO "sentence" VALUES(64,10,5,342,373,0,7,'The car park is to be enlarged.');
INSERT INTO "sentence" VALUES(65,11,0,0,31,1,5,'Puppets Help Raise Crane Chicks');
INSERT INTO "sentence" VALUES(66,11,1,33,172,0,25,'LOWER VESSEY (VWS) -- Keepers at the crane breeding center feed each chick with a hand puppet, so that the birds never grow used to people.');
INSERT INTO "sentence" VALUES(67,11,2,174,242,0,12,'The center has released 120 cranes since it opened twelve years ago.');
INSERT INTO "sentence" VALUES(68,11,3,243,291,0,12,'It is run by a staff of seven in a former dairy.');
INSERT INTO "sentence" VALUES(69,11,4,293,383,0,17,'Power lines, which the birds cannot see in fog, have killed one in four of those released.');
INSERT INTO "sentence" VALUES(70,11,5,384,457,0,14,'The electric company has agreed to bury six miles of cable near the fens.');
INSERT INTO "sentence" VALUES(71,12,0,0,127,0,22,'LOWER VESSEY (VWS) -- Farmers who let their fields flood in winter will be paid $200 an acre under a program announced Tuesday.');
INSERT INTO "sentence" VALUES(72,12,1,129,186,0,11,'More than 2,000 acres of marsh have been restored so far.');
INSERT INTO "sentence" VALUES(73,12,2,187,247,0,10,'Some growers complain that the cranes eat newly sown barley.');
INSERT INTO "sentence" VALUES(74,12,3,249,291,0,7,'Applications close at the end of November.');
CREATE TABLE sentence_feature (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	sentence_id INTEGER NOT NULL, 
	is_eligible BOOLEAN NOT NULL, 
	length INTEGER NOT NULL, 
	sentence_position INTEGER NOT NULL, 
	propositions INTEGER NOT NULL, 
	title_overlap DOUBLE NOT NULL, 
	unigram_frequency DOUBLE NOT NULL, 
	bigram_frequency DOUBLE NOT NULL, 
	unigram_tfidf DOUBLE NOT NULL, 
	bigram_tfidf DOUBLE NOT NULL, 
	centrality DOUBLE NOT NULL, 
	proposition_centrality DOUBLE NOT NULL, 
	proposition_support DOUBLE NOT NULL, 
	proposition_topic DOUBLE NOT NULL, 
	topic_similarity DOUBLE NOT NULL, 
	digit_share DOUBLE NOT NULL, 
	embedding_support DOUBLE, 
	embedding_topic DOUBLE, 
	CONSTRAINT pk_sentence_feature PRIMARY KEY (run_id, docset_id, sentence_id), 
	CONSTRAINT fk_sentence_feature_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT fk_sentence_feature_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE
);
CREATE TABLE sentence_target (
	run_id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	sentence_id INTEGER NOT NULL, 
	score DOUBLE NOT NULL, 
	CONSTRAINT pk_sentence_target PRIMARY KEY (run_id, docset_id, sentence_id), 
	CONSTRAINT fk_sentence_target_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT fk_sentence_target_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE
);
CREATE TABLE source_file (
	id INTEGER NOT NULL, 
	path TEXT NOT NULL, 
	chosen_dataset TEXT NOT NULL, 
	container TEXT NOT NULL, 
	sha256 TEXT, 
	outcome TEXT NOT NULL, 
	dataset_id INTEGER, 
	docset_id INTEGER, 
	docset_is_guess BOOLEAN NOT NULL, 
	section TEXT, 
	version TEXT, 
	topic_name TEXT, 
	word_limit INTEGER, 
	split TEXT, 
	position INTEGER, 
	CONSTRAINT pk_source_file PRIMARY KEY (id), 
	CONSTRAINT uq_source_file_path_chosen_dataset UNIQUE (path, chosen_dataset), 
	CONSTRAINT ck_source_file_outcome CHECK (outcome IN ('stored', 'skipped', 'refused')), 
	CONSTRAINT ck_source_file_checksum CHECK (outcome <> 'stored' OR sha256 IS NOT NULL), 
	CONSTRAINT fk_source_file_dataset_id FOREIGN KEY(dataset_id) REFERENCES dataset (id) ON DELETE CASCADE, 
	CONSTRAINT fk_source_file_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE
);
INSERT INTO "source_file" VALUES(1,'/sample/topics.sgml','demo','/sample/topics.sgml','e89ae10e58a215575ab555302ffde28de1e7c1df195ba2dd32c6a9b1256b5739','stored',NULL,NULL,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(2,'/sample/annotations/D9901.M.100.A.1.pan','demo','/sample/annotations/D9901.M.100.A.1.pan','abcf4cfc06f92d93c9dbf9bc694d78a3b11d62f99de7ece51bfd378901ce289f','stored',1,1,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(3,'/sample/annotations/D9901.M.100.A.2.pan','demo','/sample/annotations/D9901.M.100.A.2.pan','b98d27f0a8ef4a1feafcc1b7e284c306f4b9228187bfad7ff45ba0874f1fef1b','stored',1,1,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(4,'/sample/annotations/D9901.M.100.A.3.pan','demo','/sample/annotations/D9901.M.100.A.3.pan','140695d5e7c9243dd5619618d1354c00d0e293e43e7f011a5cb1528ea9ec0dde','stored',1,1,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(5,'/sample/annotations/D9901.M.100.A.4.pan','demo','/sample/annotations/D9901.M.100.A.4.pan','4519a50428dae1c82b5af4f661c6ab1dd955552efb136cbfb54939d7a66b90cb','stored',1,1,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(6,'/sample/annotations/D9901.M.100.A.5.pan','demo','/sample/annotations/D9901.M.100.A.5.pan','264c3f032b3b4874a6c05ef393737153e8e476c8b55308e818f7636541b3f21a','stored',1,1,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(7,'/sample/docs/D9901A/TDL20310402.0231','demo','/sample/docs/D9901A/TDL20310402.0231','a295e42b0660975fcc4b86373a667a2c18b40bed86ecde70cfb52530ba072590','stored',1,1,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(8,'/sample/docs/D9901A/VWS20310312.0014','demo','/sample/docs/D9901A/VWS20310312.0014','530511c2d652339902f007b91c960adfe44f9c7efc4deacd7848b44917144422','stored',1,1,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(9,'/sample/docs/D9901A/VWS20310314.0102','demo','/sample/docs/D9901A/VWS20310314.0102','ed1546e7a1ecb1b4b465e7b28967ad0606355b377ab85a0ae478ba3997bce301','stored',1,1,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(10,'/sample/docs/D9901A/VWS20310619.0057','demo','/sample/docs/D9901A/VWS20310619.0057','ebfa072a13ac9e242088683a4d5f5c8f1ad9def384c41c445f7ca7d6530ab17b','stored',1,1,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(11,'/sample/pyramids/D9901.pyr','demo','/sample/pyramids/D9901.pyr','9bbb5de62e34a8b03af0c77fb3decb11f7971015b342b5c3c4010cbb192f6592','stored',1,1,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(12,'/sample/references/D9901.M.100.A.A','demo','/sample/references/D9901.M.100.A.A','2da736ad6e072ba1d6b70931e5db0df324b233aa52f9ecf69f68ec8e3e0fdbd7','stored',1,1,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(13,'/sample/references/D9901.M.100.A.B','demo','/sample/references/D9901.M.100.A.B','09c7fb52b45601bb5359de35db363af0ff3ab6d2b8e3ab283bfe160fe2f0c018','stored',1,1,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(14,'/sample/references/D9901.M.100.A.C','demo','/sample/references/D9901.M.100.A.C','05ca7c0f753039ca9a878fcf92f02f94ff941c45c92774324a9d7c902207261e','stored',1,1,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(15,'/sample/references/D9901.M.100.A.D','demo','/sample/references/D9901.M.100.A.D','35f627bfc7fdb43dcf0a232ac0c4165ef699ec18ce5e253b7e24589ab7d91170','stored',1,1,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(16,'/sample/annotations/D9902.M.100.A.1.pan','demo','/sample/annotations/D9902.M.100.A.1.pan','5db57cd0de3eac2fa609170e69bd1406c19d9c52cbfaabca08a6e9c59cd274ed','stored',1,2,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(17,'/sample/annotations/D9902.M.100.A.2.pan','demo','/sample/annotations/D9902.M.100.A.2.pan','06b906d40ab68c91b86804e7bd5a4fd1e2f6e514c86e526af162422da38fd481','stored',1,2,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(18,'/sample/annotations/D9902.M.100.A.3.pan','demo','/sample/annotations/D9902.M.100.A.3.pan','7c16c6fa605129163850b830742ec05765ca47033be302d30768fdb02ae35a82','stored',1,2,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(19,'/sample/annotations/D9902.M.100.A.4.pan','demo','/sample/annotations/D9902.M.100.A.4.pan','f75b72da4488902015a3fba1428608dc6e87982627dd747db68db67079a21f26','stored',1,2,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(20,'/sample/annotations/D9902.M.100.A.5.pan','demo','/sample/annotations/D9902.M.100.A.5.pan','d731a5930e3eed528b23d1a27cdc69812b0a2d27d584359f8a72916feded301a','stored',1,2,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(21,'/sample/docs/D9902A/TDL20310809.0140','demo','/sample/docs/D9902A/TDL20310809.0140','6e984f2dafc1d1aa29c52bc90b100c0b6733388103270cf8726c90a09b724464','stored',1,2,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(22,'/sample/docs/D9902A/VWS20310804.0009','demo','/sample/docs/D9902A/VWS20310804.0009','c5be8760cf43d96baa7d427186fe8c6b5dfe849c2a3c6577ccbf1a6bcfd8a4a5','stored',1,2,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(23,'/sample/docs/D9902A/VWS20310815.0077','demo','/sample/docs/D9902A/VWS20310815.0077','23f1e10cc4d13e4608ee7dd27c1268e6df0e3759ff76a76a9326d0ddc1768573','stored',1,2,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(24,'/sample/docs/D9902A/VWS20310823.0031','demo','/sample/docs/D9902A/VWS20310823.0031','fa133d7d9084614a4505d0966aff4d115423f07bb0265e29d6d2fbf3eb65f69b','stored',1,2,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(25,'/sample/pyramids/D9902.pyr','demo','/sample/pyramids/D9902.pyr','fea24656e89670d19c3919101dbdf16d7174baff4b1fb00b5804b0fd6c54700a','stored',1,2,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(26,'/sample/references/D9902.M.100.A.A','demo','/sample/references/D9902.M.100.A.A','02d3a7b59c8c73e0cbf11f4ce28115e7cc4469ce8259b116e5c09ad92261642f','stored',1,2,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(27,'/sample/references/D9902.M.100.A.B','demo','/sample/references/D9902.M.100.A.B','38b00b1acc51148ef825972116680ccaf86b9c680dd98e82c26de2cbdef3e5d5','stored',1,2,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(28,'/sample/references/D9902.M.100.A.C','demo','/sample/references/D9902.M.100.A.C','74bfddaadde085f78e8467202ef4fd81a1d8369e4c8bed0a30aab5fdba862133','stored',1,2,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(29,'/sample/references/D9902.M.100.A.D','demo','/sample/references/D9902.M.100.A.D','f939d60bebeb738311c53a01bdbd6f5a554bf91fa931ac4735c0e9f2a48a9a2c','stored',1,2,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(30,'/sample/annotations/D9903.M.100.A.1.pan','demo','/sample/annotations/D9903.M.100.A.1.pan','60eb93fe37a7d81a7cc41e158719491d0250786ad7e4060399549d6e2b6e7444','stored',1,3,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(31,'/sample/annotations/D9903.M.100.A.2.pan','demo','/sample/annotations/D9903.M.100.A.2.pan','98bc93f9feb77b891e9ec6254f657238115776b4b2b7c259905743a562e46612','stored',1,3,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(32,'/sample/annotations/D9903.M.100.A.3.pan','demo','/sample/annotations/D9903.M.100.A.3.pan','fcb38f5304010d7501c1d4f0434a759d01db67362af62cc1672314df865f47e9','stored',1,3,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(33,'/sample/annotations/D9903.M.100.A.4.pan','demo','/sample/annotations/D9903.M.100.A.4.pan','a4942e0c5487e4235ae807819bda060b2cb0e3043892059bb16ebcce35d13ff9','stored',1,3,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(34,'/sample/annotations/D9903.M.100.A.5.pan','demo','/sample/annotations/D9903.M.100.A.5.pan','90a4ee5c8cebef925c950585749e1e61f8bb366aac8b834d84102750b10da551','stored',1,3,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(35,'/sample/docs/D9903A/TDL20320419.0188','demo','/sample/docs/D9903A/TDL20320419.0188','8c0507fca6286713e2fe709ccdcd20d13328f15fc0948bd2be9cb4a6c543d43b','stored',1,3,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(36,'/sample/docs/D9903A/TDL20330310.0065','demo','/sample/docs/D9903A/TDL20330310.0065','2a244c3e320ffc789314cebbbb17fccdcf28b1e69442c0bf0dd7dd3be2219fef','stored',1,3,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(37,'/sample/docs/D9903A/VWS20320502.0044','demo','/sample/docs/D9903A/VWS20320502.0044','9df023a2e6eefc6d0f399a3c2cd06be046107fc9b2a3b1f65e51360f0638f24d','stored',1,3,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(38,'/sample/docs/D9903A/VWS20320921.0120','demo','/sample/docs/D9903A/VWS20320921.0120','b16f41541064acbdf064bf724007c656d90a962a8494e28ac704ec950d1b839a','stored',1,3,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(39,'/sample/pyramids/D9903.pyr','demo','/sample/pyramids/D9903.pyr','6761e1ba53f37b0a8f195c8d19e5249a49c639656ece6f632657587840fdf014','stored',1,3,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
INSERT INTO "source_file" VALUES(40,'/sample/references/D9903.M.100.A.A','demo','/sample/references/D9903.M.100.A.A','8e4d836778ae17123b55b6c1181cf225fd333ba5e0a5de52bf7c04656e3c3cf1','stored',1,3,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(41,'/sample/references/D9903.M.100.A.B','demo','/sample/references/D9903.M.100.A.B','c043bcbb8561664032b3f0596f3baf90a51d80cf12c568ec22213882826db08a','stored',1,3,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(42,'/sample/references/D9903.M.100.A.C','demo','/sample/references/D9903.M.100.A.C','2583b3c79d4121a242e56bad858139fafc2bf8f13698673bffb1bdd47e186df4','stored',1,3,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(43,'/sample/references/D9903.M.100.A.D','demo','/sample/references/D9903.M.100.A.D','07cd627d618a616bfa692f2e9896b1aafe9b7880ef49d1f61beebff5659e8d32','stored',1,3,0,NULL,'0.8.0',NULL,100,NULL,NULL);
INSERT INTO "source_file" VALUES(44,'/sample/README.md','demo','/sample/README.md',NULL,'skipped',NULL,NULL,0,NULL,'0.8.0',NULL,NULL,NULL,NULL);
CREATE TABLE summary (
	id INTEGER NOT NULL, 
	docset_id INTEGER NOT NULL, 
	author TEXT NOT NULL, 
	role TEXT NOT NULL, 
	text TEXT NOT NULL, 
	checksum TEXT NOT NULL, 
	stated_name TEXT, 
	CONSTRAINT pk_summary PRIMARY KEY (id), 
	CONSTRAINT uq_summary_docset_id_checksum UNIQUE (docset_id, checksum), 
	CONSTRAINT ck_summary_role CHECK (role IN ('reference', 'peer')), 
	CONSTRAINT fk_summary_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE
);
INSERT INTO "summary" VALUES(1,1,'A','reference','The River Ansel flooded Harrowmere after more than a week of rain.
Some 4,000 people had to leave home, and a historic bridge fell.
Losses totalled $90 million.
The council had delayed fixing the levee; it has now approved a flood wall.','5e861c84d9abf954eae3053310fa0dde56ae943961eef8dd8f1381b720503de1',NULL);
INSERT INTO "summary" VALUES(2,1,'B','reference','When a levee gave way, half of Harrowmere went under water.
Thousands were evacuated but no one was killed.
The treatment plant closed.
The cost was put at $90 million, and most families had no insurance.
A two-mile wall is planned.','e4396ef5654d560e24733bfdb6a424a2757616e70da07d5eaad8af0a6711f519',NULL);
INSERT INTO "summary" VALUES(3,1,'C','reference','Heavy rain and snowmelt swelled the river, which inundated the town in March.
4,000 residents sheltered in schools.
The Old Mill Bridge was destroyed.
The town is to get a concrete wall and will restore marshland upstream.','a88b7e4658cdb46335d335a3fe33dd3f189af93f3a0c2e2f681c1f45e1583aa7',NULL);
INSERT INTO "summary" VALUES(4,1,'D','reference','Harrowmere suffered its worst flood in decades when its levee failed.
Repairs had been postponed despite warnings.
About 4,000 people were displaced and tap water became unsafe.
An insurer estimated $90 million in damage.','b05727042b9abeae83b83e40dfee0a8d486fcd6280f9280275be52755326ffca',NULL);
INSERT INTO "summary" VALUES(5,1,'1','peer','HARROWMERE (VWS) -- The River Ansel broke through a levee early Wednesday and flooded the lower half of Harrowmere.
About 4,000 residents were moved to schools on higher ground.
Nine days of rain, together with snow melting in the Corrin Hills, had raised the river to its highest level in sixty years.
``We had twenty minutes of warning,'''' the fire chief said.
Volunteers in fishing boats went from street to','f60af18c6bf36e047ba5125e2a441cdb440ae83e6120d6d82a03bc642ccfe4e5',NULL);
INSERT INTO "summary" VALUES(6,1,'2','peer','Damage from last month''s flood will reach $90 million.
The Old Mill Bridge collapsed shortly after noon.
Engineers had warned that the levee was weakened, but the council twice put off the repairs.
Forecasters expect dry weather through the weekend.
The meeting lasted five hours.','b52786ddd62974eadab1f534d2eab2438650817042cd296b314f798854fa4262',NULL);
INSERT INTO "summary" VALUES(7,1,'3','peer','river ansel floods harrowmere . floodwater shut down the town ''s only water treatment plant on thursday , and officials told residents to boil whatever came from their taps . only one household in five carried flood insurance . the town library lost most of its local newspaper archive .','54295b9fe017cca9aeb5694ff3e7179cd5cbe36ba1c39c76fd91180e5a2f78d6',NULL);
INSERT INTO "summary" VALUES(8,1,'4','peer','The town council voted Thursday to build a concrete flood wall two miles long, and turns 300 acres of farmland upstream back into marsh.
No deaths were reported.
Drivers now face a detour of thirty miles.
Work is to begin in September.','5f1c3ae31193e2e86fd26e5426bda61043b90c55c9e3cb3afcd5ca700a94dae8',NULL);
INSERT INTO "summary" VALUES(9,1,'5','peer','A spring deluge drowned much of the riverside town.
About 4,000 residents were moved to schools on higher ground.
Many of them slept on gymnasium floors for a second night.
Damage from last month''s flood will reach $90 million, according to an estimate released Tuesday by the insurer Pellam & Gorse.','055c40a7cfbf9e6f269d7a96302a82118ade5f930080009e488db3a68811300c',NULL);
INSERT INTO "summary" VALUES(10,2,'A','reference','Ferry workers in Skerry Sound struck in August against cuts to night crews, calling them a fire risk.
Island shops ran out of staples and tourists stayed away.
The walkout lasted 19 days.
Eight sailors will now work nights.','994c3942b0902edc277093cdc3152d4b077b5ccc06353dfc3fb19b9b9839839e',NULL);
INSERT INTO "summary" VALUES(11,2,'B','reference','The loss-making operator wanted six sailors on night shifts instead of nine, so its crews walked out.
Food grew scarce on the islands.
A former judge mediated and service resumed after nearly three weeks, with higher fares to come.','23c9385b2a164ebc0c1635a4f456fa2d816c739b5e94bcfec41c1d8fe39ff751',NULL);
INSERT INTO "summary" VALUES(12,2,'C','reference','A strike halted the six ferries.
Sailors said a smaller crew could not evacuate a burning ship.
Hotels lost most of their August trade, and helicopters carried the sick.
Crews voted to return after 19 days for a night crew of eight.','6eeb84245f7ac6affeccf15106f0753a1ac61439ec91569603b2db2a249fd0f8',NULL);
INSERT INTO "summary" VALUES(13,2,'D','reference','Planned staffing cuts led to a ferry strike over safety.
Islanders went without milk and bread.
After the ministry brought in a mediator, the sides settled on eight sailors a night and a 5 percent fare increase.','b45ba12d43c86af36c0ea0b5cf46ddd6a6267c2714d5492b4005adf98d688bea',NULL);
INSERT INTO "summary" VALUES(14,2,'1','peer','PORT ELLERY, August 4 (VWS) -- Crews on all six Skerry Sound ferries went on strike Monday over a plan to cut each night shift from nine sailors to six.
The union says that six sailors could not empty a ferry in time if it caught fire.
The operator replied that new alarms make the extra hands unnecessary.
Cars stood in line at the terminal for most of the morning.','8cd13c186ae5940d2c4dd7d695d1572350db008a0cec250f9a3f827deb1da143',NULL);
INSERT INTO "summary" VALUES(15,2,'2','peer','Ferry crews voted Saturday to end their strike after 19 days.
Night shifts will keep eight sailors.
Hotels say that two thirds of their bookings have been cancelled.
The islands have about 11,000 permanent residents.
Talks will be held behind closed doors.','4845531ba634cc6a602bc7e25ce887e0034ebeb042d61c1e1ed46af1028d19fd',NULL);
INSERT INTO "summary" VALUES(16,2,'3','peer','ferry crews walk out . grocers on the three outer islands have run out of milk and bread , five days after the ferries stopped . `` it is n''t everything , but it ''s safe , '''' a deckhand said . fares will rise by 5 percent in january to cover the cost .','7a71d0d2942b3fd8bfdbcbb41b9d2125141fe2874afcb83fa4d269ca89b9a8fc',NULL);
INSERT INTO "summary" VALUES(17,2,'4','peer','The transport ministry named a retired judge on Friday to mediate, while the coast guard is flying dialysis patients to the mainland.
The operator lost $7 million last year, largely because of the price of fuel.
Fishermen have been carrying the mail without charge.','bbe22d34b86aefee3acdcc73c56b1ce19560caec3e5e7c06a6ef60bb9b460e3f',NULL);
INSERT INTO "summary" VALUES(18,2,'5','peer','Ferries to Sail Again After 19 Days.
Under the agreement, night shifts will keep eight sailors, and an independent
inspector will time a fire drill on every ship. The first boat leaves at dawn
on Sunday. Grocers on the three outer islands have run out of milk','ae012dcfbd478f0cb79adf28dc8c269423875a8fac3705d9af18a1fc86bdee4e',NULL);
INSERT INTO "summary" VALUES(19,3,'A','reference','Drainage and plume hunting left only 14 silver marsh cranes.
A breeding center has set 120 free, and wild chicks have hatched.
Many die on power lines.
There are 96 in the wild.','5dedccb9b5a74152fdf99e7bb28ef0190ed1ef19cdf9788c5534dfe4cb97e10f',NULL);
INSERT INTO "summary" VALUES(20,3,'B','reference','The marsh crane was almost extinct because its fens became farmland.
Puppet-reared birds were returned to the wild, where they have begun to breed.
Farmers get money for winter flooding.
Birdwatchers boost the local economy.','7c504471b212f2e0ab1a2594eae12c9e3344fd166b3377e38ca18c5a97c4fc3f',NULL);
INSERT INTO "summary" VALUES(21,3,'C','reference','After falling to a handful of birds, the crane is recovering through captive breeding and payments to farmers.
Cables remain a danger.
The flock has reached 96, well short of a secure size.','a1c8845ac5ef03fc41f7821f54b86d0cf8d95af4b79cb52f9be82bbabbca70e9',NULL);
INSERT INTO "summary" VALUES(22,3,'D','reference','Loss of marshland brought the species close to extinction.
Keepers use puppets to feed chicks and have released more than a hundred.
A quarter hit power lines, but one pair has nested successfully.','76e302de84af8f601a3160cce59f7dfbd8d734bc40fd8c49e275baf079d6d31b',NULL);
INSERT INTO "summary" VALUES(23,3,'1','peer','LOWER VESSEY _ A pair of silver marsh cranes has hatched two chicks in the Vessey Fens, the first born in the wild in forty years.
The species fell to just 14 birds after its wetlands were drained for sugar beet.
Hunting for its tail plumes had already thinned the flocks a century earlier.
The nest is watched day and night from a hut on stilts.','f4485f7261d74b7560a8664174ee542a746b8e23c9b3286440840e41150fe568',NULL);
INSERT INTO "summary" VALUES(24,3,'2','peer','The center has released 120 cranes.
Power lines have killed one in four of those released.
The wild flock now numbers 96 birds.
Applications close at the end of November.
The village bakery sells a bun in the shape of an egg.','024e2df9ad77e75e4fc2d34f547f1b319987f407e734caba326d40819ca32523',NULL);
INSERT INTO "summary" VALUES(25,3,'3','peer','keepers at the crane breeding center feed each chick with a hand puppet , so that the birds never grow used to people . biologists say that it wo n''t be safe until it reaches 250 . wardens wo n''t say exactly where it is .','1ed9306e6da2b513fa9d7a35a21d7b24bb0dcc15a550d8b7d82ebb17ad7cac68',NULL);
INSERT INTO "summary" VALUES(26,3,'4','peer','Farmers who let their fields flood in winter will be paid $200 an acre, and some 30,000 birdwatchers came to the fens last year.
It is run by a staff of seven in a former dairy.
The car park is to be enlarged.','958bbc068ec3beabd03b080ae833ec5ca3e0f623965939a68b3a6a71d8c2e189',NULL);
INSERT INTO "summary" VALUES(27,3,'5','peer','A RARE CRANE NESTS IN THE WILD AGAIN.
The species fell to just 14 birds after its wetlands were drained for sugar beet.
Some growers complain that the cranes eat newly sown barley.
The electric company has agreed to bury six','85d698270c448b93f4dcc7220c186544eacae9daf2f80ff11587538846694ae9',NULL);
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
	CONSTRAINT fk_summary_sentence_run_id_docset_id FOREIGN KEY(run_id, docset_id) REFERENCES run_docset (run_id, docset_id) ON DELETE CASCADE, 
	CONSTRAINT ck_summary_sentence_owner CHECK ((annotation_id IS NULL) <> (pyramid_reference_id IS NULL)), 
	CONSTRAINT fk_summary_sentence_annotation_id FOREIGN KEY(annotation_id) REFERENCES annotation (id) ON DELETE CASCADE, 
	CONSTRAINT fk_summary_sentence_pyramid_reference_id FOREIGN KEY(pyramid_reference_id) REFERENCES pyramid_reference (id) ON DELETE CASCADE, 
	CONSTRAINT fk_summary_sentence_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE
);
INSERT INTO "summary_sentence" VALUES(1,1,1,1,NULL,0,0,115,2,8);
INSERT INTO "summary_sentence" VALUES(2,1,1,1,NULL,1,116,177,1,9);
INSERT INTO "summary_sentence" VALUES(3,1,1,1,NULL,1,116,177,1,17);
INSERT INTO "summary_sentence" VALUES(4,1,1,1,NULL,2,178,302,1,10);
INSERT INTO "summary_sentence" VALUES(5,1,1,1,NULL,3,303,361,0,11);
INSERT INTO "summary_sentence" VALUES(6,1,1,1,NULL,4,362,409,0,13);
INSERT INTO "summary_sentence" VALUES(7,1,1,2,NULL,0,0,54,1,2);
INSERT INTO "summary_sentence" VALUES(8,1,1,2,NULL,1,55,104,1,19);
INSERT INTO "summary_sentence" VALUES(9,1,1,2,NULL,2,105,197,1,5);
INSERT INTO "summary_sentence" VALUES(10,1,1,2,NULL,3,198,249,0,21);
INSERT INTO "summary_sentence" VALUES(11,1,1,2,NULL,4,250,280,0,27);
INSERT INTO "summary_sentence" VALUES(12,1,1,3,NULL,0,0,31,1,7);
INSERT INTO "summary_sentence" VALUES(13,1,1,3,NULL,1,32,174,1,16);
INSERT INTO "summary_sentence" VALUES(14,1,1,3,NULL,2,175,227,1,3);
INSERT INTO "summary_sentence" VALUES(15,1,1,3,NULL,3,228,287,0,6);
INSERT INTO "summary_sentence" VALUES(16,1,1,4,NULL,0,0,136,2,23);
INSERT INTO "summary_sentence" VALUES(17,1,1,4,NULL,0,0,136,2,24);
INSERT INTO "summary_sentence" VALUES(18,1,1,4,NULL,1,137,161,1,14);
INSERT INTO "summary_sentence" VALUES(19,1,1,4,NULL,2,162,204,0,20);
INSERT INTO "summary_sentence" VALUES(20,1,1,4,NULL,3,205,235,0,26);
INSERT INTO "summary_sentence" VALUES(21,1,1,5,NULL,0,0,51,1,NULL);
INSERT INTO "summary_sentence" VALUES(22,1,1,5,NULL,1,52,113,1,9);
INSERT INTO "summary_sentence" VALUES(23,1,1,5,NULL,1,52,113,1,17);
INSERT INTO "summary_sentence" VALUES(24,1,1,5,NULL,2,114,172,0,18);
INSERT INTO "summary_sentence" VALUES(25,1,1,5,NULL,3,173,300,1,2);
INSERT INTO "summary_sentence" VALUES(26,1,1,NULL,1,0,0,66,2,NULL);
INSERT INTO "summary_sentence" VALUES(27,1,1,NULL,1,1,67,131,2,NULL);
INSERT INTO "summary_sentence" VALUES(28,1,1,NULL,1,2,132,160,1,NULL);
INSERT INTO "summary_sentence" VALUES(29,1,1,NULL,1,3,161,236,2,NULL);
INSERT INTO "summary_sentence" VALUES(30,1,1,NULL,2,0,0,59,2,NULL);
INSERT INTO "summary_sentence" VALUES(31,1,1,NULL,2,1,60,107,2,NULL);
INSERT INTO "summary_sentence" VALUES(32,1,1,NULL,2,2,108,135,1,NULL);
INSERT INTO "summary_sentence" VALUES(33,1,1,NULL,2,3,136,204,2,NULL);
INSERT INTO "summary_sentence" VALUES(34,1,1,NULL,2,4,205,232,1,NULL);
INSERT INTO "summary_sentence" VALUES(35,1,1,NULL,3,0,0,77,2,NULL);
INSERT INTO "summary_sentence" VALUES(36,1,1,NULL,3,1,78,115,1,NULL);
INSERT INTO "summary_sentence" VALUES(37,1,1,NULL,3,2,116,150,1,NULL);
INSERT INTO "summary_sentence" VALUES(38,1,1,NULL,3,3,151,222,2,NULL);
INSERT INTO "summary_sentence" VALUES(39,1,1,NULL,4,0,0,69,2,NULL);
INSERT INTO "summary_sentence" VALUES(40,1,1,NULL,4,1,70,114,1,NULL);
INSERT INTO "summary_sentence" VALUES(41,1,1,NULL,4,2,115,177,2,NULL);
INSERT INTO "summary_sentence" VALUES(42,1,1,NULL,4,3,178,221,1,NULL);
INSERT INTO "summary_sentence" VALUES(43,1,2,6,NULL,0,0,152,2,36);
INSERT INTO "summary_sentence" VALUES(44,1,2,6,NULL,1,153,235,1,37);
INSERT INTO "summary_sentence" VALUES(45,1,2,6,NULL,1,153,235,1,45);
INSERT INTO "summary_sentence" VALUES(46,1,2,6,NULL,2,236,306,0,38);
INSERT INTO "summary_sentence" VALUES(47,1,2,6,NULL,3,307,366,0,39);
INSERT INTO "summary_sentence" VALUES(48,1,2,7,NULL,0,0,61,1,48);
INSERT INTO "summary_sentence" VALUES(49,1,2,7,NULL,1,62,99,1,49);
INSERT INTO "summary_sentence" VALUES(50,1,2,7,NULL,2,100,165,1,30);
INSERT INTO "summary_sentence" VALUES(51,1,2,7,NULL,3,166,216,0,34);
INSERT INTO "summary_sentence" VALUES(52,1,2,7,NULL,4,217,256,0,46);
INSERT INTO "summary_sentence" VALUES(53,1,2,8,NULL,0,0,22,1,35);
INSERT INTO "summary_sentence" VALUES(54,1,2,8,NULL,1,23,128,1,29);
INSERT INTO "summary_sentence" VALUES(55,1,2,8,NULL,2,129,192,0,51);
INSERT INTO "summary_sentence" VALUES(56,1,2,8,NULL,3,193,252,1,50);
INSERT INTO "summary_sentence" VALUES(57,1,2,9,NULL,0,0,133,2,42);
INSERT INTO "summary_sentence" VALUES(58,1,2,9,NULL,0,0,133,2,32);
INSERT INTO "summary_sentence" VALUES(59,1,2,9,NULL,1,134,211,1,43);
INSERT INTO "summary_sentence" VALUES(60,1,2,9,NULL,2,212,265,0,33);
INSERT INTO "summary_sentence" VALUES(61,1,2,10,NULL,0,0,36,1,47);
INSERT INTO "summary_sentence" VALUES(62,1,2,10,NULL,1,37,114,1,49);
INSERT INTO "summary_sentence" VALUES(63,1,2,10,NULL,2,115,162,0,49);
INSERT INTO "summary_sentence" VALUES(64,1,2,10,NULL,3,163,192,0,52);
INSERT INTO "summary_sentence" VALUES(65,1,2,10,NULL,4,193,203,0,52);
INSERT INTO "summary_sentence" VALUES(66,1,2,10,NULL,5,204,259,1,29);
INSERT INTO "summary_sentence" VALUES(67,1,2,NULL,5,0,0,101,3,NULL);
INSERT INTO "summary_sentence" VALUES(68,1,2,NULL,5,1,102,159,2,NULL);
INSERT INTO "summary_sentence" VALUES(69,1,2,NULL,5,2,160,187,1,NULL);
INSERT INTO "summary_sentence" VALUES(70,1,2,NULL,5,3,188,223,1,NULL);
INSERT INTO "summary_sentence" VALUES(71,1,2,NULL,6,0,0,101,3,NULL);
INSERT INTO "summary_sentence" VALUES(72,1,2,NULL,6,1,102,134,1,NULL);
INSERT INTO "summary_sentence" VALUES(73,1,2,NULL,6,2,135,231,3,NULL);
INSERT INTO "summary_sentence" VALUES(74,1,2,NULL,7,0,0,32,1,NULL);
INSERT INTO "summary_sentence" VALUES(75,1,2,NULL,7,1,33,95,1,NULL);
INSERT INTO "summary_sentence" VALUES(76,1,2,NULL,7,2,96,169,2,NULL);
INSERT INTO "summary_sentence" VALUES(77,1,2,NULL,7,3,170,232,2,NULL);
INSERT INTO "summary_sentence" VALUES(78,1,2,NULL,8,0,0,56,3,NULL);
INSERT INTO "summary_sentence" VALUES(79,1,2,NULL,8,1,57,95,1,NULL);
INSERT INTO "summary_sentence" VALUES(80,1,2,NULL,8,2,96,211,3,NULL);
INSERT INTO "summary_sentence" VALUES(81,1,3,11,NULL,0,0,130,1,54);
INSERT INTO "summary_sentence" VALUES(82,1,3,11,NULL,1,131,212,2,55);
INSERT INTO "summary_sentence" VALUES(83,1,3,11,NULL,2,213,290,1,56);
INSERT INTO "summary_sentence" VALUES(84,1,3,11,NULL,3,291,346,0,57);
INSERT INTO "summary_sentence" VALUES(85,1,3,12,NULL,0,0,35,1,67);
INSERT INTO "summary_sentence" VALUES(86,1,3,12,NULL,1,36,90,1,69);
INSERT INTO "summary_sentence" VALUES(87,1,3,12,NULL,2,91,127,1,61);
INSERT INTO "summary_sentence" VALUES(88,1,3,12,NULL,3,128,170,0,74);
INSERT INTO "summary_sentence" VALUES(89,1,3,12,NULL,4,171,225,0,63);
INSERT INTO "summary_sentence" VALUES(90,1,3,13,NULL,0,0,119,1,66);
INSERT INTO "summary_sentence" VALUES(91,1,3,13,NULL,1,120,180,1,62);
INSERT INTO "summary_sentence" VALUES(92,1,3,13,NULL,2,181,221,0,58);
INSERT INTO "summary_sentence" VALUES(93,1,3,14,NULL,0,0,128,2,71);
INSERT INTO "summary_sentence" VALUES(94,1,3,14,NULL,0,0,128,2,60);
INSERT INTO "summary_sentence" VALUES(95,1,3,14,NULL,1,129,177,0,68);
INSERT INTO "summary_sentence" VALUES(96,1,3,14,NULL,2,178,209,0,64);
INSERT INTO "summary_sentence" VALUES(97,1,3,15,NULL,0,0,37,1,53);
INSERT INTO "summary_sentence" VALUES(98,1,3,15,NULL,1,38,119,2,55);
INSERT INTO "summary_sentence" VALUES(99,1,3,15,NULL,2,120,180,0,73);
INSERT INTO "summary_sentence" VALUES(100,1,3,15,NULL,3,181,224,0,70);
INSERT INTO "summary_sentence" VALUES(101,1,3,NULL,9,0,0,60,3,NULL);
INSERT INTO "summary_sentence" VALUES(102,1,3,NULL,9,1,61,126,2,NULL);
INSERT INTO "summary_sentence" VALUES(103,1,3,NULL,9,2,127,151,1,NULL);
INSERT INTO "summary_sentence" VALUES(104,1,3,NULL,9,3,152,177,1,NULL);
INSERT INTO "summary_sentence" VALUES(105,1,3,NULL,10,0,0,68,2,NULL);
INSERT INTO "summary_sentence" VALUES(106,1,3,NULL,10,1,69,147,3,NULL);
INSERT INTO "summary_sentence" VALUES(107,1,3,NULL,10,2,148,186,1,NULL);
INSERT INTO "summary_sentence" VALUES(108,1,3,NULL,10,3,187,224,1,NULL);
INSERT INTO "summary_sentence" VALUES(109,1,3,NULL,11,0,0,110,3,NULL);
INSERT INTO "summary_sentence" VALUES(110,1,3,NULL,11,1,111,134,1,NULL);
INSERT INTO "summary_sentence" VALUES(111,1,3,NULL,11,2,135,189,2,NULL);
INSERT INTO "summary_sentence" VALUES(112,1,3,NULL,12,0,0,58,2,NULL);
INSERT INTO "summary_sentence" VALUES(113,1,3,NULL,12,1,59,132,2,NULL);
INSERT INTO "summary_sentence" VALUES(114,1,3,NULL,12,2,133,197,2,NULL);
CREATE TABLE topic (
	id INTEGER NOT NULL, 
	dataset_id INTEGER NOT NULL, 
	docset_name TEXT NOT NULL, 
	title TEXT, 
	narrative TEXT, 
	checksum TEXT NOT NULL, 
	category TEXT, 
	CONSTRAINT pk_topic PRIMARY KEY (id), 
	CONSTRAINT uq_topic_dataset_id_docset_name_checksum UNIQUE (dataset_id, docset_name, checksum), 
	CONSTRAINT fk_topic_dataset_id FOREIGN KEY(dataset_id) REFERENCES dataset (id) ON DELETE CASCADE
);
INSERT INTO "topic" VALUES(1,1,'D9901','Flooding in Harrowmere','Describe the flood in Harrowmere, the damage that it did, and what was done about it.','7ae71d8adcfdb4aa52fd2bc6ecf787c96c2560a4a93aecc85d5c29172899877d',NULL);
INSERT INTO "topic" VALUES(2,1,'D9902','The Skerry Sound ferry strike','Why did the ferry crews strike, whom did the strike affect, and how did it end?','2737e926c060231628fbef2f718dd23bbfc3cc0590cff13178b15618357ab631',NULL);
INSERT INTO "topic" VALUES(3,1,'D9903','Return of the marsh crane','What threatened the marsh crane, what was done to save it, and with what results?','a31e7ab8c8c744c6d31e09c8ea7b5eb43d27809e70324fb69067c865bcd8fd82',NULL);
CREATE TABLE topic_document (
	topic_id INTEGER NOT NULL, 
	document_name TEXT NOT NULL, 
	CONSTRAINT pk_topic_document PRIMARY KEY (topic_id, document_name), 
	CONSTRAINT fk_topic_document_topic_id FOREIGN KEY(topic_id) REFERENCES topic (id) ON DELETE CASCADE
);
INSERT INTO "topic_document" VALUES(1,'VWS20310312.0014');
INSERT INTO "topic_document" VALUES(1,'VWS20310314.0102');
INSERT INTO "topic_document" VALUES(1,'TDL20310402.0231');
INSERT INTO "topic_document" VALUES(1,'VWS20310619.0057');
INSERT INTO "topic_document" VALUES(2,'VWS20310804.0009');
INSERT INTO "topic_document" VALUES(2,'TDL20310809.0140');
INSERT INTO "topic_document" VALUES(2,'VWS20310815.0077');
INSERT INTO "topic_document" VALUES(2,'VWS20310823.0031');
INSERT INTO "topic_document" VALUES(3,'TDL20320419.0188');
INSERT INTO "topic_document" VALUES(3,'VWS20320502.0044');
INSERT INTO "topic_document" VALUES(3,'VWS20320921.0120');
INSERT INTO "topic_document" VALUES(3,'TDL20330310.0065');
CREATE TABLE verdict (
	docset_id INTEGER NOT NULL, 
	sentence_id INTEGER NOT NULL, 
	scu_uid INTEGER NOT NULL, 
	scu_id INTEGER NOT NULL, 
	correction_id INTEGER NOT NULL, 
	is_positive BOOLEAN NOT NULL, 
	span_start INTEGER, 
	span_end INTEGER, 
	CONSTRAINT pk_verdict PRIMARY KEY (docset_id, sentence_id, scu_uid), 
	CONSTRAINT fk_verdict_docset_id FOREIGN KEY(docset_id) REFERENCES docset (id) ON DELETE CASCADE, 
	CONSTRAINT fk_verdict_sentence_id FOREIGN KEY(sentence_id) REFERENCES sentence (id) ON DELETE CASCADE, 
	CONSTRAINT fk_verdict_scu_id FOREIGN KEY(scu_id) REFERENCES scu (id) ON DELETE CASCADE, 
	CONSTRAINT fk_verdict_correction_id FOREIGN KEY(correction_id) REFERENCES correction (id) ON DELETE CASCADE
);
CREATE INDEX ix_topic_document_document_name ON topic_document (document_name);
CREATE INDEX ix_docset_topic_id ON docset (topic_id);
CREATE INDEX ix_source_file_dataset_id ON source_file (dataset_id);
CREATE INDEX ix_source_file_docset_id ON source_file (docset_id);
CREATE INDEX ix_ingest_issue_source_file_id ON ingest_issue (source_file_id);
CREATE INDEX ix_document_name ON document (name);
CREATE INDEX ix_docset_document_document_id ON docset_document (document_id);
CREATE INDEX ix_docset_scu_scu_id ON docset_scu (scu_id);
CREATE INDEX ix_annotation_pyramid_id ON annotation (pyramid_id);
CREATE INDEX ix_contributor_annotation_id ON contributor (annotation_id);
CREATE INDEX ix_contributor_scu_id ON contributor (scu_id);
CREATE INDEX ix_contributor_part_pyramid_reference_id ON contributor_part (pyramid_reference_id);
CREATE INDEX ix_file_record_annotation_id ON file_record (annotation_id);
CREATE INDEX ix_file_record_document_id ON file_record (document_id);
CREATE INDEX ix_file_record_pyramid_id ON file_record (pyramid_id);
CREATE INDEX ix_file_record_source_file_id ON file_record (source_file_id);
CREATE INDEX ix_file_record_summary_id ON file_record (summary_id);
CREATE INDEX ix_file_record_topic_id ON file_record (topic_id);
CREATE INDEX ix_imported_sentence_document_name ON imported_sentence (document_name);
CREATE INDEX ix_imported_sentence_source_file_id ON imported_sentence (source_file_id);
CREATE INDEX ix_imported_proposition_source_file_id ON imported_proposition (source_file_id);
CREATE INDEX ix_imported_similarity_column_id ON imported_similarity (column_id);
CREATE INDEX ix_run_docset_docset_id ON run_docset (docset_id);
CREATE INDEX ix_run_input_docset_id ON run_input (docset_id);
CREATE INDEX ix_run_input_input_run_id ON run_input (input_run_id);
CREATE INDEX ix_run_input_run_id_docset_id ON run_input (run_id, docset_id);
CREATE INDEX ix_placement_run_id_docset_id ON placement (run_id, docset_id);
CREATE INDEX ix_placement_sentence_id ON placement (sentence_id);
CREATE INDEX ix_pick_run_id_docset_id ON pick (run_id, docset_id);
CREATE INDEX ix_pick_sentence_id ON pick (sentence_id);
CREATE INDEX ix_summary_sentence_annotation_id ON summary_sentence (annotation_id);
CREATE INDEX ix_summary_sentence_pyramid_reference_id ON summary_sentence (pyramid_reference_id);
CREATE INDEX ix_summary_sentence_run_id_docset_id ON summary_sentence (run_id, docset_id);
CREATE INDEX ix_summary_sentence_sentence_id ON summary_sentence (sentence_id);
CREATE INDEX ix_link_sentence_id ON link (sentence_id);
CREATE INDEX ix_judgement_sentence_id ON judgement (sentence_id);
CREATE INDEX ix_absence_sentence_id ON absence (sentence_id);
CREATE INDEX ix_passage_run_id_docset_id ON passage (run_id, docset_id);
CREATE INDEX ix_proposition_passage_id ON proposition (passage_id);
CREATE INDEX ix_passage_comparison_passage_id ON passage_comparison (passage_id);
CREATE INDEX ix_proposition_similarity_run_id_docset_id ON proposition_similarity (run_id, docset_id);
CREATE INDEX ix_proposition_similarity_scu_proposition_id ON proposition_similarity (scu_proposition_id);
CREATE INDEX ix_metric_score_run_id_docset_id ON metric_score (run_id, docset_id);
CREATE INDEX ix_metric_score_summary_id ON metric_score (summary_id);
CREATE INDEX ix_scu_prediction_sentence_id ON scu_prediction (sentence_id);
CREATE INDEX ix_correction_docset ON correction (docset);
CREATE INDEX ix_verdict_correction_id ON verdict (correction_id);
CREATE INDEX ix_verdict_scu_id ON verdict (scu_id);
CREATE INDEX ix_verdict_sentence_id ON verdict (sentence_id);
CREATE INDEX ix_sentence_feature_sentence_id ON sentence_feature (sentence_id);
CREATE INDEX ix_sentence_target_sentence_id ON sentence_target (sentence_id);
CREATE INDEX ix_candidate_sentence_sentence_id ON candidate_sentence (sentence_id);
CREATE INDEX ix_held_out_docset_docset_id ON held_out_docset (docset_id);
CREATE INDEX ix_extracted_sentence_sentence_id ON extracted_sentence (sentence_id);
CREATE INDEX ix_experiment_cell_run_id ON experiment_cell (run_id);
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
CREATE VIEW correction_history AS
SELECT
    dataset,
    docset,
    document,
    position,
    scu_uid,
    label,
    status,
    annotator,
    made_at,
    note,
    text,
    scu_label,
    span_start,
    span_end,
    key AS correction,
    anchor
FROM correction;
CREATE VIEW docset_topic AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    docset.topic_name AS topic,
    topic.title,
    topic.narrative,
    topic.category,
    docset.split
FROM docset
JOIN dataset ON dataset.id = docset.dataset_id
LEFT JOIN topic ON topic.id = docset.topic_id;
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
CREATE VIEW scu_contributor AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    scu.uid AS scu_uid,
    scu.label AS scu_label,
    scu.weight,
    reference.author AS reference,
    contributor.id AS contributor_id,
    contributor.label AS contributor_label,
    part.position AS part,
    part.label AS text,
    CASE WHEN part.is_found THEN part.char_start - reference.char_start END AS char_start,
    CASE WHEN part.is_found THEN part.char_end - reference.char_start END AS char_end,
    pyramid.model
FROM docset_scu
JOIN docset ON docset.id = docset_scu.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN scu ON scu.id = docset_scu.scu_id
JOIN pyramid ON pyramid.id = scu.pyramid_id
-- Given IS NULL, SQLite would go through every docset's contributors by that index.
JOIN contributor ON contributor.scu_id = scu.id AND coalesce(contributor.annotation_id, 0) = 0
JOIN contributor_part AS part ON part.contributor_id = contributor.id
LEFT JOIN pyramid_reference AS reference ON reference.id = part.pyramid_reference_id;
CREATE VIEW scu_weight AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    scu.uid AS scu_uid,
    scu.label AS scu_label,
    scu.weight,
    CASE WHEN substr(scu.comment, 1, 13) = 'confirmed by ' THEN NULL ELSE pyramid.model END AS model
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
    annotation.id AS annotation_id,
    CASE placement.method WHEN 'elimination' THEN 'inferred' ELSE 'annotated' END AS label_source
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
    CASE
        WHEN verdicts = 0 THEN label
        WHEN scu_count > 0 THEN 'positive'
        WHEN label <> 'unjudged' OR verdicts = scus THEN 'negative'
        ELSE 'unjudged'
    END AS label,
    scu_count,
    weight_sum,
    CAST(weight_sum AS DOUBLE PRECISION) / word_count AS weight_per_word,
    picks,
    CASE
        WHEN verdicts = 0 THEN label_source
        WHEN scu_count > 0 OR label <> 'unjudged' OR verdicts = scus THEN 'corrected'
    END AS label_source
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
        CASE WHEN judgement.label <> 'unjudged' THEN judgement.source END AS label_source,
        (SELECT count(*) FROM verdict WHERE docset_id = docset.id AND sentence_id = sentence.id)
            AS verdicts,
        (SELECT count(*) FROM docset_scu WHERE docset_id = docset.id) AS scus,
        CASE WHEN judgement.label = 'positive' THEN (
            SELECT count(*)
            FROM link
            LEFT JOIN verdict USING (docset_id, sentence_id, scu_uid)
            WHERE link.run_id = judgement.run_id AND verdict.scu_id IS NULL
                AND link.docset_id = docset.id AND link.sentence_id = sentence.id
        ) ELSE 0 END + (
            SELECT count(*)
            FROM verdict
            WHERE docset_id = docset.id AND sentence_id = sentence.id AND is_positive
        ) AS scu_count,
        CASE WHEN judgement.label = 'positive' THEN (
            SELECT coalesce(sum(scu.weight), 0)
            FROM link
            LEFT JOIN verdict USING (docset_id, sentence_id, scu_uid)
            JOIN docset_scu ON docset_scu.docset_id = link.docset_id AND docset_scu.uid = link.scu_uid
            JOIN scu ON scu.id = docset_scu.scu_id
            WHERE link.run_id = judgement.run_id AND verdict.scu_id IS NULL
                AND link.docset_id = docset.id AND link.sentence_id = sentence.id
        ) ELSE 0 END + (
            SELECT coalesce(sum(scu.weight), 0)
            FROM verdict JOIN scu ON scu.id = verdict.scu_id
            WHERE docset_id = docset.id AND sentence_id = sentence.id AND is_positive
        ) AS weight_sum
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
        WHEN verdict.is_positive THEN 'positive'
        WHEN NOT verdict.is_positive THEN 'negative'
        WHEN judgement.label IS NULL THEN 'unjudged'
        WHEN link.votes IS NOT NULL THEN 'positive'
        -- Annotators often mark an SCU only once, so it must be absent from the whole peer.
        WHEN EXISTS (
            SELECT 1
            FROM pick
            WHERE pick.sentence_id = sentence.id
                AND pick.run_id = judgement.run_id AND pick.docset_id = docset.id
                AND pick.shows_enough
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
    CASE
        WHEN verdict.is_positive THEN coalesce(link.votes, 1)
        WHEN NOT verdict.is_positive THEN 0
        ELSE coalesce(link.votes, 0)
    END AS votes,
    coalesce(judgement.picks, 0) AS picks,
    CASE
        WHEN EXISTS (SELECT 1 FROM verdict WHERE docset_id = docset.id AND sentence_id = sentence.id)
        THEN (
            SELECT label FROM sentence_label AS its
            WHERE its.dataset = dataset.name AND its.docset = docset.name
                AND its.sentence_id = sentence.id
        )
        ELSE coalesce(judgement.label, 'unjudged')
    END AS sentence_label,
    CASE
        WHEN verdict.scu_id IS NOT NULL THEN 'corrected'
        WHEN judgement.label IS NULL THEN NULL
        WHEN link.votes IS NOT NULL THEN link.source
        WHEN EXISTS (
            SELECT 1
            FROM pick
            WHERE pick.sentence_id = sentence.id
                AND pick.run_id = judgement.run_id AND pick.docset_id = docset.id
                AND pick.shows_enough
                AND NOT EXISTS (
                    SELECT 1 FROM contributor
                    WHERE annotation_id = pick.annotation_id AND scu_uid = scu.uid
                )
        ) THEN 'annotated'
        WHEN EXISTS (
            SELECT 1
            FROM absence
            WHERE run_id = judgement.run_id AND docset_id = docset.id
                AND sentence_id = sentence.id AND scu_uid = scu.uid
        ) THEN 'imported'
    END AS label_source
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
LEFT JOIN verdict
    ON verdict.docset_id = docset.id AND verdict.sentence_id = sentence.id
    AND verdict.scu_uid = scu.uid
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
    its.probability,
    CASE WHEN its.is_link AND coalesce(verdict.is_positive, TRUE) THEN 1 ELSE 0 END AS is_link,
    run_docset.signature AS model,
    its.span_start,
    its.span_end
FROM current_run
JOIN run_docset
    ON run_docset.run_id = current_run.run_id AND run_docset.docset_id = current_run.docset_id
JOIN scu_prediction AS its
    ON its.run_id = current_run.run_id AND its.docset_id = current_run.docset_id
JOIN docset_scu ON docset_scu.docset_id = its.docset_id AND docset_scu.uid = its.scu_uid
JOIN scu ON scu.id = docset_scu.scu_id
JOIN sentence ON sentence.id = its.sentence_id
JOIN docset_document
    ON docset_document.docset_id = its.docset_id
    AND docset_document.document_id = sentence.document_id
LEFT JOIN verdict
    ON verdict.docset_id = its.docset_id AND verdict.sentence_id = its.sentence_id
    AND verdict.scu_uid = its.scu_uid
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
    sentence.position,
    link.source AS label_source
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
WHERE current_run.step = 'label' AND NOT EXISTS (
    SELECT 1 FROM verdict
    WHERE docset_id = link.docset_id AND sentence_id = link.sentence_id AND scu_uid = link.scu_uid
)
UNION ALL
SELECT
    dataset.name,
    docset.name,
    verdict.sentence_id,
    sentence.text,
    verdict.scu_uid,
    scu.label,
    scu.weight,
    coalesce(link.votes, 1),
    coalesce(judgement.picks, 0),
    docset_document.name,
    sentence.position,
    'corrected'
FROM verdict
JOIN docset ON docset.id = verdict.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
JOIN scu ON scu.id = verdict.scu_id
JOIN sentence ON sentence.id = verdict.sentence_id
JOIN docset_document
    ON docset_document.docset_id = docset.id AND docset_document.document_id = sentence.document_id
LEFT JOIN judgement
    ON judgement.docset_id = docset.id
    AND judgement.sentence_id = sentence.id
    AND judgement.run_id = (
        SELECT run_id FROM current_run WHERE docset_id = docset.id AND step = 'label'
    )
LEFT JOIN link
    ON link.run_id = judgement.run_id AND link.docset_id = docset.id
    AND link.sentence_id = sentence.id AND link.scu_uid = verdict.scu_uid
WHERE verdict.is_positive;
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
    judgement.picks,
    judgement.source AS label_source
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
    coalesce(summary.author, its.path) AS summary,
    coalesce(summary.role, 'file') AS role,
    its.metric,
    its.value AS score,
    run_docset.signature,
    coalesce(summary.text, its.text) AS text,
    its.id AS score_id
FROM metric_score AS its
JOIN run_docset ON run_docset.run_id = its.run_id AND run_docset.docset_id = its.docset_id
JOIN docset ON docset.id = its.docset_id
JOIN dataset ON dataset.id = docset.dataset_id
LEFT JOIN summary ON summary.id = its.summary_id;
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
        WHERE summary.docset_id = its.docset_id AND author = annotation.peer AND role = 'peer'
    ) THEN 'peer' ELSE 'reference' END AS role,
    its.position,
    substr(
        coalesce(annotation.text, pyramid.text),
        coalesce(pyramid_reference.char_start, 0) + its.char_start + 1,
        its.char_end - its.char_start
    ) AS text,
    its.scu_count,
    docset_document.name AS document,
    its.sentence_id,
    its.annotation_id,
    its.char_start AS peer_start,
    its.char_end AS peer_end
FROM current_run
JOIN summary_sentence AS its
    ON its.run_id = current_run.run_id AND its.docset_id = current_run.docset_id
LEFT JOIN annotation ON annotation.id = its.annotation_id
LEFT JOIN pyramid_reference ON pyramid_reference.id = its.pyramid_reference_id
LEFT JOIN pyramid ON pyramid.id = pyramid_reference.pyramid_id
LEFT JOIN sentence ON sentence.id = its.sentence_id
LEFT JOIN docset_document
    ON docset_document.docset_id = its.docset_id
    AND docset_document.document_id = sentence.document_id
WHERE current_run.step = 'label';
CREATE VIEW sentence_example AS
SELECT
    labelled.dataset,
    labelled.docset,
    docset.split,
    topic.title,
    topic.narrative AS query,
    labelled.document,
    labelled.position,
    labelled.text,
    CASE labelled.label WHEN 'positive' THEN 1 WHEN 'negative' THEN 0 END AS label,
    labelled.label_source,
    CASE WHEN labelled.label <> 'unjudged' THEN labelled.weight_sum END AS weight_sum,
    (
        SELECT sum(CASE WHEN NOT is_positive THEN 0 ELSE its.probability * scu.weight END)
        FROM scu_prediction AS its
        LEFT JOIN verdict USING (docset_id, sentence_id, scu_uid)
        JOIN docset_scu ON docset_scu.docset_id = its.docset_id AND docset_scu.uid = its.scu_uid
        JOIN scu ON scu.id = docset_scu.scu_id
        WHERE its.run_id = model.run_id
            AND its.docset_id = docset.id AND its.sentence_id = labelled.sentence_id
    ) AS model_score,
    (
        SELECT max(CASE WHEN is_link AND coalesce(is_positive, TRUE) THEN 1 ELSE 0 END)
        FROM scu_prediction LEFT JOIN verdict USING (docset_id, sentence_id, scu_uid)
        WHERE run_id = model.run_id AND docset_id = docset.id AND sentence_id = labelled.sentence_id
    ) AS model_label,
    CASE WHEN greedy.id IS NULL THEN NULL WHEN chosen.sentence_id IS NULL THEN 0 ELSE 1 END AS oracle,
    (
        SELECT group_concat(text, '

')
        FROM (
            SELECT text FROM summary
            WHERE docset_id = docset.id AND role = 'reference'
            ORDER BY author, text
        ) AS listed
    ) AS summary,
    labelled.is_headline,
    labelled.sentence_id
FROM sentence_label AS labelled
JOIN dataset ON dataset.name = labelled.dataset
JOIN docset ON docset.dataset_id = dataset.id AND docset.name = labelled.docset
LEFT JOIN topic ON topic.id = docset.topic_id
LEFT JOIN run_docset AS model ON model.docset_id = docset.id AND model.run_id = (
    SELECT run_id FROM current_run WHERE docset_id = docset.id AND step = 'autolabel'
)
LEFT JOIN extracted_summary AS greedy ON greedy.id = (
    SELECT max(id)
    FROM run_docset JOIN extracted_summary USING (run_id, docset_id)
    WHERE docset_id = docset.id AND system = 'oracle-greedy'
)
LEFT JOIN extracted_sentence AS chosen
    ON chosen.extracted_summary_id = greedy.id AND chosen.sentence_id = labelled.sentence_id;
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
    char_end,
    span_start,
    span_end
FROM sentence_pair_auto
WHERE is_link = 1;
CREATE VIEW summary_scu_auto AS
SELECT
    its.dataset,
    its.docset,
    its.summary,
    its.metric,
    metric_scu.scu_uid,
    scu.label AS scu_label,
    scu.weight,
    metric_scu.confidence,
    metric_scu.char_start,
    metric_scu.char_end,
    substr(its.text, char_start + 1, char_end - char_start) AS text,
    its.signature,
    its.score_id
FROM summary_metric AS its
JOIN metric_score ON metric_score.id = its.score_id
JOIN metric_scu ON metric_scu.metric_score_id = its.score_id
JOIN docset_scu
    ON docset_scu.docset_id = metric_score.docset_id AND docset_scu.uid = metric_scu.scu_uid
JOIN scu ON scu.id = docset_scu.scu_id;
CREATE VIEW topic_coverage AS
SELECT
    counted.*,
    sentences - positive - negative AS unjudged,
    (
        SELECT count(model) FROM scu_weight AS its
        WHERE its.dataset = counted.dataset AND its.docset = counted.docset
    ) AS model_scus,
    (
        SELECT count(*) FROM sentence_pair_auto AS its
        WHERE its.dataset = counted.dataset AND its.docset = counted.docset AND is_link = 1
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
            -- As a join, PostgreSQL may read every sentence for each docset.
            SELECT CAST(coalesce(sum((
                SELECT count(*) FROM sentence WHERE document_id = docset_document.document_id
            )), 0) AS BIGINT)
            FROM docset_document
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
        CASE WHEN corrected.docset_id IS NULL THEN (
            SELECT count(*) FROM link WHERE run_id = current_run.run_id AND docset_id = docset.id
        ) ELSE (
            SELECT count(*) FROM sentence_scu AS its
            WHERE its.dataset = dataset.name AND its.docset = docset.name
        ) END AS links,
        CASE WHEN corrected.docset_id IS NULL THEN (
            SELECT count(*) FROM judgement
            WHERE run_id = current_run.run_id AND docset_id = docset.id AND label = 'positive'
        ) ELSE (
            SELECT count(*) FROM sentence_label AS its
            WHERE its.dataset = dataset.name AND its.docset = docset.name AND label = 'positive'
        ) END AS positive,
        CASE WHEN corrected.docset_id IS NULL THEN (
            SELECT count(*) FROM judgement
            WHERE run_id = current_run.run_id AND docset_id = docset.id AND label = 'negative'
        ) ELSE (
            SELECT count(*) FROM sentence_label AS its
            WHERE its.dataset = dataset.name AND its.docset = docset.name AND label = 'negative'
        ) END AS negative,
        CASE WHEN corrected.docset_id IS NULL THEN (
            SELECT count(*) FROM judgement
            WHERE run_id = current_run.run_id AND docset_id = docset.id AND source = 'inferred'
        ) ELSE (
            SELECT count(*) FROM sentence_label AS its
            WHERE its.dataset = dataset.name AND its.docset = docset.name
                AND label_source = 'inferred'
        ) END AS by_elimination,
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
    -- Without verdicts the tables give the same counts as the views, and sooner.
    LEFT JOIN (SELECT DISTINCT docset_id FROM verdict) AS corrected
        ON corrected.docset_id = docset.id
) AS counted
-- A folder of loose documents is left empty once a topic file has shared them out.
WHERE documents + reference_summaries + peer_summaries + scus + imported > 0;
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
JOIN dataset ON dataset.id = docset.dataset_id;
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
    AND its.docsets = (SELECT count(*) FROM run_docset WHERE run_id = its.run_id);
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
LEFT JOIN dataset ON dataset.id = docset.dataset_id;
CREATE VIEW system_summary AS
SELECT
    dataset.name AS dataset,
    docset.name AS docset,
    its.system,
    its.score,
    its.bound,
    CASE WHEN its.proven THEN 1 ELSE 0 END AS proven,
    its.pruned,
    its.words,
    its.text,
    run_docset.signature,
    its.id AS extracted_summary_id
FROM extracted_summary AS its
JOIN run_docset ON run_docset.run_id = its.run_id AND run_docset.docset_id = its.docset_id
JOIN docset ON docset.id = its.docset_id
JOIN dataset ON dataset.id = docset.dataset_id;
CREATE VIEW training_sentence AS
SELECT
    current_run.dataset,
    current_run.docset,
    labelled.document,
    labelled.position,
    feature.sentence_id,
    labelled.text,
    trim(coalesce(topic.title, '') || ' ' || coalesce(topic.narrative, '')) AS topic_text,
    CASE WHEN feature.is_eligible THEN 1 ELSE 0 END AS is_eligible,
    feature.length,
    feature.sentence_position,
    feature.title_overlap,
    feature.unigram_frequency,
    feature.bigram_frequency,
    feature.unigram_tfidf,
    feature.bigram_tfidf,
    feature.centrality,
    feature.proposition_centrality,
    feature.propositions,
    feature.proposition_support,
    feature.proposition_topic,
    feature.topic_similarity,
    feature.digit_share,
    feature.embedding_support,
    feature.embedding_topic,
    target.score,
    labelled.label,
    CASE WHEN labelled.label <> 'unjudged' THEN labelled.weight_sum END AS weight_sum,
    labelled.label_source
FROM current_run
JOIN sentence_feature AS feature
    ON feature.run_id = current_run.run_id AND feature.docset_id = current_run.docset_id
JOIN sentence_label AS labelled
    ON labelled.dataset = current_run.dataset
    AND labelled.docset = current_run.docset
    AND labelled.sentence_id = feature.sentence_id
JOIN docset ON docset.id = feature.docset_id
LEFT JOIN topic ON topic.id = docset.topic_id
LEFT JOIN sentence_target AS target
    ON target.docset_id = feature.docset_id
    AND target.sentence_id = feature.sentence_id
    AND target.run_id = (
        SELECT run_id FROM current_run WHERE docset_id = feature.docset_id AND step = 'generate'
    )
WHERE current_run.step = 'features';
CREATE VIEW training_summary AS
SELECT
    generated.dataset,
    generated.docset,
    candidate.number AS summary,
    candidate.score,
    count(*) AS sentences,
    sum(feature.length) AS length,
    sum(feature.sentence_position) AS sentence_position,
    sum(feature.title_overlap) AS title_overlap,
    sum(feature.unigram_frequency) AS unigram_frequency,
    sum(feature.bigram_frequency) AS bigram_frequency,
    sum(feature.unigram_tfidf) AS unigram_tfidf,
    sum(feature.bigram_tfidf) AS bigram_tfidf,
    sum(feature.centrality) AS centrality,
    sum(feature.proposition_centrality) AS proposition_centrality,
    candidate.unigram_overlap,
    candidate.bigram_overlap,
    candidate.trigram_overlap,
    candidate.text
FROM current_run AS generated
JOIN current_run AS described
    ON described.docset_id = generated.docset_id AND described.step = 'features'
JOIN candidate_summary AS candidate
    ON candidate.run_id = generated.run_id AND candidate.docset_id = generated.docset_id
JOIN candidate_sentence AS part ON part.candidate_summary_id = candidate.id
JOIN sentence_feature AS feature
    ON feature.run_id = described.run_id
    AND feature.docset_id = candidate.docset_id
    AND feature.sentence_id = part.sentence_id
WHERE generated.step = 'generate'
GROUP BY generated.dataset, generated.docset, candidate.id;
CREATE VIEW training_summary_sentence AS
SELECT current_run.dataset, current_run.docset, candidate.number AS summary, part.sentence_id
FROM current_run
JOIN candidate_summary AS candidate
    ON candidate.run_id = current_run.run_id AND candidate.docset_id = current_run.docset_id
JOIN candidate_sentence AS part ON part.candidate_summary_id = candidate.id
WHERE current_run.step = 'generate';
COMMIT;
