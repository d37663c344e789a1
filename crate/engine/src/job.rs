//! Long work, cut into slices so that a worker can report on it as it goes.

use crate::error::Result;
use serde::{Serialize, de::DeserializeOwned};
use std::ops::Range;

/// Milliseconds since some moment, as `performance.now()` gives them.
pub type Clock<'a> = &'a dyn Fn() -> f64;

pub trait Job: Sized {
    const NAME: &str;
    type Request: Clone + Serialize + DeserializeOwned;
    type Report: Serialize + DeserializeOwned;

    fn new(request: Self::Request) -> Result<Self>;

    /// The bytes of the user's file that the next slice needs, if it needs any.
    fn wanted(&self) -> Option<Range<u64>> {
        None
    }

    /// Does one slice, of a tenth of a second or so.
    fn advance(&mut self, input: &[u8], clock: Clock<'_>) -> Result<Self::Report>;

    /// From 0 to 1. The job is over when it reaches 1.
    fn progress(&self) -> f64;
}
