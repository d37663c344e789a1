//! `PageRepairFragmentation`: closes the holes that pruning leaves, by any of several algorithms.
//!
//! An algorithm is a file with an [`About`], its `STAGES` and a `compact` function, and a line in
//! the list below. It moves bytes only through [`Work`], so its trace cannot differ from what it
//! does.

// What the algorithms are made of.
mod lanes;
mod memmove;
mod qsort;
mod stage;
mod trace;
mod work;

pub use stage::Stage;
pub use trace::{Action, Area, Copy, Event, Trace};
pub use work::{Item, Workspace};

use crate::error::{Error, Result, choose, refuse};
use crate::observer::{Observer, Unobserved};
use crate::page::{MAX_TUPLES, MAXALIGN, PAGE_HEADER_SIZE, Page, Version};
use serde::{Deserialize, Serialize};
use work::{Pointers, Work};

/// How figures present an algorithm.
pub struct About {
    pub label: &'static str,
    pub summary: &'static str,
    /// Our own pseudocode. Events name its lines by their index.
    pub code: &'static [&'static str],
}

macro_rules! algorithms {
    ($($variant:ident: $name:literal => $module:ident,)*) => {
        $(mod $module;)*

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
        pub enum Algorithm {
            $(#[serde(rename = $name)] $variant),*
        }

        impl Algorithm {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn about(self) -> &'static About {
                match self { $(Self::$variant => &$module::ABOUT),* }
            }

            pub fn stages(self) -> &'static [Stage] {
                match self { $(Self::$variant => $module::STAGES),* }
            }

            #[inline(always)]
            fn compact<O: Observer<Event>>(
                self,
                page: &mut Page,
                version: Version,
                workspace: &mut Workspace,
                observer: &mut O,
            ) -> Result<()> {
                match self {
                    $(Self::$variant => {
                        Work::run(page, version, workspace, observer, $module::compact)
                    })*
                }
            }
        }
    };
}

algorithms! {
    Sort: "sort" => sort,
    SortInlined: "sort-inlined" => sort_inlined,
    CopyBuffer: "copy-buffer" => copy_buffer,
    Pg14: "pg14" => pg14,
    Fastest: "fastest" => fastest,
    FewestBytes: "fewest-bytes" => fewest_bytes,
}

impl Algorithm {
    /// The algorithm that `version` ships.
    pub fn of(version: Version) -> Self {
        if version.compacts_by_sorting() { Self::Sort } else { Self::Pg14 }
    }
}

impl std::str::FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("algorithm", name, Self::ALL, Self::name)
    }
}

/// Makes the free space of `page` one piece. Tuples move, and keep their numbers.
///
/// This makes PostgreSQL's own three checks, and refuses before it changes a tuple. Like them it
/// trusts the rest: rule out [`Page::layout_problems`] first.
#[inline]
pub fn repair_fragmentation(
    page: &mut Page,
    algorithm: Algorithm,
    version: Version,
    workspace: &mut Workspace,
    observer: &mut impl Observer<Event>,
) -> Result<()> {
    let (lower, upper, special) = (page.lower(), page.upper(), page.special());
    if !(PAGE_HEADER_SIZE <= lower && lower <= upper && upper <= special)
        || special > page.0.len()
        || !special.is_multiple_of(MAXALIGN)
        || usize::from(page.max_offset()) > MAX_TUPLES
    {
        refuse!("Corrupted page pointers: lower = {lower}, upper = {upper}, special = {special}.");
    }

    algorithm.compact(page, version, workspace, observer)
}

/// [`repair_fragmentation`], compiled for speed whoever calls it.
#[inline(never)]
pub fn repair_unobserved(
    page: &mut Page,
    algorithm: Algorithm,
    version: Version,
    workspace: &mut Workspace,
) -> Result<()> {
    repair_fragmentation(page, algorithm, version, workspace, &mut Unobserved)
}
