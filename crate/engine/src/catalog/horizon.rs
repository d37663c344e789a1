//! `vac_update_datfrozenxid`: the oldest values in `pg_class` become the database's.

use super::heap_scan::{Backend, HeapScan, HeapTuple};
use super::layers::SysScan;
use super::{ClassForm, Event, Layout};
use crate::error::{Error, Result, choose, refuse};
use crate::observer::{Observer, Unobserved};
use crate::page::{Page, Tid, Xid};
use std::str::FromStr;

/// A transaction ID and a multixact ID. Each lives on its own circle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Horizon {
    pub xid: Xid,
    pub multi: u32,
}

impl Horizon {
    /// `xid` may carry its epoch, as `pg_current_snapshot()` gives it.
    pub fn next(xid: u64, multi: u32) -> Result<Self> {
        let next = Xid(xid as u32);
        if !next.is_normal() {
            refuse!("The next transaction ID cannot be {xid}: 0, 1 and 2 are never handed out.");
        }
        // The multixact counter rests on 0 when it wraps, and the server reads that as 1.
        Ok(Self { xid: next, multi: multi.max(1) })
    }
}

/// `MultiXactIdPrecedes`. Unlike transaction IDs, none of these is special.
pub fn multi_precedes(a: u32, b: u32) -> bool {
    (a.wrapping_sub(b) as i32) < 0
}

/// What the scan needs to know besides `pg_class`. No transaction is taken to be open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Server {
    pub next: Horizon,
    /// `datfrozenxid` and `datminmxid` before the scan, if they are known.
    pub current: Option<Horizon>,
}

impl Server {
    /// As SQL's `age()`: negative for the future, and the greatest for the special IDs.
    pub fn age(&self, xid: Xid) -> i32 {
        if xid.is_normal() { self.next.xid.0.wrapping_sub(xid.0) as i32 } else { i32::MAX }
    }

    /// The database's values after the scan. Each only advances, unless it is in the future.
    pub fn updated(&self, scanned: &Scanned) -> Option<Horizon> {
        if scanned.bogus.is_some() {
            return self.current;
        }
        let (new, next) = (scanned.oldest, self.next);
        let old = self.current.unwrap_or(new);
        let takes_xid = old.xid.precedes(new.xid) || next.xid.precedes(old.xid);
        let takes_multi =
            multi_precedes(old.multi, new.multi) || multi_precedes(next.multi, old.multi);
        Some(Horizon {
            xid: if takes_xid { new.xid } else { old.xid },
            multi: if takes_multi { new.multi } else { old.multi },
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    /// Through `systable_getnext`, as PostgreSQL does it.
    Layered,
    /// Straight to `heap_getnext`, as the patch did.
    Direct,
}

impl Path {
    pub const ALL: [Self; 2] = [Self::Layered, Self::Direct];
}

impl FromStr for Path {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("path", name, &Self::ALL, |path| ["layered", "direct"][path as usize])
    }
}

/// What a row does to the running minimum of `relfrozenxid`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Its kind has no transaction IDs, or its value is zero.
    Skipped,
    NoOlder,
    Older,
    /// One of its two values lies in the future.
    Bogus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scanned {
    pub oldest: Horizon,
    /// The row that made the scan give up.
    pub bogus: Option<Tid>,
}

/// [`scan_pages`], compiled for speed whoever calls it.
#[inline(never)]
pub fn scan_pages_unobserved(pages: &[Page], layout: Layout, next: Horizon, path: Path) -> Scanned {
    scan_pages(pages, layout, next, path, Unobserved)
}

/// Trusts that every tuple in `pages` is a row of this `layout`.
pub fn scan_pages<O: Observer<Event>>(
    pages: &[Page],
    layout: Layout,
    next: Horizon,
    path: Path,
    observer: O,
) -> Scanned {
    let backend = &mut Backend::new(pages, observer);
    let mut heap = HeapScan::begin();
    let scanned = match path {
        Path::Direct => find_oldest(backend, layout, next, |b| heap.heap_getnext(b)),
        Path::Layered => {
            let mut system = SysScan::begin(&mut heap);
            let scanned = find_oldest(backend, layout, next, |b| system.systable_getnext(b));
            system.end(backend);
            scanned
        }
    };
    heap.release(backend);
    scanned
}

fn find_oldest<'a, O: Observer<Event>>(
    backend: &mut Backend<'a, O>,
    layout: Layout,
    next: Horizon,
    mut getnext: impl FnMut(&mut Backend<'a, O>) -> Option<HeapTuple<'a>>,
) -> Scanned {
    let mut oldest = next;
    while let Some(HeapTuple { tid, data }) = getnext(backend) {
        let values = ClassForm { tid, data, layout }.horizon();
        let verdict = values.map_or(Verdict::Skipped, |values| lower(&mut oldest, values, next));
        let buffers = backend.buffers;
        backend.observer.see(|| {
            let in_buffer = buffers[tid.block as usize].0.as_ptr_range().contains(&data.as_ptr());
            Event::Row { tid, in_buffer, verdict, oldest }
        });
        if verdict == Verdict::Bogus {
            return Scanned { oldest, bogus: Some(tid) };
        }
    }
    Scanned { oldest, bogus: None }
}

#[inline]
fn lower(oldest: &mut Horizon, Horizon { xid, multi }: Horizon, next: Horizon) -> Verdict {
    if next.xid.precedes(xid) || (multi != 0 && multi_precedes(next.multi, multi)) {
        return Verdict::Bogus;
    }
    if multi != 0 && multi_precedes(multi, oldest.multi) {
        oldest.multi = multi;
    }
    if xid == Xid::INVALID {
        Verdict::Skipped
    } else if xid.precedes(oldest.xid) {
        oldest.xid = xid;
        Verdict::Older
    } else {
        Verdict::NoOlder
    }
}
