//! Rebuilds `pg_class` from a listing of its rows, for those who cannot reach its file.

use crate::error::{Result, refuse};
use crate::input::listing::{self, Row, Table};
use crate::input::{MAX_TEXT_BYTES, is_text};
use crate::page::Xid;
use crate::vacuum::catalog::*;
use crate::words::{count, number};

const NAME: &[&str] =
    &["relname", "table_name", "full_table_name", "tablename", "table", "relation", "oid"];
const KIND: &[&str] = &["relkind"];
/// For transactions and for multixacts: the column of IDs, and the column of ages.
const AXES: [[&[&str]; 2]; 2] = [
    [
        &["relfrozenxid"],
        &["age", "xid_age", "age(relfrozenxid)", "relfrozenxid_age", "table_age", "greatest"],
    ],
    [&["relminmxid"], &["mxid_age", "mxid_age(relminmxid)", "relminmxid_age"]],
];
/// As many as the largest file holds.
const MOST_ROWS: usize = 1_400_000;
/// What `age` gives for a relation that has no ID.
const NO_AGE: u32 = i32::MAX as u32;
/// Where only ages are known, they count back from here. Each then gives a normal ID.
const MADE_UP_COUNTER: u32 = 3_000_000_000;

/// ```
/// use compactify::input::ClassListing;
/// use compactify::vacuum::catalog::Path;
///
/// let text = "relname,relfrozenxid,age\norders,744,6\nledger,741,9\n";
/// let listing = ClassListing::find(text.as_bytes(), None, None)?.unwrap();
/// let horizon = listing.horizon(None, Path::Layered);
/// assert_eq!((horizon.datfrozenxid, horizon.held_by), (Some(741), vec!["ledger".to_owned()]));
/// # Ok::<(), compactify::error::Error>(())
/// ```
#[non_exhaustive]
pub struct ClassListing {
    pub class: PgClass,
    /// The server's counters, as they were given or as far as the listing tells them.
    pub next: Horizon,
    /// Whether the transaction IDs and the multixact IDs are the server's, and not made up.
    pub has_ids: [bool; 2],
    /// The limits of this listing.
    pub notes: Vec<String>,
}

/// The IDs of one kind.
struct Axis {
    ids: Option<usize>,
    ages: Option<usize>,
    /// The counter, if it was given or follows from a row.
    known: Option<u32>,
    newest: Option<u32>,
}

impl ClassListing {
    /// `None` if `input` holds no such listing.
    pub fn find(
        input: &[u8],
        next_xid: Option<u64>,
        next_multi: Option<u32>,
    ) -> Result<Option<Self>> {
        if !is_text(input) || input.len() > MAX_TEXT_BYTES {
            return Ok(None);
        }
        let is_known = |name: &str| {
            AXES.as_flattened().iter().chain(&[NAME, KIND]).any(|names| names.contains(&name))
        };
        let mut tables = listing::tables(&listing::plain(input), &is_known);
        tables.retain(|table| {
            let is_listing = table.reported.is_some() || table.rows().next().is_some();
            is_listing
                && table.column(NAME).is_some()
                && AXES[0].iter().any(|it| table.column(it).is_some())
        });
        let Some(table) = tables.first() else { return Ok(None) };
        let given =
            Horizon::next(next_xid.unwrap_or(MADE_UP_COUNTER.into()), next_multi.unwrap_or(1))?;
        let mut listing = Self::read(
            table,
            [next_xid.and(Some(given.xid.0)), next_multi.and(Some(given.multi))],
        )?;
        if tables.len() > 1 {
            listing
                .notes
                .push(format!("Of {}, this is the first.", count(tables.len(), "listing")));
        }
        Ok(Some(listing))
    }

    /// Without the IDs that were made up.
    pub fn horizon(&self, current: Option<Horizon>, path: Path) -> FrozenHorizon {
        let mut horizon = FrozenHorizon::of(&self.class, Server { next: self.next, current }, path);
        horizon.datfrozenxid = horizon.datfrozenxid.filter(|_| self.has_ids[0]);
        horizon.datminmxid = horizon.datminmxid.filter(|_| self.has_ids[1]);
        horizon
    }

    fn read(table: &Table, given: [Option<u32>; 2]) -> Result<Self> {
        let (name, kind) = (table.column(NAME).unwrap_or(0), table.column(KIND));
        let is_total = |row: &Row<'_>| row.cell(0) == "Total" || row.cell(name).is_empty();
        let rows: Vec<_> = table.rows().filter(|row| !is_total(row)).take(MOST_ROWS + 1).collect();
        if rows.is_empty() || rows.len() > MOST_ROWS {
            refuse!("A listing of pg_class must have 1 to {} rows.", number(MOST_ROWS));
        }
        if table.has_open_quote {
            refuse!("A quotation in this listing never ends, so its later rows cannot be read.");
        }
        let xids = Axis::new(table, AXES[0], &rows, given[0])?;
        let multis = Axis::new(table, AXES[1], &rows, given[1])?;
        let mut builder = Builder::new(Layout::From18);
        for row in &rows {
            let kind = match kind.map(|kind| row.cell(kind).as_bytes()) {
                Some(&[kind]) => kind,
                _ => b'r',
            };
            let horizon = Horizon { xid: Xid(xids.of(row)?), multi: multis.of(row)? };
            builder.add(fitting(row.cell(name)), kind, horizon);
        }

        let mut notes = vec![format!(
            "Only the listing's {} can count. An older table, TOAST table or catalog that it \
             leaves out would hold datfrozenxid further back.",
            count(rows.len(), "row")
        )];
        if let Some(all) = table.reported.filter(|&all| all > rows.len()) {
            notes.push(format!("The query returned {}.", count(all, "row")));
        }
        if xids.known.is_none() {
            let note = match xids.ids {
                Some(_) => "It has no ages, so they count from its newest ID, and may be too low.",
                None => "It has only ages, so the IDs are unknown without the next transaction ID.",
            };
            notes.push(note.to_owned());
        }
        let next = Horizon::next(xids.counter().max(Xid::FIRST_NORMAL.0).into(), multis.counter())?;
        let has_ids = [xids, multis].map(|axis| axis.ids.or(axis.known.and(axis.ages)).is_some());
        Ok(Self { class: builder.class, next, has_ids, notes })
    }
}

impl Axis {
    fn new(
        table: &Table,
        names: [&[&str]; 2],
        rows: &[Row<'_>],
        given: Option<u32>,
    ) -> Result<Self> {
        let [ids, ages] = names.map(|names| table.column(names));
        let (mut known, mut newest) = (None, None);
        for row in rows {
            let Some(id) = value(row, ids)?.filter(|&id| id != 0) else { continue };
            newest = newest.filter(|&newest| multi_precedes(id, newest)).or(Some(id));
            // An age that is the greater of a table's and its TOAST table's overshoots.
            if let Some(age) = value(row, ages)?.filter(|&age| age != NO_AGE) {
                let counter = id.wrapping_add(age);
                known = known.filter(|&known| multi_precedes(known, counter)).or(Some(counter));
            }
        }
        Ok(Self { ids, ages, known: given.or(known), newest })
    }

    fn counter(&self) -> u32 {
        self.known.or(self.newest).unwrap_or(if self.ages.is_some() { MADE_UP_COUNTER } else { 1 })
    }

    /// 0 for a relation that has no ID.
    fn of(&self, row: &Row<'_>) -> Result<u32> {
        let age = value(row, self.ages)?.filter(|&age| age != NO_AGE);
        Ok(value(row, self.ids)?.or(age.map(|age| self.counter().wrapping_sub(age))).unwrap_or(0))
    }
}

/// An ID from the future has a negative age.
fn value(row: &Row<'_>, column: Option<usize>) -> Result<Option<u32>> {
    let Some(column) = column else { return Ok(None) };
    if column >= row.len() {
        refuse!("The row of \"{:.64}\" is cut short.", row.cell(0));
    }
    let cell = row.cell(column);
    let digits = cell.strip_prefix('-').unwrap_or(cell);
    match listing::whole(digits).and_then(|number| u32::try_from(number).ok()) {
        Some(number) if digits == cell => Ok(Some(number)),
        Some(number) => Ok(Some(number.wrapping_neg())),
        None if cell.is_empty() => Ok(None),
        None => refuse!("\"{cell:.40}\" in the row of \"{:.64}\" is no ID or age.", row.cell(0)),
    }
}

/// With its schema, a name may be too long for `relname`.
fn fitting(name: &str) -> &str {
    name.rsplit('.').next().filter(|_| name.len() >= RELNAME.len()).unwrap_or(name)
}
