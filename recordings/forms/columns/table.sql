create table u (
    id serial primary key, yes boolean, big bigint not null default 0, small smallint, "Mixed, Case" varchar(20),
    price numeric(12, 4) check (price <> 1), ratio double precision, single real, born date, noon time,
    seen timestamp(3) with time zone, span interval, key uuid, raw bytea, code char(3), place point, long text);
