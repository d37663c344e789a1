//! The pass over the line pointers: PostgreSQL's checks, and the sums that choose a method.

use super::set::Set;
use crate::compact::Pointers;
use crate::compact::lanes::{ItemIds, LANES, Lanes};
use crate::page::*;

/// Room for every index that a [`Set`] can yield, which saves the bounds checks.
pub const GROUPS: usize = size_of::<Set>();

/// Loops that do little take this many groups a turn, because V8 unrolls none of them.
pub const BATCH: usize = 4;
const FLAG_BITS: u32 = 2;
const ALIGN_BITS: u32 = MAXALIGN.ilog2();

/// A number for each line pointer, counted from 0, in groups that fill a vector.
pub type Column = [[u16; LANES]; GROUPS];

/// The line pointers, taken apart. Only the groups that the page has are up to date.
#[repr(C, align(16))]
pub struct Columns {
    /// Zero for a pointer without a tuple, like `lengths`.
    pub offsets: Column,
    /// Aligned.
    pub lengths: Column,
    /// For `fill`: the offsets of the holes.
    pub holes: [u16; MAX_TUPLES.next_power_of_two()],
    /// For `fill`: a byte for each slot that a page can have.
    pub marks: [u8; BLCKSZ / MAXALIGN],
    /// For `slide`: where each run ended, and how far it slid.
    pub runs: [[u16; 2]; MAX_TUPLES],
}

impl Default for Columns {
    fn default() -> Self {
        let zeros = [[0; LANES]; GROUPS];
        Self {
            offsets: zeros,
            lengths: zeros,
            runs: [[0; 2]; MAX_TUPLES],
            holes: [0; MAX_TUPLES.next_power_of_two()],
            marks: [0; BLCKSZ / MAXALIGN],
        }
    }
}

impl Columns {
    /// The offsets, with zeros up to the end of the last batch.
    #[inline(always)]
    pub fn batches(&self, survey: &PointerSurvey<'_>) -> &[[[u16; LANES]; BATCH]] {
        &self.offsets.as_chunks().0[..survey.groups().div_ceil(BATCH)]
    }
}

pub struct PointerSurvey<'a> {
    pub pointers: Pointers,
    pub line_pointers: usize,
    /// The pointers that have a tuple, and how many they are.
    pub stored: &'a Set,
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

impl PointerSurvey<'_> {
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

/// After this, every tuple lies within the tuple space, and together they fit the page. Gives
/// nothing if that is not so, or if an unused pointer has bits set.
#[inline(always)]
pub fn survey<'a>(
    page: &mut Page,
    columns: &mut Columns,
    stored: &'a mut Set,
) -> Option<PointerSurvey<'a>> {
    let (lower, old_upper, special) = (page.lower(), page.upper(), page.special());
    let line_pointers = ((lower - PAGE_HEADER_SIZE) / ITEM_ID_SIZE).min(MAX_TUPLES);

    let (mut sums, last) = (Sums::NONE, line_pointers / LANES);
    for group in 0..last {
        stored.0[group] = sums.add(fields(page, group), columns, group);
    }
    stored.add_last(last, sums.add(last_fields(page, line_pointers), columns, last));
    for group in 1..BATCH {
        columns.offsets[last + group] = [0; LANES];
    }

    let total = sums.total.reduce(Lanes::saturating_plus);
    let starts_below = |limit| Lanes::splat(limit).saturating_minus(sums.lowest);
    let overruns = Lanes::splat(special).below(sums.highest);
    if starts_below(old_upper).or(overruns).any() || total > special - lower {
        return None;
    }
    let pointers = match sums.counts.shifted_down(u8::BITS).reduce(Lanes::plus) {
        0 => Pointers { unused: 0, last_used: line_pointers as OffsetNumber },
        unused => check_unused(page, line_pointers, unused)?,
    };
    Some(PointerSurvey {
        pointers,
        line_pointers,
        stored,
        tuples: (last + 1) * LANES
            - sums.counts.and(Lanes::splat(u8::MAX.into())).reduce(Lanes::plus),
        total,
        longest: sums.longest.reduce(Lanes::max),
        upper: special - total,
        special,
        packed: !starts_below(special - total).any(),
    })
}

/// Gives nothing if one of the `unused` pointers has bits set.
#[inline(never)]
fn check_unused(page: &Page, line_pointers: usize, unused: usize) -> Option<Pointers> {
    let ids = &page.0[PAGE_HEADER_SIZE..].as_chunks().0[..line_pointers];
    let zeros: u32 = ids.iter().map(|&id| u32::from(u32::from_le_bytes(id) == 0)).sum();
    (zeros as usize == unused).then(|| Pointers::new(ids, unused))
}

#[inline(always)]
fn fields(page: &mut Page, group: usize) -> [Lanes; 2] {
    Lanes::unzip(&item_id_groups(page)[group])
}

/// Lanes past the last pointer pose as dead pointers, which count for nothing.
#[inline(always)]
fn last_fields(page: &mut Page, line_pointers: usize) -> [Lanes; 2] {
    let [offsets, rest] = fields(page, line_pointers / LANES);
    let beyond = Lanes::splat(line_pointers % LANES).below(Lanes::INDEXES.plus(Lanes::splat(1)));
    [offsets, rest.without(beyond).or(beyond.shifted_down(u16::BITS - FLAG_BITS))]
}

/// Running results, lane by lane. With any more of them, x86 runs out of registers.
struct Sums {
    /// Of pointers without a tuple in the low byte, and of unused ones in the high byte.
    counts: Lanes,
    total: Lanes,
    longest: Lanes,
    /// The lowest start and the highest end of a tuple.
    lowest: Lanes,
    highest: Lanes,
}

impl Sums {
    const NONE: Self = Self {
        counts: Lanes::ZERO,
        total: Lanes::ZERO,
        longest: Lanes::ZERO,
        lowest: Lanes::new([u16::MAX; LANES]),
        highest: Lanes::ZERO,
    };

    /// Returns a bit for each pointer that has a tuple.
    #[inline(always)]
    fn add(&mut self, [offsets, rest]: [Lanes; 2], columns: &mut Columns, group: usize) -> u8 {
        let padded = rest.saturating_plus(Lanes::splat((MAXALIGN - 1) << FLAG_BITS));
        let lengths = padded.shifted_down(FLAG_BITS + ALIGN_BITS).shifted_up(ALIGN_BITS);
        let unused = rest.shifted_up(u16::BITS - FLAG_BITS).equals(Lanes::ZERO);
        let empty = lengths.equals(Lanes::ZERO);
        let offsets = offsets.or(empty);
        self.lowest = self.lowest.min(offsets);
        let offsets = offsets.minus(empty);
        self.highest = self.highest.max(offsets.capped_plus(lengths));
        // A comparison that holds gives -1, so this counts lanes.
        self.counts = self.counts.minus(empty).minus(unused.shifted_up(u8::BITS));
        self.total = self.total.saturating_plus(lengths);
        self.longest = self.longest.max(lengths);

        columns.offsets[group] = offsets.numbers();
        columns.lengths[group] = lengths.numbers();
        !empty.bits()
    }
}
