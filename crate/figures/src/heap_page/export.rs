//! The page, its items and the trace, as files.

use super::HeapFigure;
use compactify::error::{Result, refuse};
use compactify::vacuum::export::{copies_csv, items_csv};
use compactify_kit::{Choice, Export};

const FILES: [(&str, &str); 5] = [
    ("page.bin", "The page"),
    ("items.csv", "Items as CSV"),
    ("items.json", "Items as JSON"),
    ("trace.csv", "Trace as CSV"),
    ("trace.json", "Trace as JSON"),
];

const RIVAL_TRACE: &str = "second-trace.csv";

impl HeapFigure {
    pub(super) fn downloads(&self) -> Vec<Choice> {
        let rival = self.conditions.rival.map(|rival| {
            Choice::new(RIVAL_TRACE, format!("Trace of “{}” as CSV", rival.about().label))
        });
        FILES.map(|(name, label)| Choice::new(name, label)).into_iter().chain(rival).collect()
    }

    pub(super) fn file_named(&self, name: &str) -> Result<Export> {
        let (page, pass) = (self.settled(), &self.plan.lanes[0].pass);
        Ok(match name {
            "page.bin" if !page.unknown.is_empty() => {
                refuse!(
                    "This page was rebuilt from its items or headers, so its bytes are not all known."
                )
            }
            "page.bin" => Export::Binary(page.page.0.to_vec()),
            "items.csv" => {
                let columns = self.drawers.columns.as_ref().filter(|_| page.knows("t_data"));
                Export::Text(items_csv(page, columns)?)
            }
            "items.json" => Export::Items(page.items()),
            _ if self.plan.lanes[0].steps.is_empty() => {
                refuse!("There is no trace: this pass has nothing to do.")
            }
            _ if self.plan.lanes[0].lacks_layout() => {
                refuse!(
                    "There is no trace: what is copied depends on the layout, which is unknown."
                )
            }
            "trace.csv" => Export::Text(copies_csv(&pass.trace().copies)),
            RIVAL_TRACE => Export::Text(copies_csv(&self.plan.lane(1).pass.trace().copies)),
            "trace.json" => Export::Trace(pass.trace()),
            _ => refuse!("There is no download \"{name}\"."),
        })
    }
}
