//! The attributes of `<pg-tid-store>`, read and written.

use super::choices::{Lineup, table_size};
use super::table::Table;
use super::{Phase, PrunedPage, StoreFigure};
use compactify::error::{Result, refuse};
use compactify::page::MAX_TUPLES;
use compactify::sample::Selection;
use compactify::store::DEFAULT_BUDGET;
use compactify::store::bitmap::{PageBitmap, set_bits};
use compactify::vacuum::table::{self as heap, Deletes, parse_memory};
use compactify_kit::attributes::{large_number, whole_number};
use compactify_kit::handover::Batch;
use compactify_kit::{Attribute, Attributes, Configure, Description, Fact, listed};

/// A change to any of these makes a new table.
const TABLE: [&str; 7] = ["block", "pointers", "marks", "rows", "tuple-size", "delete", "memory"];
const MADE_UP: &str = "Of your table it holds only the page. The other blocks are made up.";

impl Configure for StoreFigure {
    fn attributes() -> Vec<Attribute> {
        vec![
            Attribute::new("for", "The `id` of a `<pg-heap-page>`. The store gets the TIDs that its first pass leaves dead, \
 in the whole table if a file is open there, and the end of the index scan runs its second pass", "An example page").source(),
            Attribute::new("kind", "One of the [stores](stores.md), or `all` to put them side by side", listed([Lineup::DEFAULT.name()])),
            Attribute::new("blocks", "The size of the table, from `1` to `300000` (about 2.5 million dead TIDs)", "It depends on the store"),
            Attribute::new("phase", format!("What to play: {}", listed(Phase::ALL.iter().map(|p| p.name()))), "`collect`; `lookup` if `tid` is set"),
            Attribute::new("tid", "The TID to look up, such as `(4,17)`", "One of the page's dead TIDs"),
            Attribute::new("block", "The number of the real page, or with `rows` of the first block", "The example's"),
            Attribute::new("pointers", "The real page without `for`, as a letter for each line pointer: `d` dead, \
 `i` indexed, `n` not indexed", "The example"),
            Attribute::new("marks", "Blocks with just these pointers dead: `3:1,5-9;7:2`", "None"),
            Attribute::new("rows", "Takes the blocks from [a table](vacuum.md) of this many rows instead", "None"),
            Attribute::new("tuple-size", "The bytes in each row of that table", "`32`"),
            Attribute::new("delete", "Which rows of that table are dead, as for `<pg-vacuum>`", "`every 2`"),
            Attribute::new("memory", "The store's budget for that table", "`64MB`"),
        ]
    }

    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        let (lineup, blocks) = (now.parsed("kind")?, now.read("blocks", table_size)?);
        let (phase, tid) = (now.parsed("phase")?, now.parsed("tid")?);
        let table = now.differ(before, &TABLE).then(|| described_table(now)).transpose()?;

        self.follows_page &= !now.differ(before, &["for"]) || now.has("for");
        if now.differ(before, &["phase", "tid"]) {
            self.phase =
                phase.unwrap_or(if tid.is_some() { Phase::Lookup } else { Phase::Collect });
            (self.chosen, self.cursor) = (tid, None);
            self.plan();
        }
        if now.differ(before, &["kind"]) {
            (self.lineup, self.cursor) = (lineup.unwrap_or(Lineup::DEFAULT), None);
        }
        if now.differ(before, &["blocks"]) {
            self.blocks = blocks;
        }
        if table.is_some() || now.differ(before, &["kind", "blocks"]) {
            if let Some(table) = table {
                self.table = table;
            }
            self.start_over();
        }
        self.fill()
    }

    fn describe(&self, _with_data: bool) -> Result<Description> {
        let (table, page) = (&self.table, self.table.page());
        let mut attributes = match table.batch {
            Some(batch) => Batch { blocks: table.size(), ..batch }.attributes(),
            None => vec![Fact::new("blocks", table.size().to_string())],
        };
        if table.batch.is_none() && page != PrunedPage::example() {
            attributes.push(Fact::new("block", page.block.to_string()));
            attributes.push(Fact::new("pointers", page.pointers));
        }
        if table.is_marked() {
            let marks = |block| format!("{block}:{}", Selection::listing(&table.dead(block)));
            let marks: Vec<_> = table.marked_blocks().map(marks).collect();
            attributes.push(Fact::new("marks", marks.join(";")));
        }
        attributes.push(Fact::new("kind", self.lineup.name()));
        attributes.push(Fact::new("phase", self.phase.name()));
        attributes.extend(self.chosen.map(|tid| Fact::new("tid", tid.to_string())));
        let description = Description::new(attributes).noting(table.real.is_some(), MADE_UP);
        Ok(Description { is_whole: table.real.is_none(), ..description })
    }
}

fn described_table(attributes: &Attributes) -> Result<Table> {
    let block = attributes.read("block", whole_number)?;
    let mut table = match attributes.read("rows", large_number)? {
        Some(rows) => Table::of(batch(attributes, rows, block.unwrap_or(0))?),
        None => {
            let mut page = PrunedPage::example();
            page.block = block.unwrap_or(page.block);
            page.pointers = attributes.read("pointers", pointers)?.unwrap_or(page.pointers);
            Table::around(&page, 1)
        }
    };
    attributes.read("marks", |text| text.split(';').try_for_each(|row| mark(&mut table, row)))?;
    Ok(table)
}

/// Part of the table of a `<pg-vacuum>`.
fn batch(attributes: &Attributes, rows: u64, first: u32) -> Result<Batch> {
    let tuple_size = attributes.read("tuple-size", whole_number)?.unwrap_or(32) as usize;
    let deletes = attributes.parsed("delete")?.unwrap_or(Deletes::Every(2));
    let table = heap::Table::with_tuple_size(rows, tuple_size, deletes)?;
    table.ensure_buildable()?;
    if first >= table.pages() {
        refuse!("The table has no block {first}: it has only {}.", table.pages());
    }
    let budget = attributes.read("memory", parse_memory)?.unwrap_or(DEFAULT_BUDGET);
    Ok(Batch { table, first, blocks: 1, budget })
}

fn pointers(text: &str) -> Result<String> {
    if text.len() > MAX_TUPLES || !text.chars().all(|letter| "din".contains(letter)) {
        refuse!("Write up to {MAX_TUPLES} letters: d (dead), i (indexed) or n (not indexed).");
    }
    Ok(text.to_owned())
}

/// `7:1,5-9` makes just those pointers of block 7 dead.
fn mark(table: &mut Table, text: &str) -> Result<()> {
    let (block, offsets) = text.split_once(':').unwrap_or((text, "?"));
    let (Ok(block), Ok(Selection::Listed(offsets))) = (whole_number(block), offsets.parse()) else {
        refuse!("Write blocks with their dead pointers, such as \"3:1,5-9;7:2\".");
    };
    let pointers = table.pointers(block);
    if let Some(offset) = offsets.iter().find(|&&lp| !(1..=pointers).contains(&lp.into())) {
        refuse!("Block {block} has the pointers 1 to {pointers}, and no {offset}.");
    }
    let mut dead = [0; size_of::<PageBitmap>()];
    set_bits(&mut dead, 0, &offsets);
    table.set_marks(block, dead);
    Ok(())
}
