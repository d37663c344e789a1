-- Why the file does not shrink, and VACUUM FULL

-- Rows of about 2 kB, so that four fill a page.
CREATE TABLE events (id int PRIMARY KEY, payload text);

-- start
-- columns: id
-- Sixteen rows fill four pages.
INSERT INTO events
  SELECT n, repeat('x', 1950)
  FROM generate_series(1, 16) n;

-- Three rows in four are deleted, some from every page.
DELETE FROM events
  WHERE id % 4 <> 0;

-- VACUUM frees their space, and notes it in the free space map. It never moves a row to another page, so all four pages stay.
VACUUM events;

-- The space is not lost: new rows go there, and the file does not grow.
INSERT INTO events
  VALUES (17, repeat('x', 1950));

-- This delete leaves the last page with no live row.
DELETE FROM events WHERE id = 16;

-- VACUUM can give back empty pages at the end of the file, and only those.
VACUUM events;

-- VACUUM FULL copies the live rows into a new file and builds the index again. It locks out every reader while it does.
VACUUM FULL events;
