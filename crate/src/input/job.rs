//! Reads a large text in a worker, and hands the main thread only the block that it wants.

use super::block::{Block, unhex};
use super::{Form, Picked, pick, query};
use crate::error::Result;
use crate::job::{Clock, Job};
use crate::page::{BlockNumber, Page, UNKNOWN_PARTS};
use crate::words::hex;
use std::ops::Range;

/// Starts a report. No page or text starts like this.
const MAGIC: &str = "\0compactify block";
const FORMS: [Form; 7] =
    [Form::Binary, Form::Hex, Form::Base64, Form::Escape, Form::Dump, Form::Filedump, Form::Items];

/// Its request is the text's size and the block to open, and its one report is for
/// [`read_slice`](super::read_slice).
pub struct ReadJob {
    size: u32,
    block: BlockNumber,
    is_done: bool,
}

impl Job for ReadJob {
    const NAME: &str = "read";
    type Request = Vec<u32>;
    type Report = String;

    fn new(request: Vec<u32>) -> Result<Self> {
        let part = |at: usize| request.get(at).copied().unwrap_or(0);
        Ok(Self { size: part(0), block: part(1), is_done: false })
    }

    fn wanted(&self) -> Option<Range<u64>> {
        Some(0..self.size.into())
    }

    fn advance(&mut self, input: &[u8], _: Clock<'_>) -> Result<String> {
        self.is_done = true;
        Ok(pack(&pick(input, self.block)?))
    }

    fn progress(&self) -> f64 {
        u8::from(self.is_done).into()
    }
}

/// A line of numbers, one of unknown parts, the page, the query's text, and a line for each note.
fn pack(Picked { block, form, total, index }: &Picked) -> String {
    let numbers =
        [Some(*form as u32), Some(*total as u32), Some(*index), block.label, block.position];
    let mut text = format!("{MAGIC}\n");
    for number in numbers.into_iter().chain(block.unlisted.iter().map(|&lp| Some(lp.into()))) {
        text += &number.map_or("- ".to_owned(), |number| format!("{number} "));
    }
    let answer = block.answer.as_ref().map_or("", |answer| &answer.text);
    let lines = [block.unknown.join(","), hex(&block.page.0), hex(answer.as_bytes())];
    for line in lines.iter().chain(&block.notes) {
        text.extend(["\n", line]);
    }
    text
}

/// `None` if this is no report.
pub(super) fn unpack(report: &[u8]) -> Option<Picked> {
    let mut lines =
        str::from_utf8(report.strip_prefix(MAGIC.as_bytes())?).ok()?.split('\n').skip(1);
    let mut numbers = lines.next()?.split(' ').map(|number| number.parse::<u32>().ok());
    let (form, total, index) = (numbers.next()??, numbers.next()??, numbers.next()??);
    let part = |name| UNKNOWN_PARTS.iter().copied().find(|&part| part == name);
    let unknown = lines.next()?.split(',').filter_map(part).collect();
    let mut block = Block::new(Page(unhex(lines.next()?.as_bytes())?.try_into().ok()?));
    let answer = unhex(lines.next()?.as_bytes())?;
    if !answer.is_empty() {
        query::read_text(&String::from_utf8_lossy(&answer), &mut block).ok()?;
    }
    (block.label, block.position, block.unknown) = (numbers.next()?, numbers.next()?, unknown);
    block.unlisted = numbers.flatten().map(|lp| lp as u16).collect();
    block.notes = lines.map(str::to_owned).collect();
    Some(Picked { block, form: *FORMS.get(form as usize)?, total: total as usize, index })
}
