-- Why a pointer stands between a tuple and the index

CREATE TABLE accounts (name text PRIMARY KEY, balance int);
INSERT INTO accounts VALUES ('alice', 100), ('bruno', 250), ('carol', 75), ('diego', 10);

-- start
-- parts: sql index offsets
-- The index knows only that diego has pointer 4. The pointer knows where his tuple lies.
SELECT balance FROM accounts
  WHERE name = 'diego';

-- hide
DELETE FROM accounts WHERE name = 'alice';

-- With alice deleted, VACUUM moves the other three. Their pointers follow, and their index entries need no change.
VACUUM accounts;
