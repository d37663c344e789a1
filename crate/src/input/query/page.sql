WITH target AS (SELECT 'my_table'::regclass AS rel, 0 AS blkno),
block AS MATERIALIZED (
  SELECT rel, blkno, relminmxid, relpersistence, relisshared, next,
    get_raw_page(rel::text, blkno) AS page,
    current_setting('server_version_num')::int / 10000 AS major,
    next + age((next & 4294967295)::text::xid) AS now -- what age() counts from, in 64 bits
  FROM target JOIN pg_class ON oid = rel,
    (SELECT pg_snapshot_xmax(pg_current_snapshot())::text::int8 AS next) snapshot),
tuples AS (
  SELECT t_xmin, t_xmax, t_infomask AS bits FROM block, heap_page_items(page) WHERE lp_flags = 1),
members AS MATERIALIZED ( -- of the multixacts that the server still has
  SELECT id, xid, mode
  FROM (SELECT DISTINCT t_xmax::text AS id FROM tuples, block
        WHERE bits & 4096 > 0 AND bits & 208 <> 128
          AND mxid_age(t_xmax) BETWEEN 1 AND mxid_age(relminmxid)) ids,
    pg_get_multixact_members(id::xid)),
outcomes AS ( -- of the transactions that no hint bit speaks for
  SELECT xid, CASE WHEN age(xid) <= 0 AND now - age(xid) >= next THEN 'in progress'
    WHEN now > age(xid) THEN pg_xact_status((now - age(xid))::text::xid8) END AS status
  FROM block, (SELECT t_xmin AS xid FROM tuples WHERE bits & 768 = 0
    UNION SELECT t_xmax FROM tuples WHERE bits & 7168 = 0 UNION SELECT xid FROM members) xids
  WHERE xid::text::int8 > 2),
holders AS ( -- whatever holds the horizon back
  SELECT unnest(ARRAY[backend_xid, CASE WHEN pid <> pg_backend_pid() THEN backend_xmin END]) AS xid
  FROM pg_stat_activity, block
  WHERE (datname IS NULL OR datname = current_database() OR relisshared) AND leader_pid IS NULL
    AND pid NOT IN (SELECT pid FROM pg_stat_progress_vacuum)
  UNION ALL SELECT transaction FROM pg_prepared_xacts, block
  WHERE database = current_database() OR relisshared
  UNION ALL SELECT xmin FROM pg_replication_slots),
horizon AS (
  SELECT CASE WHEN relpersistence = 't' AND major > 13 THEN next
    ELSE least(next, now - (SELECT max(age(xid)) FROM holders WHERE xid IS NOT NULL))
      - coalesce(current_setting('vacuum_defer_cleanup_age', true)::int, 0) END AS horizon
  FROM block),
facts AS (
  SELECT page, convert_to(concat_ws(chr(10), major, blkno, concat_ws(' ',
    'indexes=' || (SELECT count(*) FROM pg_index WHERE indrelid = rel AND indisready),
    'horizon=' || (nullif(horizon, next) & 4294967295),
    'freeze-limit=' || ((CASE WHEN major < 16 THEN horizon ELSE next END
      - least(current_setting('vacuum_freeze_min_age')::int,
              current_setting('autovacuum_freeze_max_age')::int / 2)) & 4294967295),
    'multixact-limit=' || ((mxid_age('1')::int8 + 1
      - least(current_setting('vacuum_multixact_freeze_min_age')::int,
              current_setting('autovacuum_multixact_freeze_max_age')::int / 2)) & 4294967295),
    (SELECT 'after-checkpoint' FROM pg_control_checkpoint() WHERE relpersistence = 'p'
      AND current_setting('full_page_writes')::bool AND (page_header(page)).lsn <= redo_lsn),
    CASE WHEN 'on' IN (current_setting('data_checksums'), current_setting('wal_log_hints'))
      THEN 'logs-hints' END,
    (SELECT string_agg(replace(status, 'in progress', 'running') || '=' || xid, ' ') FROM outcomes),
    (SELECT string_agg(list, ' ') FROM (SELECT 'multixact=' || id || ':'
      || string_agg(xid || '/' || mode, ',') AS list FROM members GROUP BY id) lists)),
    (SELECT string_agg(concat_ws(' ', attlen, attalign, coalesce((
        SELECT base.typname FROM pg_type own JOIN pg_type base USING (typoutput)
        WHERE own.oid = atttypid AND base.typtype = 'b' ORDER BY base.oid LIMIT 1), '-'),
      CASE WHEN attisdropped THEN '(dropped)' ELSE translate(attname, chr(10), ' ') END),
      chr(10) ORDER BY attnum) FROM pg_attribute WHERE attrelid = rel AND attnum > 0)
  ), 'UTF8') AS facts FROM block, horizon)
SELECT '0x' || encode('compactify'::bytea || int4send(length(facts)) || facts || page, 'hex') AS page
FROM facts;
