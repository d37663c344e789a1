//! Our own caption for a step, made from what it changed.

macro_rules! say {
    ($account:ident, $($sentence:tt)*) => { $account.say(format_args!($($sentence)*)) };
}

mod session;
mod table;
mod tuples;

use super::{Changes, Moment};
use crate::page::{BlockNumber, Tid};
use crate::words::count;

impl Moment<'_> {
    /// The writer's comment, or else [ours](Moment::account).
    pub fn caption(self) -> String {
        self.step().comment.clone().unwrap_or_else(|| self.account())
    }

    /// A few sentences on what the step did.
    pub fn account(self) -> String {
        let mut account = Account { moment: self, changes: &self.changes(), text: String::new() };
        account.failure();
        account.pruning();
        account.writes();
        account.indexes();
        account.file();
        account.maps();
        account.session();
        if account.text.is_empty() {
            account.no_change();
        }
        match &self.step().result {
            result if result.columns.is_empty() => account.text,
            result => {
                format!("The query returns {}. {}", count(result.row_count, "row"), account.text)
            }
        }
    }
}

struct Account<'a> {
    moment: Moment<'a>,
    changes: &'a Changes,
    text: String,
}

impl Account<'_> {
    fn say(&mut self, sentence: std::fmt::Arguments) {
        self.text += if self.text.is_empty() { "" } else { " " };
        self.text += &sentence.to_string();
    }

    fn no_change(&mut self) {
        let moment = self.moment;
        let fillfactor = |moment: Moment| moment.table().map(|table| table.fillfactor);
        if let Some(new) =
            fillfactor(moment).filter(|&new| moment.before().and_then(fillfactor) != Some(new))
        {
            say!(self, "INSERT will now fill a page to {new}%.");
        }
        if moment.is_vacuum() {
            say!(self, "VACUUM removes nothing.");
        }
        match &self.changes.hinted[..] {
            [] if moment.table().is_none() => say!(self, "There is no table to show."),
            [] if moment.is_vacuum() => {}
            [] => say!(self, "No tuple changes."),
            hinted => say!(
                self,
                "It leaves hint bits on {}, to save the next reader a look at pg_xact.",
                self.tuples(hinted)
            ),
        }
    }

    /// One by its pointer, or by its TID where there are several pages. More by their number.
    fn tuples(&self, tids: &[Tid]) -> String {
        match tids {
            [tid] if self.moment.blocks().len() > 1 => format!("tuple {tid}"),
            [tid] => format!("tuple {}", tid.offset),
            _ => count(tids.len(), "tuple"),
        }
    }
}

fn pages(blocks: &[BlockNumber]) -> String {
    match blocks {
        [block] => format!("page {block}"),
        _ => count(blocks.len(), "page"),
    }
}
