-- Rows become tuples

CREATE TABLE accounts (name text PRIMARY KEY, balance int);

-- start
-- parts: sql offsets
-- Two rows are stored as two tuples. The first goes to the very end of the page.
INSERT INTO accounts VALUES
  ('alice', 100), ('bruno', 250);

-- Each new tuple goes next to the last, and gets a small numbered pointer at the page's start.
INSERT INTO accounts VALUES
  ('carol', 75), ('diego', 10);
