//! An element's attributes, read with messages that name the one at fault.

use crate::Fact;
use compactify::error::{Error, Result, choose, refuse};
use compactify::page::Version;
use compactify::words::parse_share;
use serde::{Deserialize, Serialize};
use std::str::FromStr;
use tsify::Tsify;

/// Names and values. A form whose fields are named like attributes is read the same way.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct Attributes(pub Vec<(String, String)>);

impl From<&[Fact]> for Attributes {
    fn from(facts: &[Fact]) -> Self {
        Self(facts.iter().map(|fact| (fact.name.to_owned(), fact.value.clone())).collect())
    }
}

impl Attributes {
    pub fn has(&self, name: &str) -> bool {
        self.text(name).is_some()
    }

    pub fn without(&self, names: &[&str]) -> Self {
        Self(self.0.iter().filter(|(name, _)| !names.contains(&name.as_str())).cloned().collect())
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value.trim())
    }

    pub fn differ(&self, other: &Self, names: &[&str]) -> bool {
        names.iter().any(|name| self.text(name) != other.text(name))
    }

    pub fn read<T>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.text(name).map(parse).transpose().map_err(Self::blame(name))
    }

    pub fn blame(name: &str) -> impl Fn(Error) -> Error {
        move |Error(cause)| Error(format!("The value of \"{name}\" is wrong. {cause}"))
    }

    pub fn parsed<T: FromStr<Err = Error>>(&self, name: &str) -> Result<Option<T>> {
        self.read(name, str::parse)
    }
}

pub fn whole_number(text: &str) -> Result<u32> {
    large_number(text)?.try_into().or_else(|_| refuse!("{text} is too large."))
}

pub fn version(text: &str) -> Result<Version> {
    Version::new(whole_number(text)?)
}

/// With or without commas between the thousands.
pub fn large_number(text: &str) -> Result<u64> {
    let groups = text.trim().split(',');
    let grouped = groups.clone().skip(1).all(|group| group.len() == 3);
    let number = groups.collect::<String>().parse().ok().filter(|_| grouped);
    number.map_or_else(|| refuse!("\"{text}\" is not a whole number."), Ok)
}

/// Some of `choices`, with spaces between them.
pub fn some_of(what: &str, text: &str, choices: &[&'static str]) -> Result<Vec<&'static str>> {
    let names = text.split_ascii_whitespace();
    names.map(|name| choose(what, name, choices, |choice| choice)).collect()
}

/// `64`, or `40-200`.
pub fn range(text: &str) -> Result<(u32, u32)> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    Ok((whole_number(least)?, whole_number(most)?))
}

pub fn share(text: &str) -> Result<f64> {
    parse_share(text).map_or_else(|| refuse!("\"{text}\" is not a share from 0% to 100%."), Ok)
}
