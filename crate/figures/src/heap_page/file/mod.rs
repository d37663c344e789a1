//! What the user has opened: where the page came from, and the other blocks of its file.

pub mod full_only;
mod job;
mod layout;
mod strip;
mod table;
mod view;

pub use job::{SurveyJob, SurveyReport, SurveyRequest};
pub use strip::STRIP_PANE;
pub use table::TableCommand;
pub use view::{FileView, SourceView};

use super::own::listed;
use super::{HeapFigure, Origin, Script};
use compactify::error::Result;
use compactify::input::{self, Form, Source};
use compactify::own;
use compactify::page::Version;
use compactify_kit::scene::Scene;
use compactify_kit::{Export, Files, Runner, Spot, Upload, require_full};
use layout::Layout;
use std::ops::Range;
use table::OpenTable;

/// The download that `<pg-tid-store>` takes for itself.
const POINTERS: &str = "pointers";

#[derive(Default)]
pub struct Uploads {
    pub open: Option<OpenFile>,
    pub survey: Runner<SurveyJob>,
    /// Counts the reports that were finished.
    reports: u32,
}

pub struct OpenFile {
    upload: Upload,
    layout: Layout,
    /// The number of blocks in it.
    blocks: usize,
    /// Text and single pages get no report.
    table: Option<OpenTable>,
    /// The block that the element should read and open next.
    wanted: Option<u32>,
}

impl Files for HeapFigure {
    fn bytes_to_read(&self, head: &[u8], upload: &Upload) -> Result<Range<u64>> {
        require_full!();
        if upload.parts.len() < 2 && input::is_text(head) {
            input::ensure_within_limit(upload.size.try_into().unwrap_or(usize::MAX))?;
            return Ok(0..upload.size);
        }
        Ok(Layout::of(upload)?.bytes_of(upload.block))
    }

    /// Of a large binary file, `input` may be one block alone.
    fn open(&mut self, input: &[u8], mut upload: Upload) -> Result<()> {
        require_full!();
        if own::holds_copies(input) {
            self.plan_with(Some(listed(own::read_copies(input)?)));
            return Ok(());
        }
        if let Some(file) = &mut self.uploads.open {
            file.wanted = None;
            if file.upload.id == upload.id {
                upload.outcomes.clone_from(&file.upload.outcomes);
            }
        }
        let layout = Layout::of(&upload)?;
        let input::Opened { page, source } =
            read(input, &upload, &layout, self.conditions.version)?;
        let version = page.version;
        let origin = Origin::Opened(source.clone(), upload.clone());
        let script = if upload.declared { self.script.clone() } else { Script::default() };
        let state = script.run(page, origin.clone())?;
        // Another number for the same block changes its checksum, and none of the user's edits.
        let is_on_show =
            |file: &OpenFile| (file.upload.id, file.upload.block) == (upload.id, upload.block);
        if self.uploads.open.as_ref().is_some_and(is_on_show) {
            self.uploads.keep_in_step(&origin);
            let now = &mut self.history.now;
            for page in [&mut now.page, &mut now.start].into_iter().chain(&mut now.unpruned) {
                page.block = state.page.block;
            }
            now.origin = origin;
            self.history.edits += 1;
            self.replan();
            return Ok(());
        }

        let declared = upload.declared;
        self.uploads.turn_to(upload, layout, &source);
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
        self.follow_table();
        Ok(())
    }

    fn export(&self, name: &str) -> Result<Export> {
        require_full!();
        match self.uploads.table() {
            Some(table) if name == POINTERS => Ok(Export::Text(table.pointers.clone())),
            _ => self.file_named(name),
        }
    }
}

fn read(input: &[u8], upload: &Upload, layout: &Layout, version: Version) -> Result<input::Opened> {
    let (block, block_number, file_name) =
        (upload.block, upload.block_number, layout.name.as_deref());
    let options = input::Options { block, version, block_number, file_name };
    match input.len() as u64 == upload.size {
        true => input::read(input, &options),
        false => input::read_slice(input, layout.table_size(), &options),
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
    /// Goes to another block of the open file, or else to a new file.
    fn turn_to(&mut self, upload: Upload, layout: Layout, source: &Source) {
        if let Some(file) = self.open.as_mut().filter(|file| file.upload.id == upload.id) {
            file.upload = upload;
            return;
        }
        self.survey.cancel();
        let is_table = source.form == Form::Binary && (source.blocks > 1 || upload.parts.len() > 1);
        let first_block = source.block_number.saturating_sub(upload.block);
        let table = is_table.then(|| OpenTable::new(first_block));
        self.open = Some(OpenFile { upload, layout, blocks: source.blocks, table, wanted: None });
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

    fn table(&self) -> Option<&OpenTable> {
        self.open.as_ref()?.table.as_ref()
    }

    pub fn close(&mut self) {
        self.open = None;
        self.survey.cancel();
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
