//! Your own algorithm: a compaction that is given as a list of copies.
//!
//! The list is replayed, each tuple's bytes are followed, and the pointers are rewritten to where
//! they arrive. A tuple is all of its aligned length, padding included.
//!
//! ```
//! use compactify::compact::{Area, Copy};
//! use compactify::own::{self, FaultKind, Survivor};
//! use compactify::page::{BLCKSZ, Conditions, Version};
//! use compactify::sample::Preset;
//!
//! let mut in_pointer_order = |tuples: &[Survivor]| {
//!     let mut upper = BLCKSZ;
//!     let slide = |&Survivor { offset, length, .. }: &Survivor| {
//!         upper -= length;
//!         Copy { from: Area::Page, from_offset: offset, to: Area::Page, to_offset: upper, length }
//!     };
//!     Ok(tuples.iter().map(slide).collect())
//! };
//! let conditions = Conditions::default();
//! let [tidy, churned] = [Preset::WideRows, Preset::Churned].map(|it| it.build(Version::DEFAULT));
//!
//! let pass = own::first_pass(&tidy, &mut in_pointer_order, &conditions)?.accept()?;
//! assert_eq!(pass.trace().bytes_moved, 2 * 2000);
//! let attempt = own::first_pass(&churned, &mut in_pointer_order, &conditions)?;
//! assert_eq!(attempt.fault.unwrap().kind, FaultKind::Overwrites);
//! # Ok::<(), compactify::error::Error>(())
//! ```

mod check;
mod fault;
mod judge;
mod layout;
mod ledger;
mod read;
mod replay;

pub use check::{AlgorithmCheck, Failure, MeanCost, check};
pub use fault::{Fault, FaultKind};
pub use layout::awkward_pages;
pub use read::{copy_from, holds_copies, read_copies};

use crate::compact::{About, Copy};
use crate::error::{Error, Result, refuse};
use crate::page::{Conditions, HeapPage, Page};
use crate::vacuum::{Pass, free_dead, scan};
use crate::words::number;
use serde::Serialize;

/// Enough to take a whole page through the buffer and back, four bytes at a time.
pub const MAX_COPIES: usize = 4096;

pub const ABOUT: About = About {
    label: "Your algorithm",
    summary: "Your own list of copies. Each tuple's bytes are followed, and its pointer is \
              rewritten to where they arrive.",
    code: &["make each of your copies, in order"],
};

/// A tuple that stays on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Survivor {
    pub lp: u16,
    pub offset: usize,
    /// Aligned to 8 bytes.
    pub length: usize,
}

/// Gets the survivors in pointer order. It is called once, and only if the pass compacts.
pub type Planner<'a> = &'a mut dyn FnMut(&[Survivor]) -> Result<Vec<Copy>>;

/// A pass that may have gone wrong.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// With a fault, its events stop at the damage, and `after` is the damaged page: only to show.
    pub pass: Pass,
    pub fault: Option<Fault>,
}

impl Attempt {
    /// Refuses a faulty one.
    pub fn accept(self) -> Result<Pass> {
        self.fault.map_or(Ok(self.pass), |fault| Err(Error(fault.message)))
    }
}

/// As [`first_pass_under`](crate::vacuum::first_pass_under).
pub fn first_pass(page: &HeapPage, planner: Planner, conditions: &Conditions) -> Result<Attempt> {
    attempt(page, planner, &|pass, compact| {
        (pass.pruned, pass.frozen) = scan(&mut pass.after, conditions, compact)?;
        Ok(())
    })
}

/// As [`second_pass`](crate::vacuum::second_pass).
pub fn second_pass(page: &HeapPage, planner: Planner) -> Result<Attempt> {
    attempt(page, planner, &|pass, compact| {
        pass.freed = free_dead(&mut pass.after, compact)?;
        Ok(())
    })
}

/// As [`compaction`](crate::vacuum::compaction).
pub fn compact(page: &HeapPage, planner: Planner) -> Result<Attempt> {
    attempt(page, planner, &|pass, compact| compact(&mut pass.after))
}

pub fn ensure_few_enough(copies: usize) -> Result<()> {
    if copies > MAX_COPIES {
        refuse!("There are too many copies: the limit for one page is {}.", number(MAX_COPIES));
    }
    Ok(())
}

type Compact<'a> = &'a mut dyn FnMut(&mut HeapPage) -> Result<()>;

fn attempt(
    page: &HeapPage,
    planner: Planner,
    run: &dyn Fn(&mut Pass, Compact) -> Result<()>,
) -> Result<Attempt> {
    page.ensure_sound()?;
    if !page.knows_layout() {
        refuse!("The page's layout is unknown, so there are no offsets to copy between.");
    }
    let (mut pass, mut events, mut damage) = (Pass::over(page), Vec::new(), None);
    if page.page.is_new() {
        return Ok(Attempt { pass, fault: None });
    }
    run(&mut pass, &mut |page| {
        let tuples = survivors(&page.page);
        let copies = planner(&tuples)?;
        ensure_few_enough(copies.len())?;
        // The rest of the pass reads tuples, so it goes on without the damage.
        let mut replayed = page.page.clone();
        match replay::replay(&mut replayed, page.version, &tuples, &copies, &mut events)? {
            None => page.page = replayed,
            Some(fault) => damage = Some((fault, replayed)),
        }
        Ok(())
    })?;
    pass.events = events;
    let fault = damage.map(|(fault, damaged)| {
        (pass.after.page, pass.frozen) = (damaged, None);
        fault
    });
    Ok(Attempt { pass, fault })
}

fn survivors(page: &Page) -> Vec<Survivor> {
    let stored = page.item_ids().filter(|(_, id)| id.holds_space());
    stored.map(|(lp, id)| Survivor { lp, offset: id.offset(), length: id.extent().len() }).collect()
}
