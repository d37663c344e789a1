-- Who can still see it

CREATE TABLE accounts (name text PRIMARY KEY, balance int);
INSERT INTO accounts VALUES ('alice', 100), ('bruno', 250), ('carol', 75), ('diego', 10);

-- start
-- parts: sql sessions state
-- session: report
-- hide
BEGIN ISOLATION LEVEL REPEATABLE READ;

-- A long report begins, in a session of its own. It sees all four rows.
SELECT sum(balance) FROM accounts;

-- session: main
-- Someone deletes bruno. The report must go on seeing him.
DELETE FROM accounts
  WHERE name = 'bruno';

-- So VACUUM has to leave his tuple alone.
VACUUM accounts;

-- session: report
-- The report ends. Now nobody can see bruno: his tuple is dead.
COMMIT;
