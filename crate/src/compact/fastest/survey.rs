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
    /// For `fill`: each tuple's slot plus one.
    pub slots: Column,
    /// For `slide`: where each run ended, and how far it slid.
    pub runs: [[u16; 2]; MAX_TUPLES],
    /// For `fill`: a byte for each slot that a page can have.
    pub marks: [u8; BLCKSZ / MAXALIGN],
}

impl Default for Columns {
    fn default() -> Self {
        let zeros = [[0; LANES]; GROUPS];
        Self {
            offsets: zeros,
            lengths: zeros,
            slots: zeros,
            runs: [[0; 2]; MAX_TUPLES],
            marks: [0; BLCKSZ / MAXALIGN],
        }
    }
}

pub struct Survey {
    pub pointers: Pointers,
    pub line_pointers: usize,
    /// The pointers that have a tuple, and how many they are.
    pub stored: Set,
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
    let (lower, old_upper, special) = (work.page.lower(), work.page.upper(), work.page.special());
    let line_pointers = ((lower - PAGE_HEADER_SIZE) / ITEM_ID_SIZE).min(MAX_TUPLES);

    let (mut sums, mut stored) = (Sums::NONE, Set::EMPTY);
    each_group(
        work.page,
        line_pointers,
        #[inline(always)]
        |group, fields| stored.0[group] = sums.add(fields, work.columns, group),
    );

    let total = sums.total.reduce(Lanes::saturating_plus);
    let starts_below = |limit| Lanes::splat(limit).saturating_minus(sums.lowest);
    let overruns = sums.highest.saturating_minus(Lanes::splat(special));
    let doubtful = starts_below(old_upper).or(overruns).any() || total > special - lower;
    let mut pointers = Pointers { unused: 0, last_used: line_pointers as OffsetNumber };
    if doubtful || sums.least_flags.equals(Lanes::ZERO).any() {
        match count_unused(work.page, line_pointers).filter(|_| !doubtful) {
            Some(counted) => pointers = counted,
            None => return look_closer(work),
        }
    }
    Ok(Survey {
        pointers,
        line_pointers,
        stored,
        tuples: sums.tuples,
        total,
        longest: sums.longest.reduce(Lanes::max),
        upper: special - total,
        special,
        packed: !starts_below(special - total).any(),
    })
}

/// The survey only knows that something is odd. PostgreSQL's own loop names the damage, or else
/// clears the unused pointers that had bits set, after which a second survey passes.
#[cold]
#[inline(never)]
fn look_closer(work: &mut Work<'_, impl Observer<Event>>) -> Result<Survey> {
    let count = work.collect_items()?.count;
    work.check_extents(count)?;
    survey(work)
}

/// Gives nothing if an unused pointer has bits set.
#[inline(never)]
fn count_unused(page: &mut Page, line_pointers: usize) -> Option<Pointers> {
    let [mut count, mut stray_bits] = [Lanes::ZERO; 2];
    each_group(
        page,
        line_pointers,
        #[inline(always)]
        |_, [offsets, lengths, flags]| {
            let unused = flags.equals(Lanes::ZERO);
            // A comparison that holds gives -1, so subtracting it counts.
            count = count.minus(unused);
            stray_bits = stray_bits.or(offsets.or(lengths).and(unused));
        },
    );
    let ids = &page.0[PAGE_HEADER_SIZE..].as_chunks::<ITEM_ID_SIZE>().0[..line_pointers];
    (!stray_bits.any()).then(|| Pointers::new(ids, count.reduce(Lanes::plus)))
}

#[inline(always)]
fn each_group(page: &mut Page, line_pointers: usize, mut visit: impl FnMut(usize, [Lanes; 3])) {
    let (ids, whole) = (item_id_groups(page), line_pointers.min(MAX_TUPLES) / LANES);
    (0..whole).for_each(
        #[inline(always)]
        |group| visit(group, Lanes::unpack(&ids[group])),
    );
    // Lanes past the last pointer pose as dead pointers, which count for nothing.
    let beyond = Lanes::splat(line_pointers % LANES).below(Lanes::INDEXES.plus(Lanes::splat(1)));
    let [offsets, lengths, flags] = Lanes::unpack(&ids[whole]);
    visit(whole, [offsets, lengths.without(beyond), flags.or(beyond)]);
}

/// Running results, lane by lane. With any more of them, x86 runs out of registers.
struct Sums {
    tuples: usize,
    total: Lanes,
    longest: Lanes,
    /// The lowest start and the highest end of a tuple.
    lowest: Lanes,
    highest: Lanes,
    /// Zero if some pointer is unused.
    least_flags: Lanes,
}

impl Sums {
    const NONE: Self = Self {
        tuples: 0,
        total: Lanes::ZERO,
        longest: Lanes::ZERO,
        lowest: Lanes::new([u16::MAX; LANES]),
        highest: Lanes::ZERO,
        least_flags: Lanes::new([u16::MAX; LANES]),
    };

    /// Returns a bit for each pointer that has a tuple.
    #[inline(always)]
    fn add(
        &mut self,
        [offsets, lengths, flags]: [Lanes; 3],
        columns: &mut Columns,
        group: usize,
    ) -> u8 {
        let padding = Lanes::splat(MAXALIGN - 1);
        let lengths = lengths.plus(padding).without(padding);
        let empty = lengths.equals(Lanes::ZERO);
        let stored = !empty.bits();
        self.lowest = self.lowest.min(offsets.or(empty));
        let offsets = offsets.saturating_minus(empty);
        self.highest = self.highest.max(offsets.plus(lengths));
        self.tuples += stored.count_ones() as usize;
        self.total = self.total.saturating_plus(lengths);
        self.longest = self.longest.max(lengths);
        self.least_flags = self.least_flags.min(flags);

        columns.offsets[group] = offsets.numbers();
        columns.lengths[group] = lengths.numbers();
        stored
    }
}
