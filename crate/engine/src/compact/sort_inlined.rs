//! The first attempt to speed up [`sort`]: the same work, with the comparator compiled in.

use super::{About, Event, Pointers, Work, sort};
use crate::error::Result;
use crate::observer::Observer;

pub use sort::STAGES;

pub const ABOUT: About = About {
    label: "Inlined sort",
    summary: "The same comparisons and copies as the sort, without a call through a function \
              pointer for each comparison.",
    code: sort::ABOUT.code,
};

pub fn compact(work: &mut Work<'_, impl Observer<Event>>) -> Result<Pointers> {
    sort::sort_and_move(work, sort::by_falling_offset)
}
