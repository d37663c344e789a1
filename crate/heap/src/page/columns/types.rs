//! The built-in types whose storage is known, by all the names that SQL has for them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    Bool,
    /// `"char"`, in quotes: one byte.
    Char,
    Int2,
    Int4,
    Int8,
    /// `oid`, `xid` and their kin.
    Unsigned,
    Float4,
    Float8,
    Date,
    Time,
    Timestamp,
    TimestampTz,
    Interval,
    Uuid,
    Name,
    Text,
    Numeric,
    /// Shown as hex: a length, unless it varies, and an alignment.
    Bytes(Option<usize>, usize),
}

use Type::*;

#[rustfmt::skip]
const NAMES: &[(&str, Type)] = &[
    ("bool,boolean", Bool),
    ("\"char\"", Char),
    ("int2,smallint,smallserial,serial2", Int2),
    ("int4,int,integer,serial,serial4", Int4),
    ("int8,bigint,bigserial,serial8", Int8),
    ("oid,xid,cid,regclass,regproc,regtype", Unsigned),
    ("float4,real", Float4),
    ("float8,float,double precision", Float8),
    ("date", Date),
    ("time,time without time zone", Time),
    ("timestamp,timestamp without time zone", Timestamp),
    ("timestamptz,timestamp with time zone", TimestampTz),
    ("interval", Interval),
    ("uuid", Uuid),
    ("name", Name),
    ("text,varchar,character varying,char varying,char,character,bpchar,json,xml,citext", Text),
    ("numeric,decimal,dec", Numeric),
    ("bytea,jsonb,inet,cidr,bit,varbit,bit varying,tsvector", Bytes(None, 4)),
    ("money,pg_lsn,xid8", Bytes(Some(8), 8)),
    ("timetz,time with time zone", Bytes(Some(12), 8)),
    ("point", Bytes(Some(16), 8)),
    ("macaddr", Bytes(Some(6), 4)),
    ("tid", Bytes(Some(6), 2)),
];

impl Type {
    /// The type with a name in lower case, without its modifiers.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim_start_matches("pg_catalog.");
        let name = Some(name.trim_matches('"')).filter(|&bare| bare != "char").unwrap_or(name);
        NAMES.iter().find(|(names, _)| names.split(',').any(|known| known == name)).map(|row| row.1)
    }

    pub fn array(self) -> Self {
        Bytes(None, self.storage().1.max(4))
    }

    /// `typlen`, unless it varies, and `typalign` in bytes.
    pub fn storage(self) -> (Option<usize>, usize) {
        match self {
            Bool | Char => (Some(1), 1),
            Int2 => (Some(2), 2),
            Int4 | Unsigned | Float4 | Date => (Some(4), 4),
            Int8 | Float8 | Time | Timestamp | TimestampTz => (Some(8), 8),
            Interval => (Some(16), 8),
            Uuid => (Some(16), 1),
            Name => (Some(64), 1),
            Text | Numeric => (None, 4),
            Bytes(length, alignment) => (length, alignment),
        }
    }
}
