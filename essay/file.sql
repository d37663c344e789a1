-- Why the file does not shrink

CREATE TABLE events (id int PRIMARY KEY, payload text);

-- start
-- columns: id
-- parts: sql pages
-- Sixteen wide rows fill four pages.
INSERT INTO events
  SELECT n, repeat('x', 1950)
  FROM generate_series(1, 16) n;

-- Three rows in four are deleted, some from every page.
DELETE FROM events
  WHERE id % 4 <> 0;

-- VACUUM frees their space. But it never moves a row to another page, so all four pages stay.
VACUUM events;

-- VACUUM FULL copies the live rows into a new file. It locks out every reader while it does.
VACUUM FULL events;
