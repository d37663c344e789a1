-- Every part of format 1. The story beside this was recorded once, and must never be made again.

CREATE TYPE mood AS ENUM ('glad', 'sad');
CREATE TABLE people (id int PRIMARY KEY, mood mood, padding text) WITH (fillfactor = 90);
CREATE INDEX by_mood ON people (mood);
-- start
-- columns: id, mood
-- Three rows, of which “one” has no mood.
INSERT INTO people SELECT n, (ARRAY['glad', 'sad'])[n]::mood, repeat('x', 1900) FROM generate_series(1, 3) n;
UPDATE people SET padding = repeat('y', 1900) WHERE id = 1;
-- session: reader
BEGIN ISOLATION LEVEL REPEATABLE READ;
SELECT id, mood FROM people ORDER BY id FOR KEY SHARE;
-- session: main
-- highlight: id = 2
UPDATE people SET mood = 'glad' WHERE id = 2;
UPDATE people SET mood = 'glad' WHERE id = 3;
INSERT INTO people VALUES (1, 'sad', '');
VACUUM VERBOSE people;
-- session: reader
COMMIT;
-- session: main
-- highlight:
DELETE FROM people WHERE id = 3;
VACUUM (FREEZE) people;
ALTER TABLE people ADD town text DEFAULT 'Oslo';
VACUUM FULL people;
