CREATE TABLE customer_orders (order_id bigint PRIMARY KEY, customer_email text UNIQUE, status text, placed_at timestamptz, total numeric, tags jsonb, note text);
INSERT INTO customer_orders VALUES (1000001, 'alice@example.com', 'new', '2024-01-01', 19.99, '{"a":1}', NULL), (1000002, 'bob@example.com', 'shipped <b>', '2024-02-01', 5, '[]', repeat('long ', 50)), (1000003, '山田@example.jp', 'new', '2024-03-01', 7, null, 'x');
-- session: batch
BEGIN;
UPDATE customer_orders SET status = 'paid' WHERE order_id = 1000001;
-- session: backup
BEGIN ISOLATION LEVEL REPEATABLE READ;
SELECT order_id, status, total FROM customer_orders;
-- session: batch
ROLLBACK;
-- session: main
-- highlight: order_id = 1000003
-- parts: +hints
DELETE FROM customer_orders WHERE order_id = 1000002;
UPDATE customer_orders SET total = 8 WHERE order_id = 1000003;
-- session: backup
COMMIT;
-- session: main
VACUUM customer_orders;
ALTER TABLE customer_orders DROP COLUMN status;
