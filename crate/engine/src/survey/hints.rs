//! What one tuple's hint bits say of a transaction holds for the page's other tuples too.

use crate::page::tuple::*;
use crate::page::{MAX_TUPLES, Outcome, Xid};

/// Each tuple can name two transactions, and some places must stay free.
const PLACES: usize = (2 * MAX_TUPLES + 1).next_power_of_two();

/// A hash table. Transactions come in sequence, so they are their own hashes.
pub struct Hints {
    xids: [u32; PLACES],
    outcomes: [Option<Outcome>; PLACES],
}

impl Hints {
    pub const NONE: Self = Self { xids: [0; PLACES], outcomes: [None; PLACES] };

    /// By number, no transaction of which this header's hints can tell is higher.
    #[inline(always)]
    pub fn highest_in(header: &TupleHeader) -> u32 {
        // The deleter of an insert that rolled back has rolled back too.
        let tells_of_xmax = header.has(HEAP_XMAX_INVALID | HEAP_XMAX_COMMITTED | HEAP_XMIN_INVALID);
        let xmin = header.xmin.0 * u32::from(header.has(HEAP_XMIN_FROZEN));
        xmin.max(header.xmax.0 * u32::from(tells_of_xmax))
    }

    #[inline(always)]
    pub fn read(&mut self, header: &TupleHeader) {
        // A frozen `t_xmin` may be from another epoch, and so another transaction.
        if let Some(outcome) = header.xmin_hint().filter(|_| !header.is_frozen()) {
            self.learn(header.xmin, outcome);
        }
        // A lock gets its hint however its transaction ends.
        if header.xmax != Xid::INVALID
            && !header.has(HEAP_XMAX_IS_MULTI)
            && !header.is_only_locked()
        {
            if header.has(HEAP_XMAX_INVALID) {
                self.learn(header.xmax, Outcome::Aborted);
            } else if header.has(HEAP_XMAX_COMMITTED) {
                self.learn(header.xmax, Outcome::Committed);
            }
        }
    }

    #[inline(always)]
    pub fn outcome(&self, xid: Xid) -> Option<Outcome> {
        self.outcomes[self.place(xid)]
    }

    /// A commit is the plainer proof, and stands.
    #[inline(always)]
    fn learn(&mut self, xid: Xid, outcome: Outcome) {
        let place = self.place(xid);
        if self.outcomes[place] != Some(Outcome::Committed) {
            (self.xids[place], self.outcomes[place]) = (xid.0, Some(outcome));
        }
    }

    #[inline(always)]
    fn place(&self, Xid(xid): Xid) -> usize {
        let mut place = xid as usize % PLACES;
        while self.outcomes[place].is_some() && self.xids[place] != xid {
            place = (place + 1) % PLACES;
        }
        place
    }
}
