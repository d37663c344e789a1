import type { Ask, OpenSession } from "../server.js";

/** They hold VACUUM back as open sessions do, and go by the names that they were prepared under. */
export function preparedTransactions(ask: Ask): Promise<OpenSession[]> {
  return ask(`
    SELECT gid AS name, 'prepared' AS state, '' AS isolation, transaction::text::int8 AS xid, 0 AS xmin
    FROM pg_prepared_xacts WHERE database = current_database() ORDER BY prepared`);
}
