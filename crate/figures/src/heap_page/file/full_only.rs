//! For `#[serde(with)]` on what only the full script brings about, so that a light one need not
//! link the conversions.

use compactify_kit::IS_FULL;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

pub fn serialize<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
    if IS_FULL { value.serialize(to) } else { to.serialize_none() }
}

pub fn deserialize<'a, T: Deserialize<'a>, D: Deserializer<'a>>(from: D) -> Result<T, D::Error> {
    if IS_FULL { T::deserialize(from) } else { Err(Error::missing_field("file")) }
}
