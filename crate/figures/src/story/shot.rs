//! One page of a story, at rest, as a sheet for the close-up.

use super::faces::{Lettering, hue};
use super::focus::Focus;
use compactify::page::{Page, Tid};
use compactify::story::{self, Changes, Index, Moment};
use compactify_kit::close_up::{Aside, Entry, Face, IndexRow, Part, Sheet, Token, one_line};
use compactify_kit::scene::Ink;
use std::rc::Rc;

const MOST_INDEXES: usize = 3;
/// Of the versions that have gone to other pages.
const MOST_DEPARTURES: usize = 4;

pub struct Shot<'a> {
    pub moment: Moment<'a>,
    pub focus: &'a Focus,
    pub lettering: Lettering<'a>,
}

impl<'a> Shot<'a> {
    pub fn page(&self) -> &'a Page {
        self.moment.block(self.focus.block).map_or(&Page::NEW, |block| &block.page)
    }

    /// One for each pointer.
    pub fn faces(&self) -> Vec<Rc<Face>> {
        let Ok(page) = self.moment.page(self.focus.block) else { return Vec::new() };
        let face = |lp| {
            self.lettering.face(
                self.moment,
                &page,
                Tid::new(self.focus.block, lp),
                self.focus.shows(lp),
            )
        };
        (1..=page.page.max_offset()).map(face).map(Rc::new).collect()
    }

    pub fn sheet(&self) -> Sheet {
        let file = self.moment.table().map_or(0, |table| table.file);
        let blank = Sheet {
            title: self.title(),
            absence: self.absence(),
            seen_by: "seen by",
            identity: file << u8::BITS ^ self.focus.block,
            heads: self.lettering.heads.clone().into(),
            indexes: self.indexes().into_iter().map(|index| self.index_row(index)).collect(),
            ..Sheet::default()
        };
        self.trimmed(blank.showing(self.page(), &self.faces(), &self.focus.ruler(self.page())))
    }

    /// Without the parts that the writer has left out.
    pub fn trimmed(&self, mut sheet: Sheet) -> Sheet {
        if !self.lettering.shows("offsets") {
            sheet.cards.iter_mut().for_each(|card| card.offset = None);
        }
        if !self.lettering.shows("scale") {
            sheet.to_scale.clear();
        }
        sheet
    }

    fn absence(&self) -> Option<String> {
        let block = self.focus.block;
        let had_it = self.moment.before().is_some_and(|before| before.block(block).is_some());
        Some(match self.moment.blocks().len() {
            _ if self.moment.table().is_none() => "There is no table.".to_owned(),
            pages if pages > block as usize => return None,
            _ if had_it => format!("Page {block} is no longer in the file."),
            0 => "The table's file has no page yet.".to_owned(),
            _ => format!("The file has no page {block}."),
        })
    }

    fn title(&self) -> [String; 2] {
        let page = format!("page {}", self.focus.block);
        let remark = match self.moment.block(self.focus.block) {
            Some(block) if block.all_frozen => ", all-frozen",
            Some(block) if block.all_visible => ", all-visible",
            _ => "",
        };
        [format!("{page}{remark}"), page]
    }

    /// Those that are drawn.
    pub fn indexes(&self) -> Vec<&'a Index> {
        let most = if self.lettering.shows("index") { MOST_INDEXES } else { 0 };
        self.moment.indexes().filter(|index| index.is_btree()).take(most).collect()
    }

    /// Those that are drawn.
    pub fn entries(&self, index: &'a Index) -> Vec<&'a story::Entry> {
        let is_drawn = |entry: &&story::Entry| {
            entry.tid.block == self.focus.block && self.focus.shows(entry.tid.offset)
        };
        index.entries_at(self.moment.number()).filter(is_drawn).collect()
    }

    fn index_row(&self, index: &'a Index) -> IndexRow {
        IndexRow {
            columns: index.layout.names().collect::<Vec<_>>().join(", "),
            entries: self
                .entries(index)
                .into_iter()
                .map(|entry| self.entry(index, entry))
                .collect(),
        }
    }

    fn entry(&self, index: &Index, entry: &story::Entry) -> Entry {
        Entry {
            lp: (entry.tid.block == self.focus.block).then_some(entry.tid.offset),
            key: one_line(&index.key(entry)),
            hue: hue(self.moment, entry.tid),
            is_killed: entry.killed_at.is_some_and(|step| step <= self.moment.number()),
        }
    }

    /// Adds the new versions that an update has put on other pages, and the first one's entries.
    pub fn show_departures(&self, sheet: &mut Sheet, changes: &Changes) {
        let moves = changes.updated.iter().filter(|update| update.changes_page());
        let moves = moves.filter_map(|update| Some((update.old?, update.new)));
        let moves =
            moves.filter(|(old, _)| old.block == self.focus.block && self.focus.shows(old.offset));
        let moves: Vec<_> = moves.take(MOST_DEPARTURES).collect();
        let Some(&(_, first)) = moves.first() else { return };

        let title = match moves.iter().all(|(_, new)| new.block == first.block) {
            true => [0, 1].map(|_| format!("page {}", first.block)),
            false => ["other pages", "others"].map(String::from),
        };
        let token = |&(old, new): &(Tid, Tid)| {
            tid_token(new, Ink::Hue(hue(self.moment, new)), Some(Part::Card(old.offset)))
        };
        sheet.aside = Some(Aside { title, tokens: moves.iter().map(token).collect() });
        for (row, index) in sheet.indexes.iter_mut().zip(self.indexes()) {
            let entry = index.entries_at(self.moment.number()).find(|entry| entry.tid == first);
            row.entries.extend(entry.map(|entry| self.entry(index, entry)));
        }
    }
}

pub fn tid_token(tid: Tid, ink: Ink, origin: Option<Part>) -> Token {
    Token { id: token_id(tid), label: [0, 1].map(|_| tid.to_string()), ink, origin }
}

pub fn token_id(tid: Tid) -> u32 {
    (tid.block + 1) << u16::BITS | u32::from(tid.offset)
}
