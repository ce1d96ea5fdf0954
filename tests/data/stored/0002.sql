BEGIN TRANSACTION;
CREATE TABLE homes (
	owner TEXT NOT NULL, 
	table_id TEXT NOT NULL, 
	PRIMARY KEY (owner), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
CREATE TABLE log (
	table_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	seat INTEGER, 
	action_id TEXT, 
	events TEXT NOT NULL, 
	played_at INTEGER NOT NULL, 
	PRIMARY KEY (table_id, seq), 
	CONSTRAINT one_play_per_action_id UNIQUE (table_id, seat, action_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "log" VALUES('6068d5fe0c266f57',1,NULL,NULL,'[["table_opened",1,{"rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"staged":true}],["shuffled",1,{"order":["8S","AD","8H","9C","3S","2D","KH","2C","10D","5S","9D","6S","4H","10S","6H","7D","8C","2H","KD","5D","6D","KS","6C","JH","AS","7S","5C","4C","4S","AC","3H","8D","9H","10H","JC","5H","4D","AH","10C","QC","2S","JD","7C","JS","9S","QH","7H","QS","KC","QD","3D","3C"]}],["seat_taken",1,{"chips":3500}]]',1798176160);
INSERT INTO "log" VALUES('6068d5fe0c266f57',2,0,'58f9658eb19b49758b32bc669e93ba68','[["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"8S"}],["dealer_drew",1,{"card":"AD","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"8H"}],["dealer_drew",1,{"card":"9C","face_down":true}],["insurance_offered",1,{"seats":[0]}]]',1798176160);
INSERT INTO "log" VALUES('6068d5fe0c266f57',3,0,'fcdbe2935fd0431caeaf06f8c1908aac','[["insurance_answered",1,{"seat":0,"stake":500}],["peeked",1,{}],["insurance_settled",1,{"seat":0,"returned":0}]]',1798176160);
INSERT INTO "log" VALUES('6068d5fe0c266f57',4,0,'5ccf0df44318454c978ff1f8f017d4c9','[["split",1,{"seat":0,"hand":0,"stake":1000}],["card_dealt",1,{"seat":0,"hand":0,"card":"3S"}]]',1798176160);
INSERT INTO "log" VALUES('6068d5fe0c266f57',5,0,'1d188bc8b1414c8490b2dd4298cb2619','[["doubled",1,{"seat":0,"hand":0,"stake":1000}],["card_dealt",1,{"seat":0,"hand":0,"card":"2D"}],["stood",1,{"seat":0,"hand":0,"by_choice":false}],["card_dealt",1,{"seat":0,"hand":1,"card":"KH"}]]',1798176160);
INSERT INTO "log" VALUES('6068d5fe0c266f57',6,0,'fd769d0ab1f44ae098d4de8ca3cadd1e','[["hit",1,{"seat":0,"hand":1}],["card_dealt",1,{"seat":0,"hand":1,"card":"2C"}]]',1798176160);
INSERT INTO "log" VALUES('6068d5fe0c266f57',7,0,'ce41254172b645e5a185a8e542d51289','[["stood",1,{"seat":0,"hand":1,"by_choice":true}],["hole_turned",1,{}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"lose","returned":0}],["hand_settled",1,{"seat":0,"hand":1,"outcome":"push","returned":1000}],["round_ended",1,{}]]',1798176160);
INSERT INTO "log" VALUES('6068d5fe0c266f57',8,0,'1f285956b44643819ec2bc502c58945d','[["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"10D"}],["dealer_drew",1,{"card":"5S","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"9D"}],["dealer_drew",1,{"card":"6S","face_down":true}]]',1798176160);
INSERT INTO "log" VALUES('6068d5fe0c266f57',9,0,'9a212791ef194815876233f627d00f1b','[["hit",1,{"seat":0,"hand":0}],["card_dealt",1,{"seat":0,"hand":0,"card":"4H"}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"bust","returned":0}],["hole_turned",1,{}],["round_ended",1,{}]]',1798176160);
INSERT INTO "log" VALUES('6068d5fe0c266f57',10,0,'0b78e720f5ea4bbc9d408837b00e1023','[["rebought",1,{"seat":0,"chips":3500}]]',1798176160);
INSERT INTO "log" VALUES('6068d5fe0c266f57',11,0,'9a2f6fb6093045ed8ca78298a45f0a1d','[["rules_changed",1,{"rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":true,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000}}],["shuffled",1,{"order":["QS","8D","KC","2D","6D","5D","AD","8H","4H","9S","AC","JH","4C","7H","QC","KD","10H","9C","KS","5C","10C","QD","3H","7S","5S","2S","4S","3D","JC","6C","JS","QH","8S","KH","5H","JD","2H","9H","AH","3C","7D","9D","3S","10S","6S","8C","2C","10D","AS","6H","4D","7C"]}]]',1798176160);
INSERT INTO "log" VALUES('6068d5fe0c266f57',12,0,'d833fa6cd7004a118435ffa951fb846c','[["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"QS"}],["dealer_drew",1,{"card":"8D","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"KC"}],["dealer_drew",1,{"card":"2D","face_down":true}]]',1798176160);
CREATE TABLE reviews (
	table_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	move TEXT NOT NULL, 
	tallied BOOLEAN NOT NULL, 
	edge DOUBLE, 
	PRIMARY KEY (table_id, seq), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "reviews" VALUES('6068d5fe0c266f57',2,0,'bet','{"type":"bet","rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"unseen":[4,4,4,4,4,4,4,4,4,16],"shoe_number":1,"true_count":0.0,"stake":1000}',1,1.830733392015830574e-03);
INSERT INTO "reviews" VALUES('6068d5fe0c266f57',3,0,'decision','{"type":"decision","rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"unseen":[3,4,4,4,4,4,4,2,4,16],"round":1,"cards":["8S","8H"],"up":"AD","hands":1,"bet":1000,"legal":["insure","decline"],"chosen":"insure"}',1,NULL);
INSERT INTO "reviews" VALUES('6068d5fe0c266f57',4,0,'decision','{"type":"decision","rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"unseen":[3,4,4,4,4,4,4,2,4,16],"round":1,"cards":["8S","8H"],"up":"AD","hands":1,"bet":1000,"legal":["hit","stand","double","split"],"chosen":"split"}',1,NULL);
INSERT INTO "reviews" VALUES('6068d5fe0c266f57',5,0,'decision','{"type":"decision","rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"unseen":[3,4,3,4,4,4,4,2,4,16],"round":1,"cards":["8S","3S"],"up":"AD","hands":2,"bet":1000,"legal":["hit","stand","double"],"chosen":"double"}',1,NULL);
INSERT INTO "reviews" VALUES('6068d5fe0c266f57',6,0,'decision','{"type":"decision","rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"unseen":[3,3,3,4,4,4,4,2,4,15],"round":1,"cards":["8H","KH"],"up":"AD","hands":2,"bet":1000,"legal":["hit","stand"],"chosen":"hit"}',1,NULL);
INSERT INTO "reviews" VALUES('6068d5fe0c266f57',7,0,'decision','{"type":"decision","rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"unseen":[3,2,3,4,4,4,4,2,4,15],"round":1,"cards":["8H","KH","2C"],"up":"AD","hands":2,"bet":1000,"legal":["hit","stand"],"chosen":"stand"}',1,NULL);
INSERT INTO "reviews" VALUES('6068d5fe0c266f57',8,0,'bet','{"type":"bet","rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"unseen":[3,2,3,4,4,4,4,2,3,15],"shoe_number":1,"true_count":1.1818181818181819,"stake":1000}',1,3.9059866660268866001e-03);
INSERT INTO "reviews" VALUES('6068d5fe0c266f57',9,0,'decision','{"type":"decision","rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"unseen":[3,2,3,4,3,4,4,2,2,14],"round":2,"cards":["10D","9D"],"up":"5S","hands":1,"bet":1000,"legal":["hit","stand"],"chosen":"hit"}',1,NULL);
INSERT INTO "reviews" VALUES('6068d5fe0c266f57',12,0,'bet','{"type":"bet","rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":true,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"unseen":[4,4,4,4,4,4,4,4,4,16],"shoe_number":2,"true_count":0.0,"stake":1000}',1,-8.05367101638643223537e-05);
CREATE TABLE seats (
	table_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	owner TEXT NOT NULL, 
	settings TEXT NOT NULL, 
	PRIMARY KEY (table_id, seat), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "seats" VALUES('6068d5fe0c266f57',0,'498c74b6758859b4a7fedbe0e4764a62be2f98835ffbfbffaec9907081afb9a8','{"hide_count":false,"coach":"before","standard":"basic"}');
CREATE TABLE snapshots (
	table_id TEXT NOT NULL, 
	shape TEXT NOT NULL, 
	ledger TEXT NOT NULL, 
	PRIMARY KEY (table_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
CREATE TABLE soft17_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT soft17_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "soft17_version" VALUES('0002');
CREATE TABLE tables (
	id TEXT NOT NULL, 
	seed TEXT, 
	coached BOOLEAN NOT NULL, 
	created_at INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('6068d5fe0c266f57','1',1,1798176160);
CREATE TABLE totals (
	table_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	amount DOUBLE NOT NULL, 
	PRIMARY KEY (table_id, seat, name), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "totals" VALUES('6068d5fe0c266f57',0,'rounds',3.0);
INSERT INTO "totals" VALUES('6068d5fe0c266f57',0,'seen.worth',5.65618334787885324033e+00);
INSERT INTO "totals" VALUES('6068d5fe0c266f57',0,'blind.worth',3.58093007386779671463e+00);
INSERT INTO "totals" VALUES('6068d5fe0c266f57',0,'decisions',6.0);
INSERT INTO "totals" VALUES('6068d5fe0c266f57',0,'basic.mistakes',3.0);
INSERT INTO "totals" VALUES('6068d5fe0c266f57',0,'basic.cost',1.83089055395144714565e+03);
INSERT INTO "totals" VALUES('6068d5fe0c266f57',0,'seen.forgone',1.83089055395144714565e+03);
INSERT INTO "totals" VALUES('6068d5fe0c266f57',0,'exact.mistakes',3.0);
INSERT INTO "totals" VALUES('6068d5fe0c266f57',0,'exact.cost',1.83089055395144714565e+03);
INSERT INTO "totals" VALUES('6068d5fe0c266f57',0,'blind.mistakes',3.0);
INSERT INTO "totals" VALUES('6068d5fe0c266f57',0,'blind.cost',1740.64791702799);
INSERT INTO "totals" VALUES('6068d5fe0c266f57',0,'blind.forgone',1740.64791702799);
CREATE INDEX seats_by_owner ON seats (owner);
CREATE INDEX reviews_to_tally ON reviews (table_id, tallied, seq);
COMMIT;
