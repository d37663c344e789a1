//! What the reader has opened: where the page came from, and the other blocks of its file.

mod strip;
mod survey;
mod view;

pub use strip::STRIP_PANE;
pub use survey::{SurveyJob, SurveyReport, SurveyRequest};
pub use view::{FileView, SourceView};

use super::{HeapFigure, Origin, Script};
use crate::error::Result;
use crate::figure::{JobCommand, Spot, TableView, Upload};
use crate::input::{self, Form};
use crate::scene::Scene;
use survey::BlockSummary;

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

impl HeapFigure {
    pub(super) fn open_upload(&mut self, bytes: &[u8], upload: Upload) -> Result<()> {
        if let Some(file) = &mut self.file {
            file.wanted = None;
        }
        let options = input::Options {
            block: upload.block,
            version: self.version,
            block_number: upload.block_number,
            file_name: upload.name.as_deref(),
        };
        let input::Opened { page, source } = match bytes.len() as u64 == upload.size {
            true => input::read(bytes, &options)?,
            false => input::read_slice(bytes, upload.size, &options)?,
        };

        let origin = Origin::Opened(source.clone(), upload.clone());
        let script = if upload.declared { self.script.clone() } else { Script::default() };
        let state = script.run(page, origin.clone())?;
        // Another number for the same block changes its checksum, and none of the user's edits.
        let is_on_show =
            |file: &OpenFile| (file.upload.id, file.upload.block) == (upload.id, upload.block);
        if self.file.as_ref().is_some_and(is_on_show) {
            self.now.origin = origin;
            self.keep_file_in_step();
            return Ok(());
        }

        let declared = upload.declared;
        let file = match self.file.take().filter(|file| file.upload.id == upload.id) {
            Some(file) => OpenFile { upload, ..file },
            None => {
                self.survey.cancel();
                let surveyed = source.form == Form::Binary && source.blocks > 1;
                if surveyed {
                    let first_block = source.block_number.saturating_sub(upload.block);
                    self.survey.start(SurveyRequest {
                        size: upload.size,
                        version: self.version,
                        first_block,
                    });
                }
                let (strip, summary, tables) = (surveyed.then(Vec::new), String::new(), Vec::new());
                OpenFile { upload, blocks: source.blocks, strip, summary, tables, wanted: None }
            }
        };
        self.file = Some(file);
        let page = &state.page.page;
        self.hex_at = page.problems().first().map_or(page.upper(), |problem| problem.offset);
        if declared {
            self.start_with(state);
            self.edits += 1;
            self.plan();
        } else {
            self.replace(state.page, origin, format!("Opened block {}.", source.block_number));
        }
        Ok(())
    }

    /// The file's controls must be about the page on show.
    pub(super) fn keep_file_in_step(&mut self) {
        match (&mut self.file, &self.now.origin) {
            (Some(file), Origin::Opened(_, upload)) if file.upload.id == upload.id => {
                file.upload = upload.clone()
            }
            _ => self.close_file(),
        }
    }

    pub(super) fn close_file(&mut self) {
        self.file = None;
        self.survey.cancel();
    }

    pub(super) fn take_in_survey(&mut self, command: JobCommand<SurveyReport>) {
        if let (Some(report), Some(file)) = (self.survey.apply(command), &mut self.file) {
            file.strip.get_or_insert_default().extend(report.blocks.into_iter().map(BlockSummary));
            (file.summary, file.tables) = (report.summary, report.tables);
        }
    }

    pub(super) fn pick_block(&mut self, spot: Spot) {
        if let Some(file) = &mut self.file {
            file.wanted = strip::block_at(file, spot);
        }
    }

    pub(super) fn strip_scene(&self, width: f32) -> Scene {
        self.file.as_ref().map_or(Scene::new(width, 0.0), |file| strip::scene(file, width))
    }
}
