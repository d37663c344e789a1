//! Turns offsets into rows.
//!
//! A row is not a number of bytes, since every tuple needs a row to be read. But one ruler serves
//! a whole compaction, so a card changes its row only if its tuple really moves.

use compactify::order::sorted;
use compactify::page::{BLCKSZ, OffsetNumber, Page};
use std::ops::Range;

pub struct Ruler {
    /// Offsets from the page's end down, each with the number of rows above it in the page.
    marks: Vec<(usize, usize)>,
    /// The bytes of each run of tuples that share one row.
    pub(super) folds: Vec<Range<usize>>,
}

impl Ruler {
    /// Gives each tuple and each hole at least one row, in each of these sound pages.
    pub fn new(pages: &[&Page]) -> Self {
        let pieces = pages.iter().flat_map(|page| pieces(page, &|_| true)).collect();
        Self::over(pieces, Vec::new())
    }

    /// The same for one page, where neighbours that are not shown share a row.
    pub fn folding(page: &Page, is_shown: &dyn Fn(OffsetNumber) -> bool) -> Self {
        let pieces = pieces(page, is_shown);
        let hidden = page.item_ids().filter(|&(lp, id)| id.holds_space() && !is_shown(lp));
        let is_fold =
            |bytes: &&Range<usize>| hidden.clone().any(|(_, id)| bytes.contains(&id.offset()));
        let folds = pieces.iter().filter(is_fold).cloned().collect();
        Self::over(pieces, folds)
    }

    fn over(pieces: Vec<Range<usize>>, folds: Vec<Range<usize>>) -> Self {
        let mut ruler = Self { marks: vec![(BLCKSZ, 0)], folds };
        for bytes in ascending(pieces).into_iter().rev() {
            let row = ruler.height().max(ruler.row(bytes.end) + 1);
            ruler.marks.push((bytes.start, row));
        }
        ruler
    }

    /// In rows.
    pub fn height(&self) -> usize {
        self.row(0)
    }

    pub fn rows(&self, bytes: Range<usize>) -> Range<usize> {
        self.row(bytes.end)..self.row(bytes.start)
    }

    fn row(&self, offset: usize) -> usize {
        self.marks.iter().rfind(|(mark, _)| *mark >= offset).map_or(0, |&(_, row)| row)
    }
}

/// The tuples that are shown, and the stretches of tuple space between them.
fn pieces(page: &Page, is_shown: &dyn Fn(OffsetNumber) -> bool) -> Vec<Range<usize>> {
    let tuples = page.item_ids().filter(|&(lp, id)| id.holds_space() && is_shown(lp));
    let mut pieces: Vec<_> = tuples.map(|(_, id)| id.extent()).collect();
    if !page.is_new() {
        pieces.extend(uncovered(page.upper()..BLCKSZ, pieces.clone()));
    }
    pieces
}

pub(super) fn uncovered(whole: Range<usize>, taken: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let (mut rest, mut from) = (Vec::new(), whole.start);
    for bytes in ascending(taken) {
        rest.push(from..bytes.start);
        from = from.max(bytes.end);
    }
    rest.push(from..whole.end);
    rest.retain(|bytes| !bytes.is_empty());
    rest
}

fn ascending(ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let ends = sorted(ranges.into_iter().map(|bytes| (bytes.start as u64, bytes.end)).collect());
    ends.into_iter().map(|(start, end)| start as usize..end).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page_of(sizes: &[usize]) -> Page {
        let mut page = Page::empty();
        (1..).zip(sizes).for_each(|(lp, &size)| page.add_item(lp, &vec![0; size]));
        page
    }

    fn rows(ruler: &Ruler, page: &Page) -> Vec<Range<usize>> {
        page.item_ids().map(|(_, id)| ruler.rows(id.extent())).collect()
    }

    #[test]
    fn a_large_tuple_takes_the_rows_of_those_that_replace_it() {
        let (before, after) = (page_of(&[104, 32, 32, 32]), page_of(&[32, 32, 32]));
        let ruler = Ruler::new(&[&before, &after]);
        assert_eq!(rows(&ruler, &before), [0..3, 3..4, 4..5, 5..6]);
        assert_eq!(rows(&ruler, &after), [0..1, 1..2, 2..3]);
    }

    #[test]
    fn neighbours_that_are_not_shown_share_a_row() {
        let ruler = Ruler::folding(&page_of(&[32; 100]), &|lp| lp == 50);
        assert_eq!(ruler.height(), 3);
        assert_eq!(ruler.folds.iter().map(|bytes| bytes.len() / 32).collect::<Vec<_>>(), [50, 49]);
    }
}
