//! The check of the figure's prediction against the page that a real VACUUM left.

use super::{HeapFigure, Which};
use compactify::error::Result;
use compactify::input;
use compactify::page::Conditions;
use compactify::vacuum::{Difference, Verdict, check_prediction};
use compactify::words::number;
use compactify_kit::TableView;
use serde::Serialize;
use tsify::Tsify;

/// More would bury the causes.
const MOST_ROWS: usize = 8;

#[derive(Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct VerdictView {
    pub matches: bool,
    pub summary: String,
    pub causes: Vec<String>,
    pub differences: Option<TableView>,
}

impl HeapFigure {
    /// A paste that cannot be read gets its answer in the verdict's place, beside the paste.
    pub(super) fn check(&mut self, after: &str) -> Result<()> {
        let Verdict { matches, summary, causes, differences } =
            self.verdict(after).unwrap_or_else(|refusal| Verdict {
                matches: false,
                summary: refusal.0,
                causes: Vec::new(),
                differences: Vec::new(),
            });
        let differences = table(differences);
        self.plan.verdict = Some(VerdictView { matches, summary, causes, differences });
        Ok(())
    }

    fn verdict(&self, after: &str) -> Result<Verdict> {
        let (now, version) = (&self.history.now, self.conditions.version);
        // A link to the second pass has only the pruned page, which a first pass leaves alone.
        let unpruned = self.history.past.back().filter(|_| now.pass == Which::Second);
        let mut before = unpruned.unwrap_or(now).page.clone();
        before.version = version;
        let Conditions { oldest_xmin, freeze, .. } = self.conditions.setting(&before).vacuum;
        let conditions = Conditions { oldest_xmin, freeze, ..before.server().conditions };
        check_prediction(&before, &conditions, &input::open(after.as_bytes(), 0, version)?)
    }
}

fn table(differences: Vec<Difference>) -> Option<TableView> {
    let title = match differences.len() {
        0 => return None,
        1..=MOST_ROWS => "Where it differs".to_owned(),
        all => format!("The first {MOST_ROWS} of the {} places", number(all)),
    };
    let row = |it: Difference| vec![it.place, it.predicted, it.found];
    Some(TableView {
        title,
        head: ["place", "predicted", "found"].map(String::from).into(),
        rows: differences.into_iter().take(MOST_ROWS).map(row).collect(),
    })
}
