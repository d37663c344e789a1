//! The attributes of `<pg-heap-page>`.

use super::origin::{self, Script};
use super::{HeapFigure, State};
use crate::error::Result;
use crate::figure::Attributes;
use crate::figure::attributes::{some_of, version};
use crate::page::Version;
use crate::page::columns::Columns;

const DRAWERS: [&str; 6] = ["snapshots", "generator", "opener", "bytes", "download", "pointers"];

impl HeapFigure {
    pub(super) fn follow(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        let changed = |names: &[&str]| now.differ(before, names);
        // Read them all before anything changes.
        let version = now.read("postgres", version)?;
        let (algorithm, rival) = (now.parsed("algorithm")?, now.parsed("compare")?);
        now.read("unfold", |names| some_of("drawer", names, &DRAWERS))?;
        now.read("columns", |text| text.parse::<Columns>())?;
        let script = Script::new(now)?;
        let state =
            changed(origin::ATTRIBUTES).then(|| origin::described(now, &script)).transpose()?;

        if changed(&["columns"]) {
            self.set_columns(now.text("columns").unwrap_or_default().to_owned())?;
        }
        self.script = script;
        if let Some(state) = state.flatten() {
            self.close_file();
            self.start_with(state);
            self.edits += 1;
        }
        if changed(&["postgres"]) {
            self.version = version.unwrap_or(Version::LATEST);
        }
        if changed(&["algorithm"]) {
            self.algorithm = algorithm;
        }
        if changed(&["compare"]) {
            self.rival = rival;
        }
        if changed(&["old-transaction"]) {
            self.old_transaction = now.has("old-transaction");
        }
        self.plan();
        Ok(())
    }

    pub(super) fn start_with(&mut self, state: State) {
        self.history.clear();
        (self.now, self.cursor, self.note) = (state, None, String::new());
    }

    pub(super) fn set_columns(&mut self, text: String) -> Result<()> {
        self.columns = (!text.trim().is_empty()).then(|| text.parse()).transpose()?;
        self.columns_text = text;
        Ok(())
    }
}
