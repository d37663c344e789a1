//! A page as an algorithm sees it: tuples and holes, with nothing in them.

use super::survivors;
use crate::order::sorted;
use crate::page::*;
use crate::random::Random;

/// From the end of the page down. A hole has the pointer 0.
#[derive(Clone)]
pub struct Layout(Vec<Piece>);

#[derive(Clone, Copy)]
struct Piece {
    lp: OffsetNumber,
    length: usize,
}

const SHORTEST: usize = tuple::MIN_TUPLE_SIZE;
const AWKWARD_PAGES: usize = 512;

impl Layout {
    pub fn of(page: &Page) -> Self {
        let tuples = survivors(page);
        let keys = (0..tuples.len()).map(|i| (BLCKSZ - tuples[i].offset) * MAX_TUPLES + i);
        let (mut pieces, mut upper) = (Vec::new(), page.special());
        for tuple in sorted(keys.collect()).iter().map(|key| tuples[key % MAX_TUPLES]) {
            pieces.push(Piece { lp: 0, length: upper - tuple.offset - tuple.length });
            pieces.push(Piece { lp: tuple.lp, length: tuple.length });
            upper = tuple.offset;
        }
        pieces.push(Piece { lp: 0, length: upper - page.upper() });
        pieces.retain(|piece| piece.length > 0);
        Self(pieces)
    }

    pub fn page(&self) -> Page {
        let mut page = Page::empty();
        let last = self.0.iter().map(|piece| piece.lp).max().unwrap_or(0).max(1);
        page.set_max_offset(last);
        (1..=last).for_each(|lp| page.set_item_id(lp, ItemId::DEAD));
        for &Piece { lp, length } in &self.0 {
            page.set_upper(page.upper() - length);
            if lp > 0 {
                page.set_item_id(lp, ItemId::normal(page.upper(), length));
            }
        }
        page
    }

    /// Drops and shortens pieces for as long as the page still `fails`.
    pub fn shrunk(mut self, fails: &mut dyn FnMut(&Page) -> bool) -> Self {
        let mut try_out = |layout: &mut Self, change: &dyn Fn(&mut Vec<Piece>)| {
            let mut smaller = layout.clone();
            change(&mut smaller.0);
            fails(&smaller.page()).then(|| *layout = smaller).is_some()
        };
        for length in [None, None, Some(32)] {
            for i in (0..self.0.len()).rev() {
                match length {
                    None => try_out(&mut self, &|pieces| _ = pieces.remove(i)),
                    Some(length) => try_out(&mut self, &|pieces| {
                        pieces[i].length = length.min(pieces[i].length)
                    }),
                };
            }
        }
        try_out(&mut self, &|pieces| {
            let lps: Vec<_> = pieces.iter().map(|piece| piece.lp).filter(|&lp| lp > 0).collect();
            for piece in pieces {
                piece.lp = lps.iter().filter(|&&lp| lp <= piece.lp).count() as OffsetNumber;
            }
        });
        self
    }

    fn awkward(random: &mut Random) -> Self {
        let most = [random.below(5), random.below(40), MAX_TUPLES][random.below(3)];
        let longest = [SHORTEST, 40, 200, 2000, MAX_TUPLE_SIZE][random.below(5)];
        let shortest = [SHORTEST, longest][random.below(2)];
        let percent_gone = [1, 10, 50, 90][random.below(4)];
        let (mut pieces, mut room) = (Vec::new(), BLCKSZ - PAGE_HEADER_SIZE);
        while pieces.len() < most {
            let length = maxalign(random.within(shortest..=longest));
            let Some(left) = room.checked_sub(length + ITEM_ID_SIZE) else { break };
            room = left;
            pieces.push(Piece { lp: pieces.len() as OffsetNumber + 1, length });
        }
        match random.below(3) {
            0 => {}
            1 => pieces.reverse(),
            _ => random.shuffle(&mut pieces),
        }
        let surely_gone = random.below(pieces.len().max(1));
        for (i, piece) in pieces.iter_mut().enumerate() {
            if i == surely_gone || random.below(100) < percent_gone {
                piece.lp = 0;
            }
        }
        Self(pieces)
    }
}

/// Seeded pruned pages: empty and full, of tiny and huge tuples, in order, reversed and shuffled.
pub fn awkward_pages() -> Vec<Page> {
    let mut random = Random::new(1);
    (0..AWKWARD_PAGES).map(|_| Layout::awkward(&mut random).page()).collect()
}
