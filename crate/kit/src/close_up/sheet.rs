//! All that a close-up shows at one instant. Rows count from the end of the page, from 0.

use super::{Part, Ruler};
use crate::scene::Ink;
use compactify::page::{BLCKSZ, ItemId, OffsetNumber, Page};
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Sheet {
    /// Such as `page 0`: in words, and in fewer.
    pub title: [String; 2],
    /// Tells pages apart. Between sheets that differ in it, nothing glides.
    pub identity: u32,
    /// Why there is no page, if there is none. That is then all that shows.
    pub absence: Option<String>,
    pub heads: Rc<[Head]>,
    /// The heading of the letters in [`Face::seen_by`].
    pub seen_by: &'static str,
    pub pointers: Vec<Pointer>,
    pub cards: Vec<Card>,
    pub gaps: Vec<Gap>,
    /// The bytes between the pointers and the tuples, if that is known.
    pub free: Option<usize>,
    /// Whether the cards stand where their tuples may not.
    pub lacks_layout: bool,
    /// For the thin strip beside the cards. Without it there is none.
    pub to_scale: Vec<Stretch>,
    pub indexes: Vec<IndexRow>,
    pub aside: Option<Aside>,
    /// What the present step is about.
    pub ringed: Vec<Part>,
}

/// Bytes of a page, and their colour.
pub type Stretch = (Range<usize>, Ink);

/// The heading of a column.
#[derive(Clone, PartialEq, Eq)]
pub struct Head {
    pub name: String,
    /// A field of the tuple's header, such as `xmax`. Values give way to it where room is short.
    pub is_field: bool,
}

#[derive(Clone, Copy)]
pub struct Pointer {
    pub lp: OffsetNumber,
    /// `None` stands for a run of pointers that are folded away, from this one on.
    pub id: Option<ItemId>,
    pub hue: u8,
}

#[derive(Clone)]
pub struct Card {
    pub lp: OffsetNumber,
    pub face: Rc<Face>,
    pub rows: Range<usize>,
    pub offset: Option<usize>,
    /// Its rows in the scratch buffer, while the copy that counts is there.
    pub buffered: Option<Range<usize>>,
    /// Another tuple has landed on its bytes in the page.
    pub is_overwritten: bool,
}

/// What is written on a card. A pointer without a tuple has a face for the sake of its hue.
#[derive(Clone, Default, PartialEq)]
pub struct Face {
    /// The same for all versions of a row.
    pub hue: u8,
    /// One for each head.
    pub cells: Vec<(String, Ink)>,
    pub condition: Condition,
    /// In words, and in fewer for where room is short.
    pub state: [String; 2],
    /// For each open session: its letter, if it sees the tuple.
    pub seen_by: Vec<Option<char>>,
    /// The row's next version, if that is on this page.
    pub successor: Option<OffsetNumber>,
    pub is_highlighted: bool,
    /// It gets no card of its own, but is counted in a fold.
    pub is_folded: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Condition {
    #[default]
    Live,
    /// Its writer or its deleter has not committed yet.
    Pending,
    /// Dead, but not yet removable.
    Kept,
    Dead,
}

/// Tuple space that has no card: a hole, or tuples that are folded away.
#[derive(Clone, PartialEq)]
pub struct Gap {
    pub rows: Range<usize>,
    /// 0 if that is unknown.
    pub bytes: usize,
    /// Of those that are folded into it.
    pub tuples: Vec<Condition>,
}

/// The entries of one index that lead to this page.
#[derive(Clone)]
pub struct IndexRow {
    /// Such as `id, name`.
    pub columns: String,
    pub entries: Vec<Entry>,
}

#[derive(Clone, PartialEq)]
pub struct Entry {
    /// `None` leads to another page, which the aside shows.
    pub lp: Option<OffsetNumber>,
    pub key: String,
    pub hue: u8,
    /// A scan has marked it dead.
    pub is_killed: bool,
}

/// Something that is not in the page: the scratch buffer, the sort's list, a store of dead TIDs.
#[derive(Clone)]
pub struct Aside {
    /// In words, and in fewer.
    pub title: [String; 2],
    /// From the bottom up.
    pub tokens: Vec<Token>,
}

#[derive(Clone, PartialEq)]
pub struct Token {
    /// Tells the tokens of one aside apart.
    pub id: u32,
    pub label: [String; 2],
    pub ink: Ink,
    /// Where it comes from.
    pub origin: Option<Part>,
}

impl Face {
    /// For where a tuple is only a stretch of colour.
    pub fn ink(&self) -> Ink {
        match self.condition {
            Condition::Dead => Ink::Dead,
            Condition::Kept => Ink::Kept,
            _ if self.is_folded => Ink::Muted,
            _ => Ink::Hue(self.hue),
        }
    }
}

impl Sheet {
    /// Shows a sound `page` in place of what this sheet shows. `faces` has one for each pointer.
    pub fn showing(&self, page: &Page, faces: &[Rc<Face>], ruler: &Ruler) -> Self {
        let mut sheet = Self {
            pointers: Vec::new(),
            cards: Vec::new(),
            free: (!page.is_new()).then(|| page.upper() - page.lower()),
            to_scale: vec![(0..page.lower(), Ink::Text)],
            ..self.clone()
        };
        for ((lp, id), face) in page.item_ids().zip(faces) {
            let continues_fold = sheet.pointers.last().is_some_and(|last| last.id.is_none());
            if !(face.is_folded && continues_fold) {
                sheet.pointers.push(Pointer {
                    lp,
                    id: (!face.is_folded).then_some(id),
                    hue: face.hue,
                });
            }
            if id.holds_space() {
                sheet.to_scale.push((id.extent(), face.ink()));
                sheet.cards.extend((!face.is_folded).then(|| Card {
                    lp,
                    face: face.clone(),
                    rows: ruler.rows(id.extent()),
                    offset: Some(id.offset()),
                    buffered: None,
                    is_overwritten: false,
                }));
            }
        }
        sheet.find_gaps(page, faces, ruler);
        sheet
    }

    /// Takes out every offset and every count of bytes.
    pub fn forget_layout(&mut self) {
        (self.lacks_layout, self.free, self.to_scale) = (true, None, Vec::new());
        self.cards.iter_mut().for_each(|card| card.offset = None);
        self.gaps.iter_mut().for_each(|gap| gap.bytes = 0);
    }

    /// The folds, and the holes between them and the cards.
    pub(super) fn find_gaps(&mut self, page: &Page, faces: &[Rc<Face>], ruler: &Ruler) {
        let gap = |bytes: Range<usize>, tuples| Gap {
            bytes: bytes.len(),
            rows: ruler.rows(bytes),
            tuples,
        };
        let fold = |bytes: &Range<usize>| {
            let inside = page
                .item_ids()
                .zip(faces)
                .filter(|((_, id), _)| id.holds_space() && bytes.contains(&id.offset()));
            gap(bytes.clone(), inside.map(|(_, face)| face.condition).collect())
        };
        self.gaps = ruler.folds.iter().map(fold).collect();

        let cards = self.cards.iter().filter(|card| !card.is_overwritten);
        let taken =
            cards.map(|card| page.item_id(card.lp).extent()).chain(ruler.folds.iter().cloned());
        let holes = super::ruler::uncovered(page.upper()..BLCKSZ, taken.collect());
        let holes = holes.into_iter().map(|bytes| gap(bytes, Vec::new()));
        self.gaps.extend(holes.filter(|hole| !hole.rows.is_empty() && !page.is_new()));
    }

    /// Makes the largest fold taller, until the tuples take as much of `rows` as they do of the page.
    pub fn grow_into(&mut self, rows: usize) {
        let wanted = (rows * (BLCKSZ - self.free.unwrap_or(BLCKSZ)) + BLCKSZ / 2) / BLCKSZ;
        let extra = wanted.saturating_sub(self.rows());
        let folds = self.gaps.iter().filter(|gap| !gap.tuples.is_empty());
        let Some(end) = folds.max_by_key(|fold| fold.bytes).map(|fold| fold.rows.end) else {
            return;
        };
        let cards = self.cards.iter_mut().map(|card| &mut card.rows);
        for rows in cards.chain(self.gaps.iter_mut().map(|gap| &mut gap.rows)) {
            let lifted = |row: usize| if row >= end { row + extra } else { row };
            *rows = lifted(rows.start)..lifted(rows.end);
        }
    }

    /// How many rows its cards and gaps take.
    pub fn rows(&self) -> usize {
        let cards = self.cards.iter().map(|card| card.rows.end);
        cards.chain(self.gaps.iter().map(|gap| gap.rows.end)).max().unwrap_or(0)
    }

    pub fn card(&self, lp: OffsetNumber) -> Option<&Card> {
        self.cards.iter().find(|card| card.lp == lp)
    }
}
