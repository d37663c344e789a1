//! The transactions in doubt, in words.

use compactify::page::{Doubt, Outcome};
use compactify::words::count;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DoubtView {
    pub text: String,
    pub lp: u16,
    /// A multixact has no hint bit for having committed.
    pub can_commit: bool,
}

impl DoubtView {
    pub fn new(doubt: &Doubt) -> Self {
        let who = if doubt.multixact { "Multixact" } else { "Transaction" };
        let did = if doubt.insert { "inserted" } else { "deleted or updated" };
        let what = match doubt.lps[..] {
            [lp] => format!("tuple {lp}"),
            ref lps => count(lps.len(), "tuple"),
        };
        let text = format!("{who} {} {did} {what}.", doubt.xmax);
        Self { text, lp: doubt.lps[0], can_commit: !doubt.multixact }
    }
}

/// What settling a doubt did.
pub fn settled(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Running => "While it runs, its tuples stay, and it holds the horizon back.",
        Outcome::Committed | Outcome::Aborted => "The hint bits are set.",
    }
}
