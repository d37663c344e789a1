//! What is written on a tuple's card.

use super::directions::{Directions, column_names};
use compactify::page::tuple::*;
use compactify::page::{BlockNumber, HeapPage, Tid, Xid};
use compactify::story::{Moment, RowId, Session, Story, TupleState, TupleVersion};
use compactify_kit::close_up::{Condition, Face, Head, one_line};
use compactify_kit::scene::Ink;

const MOST_COLUMNS: usize = 12;
const MOST_SESSIONS: usize = 4;

pub struct Lettering<'a> {
    columns: Vec<usize>,
    pub heads: Vec<Head>,
    pub highlighted: Vec<RowId>,
    /// The step whose directions hold.
    directed: Moment<'a>,
    directions: &'a Directions,
    story: &'a Story,
}

impl<'a> Lettering<'a> {
    /// For `block` as it is at `moment`, under the directions of the step `directed`.
    pub fn new(
        story: &'a Story,
        directions: &'a Directions,
        directed: Moment<'a>,
        moment: Moment<'a>,
        block: BlockNumber,
    ) -> Self {
        let (names, wanted) = (column_names(moment), column_names(directed));
        // The statement may be the one that adds or drops a column.
        let here = |column: usize| names.iter().position(|name| Some(name) == wanted.get(column));
        let columns: Vec<_> =
            directions.columns(directed).into_iter().filter_map(here).take(MOST_COLUMNS).collect();
        let values =
            columns.iter().map(|&column| Head { name: names[column].to_owned(), is_field: false });
        let fields = [("xids", "xmin"), ("xids", "xmax"), ("ctid", "t_ctid")].into_iter();
        let fields = fields.filter(|(part, _)| directions.shows(directed, part));
        let heads = values
            .chain(fields.map(|(_, name)| Head { name: name.to_owned(), is_field: true }))
            .collect();

        let mut highlighted = Vec::new();
        let highlight =
            directions.highlight(directed).and_then(|(column, value)| Some((here(column)?, value)));
        if let (Some((column, value)), Ok(page)) = (highlight, moment.page(block)) {
            let has_it = |version: &TupleVersion| {
                values_of(moment, &page, version.tid)
                    .get(column)
                    .is_some_and(|text| text.as_deref() == Some(value))
            };
            highlighted.extend(moment.versions_in(block).filter(has_it).map(|version| version.row));
        }
        Self { columns, heads, highlighted, directed, directions, story }
    }

    pub fn shows(&self, part: &str) -> bool {
        self.directions.shows(self.directed, part)
    }

    pub fn face(&self, moment: Moment<'_>, page: &HeapPage, tid: Tid, is_shown: bool) -> Face {
        let version = moment.version(tid);
        let mut face = Face { hue: hue(moment, tid), is_folded: !is_shown, ..Face::default() };
        face.condition =
            version.as_ref().map_or(Condition::Live, |version| condition(version.state));
        let Some(version) = version.filter(|_| is_shown) else { return face };

        let values = values_of(moment, page, tid);
        let ink = if face.condition == Condition::Dead { Ink::Muted } else { Ink::Text };
        let cell = |&column: &usize| match values.get(column) {
            Some(Some(text)) => (one_line(text), ink),
            _ => ("NULL".to_owned(), Ink::Muted),
        };
        face.cells = self.columns.iter().map(cell).collect();
        if self.shows("xids") {
            face.cells.extend(self.xids(&version));
        }
        if self.shows("ctid") {
            face.cells.push((version.header.ctid.to_string(), Ink::Muted));
        }
        if self.shows("state") {
            face.state = state(&version);
        }
        if self.shows("sessions") {
            let seen = |session: &&Session| {
                moment.sees(Some(session), tid).then(|| letter(self.story, &session.name))
            };
            face.seen_by = sessions(moment).iter().map(seen).collect();
        }
        // A chain ends where its next version has been pruned, whoever has that pointer now.
        let is_same_row =
            |next: &Tid| moment.version(*next).is_some_and(|next| next.row == version.row);
        face.successor = version
            .successor
            .filter(|next| next.block == tid.block)
            .filter(is_same_row)
            .map(|next| next.offset);
        face.is_highlighted = self.highlighted.contains(&version.row);
        face
    }

    fn xids(&self, TupleVersion { header, deleter, .. }: &TupleVersion) -> [(String, Ink); 2] {
        let hinted = |xid: Xid, committed: u16, invalid: u16| {
            let hint = match (header.has(committed), header.has(invalid)) {
                _ if !self.shows("hints") => "",
                (true, true) => " f",
                (true, false) => " c",
                (false, true) => " a",
                (false, false) => "",
            };
            format!("{}{hint}", xid.0)
        };
        let xmin = hinted(header.xmin, HEAP_XMIN_COMMITTED, HEAP_XMIN_INVALID);
        let xmax = match header.xmax {
            Xid::INVALID => "0".to_owned(),
            multixact if header.has(HEAP_XMAX_IS_MULTI) => format!("multi {}", multixact.0),
            xid => hinted(xid, HEAP_XMAX_COMMITTED, HEAP_XMAX_INVALID),
        };
        [
            (xmin, if header.is_frozen() { Ink::Accent } else { Ink::Muted }),
            (xmax, if deleter.is_some() { Ink::Dead } else { Ink::Muted }),
        ]
    }
}

fn values_of(moment: Moment<'_>, page: &HeapPage, tid: Tid) -> Vec<Option<String>> {
    let fields = moment.table().map(|table| table.layout.values(page, tid.offset));
    fields.into_iter().flatten().map(|field| field.text).collect()
}

pub fn hue(moment: Moment<'_>, tid: Tid) -> u8 {
    let row = moment.block(tid.block).and_then(|block| block.row(tid.offset));
    row.map_or(0, |RowId(row)| row as u8)
}

pub fn condition(state: TupleState) -> Condition {
    match state {
        TupleState::Live => Condition::Live,
        TupleState::Inserting | TupleState::Deleting => Condition::Pending,
        TupleState::RecentlyDead => Condition::Kept,
        TupleState::Dead | TupleState::RolledBack => Condition::Dead,
    }
}

/// In words, and in fewer.
pub fn state(version: &TupleVersion) -> [String; 2] {
    let next = version.successor.map(|next| match next.block == version.tid.block {
        true => next.offset.to_string(),
        false => next.to_string(),
    });
    let header = &version.header;
    let words = match (version.state, next) {
        (TupleState::Dead, Some(next)) => return [format!("updated → {next}"), "dead".to_owned()],
        (TupleState::Deleting, Some(next)) => {
            return [format!("updating → {next}"), "going".to_owned()];
        }
        (TupleState::Dead, None) => ["deleted", "dead"],
        (TupleState::Deleting, None) => ["being deleted", "going"],
        (TupleState::RecentlyDead, _) => ["dead, but kept", "kept"],
        (TupleState::RolledBack, _) => ["rolled back", "dead"],
        (TupleState::Inserting, _) => ["uncommitted", "new"],
        _ if !version.lockers.is_empty() => ["locked"; 2],
        _ if header.is_frozen() => ["frozen"; 2],
        _ if header.is_heap_only() => ["live, heap-only", "HOT"],
        _ => ["live"; 2],
    };
    words.map(String::from)
}

/// The open sessions that there is room for. The oldest is always among them.
pub fn sessions(moment: Moment<'_>) -> Vec<&Session> {
    let mut shown: Vec<_> = moment.sessions().iter().take(MOST_SESSIONS).collect();
    let oldest = moment.sessions().iter().find(|session| session.horizon() == moment.horizon());
    if let Some(oldest) = oldest.filter(|oldest| !shown.contains(oldest)) {
        shown[MOST_SESSIONS - 1] = oldest;
    }
    shown
}

/// A session's initial, unless an earlier one has it. Then it gets a number.
pub fn letter(story: &Story, name: &str) -> char {
    let initial = |name: &str| name.chars().next().unwrap_or('?').to_ascii_uppercase();
    let mut namesakes: Vec<&str> = Vec::new();
    for session in story.steps().iter().flat_map(|step| &step.sessions) {
        if initial(&session.name) == initial(name) && !namesakes.contains(&session.name.as_str()) {
            namesakes.push(&session.name);
        }
    }
    let place = namesakes.iter().position(|&other| other == name).filter(|_| namesakes.len() > 1);
    place.and_then(|place| char::from_digit(place as u32 + 1, 36)).unwrap_or(initial(name))
}
