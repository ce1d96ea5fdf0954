BEGIN TRANSACTION;
CREATE TABLE bookmarks (
	table_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	shape TEXT NOT NULL, 
	ledger TEXT NOT NULL, 
	PRIMARY KEY (table_id, seq), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
CREATE TABLE cells (
	table_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	hand TEXT NOT NULL, 
	up TEXT NOT NULL, 
	decisions INTEGER NOT NULL, 
	mistakes INTEGER NOT NULL, 
	cost DOUBLE NOT NULL, 
	PRIMARY KEY (table_id, seat, hand, up), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
CREATE TABLE chores (
	name TEXT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE erasures (
	table_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	PRIMARY KEY (table_id, seat)
);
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
INSERT INTO "log" VALUES('efb7b74f8a1529dc',1,NULL,NULL,'[["table_opened",1,{"rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"staged":true}],["shuffled",1,{"order":["8S","9D","8H","10C","3D","10S","2C","9H","QS","7D","KC","6H","10D","AS","JC","JH","JD","10H","4H","4S","7S","5D","5H","QD","9S","2D","7H","3C","KS","4C","8C","5C","5S","AH","6S","2H","QH","4D","9C","2S","8D","3S","QC","KD","7C","JS","6D","AC","KH","AD","6C","3H"]}],["seat_taken",1,{"chips":100000}]]',1798191732);
INSERT INTO "log" VALUES('efb7b74f8a1529dc',2,0,'1ae0f7ec3fcc43d5ab7e611b17bbb11a','[["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"8S"}],["dealer_drew",1,{"card":"9D","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"8H"}],["dealer_drew",1,{"card":"10C","face_down":true}]]',1798191732);
INSERT INTO "log" VALUES('efb7b74f8a1529dc',3,0,'62f2e28fc5b146418da41f0b34e225ca','[["split",1,{"seat":0,"hand":0,"stake":1000}],["card_dealt",1,{"seat":0,"hand":0,"card":"3D"}]]',1798191732);
INSERT INTO "log" VALUES('efb7b74f8a1529dc',4,0,'eaa547ac652b4823b8a283d68ca824ca','[["doubled",1,{"seat":0,"hand":0,"stake":1000}],["card_dealt",1,{"seat":0,"hand":0,"card":"10S"}],["stood",1,{"seat":0,"hand":0,"by_choice":false}],["card_dealt",1,{"seat":0,"hand":1,"card":"2C"}]]',1798191732);
INSERT INTO "log" VALUES('efb7b74f8a1529dc',5,0,'77e66b2e0d294af883760a72bca27227','[["hit",1,{"seat":0,"hand":1}],["card_dealt",1,{"seat":0,"hand":1,"card":"9H"}]]',1798191732);
INSERT INTO "log" VALUES('efb7b74f8a1529dc',6,0,'dad57039bb7b42ceb15332c9efb55ae4','[["stood",1,{"seat":0,"hand":1,"by_choice":true}],["hole_turned",1,{}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"win","returned":4000}],["hand_settled",1,{"seat":0,"hand":1,"outcome":"push","returned":1000}],["round_ended",1,{}]]',1798191732);
INSERT INTO "log" VALUES('efb7b74f8a1529dc',7,0,'fce6aaf1a48d424ea3d65590011d04fc','[["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"QS"}],["dealer_drew",1,{"card":"7D","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"KC"}],["dealer_drew",1,{"card":"6H","face_down":true}]]',1798191732);
CREATE TABLE progress (
	owner TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	state TEXT NOT NULL, 
	PRIMARY KEY (owner, topic)
);
INSERT INTO "progress" VALUES('5027d0f9f62332b4773ee6fe2003c63b73bde447a6cc52aae39744d135467dc6','lesson/soft-and-hard','{"at":"second-ace","moves":{},"done":[],"revision":1}');
INSERT INTO "progress" VALUES('5027d0f9f62332b4773ee6fe2003c63b73bde447a6cc52aae39744d135467dc6','drills/total','{"answers":0,"memories":{},"best_seconds":{},"asked":{"id":"893c77a0d645cb84","item":"dropped","setup":{"rules":{"decks":6,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"options":{"hands":"all","system":"hi-lo","deal":"singles","pace":"own","rounding":"floor","move_on":false},"cells":""},"question":{"type":"total","cards":["QH","4S","AC"]},"given":null}}');
CREATE TABLE reviews (
	table_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	move TEXT NOT NULL, 
	tallied BOOLEAN NOT NULL, 
	edge DOUBLE, mark TEXT, 
	PRIMARY KEY (table_id, seq), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "reviews" VALUES('efb7b74f8a1529dc',2,0,'bet','{"type":"bet","rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"unseen":[4,4,4,4,4,4,4,4,4,16],"shoe_number":1,"true_count":0.0,"stake":1000,"system":"hi-lo","ramp":null}',1,1.830733392015830574e-03,NULL);
INSERT INTO "reviews" VALUES('efb7b74f8a1529dc',3,0,'decision','{"type":"decision","rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"unseen":[4,4,4,4,4,4,4,2,3,16],"round":1,"cards":["8S","8H"],"up":"9D","hands":1,"bet":1000,"legal":["hit","stand","double","split"],"chosen":"split","true_count":0.0,"standard":"basic"}',1,NULL,'{"hand":"pair 8","up":"9","chosen":"split","advised":"split","verdict":"right","cost":0.0,"standard":"basic"}');
INSERT INTO "reviews" VALUES('efb7b74f8a1529dc',4,0,'decision','{"type":"decision","rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"unseen":[4,4,3,4,4,4,4,2,3,16],"round":1,"cards":["8S","3D"],"up":"9D","hands":2,"bet":1000,"legal":["hit","stand","double"],"chosen":"double","true_count":1.0833333333333333,"standard":"basic"}',1,NULL,'{"hand":"hard 11","up":"9","chosen":"double","advised":"double","verdict":"right","cost":0.0,"standard":"basic"}');
INSERT INTO "reviews" VALUES('efb7b74f8a1529dc',5,0,'decision','{"type":"decision","rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"unseen":[4,3,3,4,4,4,4,2,3,15],"round":1,"cards":["8H","2C"],"up":"9D","hands":2,"bet":1000,"legal":["hit","stand","double"],"chosen":"hit","true_count":1.1304347826086956,"standard":"basic"}',1,NULL,'{"hand":"hard 10","up":"9","chosen":"hit","advised":"double","verdict":"mistake","cost":55.3684440258773,"standard":"basic"}');
INSERT INTO "reviews" VALUES('efb7b74f8a1529dc',6,0,'decision','{"type":"decision","rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"unseen":[4,3,3,4,4,4,4,2,2,15],"round":1,"cards":["8H","2C","9H"],"up":"9D","hands":2,"bet":1000,"legal":["hit","stand"],"chosen":"stand","true_count":1.1555555555555554,"standard":"basic"}',1,NULL,'{"hand":"hard 19","up":"9","chosen":"stand","advised":"stand","verdict":"right","cost":0.0,"standard":"basic"}');
INSERT INTO "reviews" VALUES('efb7b74f8a1529dc',7,0,'bet','{"type":"bet","rules":{"decks":1,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"unseen":[4,3,3,4,4,4,4,2,2,14],"shoe_number":1,"true_count":0.0,"stake":1000,"system":"hi-lo","ramp":null}',1,-1.73407162505673229091e-03,NULL);
CREATE TABLE room_log (
	room_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	events TEXT NOT NULL, 
	played_at BIGINT NOT NULL, 
	PRIMARY KEY (room_id, seq), 
	FOREIGN KEY(room_id) REFERENCES rooms (id)
);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',1,'[{"type":"opened","rules":{"decks":2,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000}},{"type":"followed","plan":null}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',2,'[{"type":"joined","from_elsewhere":false}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',3,'[{"type":"joined","from_elsewhere":false}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',4,'[{"type":"joined","from_elsewhere":false}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',5,'[{"type":"heard","id":"807ad7990844409cb4d296cbad7adfe9"},{"type":"names_changed"}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',6,'[{"type":"heard","id":"e194df42e7884308947a9b1b4170ffef"},{"type":"began","step":{"title":{"forms":["Demo"],"context":"","values":{}},"activity":{"type":"demo","rounds":null,"stack":"AS 9D 6H 10C 8S 5D","skip_to":null,"by_card":true},"points":[],"hands":[],"link":null,"notes":[],"minutes":0,"count":true,"tags":true,"odds":true},"place":null},{"type":"seated","moves":[["table_opened",1,{"rules":{"decks":2,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"staged":true}],["shuffled",1,{"order":["AS","9D","6H","10C","8S","5D","5H","JC","QS","3D","JH","9H","QH","QC","9S","6C","JS","QS","3C","AS","AC","QC","JS","AD","QD","8H","5S","10D","6D","10H","AH","4C","JD","7C","KH","AC","7D","JC","2C","6S","8D","4H","6H","2S","3H","3H","7S","7C","7H","5H","2C","8H","KC","6D","5C","2S","10C","4H","AH","4S","10S","9C","3C","KC","3S","QD","8C","JD","10D","JH","2D","4D","KD","4D","8C","QH","KS","7H","6C","9C","10H","2H","2D","AD","8D","8S","10S","3S","KS","4C","5D","5C","7D","9D","7S","2H","9S","KD","6S","9H","KH","4S","3D","5S"]}],["seat_taken",1,{"chips":100000}]]}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',7,'[{"type":"heard","id":"28538c53b3e6468e858900eaecea5dba"},{"type":"dealt","moves":[["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"AS"}],["dealer_drew",1,{"card":"9D","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"6H"}],["dealer_drew",1,{"card":"10C","face_down":true}]]},{"type":"wound","withheld":3}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',8,'[{"type":"heard","id":"9d83f198495a41e0b28b307bf3a35e60"},{"type":"wound","withheld":2}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',9,'[{"type":"heard","id":"34642fbf00bc460086c0f428b9d80b2b"},{"type":"wound","withheld":1}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',10,'[{"type":"heard","id":"c896dd5a561c4cc182b07a3f8d7ba7ea"},{"type":"paced","seconds":null},{"type":"wound","withheld":2}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',11,'[{"type":"heard","id":"fb7da7583ef1487b89bd23c7ae97d50f"},{"type":"seated","moves":[["table_opened",1,{"rules":{"decks":2,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"staged":false}],["shuffled",1,{"order":["KD","KD","AH","10C","QD","8H","9D","6H","JS","AC","8H","9S","2D","8C","9H","2C","2S","8D","KS","3H","6D","3C","5D","10S","7S","4D","9S","4H","8S","10H","JC","9D","2C","3C","KH","4C","KH","QC","2H","4S","2D","7H","KS","10D","5S","10H","7H","9C","5H","6D","AS","KC","6H","JS","2S","JH","7D","4S","6C","10D","QC","10C","5H","6C","4H","2H","KC","5S","JD","6S","5C","JC","QS","8C","4D","4C","10S","8S","8D","3D","5C","AC","5D","6S","7D","3S","QH","JH","9H","AH","AD","AS","3H","JD","3S","7S","QH","9C","3D","7C","AD","QS","7C","QD"]}],["seat_taken",1,{"chips":100000}]]},{"type":"skipped","moves":[["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"KD"}],["dealer_drew",1,{"card":"KD","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"AH"}],["dealer_drew",1,{"card":"10C","face_down":true}],["peeked",1,{}],["stood",1,{"seat":0,"hand":0,"by_choice":false}],["hole_turned",1,{}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"blackjack","returned":2500}],["round_ended",1,{}],["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"QD"}],["dealer_drew",1,{"card":"8H","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"9D"}],["dealer_drew",1,{"card":"6H","face_down":true}],["stood",1,{"seat":0,"hand":0,"by_choice":true}],["hole_turned",1,{}],["dealer_drew",1,{"card":"JS","face_down":false}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"win","returned":2000}],["round_ended",1,{}],["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"AC"}],["dealer_drew",1,{"card":"8H","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"9S"}],["dealer_drew",1,{"card":"2D","face_down":true}],["stood",1,{"seat":0,"hand":0,"by_choice":true}],["hole_turned",1,{}],["dealer_drew",1,{"card":"8C","face_down":false}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"win","returned":2000}],["round_ended",1,{}],["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"9H"}],["dealer_drew",1,{"card":"2C","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"2S"}],["dealer_drew",1,{"card":"8D","face_down":true}],["doubled",1,{"seat":0,"hand":0,"stake":1000}],["card_dealt",1,{"seat":0,"hand":0,"card":"KS"}],["stood",1,{"seat":0,"hand":0,"by_choice":false}],["hole_turned",1,{}],["dealer_drew",1,{"card":"3H","face_down":false}],["dealer_drew",1,{"card":"6D","face_down":false}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"win","returned":4000}],["round_ended",1,{}],["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"3C"}],["dealer_drew",1,{"card":"5D","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"10S"}],["dealer_drew",1,{"card":"7S","face_down":true}],["stood",1,{"seat":0,"hand":0,"by_choice":true}],["hole_turned",1,{}],["dealer_drew",1,{"card":"4D","face_down":false}],["dealer_drew",1,{"card":"9S","face_down":false}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"win","returned":2000}],["round_ended",1,{}],["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"4H"}],["dealer_drew",1,{"card":"8S","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"10H"}],["dealer_drew",1,{"card":"JC","face_down":true}],["hit",1,{"seat":0,"hand":0}],["card_dealt",1,{"seat":0,"hand":0,"card":"9D"}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"bust","returned":0}],["hole_turned",1,{}],["round_ended",1,{}],["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"2C"}],["dealer_drew",1,{"card":"3C","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"KH"}],["dealer_drew",1,{"card":"4C","face_down":true}],["hit",1,{"seat":0,"hand":0}],["card_dealt",1,{"seat":0,"hand":0,"card":"KH"}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"bust","returned":0}],["hole_turned",1,{}],["round_ended",1,{}],["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"QC"}],["dealer_drew",1,{"card":"2H","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"4S"}],["dealer_drew",1,{"card":"2D","face_down":true}],["stood",1,{"seat":0,"hand":0,"by_choice":true}],["hole_turned",1,{}],["dealer_drew",1,{"card":"7H","face_down":false}],["dealer_drew",1,{"card":"KS","face_down":false}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"lose","returned":0}],["round_ended",1,{}],["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"10D"}],["dealer_drew",1,{"card":"5S","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"10H"}],["dealer_drew",1,{"card":"7H","face_down":true}],["stood",1,{"seat":0,"hand":0,"by_choice":true}],["hole_turned",1,{}],["dealer_drew",1,{"card":"9C","face_down":false}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"lose","returned":0}],["round_ended",1,{}],["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"5H"}],["dealer_drew",1,{"card":"6D","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"AS"}],["dealer_drew",1,{"card":"KC","face_down":true}],["doubled",1,{"seat":0,"hand":0,"stake":1000}],["card_dealt",1,{"seat":0,"hand":0,"card":"6H"}],["stood",1,{"seat":0,"hand":0,"by_choice":false}],["hole_turned",1,{}],["dealer_drew",1,{"card":"JS","face_down":false}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"win","returned":4000}],["round_ended",1,{}],["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"2S"}],["dealer_drew",1,{"card":"JH","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"7D"}],["dealer_drew",1,{"card":"4S","face_down":true}],["peeked",1,{}],["hit",1,{"seat":0,"hand":0}],["card_dealt",1,{"seat":0,"hand":0,"card":"6C"}],["hit",1,{"seat":0,"hand":0}],["card_dealt",1,{"seat":0,"hand":0,"card":"10D"}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"bust","returned":0}],["hole_turned",1,{}],["round_ended",1,{}],["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"QC"}],["dealer_drew",1,{"card":"10C","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"5H"}],["dealer_drew",1,{"card":"6C","face_down":true}],["peeked",1,{}],["hit",1,{"seat":0,"hand":0}],["card_dealt",1,{"seat":0,"hand":0,"card":"4H"}],["stood",1,{"seat":0,"hand":0,"by_choice":true}],["hole_turned",1,{}],["dealer_drew",1,{"card":"2H","face_down":false}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"win","returned":2000}],["round_ended",1,{}]],"rounds":12,"shoes":2}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',12,'[{"type":"heard","id":"7eee6eb9e5da4532972f6ac8c50abc91"},{"type":"paced","seconds":null}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',13,'[{"type":"heard","id":"c32a5bb84e624c5ab12959020bb93023"},{"type":"ended","unfinished":false}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',14,'[{"type":"heard","id":"61d45c09055e4f7ca5d52a264ce37c0c"},{"type":"reopened"}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',15,'[{"type":"heard","id":"655b2518b5164826836ab779c0ecf019"},{"type":"began","step":{"title":{"forms":["The class plays"],"context":"","values":{}},"activity":{"type":"class-plays","rounds":null,"stack":null,"skip_to":null,"bets":true},"points":[],"hands":[],"link":null,"notes":[],"minutes":0,"count":true,"tags":false,"odds":false},"place":null},{"type":"wound","withheld":0}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',16,'[{"type":"heard","id":"52602c7f313a41e490ea1c1567c37e39"},{"type":"asked","question":{"kind":"bet","prompt":{"forms":["How much should we bet?"],"context":"","values":{}},"options":[{"key":"1000","label":{"forms":["Bet %(chips)s"],"context":"","values":{"chips":{"numeral":"10"}}},"right":null,"slip":null,"value":20.521327169977663},{"key":"2000","label":{"forms":["Bet %(chips)s"],"context":"","values":{"chips":{"numeral":"20"}}},"right":null,"slip":null,"value":41.04265433995533},{"key":"4000","label":{"forms":["Bet %(chips)s"],"context":"","values":{"chips":{"numeral":"40"}}},"right":null,"slip":null,"value":82.08530867991065},{"key":"8000","label":{"forms":["Bet %(chips)s"],"context":"","values":{"chips":{"numeral":"80"}}},"right":null,"slip":null,"value":164.1706173598213}],"typed":false,"cards":[],"up":null,"reasons":[{"forms":["The exact edge is %(edge)s, so a bigger bet wins more on average."],"context":"","values":{"edge":{"numeral":"+2.05%"}}}],"values_are":{"forms":["Average result, this shoe"],"context":"","values":{}},"from_shoe":true,"recount":null,"pairing":null,"usual":"1000"}}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',17,'[{"type":"answered","student":2,"key":"1000"}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',18,'[{"type":"answered","student":3,"key":"1000"}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',19,'[{"type":"answered","student":4,"key":"1000"}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',20,'[{"type":"heard","id":"3072ec25d55b4edb81d78d7083fe58a8"},{"type":"closed"}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',21,'[{"type":"heard","id":"9cc3b0d2b35b4eb49c468ad66aff41a8"},{"type":"began","step":{"title":{"forms":["Count check"],"context":"","values":{}},"activity":{"type":"count-check","checks":3,"rounds":2,"by_card":false},"points":[],"hands":[],"link":null,"notes":[],"minutes":0,"count":false,"tags":false,"odds":false},"place":null},{"type":"seated","moves":[["table_opened",1,{"rules":{"decks":2,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"staged":false}],["shuffled",1,{"order":["7D","3H","8H","AH","KC","AS","3D","10H","3H","6D","KC","QD","6C","10D","AH","4C","JC","8C","4S","KS","5C","KH","8S","7C","7S","KD","AD","2H","9S","4C","QC","3C","7H","5D","2C","8C","6H","3S","QS","QS","9C","6S","4D","10S","10D","9H","QD","AC","5D","9C","3C","10S","6S","KH","6H","9D","7C","JD","9H","KD","8D","JH","AC","JD","2C","AS","7S","JS","2H","5H","JS","JC","5S","2S","2D","5C","8S","10C","7D","QH","AD","5H","8D","JH","6D","QH","QC","2D","3D","4S","4H","KS","10H","6C","7H","8H","4H","10C","9D","4D","2S","9S","3S","5S"]}],["seat_taken",1,{"chips":100000}]]}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',22,'[{"type":"heard","id":"4479abde40f240d98614ad19e0c415fd"},{"type":"dealt","moves":[["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"7D"}],["dealer_drew",1,{"card":"3H","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"8H"}],["dealer_drew",1,{"card":"AH","face_down":true}]]},{"type":"dealt","moves":[["stood",1,{"seat":0,"hand":0,"by_choice":true}],["hole_turned",1,{}],["dealer_drew",1,{"card":"KC","face_down":false}],["dealer_drew",1,{"card":"AS","face_down":false}],["dealer_drew",1,{"card":"3D","face_down":false}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"lose","returned":0}],["round_ended",1,{}]]},{"type":"wound","withheld":0}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',23,'[{"type":"heard","id":"52f8312f79e24862b8cb6ec1e364f0e2"},{"type":"dealt","moves":[["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"10H"}],["dealer_drew",1,{"card":"3H","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"6D"}],["dealer_drew",1,{"card":"KC","face_down":true}]]},{"type":"dealt","moves":[["stood",1,{"seat":0,"hand":0,"by_choice":true}],["hole_turned",1,{}],["dealer_drew",1,{"card":"QD","face_down":false}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"win","returned":2000}],["round_ended",1,{}]]},{"type":"wound","withheld":0}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',24,'[{"type":"heard","id":"95c03ae47dfc4c1384f0d0752727636a"},{"type":"asked","question":{"kind":"running-count","prompt":{"forms":["What is the running count?"],"context":"","values":{}},"options":[{"key":"-2","label":{"forms":["%(number)s"],"context":"","values":{"number":{"numeral":"−2"}}},"right":true,"slip":null,"value":null},{"key":"2","label":{"forms":["%(number)s"],"context":"","values":{"number":{"numeral":"+2"}}},"right":false,"slip":{"name":{"forms":["Seeing high cards is a good sign"],"context":"","values":{}},"correction":{"forms":["High cards help you while they are still in the shoe, so it is low cards that you want to see go."],"context":"","values":{}}},"value":null}],"typed":true,"cards":[],"up":null,"reasons":[],"values_are":null,"from_shoe":false,"recount":{"start":0,"cards":["7D","3H","8H","AH","KC","AS","3D","10H","3H","6D","KC","QD"],"tags":[0,1,0,-1,-1,-1,1,-1,1,1,-1,-1]},"pairing":null,"usual":null}}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',25,'[{"type":"answered","student":2,"key":"1"}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',26,'[{"type":"answered","student":3,"key":"1"}]',1798191760);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',27,'[{"type":"answered","student":4,"key":"1"}]',1798191761);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',28,'[{"type":"heard","id":"a32a4e2f2b874d968b19e54f95fa0a20"},{"type":"closed"}]',1798191761);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',29,'[{"type":"heard","id":"ff57d0fd45da426e9fd285ab5efafa11"},{"type":"followed","plan":"soft-and-hard"}]',1798191761);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',30,'[{"type":"heard","id":"fc33d8d4e18d4ef59f1669aa561cdb74"},{"type":"switched","name":"locked","on":true}]',1798191761);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',31,'[{"type":"heard","id":"1da5cbad376640eea25396c42030ca4f"},{"type":"began","step":{"title":{"forms":["Quick questions"],"context":"","values":{}},"activity":{"type":"questions","kind":"soft-or-hard","count":5,"hands":["AS 6H","10S 7H"]},"points":[],"hands":[],"link":null,"notes":[],"minutes":0,"count":false,"tags":false,"odds":false},"place":null},{"type":"asked","question":{"kind":"soft-or-hard","prompt":{"forms":["Is this hand soft or hard?"],"context":"","values":{}},"options":[{"key":"soft","label":{"forms":["Soft"],"context":"","values":{}},"right":true,"slip":null,"value":null},{"key":"hard","label":{"forms":["Hard"],"context":"","values":{}},"right":false,"slip":{"name":{"forms":["An ace counts 1"],"context":"","values":{}},"correction":{"forms":["An ace counts 11 whenever that fits within 21."],"context":"","values":{}}},"value":null}],"typed":false,"cards":["AS","6H"],"up":null,"reasons":[{"forms":["%(addition)s = %(total)s."],"context":"","values":{"addition":"11 + 6","total":17}},{"forms":["An ace counts 11 and can still drop to 1, so one more card cannot bust this hand."],"context":"","values":{}}],"values_are":null,"from_shoe":false,"recount":null,"pairing":null,"usual":null}}]',1798191761);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',32,'[{"type":"answered","student":2,"key":"soft"}]',1798191761);
INSERT INTO "room_log" VALUES('3fadab1f3fe4801cdf1793a1',33,'[{"type":"answered","student":3,"key":"hard"}]',1798191761);
INSERT INTO "room_log" VALUES('599d2fb05dc33539c4fa0fd8',1,'[{"type":"opened","rules":{"decks":6,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000}},{"type":"followed","plan":null}]',1798191761);
INSERT INTO "room_log" VALUES('599d2fb05dc33539c4fa0fd8',2,'[{"type":"joined","from_elsewhere":false}]',1798191761);
INSERT INTO "room_log" VALUES('599d2fb05dc33539c4fa0fd8',3,'[{"type":"joined","from_elsewhere":false}]',1798191761);
INSERT INTO "room_log" VALUES('599d2fb05dc33539c4fa0fd8',4,'[{"type":"heard","id":"79b1e7a99afa408da56562e9e23a2511"},{"type":"began","step":{"title":{"forms":["Duplicate"],"context":"","values":{}},"activity":{"type":"duplicate","rounds":1,"stack":"10S 9D 10H 9C"},"points":[],"hands":[],"link":null,"notes":[],"minutes":0,"count":false,"tags":false,"odds":false},"place":null},{"type":"tables_laid","moves":[["table_opened",1,{"rules":{"decks":6,"reshuffle_below":0.25,"hit_soft_17":false,"double_on":"any","double_after_split":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","hole_card":"peek","blackjack_pays":"3:2","min_bet":100,"max_bet":50000},"staged":true}],["shuffled",1,{"order":["10S","9D","10H","9C","JH","2S","6H","4H","5S","JC","5C","2H","9S","6D","7C","KD","3C","KS","QH","QS","6S","5D","JC","2S","QS","8C","3S","10D","9S","3D","QD","KD","6D","QD","8D","5D","JS","7S","10S","2H","7S","9H","QC","9D","JH","3S","5D","9D","4D","7H","5D","4C","KD","8C","2S","2H","JS","KC","3D","5C","JC","9S","AC","2S","3H","9S","7D","KC","KS","6S","3H","AH","4H","2C","6C","QH","6S","8S","AS","3S","8S","6D","6C","10D","3H","AH","5D","AD","10C","7H","10H","AH","10H","3H","KD","KS","AC","4S","6C","8H","4H","2H","QC","6H","4C","2C","8H","3S","5D","8H","5H","KS","8H","8C","6S","6C","QS","9D","10S","10S","6S","3C","2D","2C","AD","3H","KH","QC","4H","JS","4D","5S","AS","7H","4H","7C","7H","5C","QC","7S","JH","AS","8S","AS","2H","8S","3C","4C","AH","5S","8H","4C","3D","5H","3D","AD","4C","5S","8C","AC","9S","5S","2H","JH","7D","8D","KD","KC","2C","9C","3S","4D","9H","2C","6D","6C","QH","6H","3C","7C","AC","10C","4D","7H","5H","9H","JD","7D","7D","QD","KH","4S","6H","8H","3C","QH","6D","4H","8S","10H","JH","2D","JS","5H","7H","8C","9D","7S","KH","10D","JD","AS","AD","2C","JS","2D","2S","JC","JC","5S","6H","8D","4S","KH","QD","4C","QS","3H","4D","QD","KC","10D","6C","QH","10C","QS","KD","KS","5C","9C","JC","9C","AS","KH","9C","KC","9C","9S","6H","10C","3S","AD","4S","7S","4S","10C","AH","KC","7S","AH","AC","3C","KS","4S","QC","5C","JD","QC","AC","AD","10H","JD","9D","10D","6S","7C","2D","8S","7D","JH","10D","QH","QS","JD","8D","KH","10S","4D","10H","9H","QD","6D","7D","2D","8C","8D","10S","8D","2D","5C","5H","3D","JS","3D","7C","5H","2S","10C","9H","9H","JD","7C"]}],["seat_taken",1,{"chips":100000}]],"seed":"43fdf730fccfa9a864f891eb079647e4"}]',1798191761);
INSERT INTO "room_log" VALUES('599d2fb05dc33539c4fa0fd8',5,'[{"type":"played","student":2,"moves":[["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"10S"}],["dealer_drew",1,{"card":"9D","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"10H"}],["dealer_drew",1,{"card":"9C","face_down":true}]],"decision":false,"mistake":null}]',1798191761);
INSERT INTO "room_log" VALUES('599d2fb05dc33539c4fa0fd8',6,'[{"type":"played","student":2,"moves":[["stood",1,{"seat":0,"hand":0,"by_choice":true}],["hole_turned",1,{}],["hand_settled",1,{"seat":0,"hand":0,"outcome":"win","returned":2000}],["round_ended",1,{}]],"decision":true,"mistake":null}]',1798191761);
INSERT INTO "room_log" VALUES('599d2fb05dc33539c4fa0fd8',7,'[{"type":"played","student":3,"moves":[["bet_placed",1,{"seat":0,"stake":1000}],["round_started",1,{}],["card_dealt",1,{"seat":0,"hand":0,"card":"10S"}],["dealer_drew",1,{"card":"9D","face_down":false}],["card_dealt",1,{"seat":0,"hand":0,"card":"10H"}],["dealer_drew",1,{"card":"9C","face_down":true}]],"decision":false,"mistake":null}]',1798191761);
CREATE TABLE rooms (
	id TEXT NOT NULL, 
	code TEXT NOT NULL, 
	creator TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT one_room_per_code UNIQUE (code)
);
INSERT INTO "rooms" VALUES('3fadab1f3fe4801cdf1793a1','W934TH','236b9d6d215d90a9687beaa027e56ea36419b7cbc69b3708429a39584f3c8881',1798191760);
INSERT INTO "rooms" VALUES('599d2fb05dc33539c4fa0fd8','HW7TM9','1de117612a228abf4e930421ac171ba56af23bf10837a6ee988e88661414fb76',1798191761);
CREATE TABLE rounds (
	table_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	first_seq INTEGER NOT NULL, 
	last_seq INTEGER NOT NULL, 
	flawed BOOLEAN NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (table_id, seat, number), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
CREATE TABLE seats (
	table_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	owner TEXT NOT NULL, 
	settings TEXT NOT NULL, taken_at DOUBLE DEFAULT '0' NOT NULL, name TEXT, 
	PRIMARY KEY (table_id, seat), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "seats" VALUES('efb7b74f8a1529dc',0,'5027d0f9f62332b4773ee6fe2003c63b73bde447a6cc52aae39744d135467dc6','{"hide_count":false,"coach":"before","standard":"basic","system":"hi-lo","count_checks":true,"ramp":"","unit":1000}',1.79819173198637318605e+09,NULL);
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
INSERT INTO "soft17_version" VALUES('0008');
CREATE TABLE students (
	room_id TEXT NOT NULL, 
	student INTEGER NOT NULL, 
	owner TEXT NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (room_id, student), 
	CONSTRAINT one_place_per_browser UNIQUE (owner, room_id), 
	FOREIGN KEY(room_id) REFERENCES rooms (id)
);
INSERT INTO "students" VALUES('3fadab1f3fe4801cdf1793a1',2,'3d1876b08b6092c2400c661a7fa75a14b916cc26f2d36a7f60611c12b41e9993','Al');
INSERT INTO "students" VALUES('3fadab1f3fe4801cdf1793a1',3,'36b2eed41fb1f3cd36d74f2910b475d1138e40389e07f75b677576f8ae22c186','מאיה');
INSERT INTO "students" VALUES('3fadab1f3fe4801cdf1793a1',4,'d398a94285205e1f10e5b7b313ec1106a922410b4d2cd263ba61498d11fd2917','Zoë');
INSERT INTO "students" VALUES('599d2fb05dc33539c4fa0fd8',2,'04d80f7af84dbcd71763e7479ba7fb695df1cf8bef5ba432e513b54b5b400ceb','Bo');
INSERT INTO "students" VALUES('599d2fb05dc33539c4fa0fd8',3,'cc22d7bcfdfe933056b0e97b12220aeb8e905a045656a258eeeb1a0bfc53fea2','Cy');
CREATE TABLE tables (
	id TEXT NOT NULL, 
	seed TEXT, 
	coached BOOLEAN NOT NULL, 
	created_at INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('efb7b74f8a1529dc','8',1,1798191731);
CREATE TABLE teachers (
	room_id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	PRIMARY KEY (room_id, owner), 
	FOREIGN KEY(room_id) REFERENCES rooms (id)
);
INSERT INTO "teachers" VALUES('3fadab1f3fe4801cdf1793a1','236b9d6d215d90a9687beaa027e56ea36419b7cbc69b3708429a39584f3c8881');
INSERT INTO "teachers" VALUES('599d2fb05dc33539c4fa0fd8','1de117612a228abf4e930421ac171ba56af23bf10837a6ee988e88661414fb76');
CREATE TABLE totals (
	table_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	amount DOUBLE NOT NULL, 
	PRIMARY KEY (table_id, seat, name), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'rounds',2.0);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'seen.worth',9.66617669590983386029e-02);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'blind.worth',3.66146678403166125903e+00);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'ramp.bets',0.0);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'ramp.misses',0.0);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'decisions',4.0);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'basic.mistakes',1.0);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'basic.cost',55.3684440258773);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'seen.forgone',55.3684440258773);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'exact.mistakes',1.0);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'exact.cost',55.3684440258773);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'index.mistakes',1.0);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'index.cost',55.3684440258773);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'blind.mistakes',1.0);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'blind.cost',6.53934274229492586974e+01);
INSERT INTO "totals" VALUES('efb7b74f8a1529dc',0,'blind.forgone',6.53934274229492586974e+01);
CREATE INDEX seats_by_owner ON seats (owner, table_id);
CREATE INDEX seats_by_age ON seats (owner, taken_at, table_id);
CREATE INDEX reviews_to_tally ON reviews (table_id, tallied, seq) WHERE tallied = 0;
CREATE INDEX reviews_by_kind ON reviews (table_id, seat, kind, seq);
CREATE INDEX rounds_by_flaw ON rounds (table_id, seat, flawed, number);
CREATE INDEX rooms_by_creator ON rooms (creator);
CREATE INDEX teachers_by_owner ON teachers (owner);
CREATE INDEX tables_by_age ON tables (created_at, id);
CREATE INDEX homes_by_table ON homes (table_id);
CREATE INDEX rooms_by_age ON rooms (created_at, id);
COMMIT;
