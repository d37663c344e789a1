//! The pages of `pg_class`: checked once, so that a scan can trust them as a server does.

use super::*;
use crate::error::{Result, refuse};
use crate::observer::Observer;
use crate::order::sorted;
use crate::page::tuple::*;
use crate::page::{Page, Tid, Version, Visibility, Xid};
use crate::words::count;

#[derive(Clone, Debug)]
pub struct PgClass {
    pub(super) pages: Vec<Page>,
    pub(super) layout: Layout,
}

impl PgClass {
    /// Takes the pages of a file. Without a `version`, the rows tell which layout they have.
    pub fn new(mut pages: Vec<Page>, version: Option<Version>) -> Result<Self> {
        let layout = recognise(&pages)?;
        if let Some(version) = version.filter(|&version| Layout::of(version) != layout) {
            refuse!(
                "This pg_class is of another version: its {} columns are those of PostgreSQL {}, \
                 not of {}.",
                layout.natts(),
                layout.versions(),
                version.major()
            );
        }
        hint_rollbacks(&mut pages);
        Ok(Self { pages, layout })
    }

    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The same catalog, cut off after so many pages.
    pub fn head(&self, pages: usize) -> Self {
        Self { pages: self.pages[..pages.min(self.pages.len())].to_vec(), layout: self.layout }
    }

    /// The row at `tid`, unless it is dead.
    pub fn row(&self, tid: Tid) -> Option<ClassForm<'_>> {
        let tuple = self.pages.get(tid.block as usize)?.tuple(tid.offset)?;
        let data = tuple.data().filter(|_| is_visible(&tuple.header))?;
        Some(ClassForm { tid, data, layout: self.layout })
    }

    pub fn rows(&self) -> impl Iterator<Item = ClassForm<'_>> {
        tuples(&self.pages).filter_map(|(tid, _)| self.row(tid))
    }

    pub fn scan_unobserved(&self, next: Horizon, path: Path) -> Scanned {
        scan_pages_unobserved(&self.pages, self.layout, next, path)
    }

    /// The relations that have to be frozen before `datfrozenxid` can move on.
    pub fn holders(&self, scanned: Scanned) -> impl Iterator<Item = ClassForm<'_>> {
        self.rows().filter(move |row| {
            scanned.bogus.is_none()
                && row.horizon().is_some_and(|own| own.xid == scanned.oldest.xid)
        })
    }

    /// How many tuples have a writer that is only assumed to have committed.
    pub fn unhinted(&self) -> usize {
        let is_unhinted = |header: &TupleHeader| match header.infomask & HEAP_XMIN_FROZEN {
            0 => true,
            HEAP_XMIN_INVALID => false,
            _ => header.has_deleter() && !header.has(HEAP_XMAX_COMMITTED),
        };
        tuples(&self.pages).filter(|(_, tuple)| is_unhinted(&tuple.header)).count()
    }

    /// The least that the server's counters can be, to judge by the IDs in the file.
    pub fn guess_next(&self) -> Horizon {
        let horizons = || self.rows().filter_map(|row| row.horizon());
        let writers = self.pages.iter().filter_map(Page::newest_xid).map(Xid::next);
        let xids = horizons().map(|horizon| horizon.xid).chain(writers);
        let multis = horizons().map(|horizon| horizon.multi).filter(|&multi| multi != 0);
        let newer = |a, b| if multi_precedes(a, b) { b } else { a };
        Horizon {
            xid: xids.filter(|xid| xid.is_normal()).reduce(Xid::newer).unwrap_or(Xid::FIRST_NORMAL),
            multi: multis.reduce(newer).unwrap_or(1),
        }
    }

    /// What `VACUUM FREEZE` does to a relation's row: it overwrites the two values in place.
    pub fn freeze(&mut self, tid: Tid, next: Horizon) -> Result<()> {
        let Some(row) = self.row(tid).filter(|row| row.horizon().is_some()) else {
            refuse!("There is no table at {tid} to freeze.");
        };
        let length = row.data.len();
        let page = &mut self.pages[tid.block as usize];
        let id = page.item_id(tid.offset);
        self.layout.write_horizon(&mut page.0[id.offset() + id.length() - length..], next);
        Ok(())
    }
}

pub fn scan(class: &PgClass, next: Horizon, path: Path, observer: impl Observer<Event>) -> Scanned {
    scan_pages(&class.pages, class.layout, next, path, observer)
}

fn tuples(pages: &[Page]) -> impl Iterator<Item = (Tid, Tuple<'_>)> {
    let blocks = (0..).zip(pages);
    blocks.flat_map(|(block, page)| page.tuples().map(move |(lp, t)| (Tid::new(block, lp), t)))
}

fn recognise(pages: &[Page]) -> Result<Layout> {
    for (block, page) in pages.iter().enumerate() {
        if let Some(problem) = page.problems().first() {
            refuse!("Block {block} is damaged. {}", problem.message);
        }
    }
    let Some((_, first)) = tuples(pages).next() else {
        refuse!("This file holds no rows, so it is not a pg_class.");
    };
    let Some(layout) = Layout::recognise(first) else {
        refuse!(
            "This is another table, or the pg_class of a version other than {}: its rows, of \
             {}, are not laid out as theirs. Find the file with: \
             SELECT pg_relation_filepath('pg_class');",
            Version::range(),
            count(first.header.natts(), "column")
        );
    };
    match tuples(pages).find(|&(_, tuple)| Layout::recognise(tuple) != Some(layout)) {
        Some((tid, _)) => {
            refuse!("The tuple at {tid} is not a row of pg_class like the first in the file.")
        }
        None => Ok(layout),
    }
}

/// A server would ask `pg_xact`, and set hint bits. We spread those that the file already has:
/// the old and the new version of a row are often on different pages.
fn hint_rollbacks(pages: &mut [Page]) {
    let headers = tuples(pages).map(|(_, tuple)| tuple.header);
    let aborted = sorted(headers.filter(insert_aborted).map(|header| header.xmin.0).collect());
    let has_aborted = |xid: Xid| aborted.binary_search(&xid.0).is_ok();
    for page in pages.iter_mut().filter(|_| !aborted.is_empty()) {
        for lp in 1..=page.max_offset() {
            page.edit_header(lp, |header| {
                if !header.has(HEAP_XMIN_FROZEN) && has_aborted(header.xmin) {
                    header.infomask |= HEAP_XMIN_INVALID;
                }
                let is_open = !header.has(HEAP_XMAX_COMMITTED | HEAP_XMAX_IS_MULTI);
                if is_open && has_aborted(header.xmax) {
                    header.infomask |= HEAP_XMAX_INVALID;
                }
            });
        }
        // An updater behind a multixact is known only through the version that it made.
        let visibility = Visibility::new(page, None);
        let undone: Vec<_> = (page.tuples())
            .filter(|(lp, tuple)| tuple.header.has_deleter() && visibility.deleter(*lp).is_none())
            .map(|(lp, _)| lp)
            .collect();
        for lp in undone {
            page.edit_header(lp, |header| header.infomask |= HEAP_XMAX_INVALID);
        }
    }
}
