//! The wrapping of a story's file, and the plain values of which its body is made.

use crate::error::{Error, Result, refuse};
use crate::zlib::Inflate;
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

const MAGIC: &str = "pgstory";
const FORMAT: u32 = 1;
const MAX_BYTES: usize = 64 << 20;
const MAX_CHANGED_PAGES: usize = 4096;
/// In all lists together. A few bytes could otherwise ask for gigabytes.
const MAX_LIST_ITEMS: usize = 1_000_000;
/// A number takes seven bits to the byte, the lowest first. The eighth says that more follow.
const MORE: u8 = 0x80;

/// Blanks and line breaks count for nothing, so a story may be wrapped and indented.
pub fn unwrap(text: &str, inflate: Inflate) -> Result<Vec<u8>> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let head = text.strip_prefix(MAGIC).and_then(|rest| rest.split_once('.'));
    let Some((Ok(format), base64)) = head.map(|(format, rest)| (format.parse::<u32>(), rest))
    else {
        refuse!(
            "This is not a story, which starts with \"{MAGIC}{FORMAT}.\". Record one from SQL with \
             compactify --sql."
        );
    };
    if format != FORMAT {
        refuse!("This story is of format {format}, which needs a later release of compactify.");
    }
    let base64: Vec<u8> = base64.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed = URL_SAFE_NO_PAD.decode(base64).unwrap_or_default();
    match inflate(&packed, MAX_BYTES + 1) {
        Some(bytes) if bytes.len() <= MAX_BYTES => Ok(bytes),
        Some(_) => Err(damaged("it unpacks to more than a story can hold")),
        None => Err(damaged("it is cut short, or some of its characters have changed")),
    }
}

pub fn damaged(how: &str) -> Error {
    Error(format!("The story is damaged: {how}. Copy or record it again."))
}

pub struct Body<'a> {
    rest: &'a [u8],
    list_items: usize,
    pages: usize,
}

impl<'a> Body<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, list_items: 0, pages: 0 }
    }

    pub fn raw(&mut self, length: usize) -> Result<&'a [u8]> {
        let split = self.rest.split_at_checked(length);
        let (bytes, rest) = split.ok_or_else(|| damaged("it ends too soon"))?;
        self.rest = rest;
        Ok(bytes)
    }

    pub fn number(&mut self) -> Result<u32> {
        let mut value = 0u64;
        for shift in (0..u32::BITS).step_by(7) {
            let byte = self.raw(1)?[0];
            value |= u64::from(byte & !MORE) << shift;
            if let (0, Ok(value)) = (byte & MORE, value.try_into()) {
                return Ok(value);
            }
        }
        Err(out_of_range())
    }

    pub fn up_to(&mut self, most: usize) -> Result<usize> {
        Some(self.number()? as usize).filter(|&value| value <= most).ok_or_else(out_of_range)
    }

    /// Counts 0, -1, 1, -2 and so on.
    pub fn signed(&mut self) -> Result<i32> {
        let value = self.number()?;
        let half = (value / 2) as i32;
        Ok(if value % 2 == 0 { half } else { -half - 1 })
    }

    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.up_to(1)? == 1)
    }

    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let length = self.number()?;
        self.raw(length as usize)
    }

    pub fn text(&mut self) -> Result<String> {
        str::from_utf8(self.bytes()?).map(str::to_owned).map_err(|_| damaged("a text is not UTF-8"))
    }

    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        if self.flag()? { read(self).map(Some) } else { Ok(None) }
    }

    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        for _ in 0..self.list_length(MAX_LIST_ITEMS)? {
            items.push(read(self)?);
        }
        Ok(items)
    }

    pub fn list_length(&mut self, most: usize) -> Result<usize> {
        let length = self.up_to(most.min(MAX_LIST_ITEMS - self.list_items))?;
        self.list_items += length;
        Ok(length)
    }

    pub fn count_page(&mut self) -> Result<()> {
        self.pages += 1;
        if self.pages <= MAX_CHANGED_PAGES { Ok(()) } else { Err(out_of_range()) }
    }

    pub fn finish(self) -> Result<()> {
        if self.rest.is_empty() { Ok(()) } else { Err(damaged("it goes on past its end")) }
    }
}

pub fn out_of_range() -> Error {
    damaged("a number is out of range")
}

/// Turns a guess into the bytes themselves.
pub fn add(guess: &mut [u8], difference: &[u8]) {
    for (byte, difference) in guess.iter_mut().zip(difference) {
        *byte = byte.wrapping_add(*difference);
    }
}
