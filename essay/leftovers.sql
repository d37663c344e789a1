-- What DELETE and UPDATE leave

CREATE TABLE accounts (name text PRIMARY KEY, balance int);

-- start
-- parts: sql xids
-- Each tuple carries the number of the transaction that wrote it, as xmin.
INSERT INTO accounts VALUES
  ('alice', 100), ('bruno', 250),
  ('carol', 75), ('diego', 10);

-- DELETE removes nothing. It stamps its own number on bruno's tuple, as xmax.
DELETE FROM accounts
  WHERE name = 'bruno';

-- UPDATE stamps the old tuple in the same way, and adds a new one. Now carol is on the page twice.
UPDATE accounts SET balance = 80
  WHERE name = 'carol';
