//! The check of the figure's prediction against the page that a real VACUUM left.

use super::reader::PortablePage;
use super::{HeapFigure, Which};
use compactify::error::Result;
use compactify::input;
use compactify::page::{Conditions, Version, Xid};
use compactify::vacuum::{Difference, Verdict, check_prediction};
use compactify::words::number;
use compactify_kit::TableView;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// More would bury the causes.
const MOST_ROWS: usize = 8;

/// The VACUUM that the figure expects.
#[derive(Serialize, Deserialize)]
pub struct Prediction {
    before: PortablePage,
    version: Version,
    oldest_xmin: Option<u32>,
    freeze: bool,
}

#[derive(Clone, Serialize, Deserialize, Tsify)]
#[tsify(missing_as_null)]
pub struct VerdictView {
    pub matches: bool,
    pub summary: String,
    pub causes: Vec<String>,
    pub differences: Option<TableView>,
}

impl HeapFigure {
    pub(super) fn check(&mut self, after: &str) -> Result<()> {
        let now = &self.history.now;
        // A link to the second pass has only the pruned page, which a first pass leaves alone.
        let unpruned = self.history.past.back().filter(|_| now.pass == Which::Second);
        let before = &unpruned.unwrap_or(now).page;
        let Conditions { oldest_xmin, freeze, .. } = self.conditions.setting(before).vacuum;
        let prediction = Prediction {
            before: PortablePage::of(before),
            version: self.conditions.version,
            oldest_xmin: oldest_xmin.map(|xid| xid.0),
            freeze,
        };
        self.plan.verdict = Some(self.reader.check(&prediction, after.as_bytes())?);
        Ok(())
    }
}

impl Prediction {
    /// A paste that cannot be read gets its answer in the verdict's place, beside the paste.
    pub fn check(&self, after: &[u8]) -> VerdictView {
        let Verdict { matches, summary, causes, differences } =
            self.verdict(after).unwrap_or_else(|refusal| Verdict {
                matches: false,
                summary: refusal.0,
                causes: Vec::new(),
                differences: Vec::new(),
            });
        VerdictView { matches, summary, causes, differences: table(differences) }
    }

    fn verdict(&self, after: &[u8]) -> Result<Verdict> {
        let mut before = self.before.unpacked()?;
        before.version = self.version;
        let (oldest_xmin, freeze) = (self.oldest_xmin.map(Xid), self.freeze);
        let conditions = Conditions { oldest_xmin, freeze, ..before.server().conditions };
        check_prediction(&before, &conditions, &input::open(after, 0, self.version)?)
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
