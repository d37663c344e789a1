//! Reads plain JavaScript data into anything that derives `Deserialize`.
//!
//! serde compiles a deserializer anew for each type, and `serde-wasm-bindgen`'s accepts every
//! encoding of each. This one takes only what `to_js` writes, and keeps its logic out of the
//! generic functions, which makes it a fraction of the size.

use super::convert::{exactly, field, show};
use js_sys::{Array, Object};
use serde::de::value::U32Deserializer;
use serde::de::{self, DeserializeSeed, Expected, Unexpected, Visitor};
use std::fmt;
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, Mismatch>;
type Names = &'static [&'static str];

/// Why the data does not fit the type. One word wide, since every generic function returns it.
#[derive(Debug)]
pub struct Mismatch(JsValue);

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.as_string().unwrap_or_default())
    }
}

impl std::error::Error for Mismatch {}

impl de::Error for Mismatch {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(message.to_string().into())
    }

    // serde's own wording of these two would link the formatting of floats.
    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::custom(format_args!("expected {expected}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }
}

pub struct Deserializer(pub JsValue);

impl Deserializer {
    fn expected(&self, what: &str) -> Mismatch {
        de::Error::custom(format_args!("expected {what}, not {}", show(&self.0)))
    }

    #[inline(never)]
    fn boolean(self) -> Result<bool> {
        self.0.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    #[inline(never)]
    fn number(self) -> Result<f64> {
        self.0.as_f64().ok_or_else(|| self.expected("a number"))
    }

    #[inline(never)]
    fn whole<T: TryFrom<u64>>(self) -> Result<T> {
        let number = self.0.as_f64().and_then(exactly);
        number.ok_or_else(|| self.expected("a whole number within range"))
    }

    #[inline(never)]
    fn string(self) -> Result<String> {
        self.0.as_string().ok_or_else(|| self.expected("a string"))
    }

    /// Typed arrays and other iterables count as lists.
    #[inline(never)]
    fn items(self) -> Result<Items> {
        if self.0.is_object() && js_sys::Symbol::iterator().js_in(&self.0) {
            return Ok(Items { array: Array::from(&self.0), next: 0 });
        }
        Err(self.expected("an array"))
    }

    fn object(self) -> Result<Object> {
        if self.0.is_object() {
            Ok(self.0.unchecked_into())
        } else {
            Err(self.expected("an object"))
        }
    }

    /// Keys and values by turns.
    #[inline(never)]
    fn entries(self) -> Result<Items> {
        Ok(Items { array: Object::entries(&self.object()?).flat(1), next: 0 })
    }

    #[inline(never)]
    fn fields(self, names: Names) -> Result<Fields> {
        Ok(Fields { object: self.object()?, names, next: 0, value: JsValue::UNDEFINED })
    }

    /// A variant is its name alone, or an object whose one key is its name.
    #[inline(never)]
    fn variant(self, names: Names) -> Result<Variant> {
        let (name, content) =
            match self.0.is_object().then(|| Deserializer(self.0.clone()).entries()) {
                Some(Ok(Items { array, .. })) if array.length() == 2 => {
                    (array.get(0), array.get(1))
                }
                _ => (self.0, JsValue::UNDEFINED),
            };
        let text = name.as_string();
        match names.iter().position(|&known| Some(known) == text.as_deref()) {
            Some(index) => Ok(Variant { index: index as u32, content: Deserializer(content) }),
            None => Err(Deserializer(name).expected(&format!("one of {}", names.join(", ")))),
        }
    }
}

macro_rules! scalars {
    ($($method:ident: $read:ident => $visit:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.$read()?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Deserializer {
    type Error = Mismatch;

    scalars! {
        deserialize_bool: boolean => visit_bool,
        deserialize_u8: whole => visit_u8,
        deserialize_u16: whole => visit_u16,
        deserialize_u32: whole => visit_u32,
        deserialize_u64: whole => visit_u64,
        deserialize_f32: number => visit_f64,
        deserialize_f64: number => visit_f64,
        deserialize_string: string => visit_string,
        deserialize_seq: items => visit_seq,
        deserialize_map: entries => visit_map,
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 char str bytes byte_buf unit unit_struct tuple_struct identifier
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match (self.0.as_bool(), self.0.as_f64(), self.0.as_string()) {
            (Some(flag), ..) => visitor.visit_bool(flag),
            (_, Some(number), _) if number as i64 as f64 == number => {
                visitor.visit_i64(number as i64)
            }
            (_, Some(number), _) => visitor.visit_f64(number),
            (.., Some(text)) => visitor.visit_string(text),
            _ if self.0.is_null_or_undefined() => visitor.visit_unit(),
            _ if Array::is_array(&self.0) => self.deserialize_seq(visitor),
            _ => self.deserialize_map(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null_or_undefined() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: Names,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_map(self.fields(names)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: Names,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_enum(self.variant(names)?)
    }
}

struct Items {
    array: Array,
    next: u32,
}

impl Items {
    #[inline(never)]
    fn take(&mut self) -> Option<Deserializer> {
        self.next += 1;
        (self.next <= self.array.length()).then(|| Deserializer(self.array.get(self.next - 1)))
    }
}

impl<'de> de::SeqAccess<'de> for Items {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.take().map(|item| seed.deserialize(item)).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Items {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(self.take().unwrap_or(Deserializer(JsValue::UNDEFINED)))
    }
}

/// Fields and variants go to serde by their index, so that no type needs code to compare names.
/// That rules out `#[serde(alias)]`, which adds to the names but not to the indexes.
struct Fields {
    object: Object,
    names: Names,
    next: usize,
    value: JsValue,
}

impl Fields {
    /// The index of the next field that is present.
    #[inline(never)]
    fn advance(&mut self) -> Option<u32> {
        loop {
            self.value = field(&self.object, self.names.get(self.next)?);
            self.next += 1;
            if !self.value.is_undefined() {
                return Some(self.next as u32 - 1);
            }
        }
    }
}

impl<'de> de::MapAccess<'de> for Fields {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.advance().map(|index| seed.deserialize(U32Deserializer::new(index))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(Deserializer(std::mem::take(&mut self.value)))
    }
}

struct Variant {
    index: u32,
    content: Deserializer,
}

impl<'de> de::EnumAccess<'de> for Variant {
    type Error = Mismatch;
    type Variant = Deserializer;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Deserializer)> {
        Ok((seed.deserialize(U32Deserializer::new(self.index))?, self.content))
    }
}

impl<'de> de::VariantAccess<'de> for Deserializer {
    type Error = Mismatch;

    fn unit_variant(self) -> Result<()> {
        if self.0.is_null_or_undefined() { Ok(()) } else { Err(self.expected("no value")) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.items()?)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: Names, visitor: V) -> Result<V::Value> {
        visitor.visit_map(self.fields(names)?)
    }
}
