asked AS (
  SELECT '' AS prefix, now - age(first::text::xid) + nth AS id
  FROM snapshot, doubts, generate_series(0, xids - 1) nth
  UNION ALL SELECT 'multixact ' || id || ' by ', now - age(xid)
  FROM snapshot, doubts, generate_series(0, multixacts - 1) nth,
    LATERAL (SELECT ((first_multixact + nth) & 4294967295)::text::xid AS id) ids,
    pg_get_multixact_members(CASE WHEN id <> '0' AND mxid_age(id) BETWEEN 1
      AND (SELECT max(mxid_age(datminmxid)) FROM pg_database) THEN id END)
  WHERE mode IN ('nokeyupd', 'upd'))
SELECT facts FROM server
UNION ALL (
  SELECT concat(prefix, nullif(min(id), max(id)) || ' to ', max(id), ' ', status)
  FROM asked, pg_xact_status(id::text::xid8) status WHERE id & 4294967295 > 2 AND status IS NOT NULL
  GROUP BY prefix, status, CASE WHEN status <> 'committed' THEN id END ORDER BY max(id));
