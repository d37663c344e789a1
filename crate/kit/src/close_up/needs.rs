//! The most room that any sheet of an animation needs, so that nothing jumps while it plays.

use super::Sheet;
use crate::scene::{Font, Ink};

/// Widths are in ems.
#[derive(Clone, Default)]
pub struct Needs {
    pub(super) rows: usize,
    pub(super) pointers: usize,
    pub(super) indexes: usize,
    pub(super) key: f32,
    /// Of each column, by its name.
    columns: Vec<(String, f32)>,
    /// The columns in which a row changes from one version to the next.
    pub(super) changing: Vec<String>,
    pub(super) state: [f32; 2],
    pub(super) badges: usize,
    pub(super) has_aside: bool,
    pub(super) has_chains: bool,
    pub(super) has_offsets: bool,
    pub(super) has_scale: bool,
}

impl Needs {
    pub fn include(&mut self, sheet: &Sheet) {
        let tokens = sheet.aside.as_ref().map(|aside| aside.tokens.len());
        self.rows = self.rows.max(sheet.rows()).max(tokens.unwrap_or(1));
        self.pointers = self.pointers.max(sheet.pointers.len());
        self.indexes = self.indexes.max(sheet.indexes.len());
        self.has_aside |= tokens.is_some();
        self.has_scale |= !sheet.to_scale.is_empty();
        for entry in sheet.indexes.iter().flat_map(|index| &index.entries) {
            self.key = self.key.max(ems(&entry.key));
        }
        for head in sheet.heads.iter() {
            self.widen(&head.name, &head.name);
        }
        for card in &sheet.cards {
            for (head, (text, _)) in sheet.heads.iter().zip(&card.face.cells) {
                self.widen(&head.name, text);
            }
            if let Some(next) = card.face.successor.and_then(|lp| sheet.card(lp)) {
                for (head, (old, new)) in
                    sheet.heads.iter().zip(card.face.cells.iter().zip(&next.face.cells))
                {
                    if old.0 != new.0 && !self.changing.contains(&head.name) {
                        self.changing.push(head.name.clone());
                    }
                }
            }
            self.state = [0, 1].map(|form| self.state[form].max(ems(&card.face.state[form])));
            self.badges = self.badges.max(card.face.seen_by.len());
            self.has_chains |= card.face.successor.is_some();
            self.has_offsets |= card.offset.is_some();
        }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub(super) fn column(&self, name: &str) -> f32 {
        self.columns.iter().find(|(known, _)| known == name).map_or(0.0, |&(_, width)| width)
    }

    fn widen(&mut self, name: &str, text: &str) {
        match self.columns.iter_mut().find(|(known, _)| known == name) {
            Some((_, width)) => *width = width.max(ems(text)),
            None => self.columns.push((name.to_owned(), ems(text))),
        }
    }
}

fn ems(text: &str) -> f32 {
    // Neighbouring columns would touch, if the widest letters were taken to be as wide as capitals.
    Font::new(1, Ink::Text).width_of(text) + 0.2 * text.matches(['m', 'M', 'W']).count() as f32
}
