-- Freezing

CREATE TABLE accounts (id int PRIMARY KEY, name text, balance int);

-- start
-- Each tuple's xmin names the transaction that wrote it. Those IDs have 32 bits, so they come round again.
INSERT INTO accounts VALUES
  (1, 'alice', 100), (2, 'bob', 250);

-- A later transaction has a later ID.
INSERT INTO accounts
  VALUES (3, 'carol', 75);

-- A plain VACUUM marks the page all-visible. The tuples are young, so it leaves them unfrozen.
VACUUM accounts;

-- Freezing sets two bits that mean "older than every transaction". The page is now all-frozen, and every VACUUM can skip it.
VACUUM (FREEZE) accounts;

-- One write clears both marks in the visibility map. The other tuples stay frozen.
UPDATE accounts SET balance = 80
  WHERE id = 1;
