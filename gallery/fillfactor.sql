-- Fillfactor

-- Rows of about 1 kB, so that eight fill a page.
CREATE TABLE notes (id int PRIMARY KEY, edits int, body text);

-- start
-- columns: id, edits
-- By default, INSERT fills a page to the brim.
INSERT INTO notes
  SELECT n, 0, repeat('x', 970)
  FROM generate_series(1, 8) n;

-- The new version does not fit, so it goes to another page. That is not HOT: the index needs a second entry.
UPDATE notes SET edits = 1
  WHERE id = 1;

-- A fillfactor of 75 tells INSERT to leave a quarter of each page free. The pages that exist do not change.
ALTER TABLE notes
  SET (fillfactor = 75);

-- Rewriting the table applies it: six rows to a page.
VACUUM FULL notes;

-- Now there is room beside the old version. The update is HOT, and the index is left alone.
UPDATE notes SET edits = 1
  WHERE id = 2;

-- The next update finds the page short of room, and prunes it first. The spare room is used again and again, with no VACUUM.
UPDATE notes SET edits = 2
  WHERE id = 2;
