//! What the user has opened: where the page came from, and the other blocks of its file.

mod job;
mod strip;
mod view;

pub use job::{SurveyJob, SurveyReport, SurveyRequest};
pub use strip::STRIP_PANE;
pub use view::{FileView, SourceView};

use super::{HeapFigure, Origin, Script};
use compactify::error::Result;
use compactify::input::{self, Form, Source};
use compactify::page::{BLCKSZ, Version};
use compactify_kit::scene::Scene;
use compactify_kit::{Export, Files, JobCommand, Runner, Spot, TableView, Upload, require_full};
use job::BlockSummary;
use std::ops::Range;

#[derive(Default)]
pub struct Uploads {
    pub open: Option<OpenFile>,
    pub survey: Runner<SurveyJob>,
}

pub struct OpenFile {
    upload: Upload,
    /// The number of blocks in it.
    blocks: usize,
    /// As far as the survey has come. Text is not surveyed.
    strip: Option<Vec<BlockSummary>>,
    summary: String,
    tables: Vec<TableView>,
    /// The block that the element should read and open next.
    wanted: Option<u32>,
}

impl Files for HeapFigure {
    fn bytes_to_read(&self, head: &[u8], upload: &Upload) -> Result<Range<u64>> {
        require_full!();
        if input::is_text(head) {
            input::ensure_within_limit(upload.size.try_into().unwrap_or(usize::MAX))?;
            return Ok(0..upload.size);
        }
        let start = u64::from(upload.block) * BLCKSZ as u64;
        Ok(start..start + BLCKSZ as u64)
    }

    /// Of a large binary file, `input` may be one block alone.
    fn open(&mut self, input: &[u8], upload: Upload) -> Result<()> {
        require_full!();
        if let Some(file) = &mut self.uploads.open {
            file.wanted = None;
        }
        let input::Opened { page, source } = read(input, &upload, self.conditions.version)?;
        let version = page.version;
        let origin = Origin::Opened(source.clone(), upload.clone());
        let script = if upload.declared { self.script.clone() } else { Script::default() };
        let state = script.run(page, origin.clone())?;
        // Another number for the same block changes its checksum, and none of the user's edits.
        let is_on_show =
            |file: &OpenFile| (file.upload.id, file.upload.block) == (upload.id, upload.block);
        if self.uploads.open.as_ref().is_some_and(is_on_show) {
            self.uploads.keep_in_step(&origin);
            self.history.now.origin = origin;
            return Ok(());
        }

        let declared = upload.declared;
        self.uploads.turn_to(upload, &source, self.conditions.version);
        if let Some(server) = &source.server {
            self.take_servers_word(version, &server.columns, declared);
        }
        let page = &state.page.page;
        self.drawers.hex_at =
            page.problems().first().map_or(page.upper(), |problem| problem.offset);
        if declared {
            self.start_with(state);
            self.replan();
        } else {
            self.replace(state.page, origin, format!("Opened block {}.", source.block_number));
        }
        Ok(())
    }

    fn export(&self, name: &str) -> Result<Export> {
        require_full!();
        self.file_named(name)
    }
}

fn read(input: &[u8], upload: &Upload, version: Version) -> Result<input::Opened> {
    let (block, block_number, file_name) =
        (upload.block, upload.block_number, upload.name.as_deref());
    let options = input::Options { block, version, block_number, file_name };
    match input.len() as u64 == upload.size {
        true => input::read(input, &options),
        false => input::read_slice(input, upload.size, &options),
    }
}

impl HeapFigure {
    /// What the query told leaves nothing to choose, unless the page's author has chosen.
    fn take_servers_word(&mut self, version: Version, columns: &str, declared: bool) {
        if !declared || !self.script.names_version {
            self.conditions.version = version;
        }
        if !declared || self.drawers.columns.is_none() {
            self.drawers.columns = columns.parse().ok();
            self.drawers.columns_text = columns.to_owned();
        }
        self.conditions.shows_visibility |= !declared;
    }
}

impl Uploads {
    /// Goes to another block of the open file, or else to a new file, and starts its survey.
    fn turn_to(&mut self, upload: Upload, source: &Source, version: Version) {
        if let Some(file) = self.open.as_mut().filter(|file| file.upload.id == upload.id) {
            file.upload = upload;
            return;
        }
        self.survey.cancel();
        let surveyed = source.form == Form::Binary && source.blocks > 1;
        if surveyed {
            let first_block = source.block_number.saturating_sub(upload.block);
            self.survey.start(SurveyRequest { size: upload.size, version, first_block });
        }
        let (strip, summary, tables) = (surveyed.then(Vec::new), String::new(), Vec::new());
        let blocks = source.blocks;
        self.open = Some(OpenFile { upload, blocks, strip, summary, tables, wanted: None });
    }

    /// The file's controls must be about the page on show, which has this `origin`.
    pub fn keep_in_step(&mut self, origin: &Origin) {
        match (&mut self.open, origin) {
            (Some(file), Origin::Opened(_, upload)) if file.upload.id == upload.id => {
                file.upload = upload.clone()
            }
            _ => self.close(),
        }
    }

    pub fn close(&mut self) {
        self.open = None;
        self.survey.cancel();
    }

    pub fn take_in_survey(&mut self, command: JobCommand<SurveyReport>) {
        if let (Some(report), Some(file)) = (self.survey.apply(command), &mut self.open) {
            file.strip.get_or_insert_default().extend(report.blocks.into_iter().map(BlockSummary));
            (file.summary, file.tables) = (report.summary, report.tables);
        }
    }

    pub fn pick_block(&mut self, spot: Spot) {
        if let Some(file) = &mut self.open {
            file.wanted = strip::block_at(file, spot);
        }
    }

    pub fn strip(&self, width: f32) -> Scene {
        self.open.as_ref().map_or(Scene::new(width, 0.0), |file| strip::scene(file, width))
    }
}
