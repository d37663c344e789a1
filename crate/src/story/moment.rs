//! A story as it stood after one step. The other files here each add a subject to it.

use super::{Block, Index, Step, Story, Table};
use crate::error::{Result, refuse};
use crate::page::tuple::Tuple;
use crate::page::{BlockNumber, HeapPage, Tid};
use crate::words::count;

#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    pub(super) story: &'a Story,
    pub(super) number: usize,
}

impl<'a> Moment<'a> {
    /// Of the step, from 0.
    pub fn number(self) -> usize {
        self.number
    }

    pub fn step(self) -> &'a Step {
        &self.story.steps[self.number]
    }

    /// How things stood when the step began.
    pub fn before(self) -> Option<Self> {
        Some(Self { number: self.number.checked_sub(1)?, ..self })
    }

    pub fn table(self) -> Option<&'a Table> {
        self.step().table.as_ref()
    }

    pub fn blocks(self) -> &'a [Block] {
        self.table().map_or(&[], |table| &table.blocks)
    }

    pub fn block(self, block: BlockNumber) -> Option<&'a Block> {
        self.blocks().get(block as usize)
    }

    /// A copy of one page, with what the server knew of its transactions.
    pub fn page(self, block: BlockNumber) -> Result<HeapPage> {
        let Some(Block { page, .. }) = self.block(block) else {
            let (step, pages) = (self.number, count(self.blocks().len(), "page"));
            refuse!("There is no block {block} after step {step}, when the table has {pages}.");
        };
        let mut copy = HeapPage::new((**page).clone(), block, self.story.version());
        copy.set_server(self.facts_for(page));
        Ok(copy)
    }

    pub fn indexes(self) -> impl Iterator<Item = &'a Index> {
        self.story.indexes.iter().filter(move |index| index.lifetime.includes(self.number))
    }

    /// What the writer last said for `columns`, `parts`, `highlight` or `block`. An empty value
    /// takes a direction back.
    pub fn direction(self, name: &str) -> Option<&'a str> {
        let mut given = self.story.steps[..=self.number].iter().flat_map(|step| &step.directions);
        let (_, value) = given.rfind(|(given, _)| given == name)?;
        Some(value.as_str()).filter(|value| !value.is_empty())
    }

    /// The same as [`Moment::before`], if the table had the same file then.
    pub(super) fn before_in_same_file(self) -> Option<Self> {
        let file = |moment: Self| moment.table().map(|table| table.file);
        self.before().filter(|&before| file(before) == file(self))
    }

    pub(super) fn tuple(self, tid: Tid) -> Option<Tuple<'a>> {
        self.block(tid.block)?.page.tuple(tid.offset)
    }

    /// Whether the tuple at `tid` is the one that `other` has there, and not a later tenant.
    pub(super) fn shares_tuple(self, other: Self, tid: Tid) -> bool {
        let identity = |moment: Self| moment.tuple(tid).map(|t| (t.header.xmin, t.bytes.len()));
        identity(self).is_some() && identity(self) == identity(other)
    }
}
