//! The pass over the line pointers: PostgreSQL's checks, and the sums that choose a method.

use super::set::Set;
use crate::compact::lanes::{ItemIds, LANES, Lanes};
use crate::compact::{Event, Pointers, Work};
use crate::error::Result;
use crate::observer::Observer;
use crate::page::*;

/// Room for every index that a [`Set`] can yield, which saves the bounds checks.
pub const GROUPS: usize = size_of::<Set>();

/// A number for each line pointer, counted from 0, in groups that fill a vector.
pub type Column = [[u16; LANES]; GROUPS];

/// The line pointers, taken apart. Only the groups that the page has are up to date.
#[repr(align(16))]
pub struct Columns {
    /// Zero for a pointer without a tuple, like `lengths`.
    pub offsets: Column,
    /// Aligned.
    pub lengths: Column,
    /// For a method's own use.
    pub spare: Column,
    /// A byte for each slot that a page can have.
    pub marks: [u8; BLCKSZ / MAXALIGN],
    /// The pointers that have a tuple.
    pub stored: Set,
}

impl Default for Columns {
    fn default() -> Self {
        let zeros = [[0; LANES]; GROUPS];
        Self {
            offsets: zeros,
            lengths: zeros,
            spare: zeros,
            marks: [0; BLCKSZ / MAXALIGN],
            stored: Set::EMPTY,
        }
    }
}

pub struct Survey {
    pub pointers: Pointers,
    pub line_pointers: usize,
    pub tuples: usize,
    /// The aligned bytes of all tuples, and of the longest.
    pub total: usize,
    pub longest: usize,
    /// What `pd_upper` will be.
    pub upper: usize,
    pub special: usize,
    /// No tuple lies below `upper`, which leaves no room for a hole.
    pub packed: bool,
}

impl Survey {
    #[inline(always)]
    pub fn groups(&self) -> usize {
        self.line_pointers.div_ceil(LANES).min(GROUPS)
    }
}

/// The line pointer array in groups. Past `pd_lower` it holds whatever the page has there.
#[inline(always)]
pub fn item_id_groups(page: &mut Page) -> &mut [ItemIds] {
    &mut page.0[PAGE_HEADER_SIZE..].as_chunks_mut().0[..GROUPS]
}

/// After this, every tuple lies within the tuple space, and together they fit the page.
#[inline(always)]
pub fn survey(work: &mut Work<'_, impl Observer<Event>>) -> Result<Survey> {
    loop {
        if let Some(survey) = scan(work.page, work.columns) {
            return Ok(survey);
        }
        look_closer(work)?;
    }
}

/// The scan only knows that something is odd. PostgreSQL's own loop names the damage, or else
/// clears the unused pointers that had bits set, after which the scan passes.
#[cold]
fn look_closer(work: &mut Work<'_, impl Observer<Event>>) -> Result<()> {
    let survey = work.collect_items()?;
    work.check_extents(survey.count)
}

#[inline(always)]
fn scan(page: &mut Page, columns: &mut Columns) -> Option<Survey> {
    let (lower, old_upper, special) = (page.lower(), page.upper(), page.special());
    let line_pointers = usize::from(page.max_offset()).min(MAX_TUPLES);
    let (whole, rest) = (line_pointers / LANES, line_pointers % LANES);

    let ids = item_id_groups(page);
    let mut sums = Sums::NONE;
    for (group, ids) in ids[..whole].iter().enumerate() {
        sums.add(Lanes::unpack(ids), columns, group);
    }
    // Lanes past the last pointer pose as dead pointers, which count for nothing.
    let beyond = Lanes::splat(rest).below(Lanes::INDEXES.plus(Lanes::splat(1)));
    let [offsets, lengths, flags] = Lanes::unpack(&ids[whole]);
    sums.add([offsets, lengths.without(beyond), flags.or(beyond)], columns, whole);

    let total = sums.total.reduce(Lanes::saturating_plus);
    let starts_below = |limit| Lanes::splat(limit).minus(sums.lowest.min(Lanes::splat(limit)));
    let overruns = sums.highest.max(Lanes::splat(special)).minus(Lanes::splat(special));
    if sums.stray_bits.or(starts_below(old_upper)).or(overruns).any() || total > special - lower {
        return None;
    }

    let counts = sums.unused.reduce(Lanes::plus) as OffsetNumber;
    let mut pointers = Pointers { unused: counts, last_used: line_pointers as OffsetNumber };
    if pointers.unused > 0 {
        let used = page.item_ids().rfind(|&(_, id)| id != ItemId::UNUSED);
        pointers.last_used = used.map_or(0, |(lp, _)| lp);
    }
    Some(Survey {
        pointers,
        line_pointers,
        tuples: sums.stored.reduce(Lanes::plus),
        total,
        longest: sums.longest.reduce(Lanes::max),
        upper: special - total,
        special,
        packed: !starts_below(special - total).any(),
    })
}

/// Running results, lane by lane.
struct Sums {
    total: Lanes,
    longest: Lanes,
    /// The lowest start and the highest end of a tuple.
    lowest: Lanes,
    highest: Lanes,
    stored: Lanes,
    unused: Lanes,
    /// What unused pointers have in their other fields.
    stray_bits: Lanes,
}

impl Sums {
    const NONE: Self = Self {
        total: Lanes::ZERO,
        longest: Lanes::ZERO,
        lowest: Lanes::new([u16::MAX; LANES]),
        highest: Lanes::ZERO,
        stored: Lanes::ZERO,
        unused: Lanes::ZERO,
        stray_bits: Lanes::ZERO,
    };

    #[inline(always)]
    fn add(&mut self, [offsets, lengths, flags]: [Lanes; 3], columns: &mut Columns, group: usize) {
        // A comparison that holds gives -1, so subtracting it counts.
        let unused = flags.equals(Lanes::ZERO);
        self.unused = self.unused.minus(unused);
        self.stray_bits = self.stray_bits.or(offsets.or(lengths).and(unused));

        let stored = Lanes::ZERO.below(lengths);
        self.stored = self.stored.minus(stored);
        let offsets = offsets.and(stored);
        let padding = Lanes::splat(MAXALIGN - 1);
        let lengths = lengths.plus(padding).without(padding);
        self.total = self.total.saturating_plus(lengths);
        self.longest = self.longest.max(lengths);
        self.lowest = self.lowest.min(offsets.or(lengths.equals(Lanes::ZERO)));
        self.highest = self.highest.max(offsets.plus(lengths));

        columns.offsets[group] = offsets.numbers();
        columns.lengths[group] = lengths.numbers();
        columns.stored.0[group] = stored.bits();
    }
}
