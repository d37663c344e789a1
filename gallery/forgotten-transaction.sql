-- The forgotten transaction

CREATE TABLE accounts (id int PRIMARY KEY, name text, balance int);
INSERT INTO accounts VALUES (1, 'alice', 100), (2, 'bob', 250), (3, 'carol', 75);

-- start
-- session: report
-- A report opens a transaction.
BEGIN ISOLATION LEVEL
  REPEATABLE READ;

-- Its first query takes a snapshot, which it keeps until it ends. Then its owner goes to lunch.
SELECT sum(balance) FROM accounts;

-- session: main
-- Work goes on. This delete commits, but the report must still see bob.
DELETE FROM accounts WHERE id = 2;

-- It must also still see alice's old balance.
UPDATE accounts SET balance = 80
  WHERE id = 1;

-- So VACUUM removes nothing. Both old tuples are "dead but not yet removable".
VACUUM accounts;

-- session: report
-- The report ends, and nobody can see them any more.
COMMIT;

-- session: main
-- Now the same VACUUM removes both.
VACUUM accounts;
