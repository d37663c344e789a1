-- What DELETE leaves

CREATE TABLE accounts (id int PRIMARY KEY, name text, balance int);

-- start
-- Four rows become four tuples, stacked from the end of the page. Each has a line pointer, and the index leads to that.
INSERT INTO accounts VALUES
  (1, 'alice', 100), (2, 'bob', 250),
  (3, 'carol', 75), (4, 'dave', 10);

-- DELETE removes nothing. It stamps its transaction's ID on bob's tuple, as xmax.
DELETE FROM accounts WHERE id = 2;

-- Queries now pass over bob, but his bytes and his index entry are still there.
SELECT name FROM accounts;

-- VACUUM takes the tuple away and closes the hole. Then it removes the index entry, and frees the pointer.
VACUUM accounts;

-- The next row takes over the pointer that was bob's.
INSERT INTO accounts
  VALUES (5, 'erin', 0);
