//! Bentley and McIlroy's quicksort, with the check for sorted input that `pg_qsort` adds.
//! It makes the same comparisons in the same order, so the counts equal a server's.

use super::{Action, Event, Item};
use crate::observer::Observer;
use std::cmp::Ordering;
use std::ops::Range;

/// Fewer items than this are sorted by insertion.
const SMALL: usize = 7;
/// With more items than this, the pivot is a median of three medians.
const LARGE: usize = 40;
/// Those are taken from nine items, evenly spread.
const GAPS_BETWEEN_SAMPLES: usize = 8;

pub fn qsort(
    items: &mut [Item],
    compare: impl Fn(&Item, &Item) -> Ordering,
    observer: &mut impl Observer<Event>,
    line: u8,
) {
    observer.see(|| Event { line, action: Action::Sort(items.to_vec()) });
    let all = 0..items.len();
    Sorter { items, compare, observer, line }.sort(all);
}

struct Sorter<'a, C, O> {
    items: &'a mut [Item],
    compare: C,
    observer: &'a mut O,
    line: u8,
}

impl<C: Fn(&Item, &Item) -> Ordering, O: Observer<Event>> Sorter<'_, C, O> {
    fn sort(&mut self, mut range: Range<usize>) {
        while range.len() >= SMALL {
            if (range.start + 1..range.end).all(|i| self.compare(i - 1, i).is_le()) {
                return;
            }
            let pivot = self.choose_pivot(&range);
            self.swap(range.start, pivot);
            let middle = self.partition(&range);
            let (left, right) = (range.start..middle, middle + 1..range.end);
            // Recursing only into the smaller side bounds the depth.
            let (smaller, larger) =
                if left.len() <= right.len() { (left, right) } else { (right, left) };
            self.sort(smaller);
            range = larger;
        }
        self.insertion_sort(range);
    }

    fn insertion_sort(&mut self, range: Range<usize>) {
        for mut i in range.start + 1..range.end {
            while i > range.start && self.compare(i - 1, i).is_gt() {
                self.swap(i - 1, i);
                i -= 1;
            }
        }
    }

    fn choose_pivot(&mut self, range: &Range<usize>) -> usize {
        let (first, middle, last) = (range.start, range.start + range.len() / 2, range.end - 1);
        if range.len() == SMALL {
            return middle;
        }
        if range.len() <= LARGE {
            return self.median(first, middle, last);
        }
        let step = range.len() / GAPS_BETWEEN_SAMPLES;
        let [first, middle, last] =
            [first + step, middle, last - step].map(|at| self.median(at - step, at, at + step));
        self.median(first, middle, last)
    }

    fn median(&mut self, a: usize, b: usize, c: usize) -> usize {
        let rising = self.compare(a, b).is_lt();
        let second = self.compare(b, c);
        if if rising { second.is_lt() } else { second.is_gt() } {
            return b;
        }
        if self.compare(a, c).is_lt() == rising { c } else { a }
    }

    /// Splits `range` around its first item, and returns where that ends up. No two tuples share
    /// an offset, so the original's gathering of equal keys has nothing to do here.
    fn partition(&mut self, range: &Range<usize>) -> usize {
        let pivot = range.start;
        let (mut low, mut high) = (pivot + 1, range.end - 1);
        loop {
            while low <= high && self.compare(low, pivot).is_le() {
                low += 1;
            }
            while low <= high && self.compare(high, pivot).is_ge() {
                high -= 1;
            }
            if low > high {
                self.swap(pivot, low - 1);
                return low - 1;
            }
            self.swap(low, high);
            (low, high) = (low + 1, high - 1);
        }
    }

    #[inline(always)]
    fn compare(&mut self, a: usize, b: usize) -> Ordering {
        self.observer.see(|| Event { line: self.line, action: Action::Compare(a, b) });
        (self.compare)(&self.items[a], &self.items[b])
    }

    #[inline(always)]
    fn swap(&mut self, a: usize, b: usize) {
        self.observer.see(|| Event { line: self.line, action: Action::Swap(a, b) });
        self.items.swap(a, b);
    }
}
