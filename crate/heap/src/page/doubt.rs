//! Transactions of which nothing proves how they ended, and the user's word on them.

use super::tuple::*;
use super::{HeapPage, OffsetNumber, Outcome, Visibility, Xid};
use crate::error::{Result, refuse};
use serde::Serialize;

/// A transaction of which the page does not say whether it committed. It is taken to have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Doubt {
    /// The ID in question: the tuples' `t_xmax`, or with `insert` their `t_xmin`.
    pub xmax: u32,
    /// Whether `xmax` is a multixact, which can never be marked as committed.
    pub multixact: bool,
    /// The tuples that are taken to be dead because of it, or with `insert` to be alive.
    pub lps: Vec<u16>,
    /// Set if the transaction only added tuples to this page.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub insert: bool,
}

impl Visibility<'_> {
    /// Those over deletes and updates come first. No tuple is in two.
    pub fn doubts(&self) -> Vec<Doubt> {
        let mut doubts: Vec<Doubt> = Vec::new();
        let mut add = |lp, Xid(xmax), multixact, insert| {
            match doubts.iter_mut().find(|d| (d.xmax, d.multixact) == (xmax, multixact)) {
                Some(doubt) => doubt.lps.push(lp),
                None => doubts.push(Doubt { xmax, multixact, lps: vec![lp], insert }),
            };
        };
        let (mut updaters, mut inserts) = (Vec::new(), Vec::new());
        for (lp, Tuple { header, .. }) in self.page.tuples() {
            if self.delete_outcome(&header).is_none() && !self.insert_aborted(&header) {
                add(lp, header.xmax, header.has(HEAP_XMAX_IS_MULTI), false);
                updaters.extend(self.updater(&header));
            } else if self.insert_outcome(&header).is_none() {
                inserts.push((lp, header.xmin));
            }
        }
        for (lp, xmin) in inserts.into_iter().filter(|(_, xmin)| !updaters.contains(xmin)) {
            add(lp, xmin, false, true);
        }
        doubts
    }

    /// The transaction in doubt, unless a multixact hides it.
    fn writer(&self, doubt: &Doubt) -> Option<Xid> {
        if !doubt.multixact {
            return Some(Xid(doubt.xmax));
        }
        doubt.lps.iter().find_map(|&lp| self.updater(&self.page.tuple(lp)?.header))
    }
}

impl HeapPage {
    /// [`Visibility::doubts`], but for those that rest on [unknown](HeapPage::unknown) columns.
    pub fn doubts(&self) -> Vec<Doubt> {
        let mut doubts = Visibility::of(self, None).doubts();
        doubts.retain(|doubt| match doubt.insert {
            true => self.knows("t_xmin") && self.knows("t_infomask"),
            false => self.knows("t_xmax"),
        });
        doubts
    }

    /// Takes `outcome` for a fact of the server's, and changes no byte.
    pub fn assume(&mut self, doubts: &[Doubt], outcome: Outcome) {
        let visibility = Visibility::of(self, None);
        let writers: Vec<_> = doubts.iter().filter_map(|doubt| visibility.writer(doubt)).collect();
        for Xid(writer) in writers {
            self.server.transactions.set(writer, outcome);
        }
        for doubt in doubts.iter().filter(|doubt| doubt.multixact) {
            self.server.multixact_updates.set(doubt.xmax, outcome);
        }
    }

    /// Settles the [`Doubt`] over tuple `lp`, for all that its transaction did. One that has
    /// ended gets the hint bits that a server would set. One that is running joins the
    /// [server's facts](HeapPage::server), since no bit can say so.
    pub fn settle(&mut self, lp: OffsetNumber, outcome: Outcome) -> Result<()> {
        self.ensure_sound()?;
        let visibility = Visibility::of(self, None);
        let Some(doubt) = visibility.doubts().into_iter().find(|d| d.lps.contains(&lp)) else {
            refuse!("Tuple {lp} has no delete or update whose outcome is in doubt, and no insert.");
        };
        let writer = visibility.writer(&doubt);
        let (xmin_hint, xmax_hint) = match outcome {
            Outcome::Committed if doubt.multixact => {
                refuse!("No hint bit can mark a multixact as committed. It is taken to be already.")
            }
            Outcome::Committed => (HEAP_XMIN_COMMITTED, HEAP_XMAX_COMMITTED),
            Outcome::Aborted => (HEAP_XMIN_INVALID, HEAP_XMAX_INVALID),
            Outcome::Running => {
                self.assume(&[doubt], outcome);
                return Ok(());
            }
        };
        for lp in 1..=self.page.max_offset() {
            self.page.edit_header(lp, |header| {
                if !doubt.insert && doubt.lps.contains(&lp) {
                    header.infomask |= xmax_hint;
                }
                if Some(header.xmin) == writer && header.xmin_hint().is_none() {
                    header.infomask |= xmin_hint;
                }
            });
        }
        Ok(())
    }
}
