//! Freezing (`heap_prepare_freeze_tuple`): rids the tuples of IDs that would otherwise wrap around.
//!
//! Up to 15, each ID that is older than the limit goes. From 16 the limit only decides whether
//! the page is frozen, and then all that is older than the horizon goes.

use super::all_visible::tuples_are_visible_to_all;
use crate::page::tuple::*;
use crate::page::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Freezing {
    pub cause: FreezeCause,
    /// The tuples whose headers changed.
    pub lps: Vec<OffsetNumber>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FreezeCause {
    /// `VACUUM (FREEZE)`.
    Asked,
    /// An ID is older than `vacuum_freeze_min_age`, or its like for multixacts.
    Age,
    /// The page holds a multixact that has ended.
    Multixact,
    /// The page was written to the WAL in full anyway, and all of it can be frozen.
    FullPageImage,
}

/// Freezes a page that has just been pruned, if its version would.
pub fn freeze(page: &mut HeapPage, conditions: &Conditions, wrote_image: bool) -> Option<Freezing> {
    let freezer = Freezer {
        visibility: Visibility::of(page, conditions.oldest_xmin),
        server: page.server(),
        conditions,
        whole_page: page.version.freezes_whole_pages(),
        oldest_writer: oldest_writer(page),
    };
    let headers = || page.page.tuples().map(|(lp, tuple)| (lp, tuple.header));
    let is_frozen_for_good = |header: TupleHeader| freezer.frozen(header).xmax == Xid::INVALID;
    let cause = if conditions.freeze {
        FreezeCause::Asked
    } else if headers().any(|(_, header)| freezer.is_overdue(&header)) {
        FreezeCause::Age
    } else if headers().any(|(_, header)| freezer.must_lose_multixact(&header)) {
        FreezeCause::Multixact
    } else if wrote_image
        && freezer.whole_page
        && tuples_are_visible_to_all(page)
        && headers().all(|(_, header)| is_frozen_for_good(header))
    {
        FreezeCause::FullPageImage
    } else {
        return None;
    };

    let change = |(lp, header)| Some((lp, freezer.frozen(header))).filter(|new| new.1 != header);
    let changes: Vec<_> = headers().filter_map(change).collect();
    for &(lp, frozen) in &changes {
        page.page.edit_header(lp, |header| *header = frozen);
    }
    let lps: Vec<_> = changes.into_iter().map(|(lp, _)| lp).collect();
    (!lps.is_empty()).then_some(Freezing { cause, lps })
}

struct Freezer<'a> {
    visibility: Visibility<'a>,
    server: &'a ServerFacts,
    conditions: &'a Conditions,
    whole_page: bool,
    oldest_writer: Option<Xid>,
}

impl Freezer<'_> {
    fn frozen(&self, mut header: TupleHeader) -> TupleHeader {
        let is_inserted = self.visibility.insert_outcome(&header) != Some(Outcome::Running);
        if header.xmin.is_normal() && is_inserted && self.can_go(header.xmin) {
            header.infomask |= HEAP_XMIN_FROZEN;
        }
        let is_idle = self.visibility.delete_outcome(&header) == Some(Outcome::Aborted);
        if header.has(HEAP_XMAX_IS_MULTI) {
            self.without_multixact(header, is_idle)
        } else if header.xmax.is_normal() && is_idle && self.can_go(header.xmax) {
            without_xmax(header)
        } else {
            header
        }
    }

    /// `FreezeMultiXactId`. `is_idle` says that no delete or update in it counts.
    fn without_multixact(&self, header: TupleHeader, is_idle: bool) -> TupleHeader {
        let multixact = header.xmax.0;
        let updater = self.visibility.updater(&header).filter(|_| header.has_multixact_update());
        if self.is_past_cutoff(&header) {
            return match updater {
                Some(updater) if !is_idle || !self.can_go(updater) => with_xmax(header, updater, 0),
                _ if is_idle => without_xmax(header),
                _ => header,
            };
        }
        let members = self.server.members(multixact);
        let is_locked = members
            .iter()
            .any(|member| !member.mode.is_update() && self.server.is_running(member.xid));
        // With a lock still held the server makes a new multixact, whose ID we cannot know.
        if is_locked || !members.iter().any(|member| self.is_past_limit(member.xid)) {
            return header;
        }
        match (updater, self.visibility.delete_outcome(&header)) {
            (Some(updater), Some(Outcome::Committed)) => {
                with_xmax(header, updater, HEAP_XMAX_COMMITTED)
            }
            (Some(updater), _) if !is_idle => with_xmax(header, updater, 0),
            _ => without_xmax(header),
        }
    }

    /// `heap_tuple_should_freeze`.
    fn is_overdue(&self, header: &TupleHeader) -> bool {
        let is_overdue = |xid: Xid| xid.is_normal() && self.is_past_limit(xid);
        let by_xmax = if header.has(HEAP_XMAX_IS_MULTI) {
            header.has_upgraded_lock()
                || self.is_past_multixact_limit(header.xmax.0)
                || self.server.members(header.xmax.0).iter().any(|member| is_overdue(member.xid))
        } else {
            is_overdue(header.xmax)
        };
        by_xmax || !header.is_frozen() && is_overdue(header.xmin)
    }

    fn must_lose_multixact(&self, header: &TupleHeader) -> bool {
        header.has(HEAP_XMAX_IS_MULTI) && self.is_past_cutoff(header)
    }

    /// Whether freezing the tuple takes `xid` out of it.
    fn can_go(&self, xid: Xid) -> bool {
        let is_past = match self.whole_page {
            true => self.visibility.precedes_horizon(xid),
            false => self.is_past_limit(xid),
        };
        is_past && !self.server.is_running(xid)
    }

    fn is_past_limit(&self, xid: Xid) -> bool {
        let Conditions { freeze, freeze_limit, .. } = *self.conditions;
        self.visibility.precedes_horizon(xid)
            && (freeze || freeze_limit.is_some_and(|limit| xid.precedes(limit)))
    }

    /// Whether the tuple's multixact goes without a look at each of its members.
    fn is_past_cutoff(&self, header: &TupleHeader) -> bool {
        let multixact = header.xmax.0;
        header.has_upgraded_lock()
            || (self.whole_page || header.is_only_locked()) && self.is_over(multixact)
            || self.is_past_multixact_limit(multixact)
    }

    fn is_past_multixact_limit(&self, multixact: u32) -> bool {
        let Conditions { freeze, multixact_limit, .. } = *self.conditions;
        (freeze || multixact_limit.is_some_and(|limit| multixact_precedes(multixact, limit)))
            && self.is_over(multixact)
    }

    /// Whether it precedes `OldestMxact`: it has ended, and so have all before it, and every
    /// writer that was open when it was made.
    fn is_over(&self, multixact: u32) -> bool {
        let with_members = self.server.multixacts.iter().map(|(id, _)| id);
        let mut known = with_members.chain(self.server.multixact_updates.iter().map(|(id, _)| id));
        let is_held = |id| !multixact_precedes(multixact, id);
        let is_later =
            |member: &Member| self.oldest_writer.is_some_and(|writer| writer.precedes(member.xid));
        !self.conditions.oldest_multixact.is_some_and(is_held)
            && !self.server.members(multixact).iter().any(is_later)
            && !known.any(|id| is_held(id) && self.server.multixact_is_running(id))
    }
}

/// The oldest running transaction that has locked or changed a row, and so may join a multixact.
fn oldest_writer(page: &HeapPage) -> Option<Xid> {
    let server = page.server();
    server.oldest_running()?;
    let headers = page.page.tuples().map(|(_, tuple)| tuple.header);
    let alone = headers.filter(|header| !header.has(HEAP_XMAX_IS_MULTI)).map(|header| header.xmax);
    let members = server.multixacts.iter().flat_map(|(_, members)| members).map(|m| m.xid);
    alone.chain(members).filter(|&xid| server.is_running(xid)).reduce(Xid::older)
}

/// Multixact IDs wrap around too, but none of them is special.
fn multixact_precedes(one: u32, other: u32) -> bool {
    (one.wrapping_sub(other) as i32) < 0
}

fn with_xmax(header: TupleHeader, xmax: Xid, hint: u16) -> TupleHeader {
    TupleHeader { xmax, infomask: header.infomask & !HEAP_XMAX_BITS | hint, ..header }
}

fn without_xmax(header: TupleHeader) -> TupleHeader {
    let infomask2 = header.infomask2 & !(HEAP_HOT_UPDATED | HEAP_KEYS_UPDATED);
    TupleHeader { infomask2, ..with_xmax(header, Xid::INVALID, HEAP_XMAX_INVALID) }
}
