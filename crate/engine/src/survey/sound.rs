//! Whether a page is free of damage, for those who need not know which.

use crate::page::tuple::HEADER_SIZE;
use crate::page::*;

/// The same as `page.problems().is_empty()`, which has the last word on any page that looks odd.
pub fn is_sound(page: &Page) -> bool {
    looks_sound(page) || page.problems().is_empty()
}

fn looks_sound(page: &Page) -> bool {
    let (lower, upper) = (page.lower(), page.upper());
    let has_sound_header = (page.page_size(), page.layout_version()) == (BLCKSZ, LAYOUT_VERSION)
        && page.u16_at(pd::FLAGS) <= PD_HAS_FREE_LINES | PD_PAGE_FULL | PD_ALL_VISIBLE
        && page.special() == BLCKSZ
        && (PAGE_HEADER_SIZE..=upper).contains(&lower)
        && lower.is_multiple_of(ITEM_ID_SIZE)
        && upper <= BLCKSZ
        && usize::from(page.max_offset()) <= MAX_TUPLES;
    if !has_sound_header {
        return false;
    }

    // A server leaves no holes, so each tuple must end where another starts.
    let mut ends = [0u16; BLCKSZ / MAXALIGN];
    let mut is_redirected_to = [false; MAX_TUPLES + 1];
    let mut tuples = 0;
    for (lp, id) in (1..).zip(super::pointers(page)) {
        let is_sound = match (id.state(), page.item_at(id)) {
            (LpState::Normal, Some(tuple)) => {
                ends[id.offset() / MAXALIGN] = id.extent().end as u16;
                tuples += 1;
                let header = &tuple.header;
                let leads_back = header.is_hot_updated() && header.ctid.offset <= lp;
                tuple.data().is_some()
                    && HEADER_SIZE + header.bitmap_size() <= header.hoff.into()
                    && !(leads_back && is_in_cycle(page, lp))
            }
            (LpState::Normal, None) => false,
            (LpState::Redirect, _) => {
                !id.has_storage()
                    && is_heap_only(page, id.target())
                    && !std::mem::replace(&mut is_redirected_to[usize::from(id.target())], true)
            }
            (LpState::Unused | LpState::Dead, _) => !id.has_storage(),
        };
        if !is_sound {
            return false;
        }
    }
    let next = |at: usize, _| ends.get(at / MAXALIGN).map(|&end| end.into()).filter(|&end| end > 0);
    upper.is_multiple_of(MAXALIGN) && (0..tuples).try_fold(upper, next) == Some(BLCKSZ)
}

#[inline(never)]
fn is_heap_only(page: &Page, lp: OffsetNumber) -> bool {
    page.tuple(lp).is_some_and(|tuple| tuple.header.is_heap_only())
}

/// Whether `lp` is the highest member of a cycle of versions.
#[inline(never)]
fn is_in_cycle(page: &Page, lp: OffsetNumber) -> bool {
    let later = std::iter::successors(page.hot_successor(lp), |&at| page.hot_successor(at));
    later.take(MAX_TUPLES).find(|&member| member >= lp) == Some(lp)
}
