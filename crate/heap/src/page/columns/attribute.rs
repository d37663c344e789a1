//! Columns as `pg_attribute` describes them, which is enough to step over a type of any name.

use super::{Column, Columns, Type};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute {
    pub name: String,
    pub type_name: String,
    /// `attlen`, unless it varies.
    pub length: Option<usize>,
    /// `attalign`, in bytes.
    pub alignment: usize,
}

impl Columns {
    pub fn of<'a>(attributes: impl Iterator<Item = &'a Attribute>) -> Self {
        let column = |Attribute { name, type_name, length, alignment }: &Attribute| Column {
            name: name.clone(),
            type_name: type_name.clone(),
            kind: Some(Type::named(type_name).unwrap_or(Type::Bytes(*length, *alignment))),
        };
        Self(attributes.map(column).collect())
    }
}
