//! Taking a figure elsewhere. Its state is its attributes, so a link and an embed hold just those.

pub mod embed;
pub mod link;
pub mod packed;

use crate::Fact;
use compactify::page::Page;

pub const NO_TIMES: &str = "It holds no measured times, so the reader measures afresh.";

pub fn fingerprint<'a>(pages: impl IntoIterator<Item = &'a Page>) -> u32 {
    let mut sum = adler2::Adler32::new();
    pages.into_iter().for_each(|page| sum.write_slice(&page.0));
    sum.checksum()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    pub attributes: Vec<Fact>,
    /// What the user should know of what it holds or leaves out. Often nothing.
    pub note: &'static str,
    /// False if it describes a stand-in, whose steps are not those on show.
    pub is_whole: bool,
}

impl Description {
    pub fn new(attributes: Vec<Fact>) -> Self {
        Self { attributes, note: "", is_whole: true }
    }

    pub fn noting(self, applies: bool, note: &'static str) -> Self {
        if applies { Self { note, ..self } } else { self }
    }
}

pub fn checksum(bytes: &[u8]) -> u32 {
    adler2::adler32_slice(bytes)
}
