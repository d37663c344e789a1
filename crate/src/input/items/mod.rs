//! Listings of a page's items: `heap_page_items()`, and the views that people build on it.
//!
//! [`listing`] finds the tables. Here their [`columns`] get a meaning, their rows are grouped by
//! block, and each group is read as a [`page`].

mod attrs;
mod cells;
mod columns;
mod header;
mod masks;
mod page;
mod pointers;

use super::Form;
use super::block::{Block, Blocks, MAX_BLOCKS};
use super::listing::{self, MOST_TABLES, Table, whole};
use super::rebuild::ensure_few;
use crate::error::{Error, Result, refuse};
use crate::page::BlockNumber;
use crate::page::inspect::ITEM_COLUMNS;
use crate::words::count;
use cells::Cells;
use columns::{Columns, Field};
use header::Header;

pub const REMEDY: &str =
    "Paste the whole output of: SELECT * FROM heap_page_items(get_raw_page('my_table', 0));";
/// So much of the text above a table is searched for its query.
const LONGEST_QUERY: usize = 2000;

struct Listing<'a> {
    table: &'a Table,
    columns: Columns,
    /// The statement above the table, in lower case.
    query: String,
    header: Option<Header>,
    notes: Vec<String>,
}

type Pages<'a> = Vec<(Option<BlockNumber>, Vec<Cells<'a>>)>;

/// The blocks, and whether their listings give offsets and lengths.
pub fn read(text: &str) -> Option<(Blocks, bool)> {
    let is_sought = |name: &str| columns::is_sought(name) || header::is_sought(name);
    let tables = listing::tables(text, &is_sought);
    if tables.len() > MOST_TABLES {
        let refusal = Err(Error("This text has too many tables. Paste fewer.".to_owned()));
        return Some((Blocks { form: Form::Items, blocks: vec![refusal] }, false));
    }
    let nameless;
    let mut listings = find(text, &tables);
    if listings.is_empty() {
        nameless = listing::tables(&with_names(text)?, &is_sought);
        listings = find("", &nameless);
        let note = "The rows have no column names, and were read as SELECT * would order them.";
        listings.iter_mut().for_each(|listing| listing.notes.push(note.to_owned()));
    }

    if !listings.iter().all(Listing::is_of_visible_rows) {
        listings.retain(|listing| !listing.is_of_visible_rows());
    }
    let all = listings.len();
    let has_layout = listings.iter().any(Listing::has_layout);
    listings.retain(|listing| listing.has_layout() == has_layout);
    let passed_over = (listings.len() < all).then(|| {
        let others = count(all - listings.len(), "listing");
        format!(
            "The text also has {others} with no offsets and lengths. Paste one alone to open it."
        )
    });
    listings.iter_mut().for_each(|listing| listing.notes.extend(passed_over.clone()));
    let blocks = Blocks::of(Form::Items, &mut listings.iter().flat_map(Listing::blocks))?;
    Some((blocks, has_layout))
}

/// Each gets the header just above it, or the one below if the text has them in that order.
fn find<'a>(text: &str, tables: &'a [Table]) -> Vec<Listing<'a>> {
    let (mut listings, mut header) = (Vec::<Listing>::new(), None);
    let mut headers_follow = None;
    for table in tables {
        let listing = Listing::new(text, table);
        let own = Header::of(table);
        if listing.columns.describe_items() && listing.is_meant() {
            // Beside the items, `lower` and `upper` alone may be columns of the table itself.
            let joined = table.column(&["pagesize"]).and(own);
            listings.push(Listing { header: joined.or(header.take()), ..listing });
        } else if own.is_some() {
            match listings.last_mut().filter(|_| *headers_follow.get_or_insert(true)) {
                Some(above) => above.header = above.header.or(own),
                None => (header, headers_follow) = (own, Some(false)),
            }
        }
    }
    listings
}

/// The rows of `COPY` or `psql -At`, under the names that they lack.
fn with_names(text: &str) -> Option<String> {
    const POINTER_COLUMNS: usize = 4;
    let first = text.lines().find_map(|line| {
        let separator = ["|", "\t", ";", ","].into_iter().find(|&it| line.contains(it))?;
        let mut cells = line.split(separator).map(|cell| whole(cell.trim_ascii()));
        let starts = cells.next()? == Some(1)
            && cells.by_ref().take(POINTER_COLUMNS - 1).all(|it| it.is_some());
        (starts && cells.nth(1).is_some()).then_some((line, separator))
    });
    let (line, separator) = first?;
    let start = line.as_ptr() as usize - text.as_ptr() as usize;
    Some([&ITEM_COLUMNS.join(separator), "\n", &text[start..]].concat())
}

impl<'a> Listing<'a> {
    fn new(text: &str, table: &'a Table) -> Self {
        let above = text.as_bytes().get(table.above.clone()).unwrap_or_default();
        let above = String::from_utf8_lossy(&above[above.len().saturating_sub(LONGEST_QUERY)..]);
        let query = above.trim_end_matches([' ', '\n', ';', '`']).rsplit(';').next();
        let query = query.unwrap_or_default().to_ascii_lowercase();
        let mut listing = Self {
            table,
            columns: Columns::new(table, &query),
            query,
            header: None,
            notes: Vec::new(),
        };
        listing.check_names();
        listing
    }

    /// Other names than pageinspect's must be borne out by their values.
    fn check_names(&mut self) {
        for field in [Field::Lp, Field::Offset, Field::State, Field::Length, Field::Address] {
            let is_read = |row: Cells| match field {
                _ if row.text(field).is_empty() || row.is_total() => true,
                Field::State => matches!(row.state(), Ok(Some(_))),
                Field::Address => matches!(row.tid(field), Ok(Some(_))),
                _ => whole(row.text(field)).is_some(),
            };
            let is_sure = self.columns.is_proper(field);
            if !is_sure && self.columns.has(field) && !self.rows().all(is_read) {
                self.columns.forget(field);
            }
        }
        // `ctid` is the item's own place, unless it is short for `t_ctid`.
        if !self.columns.has(Field::Address) || self.columns.has(Field::Ctid) {
            return;
        }
        let mut previous = None;
        let leads_on = |row: Cells| {
            let Ok(Some(tid)) = row.tid(Field::Address) else { return true };
            match whole(row.text(Field::Lp)) {
                Some(lp) => lp != tid.offset.into(),
                None => previous.replace(tid).is_some_and(|previous| previous >= tid),
            }
        };
        let is_renamed =
            self.query.contains("t_ctid as ctid") || self.query.contains("t_ctid ctid");
        let has_own_place = self.columns.has(Field::State) && !self.columns.has(Field::Lp);
        if is_renamed || !has_own_place && self.rows().filter(|row| !row.is_total()).any(leads_on) {
            self.columns.rename(Field::Address, Field::Ctid);
        }
    }

    fn rows(&self) -> impl Iterator<Item = Cells<'_>> {
        // Only where the order of the rows numbers them does an empty one stand for a pointer.
        let is_numbered = self.columns.has(Field::Lp) || self.columns.has(Field::Address);
        let rows = self.table.all_rows().filter(move |row| !is_numbered || !row.is_empty());
        (1..).zip(rows).map(|(number, row)| Cells { row, columns: &self.columns, number })
    }

    /// A query may list columns as a header does, but has no rows.
    fn is_meant(&self) -> bool {
        let is_row = |row: Cells| {
            matches!(row.lp(), Ok(Some(_)))
                || whole(row.row.cell(0)).is_some()
                || matches!(row.whole(Field::Xmin, u32::MAX), Ok(Some(_)))
                || row.row.len() >= self.table.names.len()
        };
        self.rows().any(is_row) || self.table.reported.is_some() || self.columns.are_usual
    }

    fn has_layout(&self) -> bool {
        self.columns.has(Field::Offset) && self.columns.has(Field::Length)
    }

    fn blocks(&self) -> Box<dyn Iterator<Item = Result<Block>> + '_> {
        let mut notes = self.notes.clone();
        let pages = match self.pages(&mut notes) {
            Ok(pages) => pages,
            Err(refusal) => return Box::new([Err(refusal)].into_iter()),
        };
        let is_alone = pages.len() == 1;
        Box::new(pages.into_iter().map(move |(label, rows)| {
            let mut block = page::read(self, label, &rows, is_alone)?;
            block.notes.extend_from_slice(&notes);
            Ok(block)
        }))
    }

    /// The rows of each block, in the order in which the blocks first appear.
    fn pages(&self, notes: &mut Vec<String>) -> Result<Pages<'_>> {
        let Self { table, columns, .. } = self;
        if table.has_open_quote {
            refuse!("Row {} opens a quotation that never ends. {REMEDY}", self.rows().count() + 1);
        }
        if self.is_of_visible_rows() {
            refuse!(
                "These are the rows that a SELECT sees, which leave out every dead tuple. {REMEDY}"
            );
        }
        if self.may_be_of_visible_rows() {
            notes.push("xmin and xmax are taken to come from heap_page_items().".to_owned());
        }
        // A column of the table itself may be called `block`.
        let is_labelled = !columns.are_usual
            || self.rows().filter(|row| whole(row.text(Field::Lp)) == Some(1)).nth(1).is_some();
        let (mut pages, mut strays): (Pages, _) = (Vec::new(), Vec::new());
        let mut found = 0;
        for row in self.rows().filter(|row| !row.is_total()) {
            let lp = row.lp()?;
            if lp.is_none() && (columns.has(Field::Lp) || columns.has(Field::Address)) {
                strays.push(row.number);
                continue;
            }
            let column = if is_labelled { row.whole(Field::Block, u32::MAX)? } else { None };
            let label = column.or(row.tid(Field::Address)?.map(|tid| tid.block));
            let is_anew =
                |rows: &[Cells]| row.row.follows_names && rows.iter().any(|it| it.lp() == Ok(lp));
            let known = pages.iter().rposition(|(known, _)| *known == label);
            match known.filter(|&page| !is_anew(&pages[page].1)) {
                Some(page) => {
                    pages[page].1.push(row);
                    ensure_few(pages[page].1.len())?;
                }
                None if pages.len() < MAX_BLOCKS => pages.push((label, vec![row])),
                None => refuse!("This table has over {MAX_BLOCKS} blocks. Paste fewer."),
            }
            found += 1;
        }
        if let Some(first) = strays.first() {
            let rows = count(strays.len(), "row");
            notes.push(format!("Left out for want of an lp: {rows}, from row {first}."));
        }
        if let Some(reported) = table.reported.filter(|&reported| reported != found) {
            notes.push(format!(
                "The table has {}, but its last line counts {reported}.",
                count(found, "row")
            ));
        }
        if pages.is_empty() {
            if table.reported.is_some_and(|rows| rows > 0) || !strays.is_empty() {
                refuse!("No row of this table is an item. {REMEDY}");
            }
            notes.push("The table has no rows.".to_owned());
            pages.push((None, Vec::new()));
        }
        Ok(pages)
    }

    /// `SELECT ctid, xmin, xmax, * FROM my_table` shows no dead tuple, and no `xmax` that committed.
    fn is_of_visible_rows(&self) -> bool {
        let has_values = || !self.table.names.iter().all(|name| columns::is_sought(name));
        self.may_be_of_visible_rows()
            && (self.query.contains("select") || !self.columns.has(Field::Lp) && has_values())
    }

    fn may_be_of_visible_rows(&self) -> bool {
        let shows_more = |row: Cells| {
            row.hints() | row.listed_flags() != 0
                || row.text(Field::State).eq_ignore_ascii_case("normal")
        };
        self.columns.may_be_visible_rows()
            && !self.query.contains("heap_page")
            && !self.rows().any(shows_more)
    }

    /// Why there may be more pointers, although nothing shows how many.
    fn may_lack_rows(&self) -> Option<String> {
        let mut words = self.query.split([' ', '\n', '\t', ')']).filter(|word| !word.is_empty());
        let is_filtered = words.clone().any(|word| word == "where");
        let limit = words.find(|&word| word == "limit").and_then(|_| whole(words.next()?));
        let cause = match limit {
            Some(limit) if limit <= self.rows().count() as u64 => {
                format!("The query has LIMIT {limit}")
            }
            _ if self.table.is_abridged => "Dots stand for some rows".to_owned(),
            _ if is_filtered && self.query.contains("heap_page") => {
                "The query has a WHERE".to_owned()
            }
            _ => return None,
        };
        Some(format!("{cause}, so the page may have more items than these."))
    }
}
