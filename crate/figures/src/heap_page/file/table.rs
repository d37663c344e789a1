//! The report on the open table, and the order in which the worker gets its tasks.

use super::job::{BlockSummary, SurveyReport, SurveyRequest, SurveyTask};
use super::{HeapFigure, OpenFile, Origin, Uploads};
use compactify::error::Result;
use compactify::input::read_server_facts;
use compactify::page::{Doubt, Outcome, Version};
use compactify::vacuum::report::{Outcomes, checked_fillfactor};
use compactify_kit::{JobCommand, TableView};
use serde::Deserialize;
use tsify::Tsify;

/// Up to here the algorithms are compared without being asked for: it takes no time to speak of.
const SMALL_TABLE: u64 = 16 << 20;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum TableCommand {
    Fillfactor(u32),
    /// The output of the report's query.
    Outcomes(String),
    /// Runs every algorithm on every page, once the report is done.
    Compare,
}

#[derive(Default)]
pub struct OpenTable {
    first_block: u32,
    pub fillfactor: u32,
    wants_comparison: bool,
    /// The version, the fillfactor and the outcomes to which all below is the answer.
    question: Option<(Version, u32, String)>,
    /// The latest that was started, and those that need not be started again.
    task: Option<SurveyTask>,
    has_looked_up: Option<u32>,
    has_reported: bool,
    has_compared: bool,

    /// As far as the report has come.
    pub strip: Vec<BlockSummary>,
    pub pointers: String,
    pub edition: u32,
    pub summary: Vec<String>,
    pub notes: Vec<String>,
    pub query: String,
    pub tables: Vec<TableView>,
}

impl OpenTable {
    pub fn new(first_block: u32) -> Self {
        Self { first_block, fillfactor: 100, ..Self::default() }
    }
}

impl HeapFigure {
    pub(in super::super) fn change_report(&mut self, command: TableCommand) -> Result<()> {
        let Some(OpenFile { table: Some(table), .. }) = &mut self.uploads.open else {
            return Ok(());
        };
        match command {
            TableCommand::Fillfactor(percent) => table.fillfactor = checked_fillfactor(percent)?,
            TableCommand::Compare => table.wants_comparison = true,
            TableCommand::Outcomes(text) => {
                Outcomes::default().read(&text)?;
                self.history.remember();
                self.tell_table(&text);
            }
        }
        Ok(())
    }

    /// The user's word on one page holds for the whole table.
    pub(in super::super) fn settle_in_table(&mut self, doubt: &Doubt, outcome: Outcome) {
        let kind = if doubt.multixact { "multixact" } else { "" };
        self.tell_table(&format!("{kind} {} {}", doubt.xmax, outcome.name()));
    }

    /// It goes into the page's origin, so that undo takes it back.
    fn tell_table(&mut self, outcomes: &str) {
        if let Origin::Opened(_, upload) = &mut self.history.now.origin {
            upload.outcomes += &format!("{outcomes}\n");
            self.uploads.keep_in_step(&self.history.now.origin);
        }
    }

    pub(in super::super) fn take_in_survey(&mut self, command: JobCommand<SurveyReport>) {
        let Uploads { open, survey, reports } = &mut self.uploads;
        let report = survey.apply(command);
        let Some(OpenFile { table: Some(table), upload, .. }) = open else { return };
        match (table.task, report) {
            (Some(SurveyTask::Page), Some(SurveyReport { text, .. })) => {
                if table.has_looked_up == Some(upload.block) && !text.is_empty() {
                    self.take_facts(&text);
                }
            }
            (Some(SurveyTask::Report), Some(report)) => {
                table.strip.extend(report.blocks.into_iter().map(BlockSummary));
                table.pointers += &report.text;
                if !report.summary.is_empty() {
                    *reports += 1;
                    (table.summary, table.notes) = (report.summary, report.notes);
                    (table.query, table.edition) = (report.query, *reports);
                }
            }
            (Some(SurveyTask::Report), None) if table.edition == 0 => {
                table.summary = vec!["The report was stopped. Open the file again for it.".into()]
            }
            (_, Some(report)) => table.tables = report.tables,
            (_, None) => table.tables.clear(),
        }
    }

    fn take_facts(&mut self, text: &str) {
        let (now, facts) = (&mut self.history.now, read_server_facts(text).unwrap_or_default());
        let matters = !now.page.doubts().is_empty() || facts.conditions.oldest_xmin.is_some();
        now.start.set_server(facts.clone());
        if matters {
            now.page.set_server(facts);
            self.history.edits += 1;
            self.replan();
        }
    }

    /// Due after any change. Starts whatever the worker should do next.
    pub(in super::super) fn follow_table(&mut self) {
        let (Uploads { open, survey, .. }, version) = (&mut self.uploads, self.conditions.version);
        let Some(OpenFile { table: Some(table), upload, layout, .. }) = open else { return };
        let OpenTable { first_block, fillfactor, wants_comparison, .. } = *table;
        let is_asked = |asked: &(_, _, String)| {
            (asked.0, asked.1, &asked.2) == (version, fillfactor, &upload.outcomes)
        };
        if !table.question.as_ref().is_some_and(is_asked) {
            survey.cancel();
            *table = OpenTable {
                fillfactor,
                wants_comparison,
                question: Some((version, fillfactor, upload.outcomes.clone())),
                pointers: format!("{first_block}\n"),
                summary: vec!["Reading the table…".into()],
                ..OpenTable::new(first_block)
            };
        }
        let knows_outcomes = !layout.logs.is_empty() || !upload.outcomes.is_empty();
        let must_look_up = knows_outcomes && table.has_looked_up != Some(upload.block);
        if survey.view().is_some() {
            // The comparison is slow, and can start again.
            if !must_look_up || table.task != Some(SurveyTask::Compare) {
                return;
            }
            table.has_compared = false;
        }
        let compares =
            table.edition > 0 && (wants_comparison || layout.table_size() <= SMALL_TABLE);

        let mut table_pieces = layout.segments.clone();
        let task = if must_look_up {
            let bytes = layout.bytes_of(upload.block);
            table_pieces = vec![(String::new(), bytes.start, bytes.end)];
            table.has_looked_up = Some(upload.block);
            SurveyTask::Page
        } else if !std::mem::replace(&mut table.has_reported, true) {
            SurveyTask::Report
        } else if compares && !std::mem::replace(&mut table.has_compared, true) {
            SurveyTask::Compare
        } else {
            return;
        };
        table.task = Some(task);
        let mut pieces = layout.logs.clone();
        pieces.append(&mut table_pieces);
        pieces.retain(|(_, start, end)| start < end);
        let outcomes = upload.outcomes.clone();
        survey.start(SurveyRequest { task, pieces, outcomes, version, fillfactor, first_block });
    }
}
