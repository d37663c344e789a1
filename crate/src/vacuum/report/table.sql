target AS MATERIALIZED (
  SELECT oid AS rel, relminmxid, reloptions, pg_relation_size(oid) / 8192 AS blocks
  FROM pg_class WHERE oid = 'my_table'::regclass)
SELECT concat_ws(' ', facts, 'blocks', blocks,
  'fillfactor', coalesce(substring(reloptions::text FROM 'fillfactor=([0-9]+)'), '100'),
  'indexes', (SELECT count(*) FROM pg_index WHERE indrelid = rel AND indisready),
  'dropped', (SELECT count(*) FROM pg_attribute WHERE attrelid = rel AND attisdropped))
FROM server, target
UNION ALL
SELECT concat_ws(' ', ( -- the transactions that no hint bit speaks for
    SELECT string_agg(concat(prefix, xid, ' ', pg_xact_status((now - age(xid))::text::xid8)), ' ')
    FROM (SELECT DISTINCT prefix, xid FROM heap_page_items(page), LATERAL (
        SELECT '', t_xmin WHERE t_infomask & 768 = 0
        UNION ALL SELECT '', t_xmax WHERE t_infomask & 7296 = 0
        UNION ALL SELECT 'multixact ' || t_xmax || ' by ', xid FROM pg_get_multixact_members(CASE
          WHEN t_infomask & 6272 = 4096 AND mxid_age(t_xmax) <= mxid_age(relminmxid) THEN t_xmax END)
        WHERE mode IN ('nokeyupd', 'upd')) writers (prefix, xid)
      WHERE t_infomask & 768 = 0 OR t_infomask & 3200 = 0) xids
    WHERE xid::text::int8 > 2 AND now > age(xid)),
  encode(page, 'hex'))
FROM snapshot, target, generate_series(0, blocks - 1) blkno,
  get_raw_page(rel::regclass::text, blkno::int) page
