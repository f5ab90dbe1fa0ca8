-- A file of the web table's store, version 2. Every later release has to open it.
PRAGMA application_id = 1215460467;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE moves (
    id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, step INTEGER NOT NULL,
    action TEXT NOT NULL, covered_seat INTEGER, PRIMARY KEY (id, step)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('first',0,'{"format": 1, "kind": "action", "type": "pass", "seat": 0, "cards": ["JS"]}',NULL);
INSERT INTO "moves" VALUES('first',1,'{"format": 1, "kind": "action", "type": "pass", "seat": 1, "cards": ["JH"]}',NULL);
INSERT INTO "moves" VALUES('first',2,'{"format": 1, "kind": "action", "type": "pass", "seat": 2, "cards": ["KD"]}',NULL);
INSERT INTO "moves" VALUES('first',3,'{"format": 1, "kind": "action", "type": "pass", "seat": 3, "cards": ["QH"]}',NULL);
INSERT INTO "moves" VALUES('first',4,'{"format": 1, "kind": "action", "type": "play", "seat": 1, "card": "4C"}',NULL);
INSERT INTO "moves" VALUES('first',5,'{"format": 1, "kind": "action", "type": "play", "seat": 2, "card": "JH"}',NULL);
INSERT INTO "moves" VALUES('first',6,'{"format": 1, "kind": "action", "type": "play", "seat": 3, "card": "7C"}',NULL);
INSERT INTO "moves" VALUES('first',7,'{"format": 1, "kind": "action", "type": "play", "seat": 0, "card": "QH"}',NULL);
INSERT INTO "moves" VALUES('first',8,'{"format": 1, "kind": "action", "type": "play", "seat": 3, "card": "8C"}',NULL);
INSERT INTO "moves" VALUES('first',9,'{"format": 1, "kind": "action", "type": "play", "seat": 0, "card": "TD"}',NULL);
INSERT INTO "moves" VALUES('first',10,'{"format": 1, "kind": "action", "type": "play", "seat": 1, "card": "JS"}',1);
CREATE TABLE people (
    id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, seat INTEGER NOT NULL,
    name TEXT NOT NULL, token TEXT NOT NULL, covered INTEGER NOT NULL, PRIMARY KEY (id, seat)
) WITHOUT ROWID;
INSERT INTO "people" VALUES('first',0,'North','north-token',0);
INSERT INTO "people" VALUES('first',1,'East','east-token',1);
CREATE TABLE tables (
    id TEXT PRIMARY KEY, ruleset TEXT NOT NULL, used REAL NOT NULL, deal TEXT, bot TEXT, next_table TEXT
);
INSERT INTO "tables" VALUES('first','{
  "format": 1,
  "kind": "ruleset",
  "rules": [
    {"rule": "Players", "count": 4},
    {"rule": "HeartPoints", "scale": "one"},
    {"rule": "LowestClubLeads", "any_club": false},
    {"rule": "Moon", "scoring": "choice", "needs_bonus": false},
    {"rule": "CardPoints", "card": "QS", "points": 13},
    {"rule": "Kitty", "size": 40, "goes_to": "first_penalty"},
    {"rule": "BreakHearts", "queen_breaks": false, "spare_queen": false, "queen_waits": false},
    {"rule": "FixedHands", "count": 1},
    {"rule": "PassCycle", "steps": ["left"], "count": 1}
  ]
}',1.79822851916510462761e+09,'{
  "format": 1,
  "kind": "state",
  "rules": [
    {"rule": "Players", "count": 4},
    {"rule": "HeartPoints", "scale": "one"},
    {"rule": "LowestClubLeads", "any_club": false},
    {"rule": "Moon", "scoring": "choice", "needs_bonus": false},
    {"rule": "CardPoints", "card": "QS", "points": 13},
    {"rule": "Kitty", "size": 40, "goes_to": "first_penalty"},
    {"rule": "BreakHearts", "queen_breaks": false, "spare_queen": false, "queen_waits": false},
    {"rule": "FixedHands", "count": 1},
    {"rule": "PassCycle", "steps": ["left"], "count": 1}
  ],
  "seed": "fd5a1bd7edca9cbb011ef0f2f8eed1d61fe80c32d05e2c37759caa1d9cb396da",
  "root": {"hand_number": 1, "dealer": 3, "scores": [0, 0, 0, 0], "results": [], "position": null, "actions": []},
  "deals": [
    {
      "hands": [["TD", "2S", "JS"], ["4C", "JH", "8S"], ["7D", "KD", "9H"], ["7C", "8C", "QH"]],
      "kitty": ["2C", "3C", "5C", "6C", "9C", "TC", "JC", "QC", "KC", "AC", "2D", "3D", "4D", "5D", "6D", "8D", "9D", "JD", "QD", "AD", "2H", "3H", "4H", "5H", "6H", "7H", "8H", "TH", "KH", "AH", "3S", "4S", "5S", "6S", "7S", "9S", "TS", "QS", "KS", "AS"],
      "stock": [],
      "mixed": null
    }
  ],
  "actions": []
}','beginner',NULL);
COMMIT;
