WITH snapshot AS MATERIALIZED (
  SELECT next, next + age((next & 4294967295)::text::xid) AS now -- what age() counts from
  FROM (SELECT pg_snapshot_xmax(pg_current_snapshot())::text::int8 AS next) snapshot),
holders AS ( -- whatever holds the horizon back
  SELECT unnest(ARRAY[backend_xid, CASE WHEN pid <> pg_backend_pid() THEN backend_xmin END]) AS xid
  FROM pg_stat_activity
  WHERE (datname IS NULL OR datname = current_database()) AND leader_pid IS NULL
    AND pid NOT IN (SELECT pid FROM pg_stat_progress_vacuum)
  UNION ALL SELECT transaction FROM pg_prepared_xacts WHERE database = current_database()
  UNION ALL SELECT xmin FROM pg_replication_slots),
server AS (
  SELECT concat_ws(' ', 'postgres', current_setting('server_version_num')::int / 10000,
    'horizon ' || ((now - (SELECT max(age(xid)) FROM holders WHERE xid IS NOT NULL)) & 4294967295)) AS facts
  FROM snapshot),
