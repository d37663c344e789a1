-- A HOT chain

CREATE TABLE accounts (id int PRIMARY KEY, name text, balance int);

-- start
-- Two rows, each with an entry in the index on id.
INSERT INTO accounts VALUES
  (1, 'alice', 100), (2, 'bob', 250);

-- UPDATE writes a new version of the row. It fits on the same page and id is unchanged, so the index needs no new entry: a HOT update.
UPDATE accounts SET balance = 80
  WHERE id = 1;

-- The chain grows. A lookup enters at pointer 1, and follows it to the version that it may see.
UPDATE accounts SET balance = 60
  WHERE id = 1;

-- VACUUM removes the two old versions. Pointer 1 stays as a redirect, so the index entry is still right.
VACUUM accounts;

-- Changing an indexed column cannot be HOT. The new version gets an index entry of its own.
UPDATE accounts SET id = 3
  WHERE id = 2;
