//! An element's attributes, read with messages that name the one at fault.

use crate::error::{Error, Result, refuse};
use crate::sample::percentage;
use std::str::FromStr;

#[derive(Clone, Debug, Default)]
pub struct Attributes(pub Vec<(String, String)>);

impl Attributes {
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value.trim())
    }

    pub fn differ(&self, other: &Self, names: &[&str]) -> bool {
        names.iter().any(|name| self.text(name) != other.text(name))
    }

    pub fn read<T>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        let blame = |Error(cause)| Error(format!("The attribute \"{name}\" is wrong. {cause}"));
        self.text(name).map(parse).transpose().map_err(blame)
    }

    pub fn parsed<T: FromStr<Err = Error>>(&self, name: &str) -> Result<Option<T>> {
        self.read(name, str::parse)
    }
}

pub fn whole_number(text: &str) -> Result<u32> {
    text.trim().parse().or_else(|_| refuse!("\"{text}\" is not a whole number."))
}

pub fn share(text: &str) -> Result<f64> {
    percentage(text).map_or_else(|| refuse!("\"{text}\" is not a share from 0% to 100%."), Ok)
}
