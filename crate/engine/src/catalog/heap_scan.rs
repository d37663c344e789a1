//! What both paths share: buffer pins, and the heap's page-at-a-time scan (`heapam.c`).
//!
//! Here and in `layers`, a function is kept out of line if an optimised server keeps it so.

use super::{Call, Event, Holder};
use crate::observer::Observer;
use crate::page::tuple::{HEAP_XMIN_FROZEN, HEAP_XMIN_INVALID, TupleHeader};
use crate::page::{BlockNumber, MAX_TUPLES, Page, Tid};

/// `HeapTupleData`: where a tuple is. It borrows from the buffer, so passing it on copies no row.
#[derive(Clone, Copy)]
pub struct HeapTuple<'a> {
    pub tid: Tid,
    pub data: &'a [u8],
}

/// The process that scans. Every page is already in a buffer.
pub struct Backend<'a, O> {
    pub buffers: &'a [Page],
    pub observer: O,
    /// `PrivateRefCount`.
    pins: Vec<u8>,
}

impl<'a, O: Observer<Event>> Backend<'a, O> {
    pub fn new(buffers: &'a [Page], observer: O) -> Self {
        Self { buffers, observer, pins: vec![0; buffers.len()] }
    }

    #[inline(always)]
    pub fn call<T>(&mut self, call: Call, body: impl FnOnce(&mut Self) -> T) -> T {
        self.observer.see(|| Event::Enter(call));
        let result = body(self);
        self.observer.see(|| Event::Return);
        result
    }

    #[inline(never)]
    pub fn pin(&mut self, holder: Holder, block: BlockNumber) {
        self.pins[block as usize] += 1;
        self.observer.see(|| Event::Pin(holder, block));
    }

    #[inline(never)]
    pub fn unpin(&mut self, holder: Holder, block: BlockNumber) {
        self.pins[block as usize] -= 1;
        self.observer.see(|| Event::Unpin(holder));
    }
}

/// `HeapScanDescData`.
pub struct HeapScan<'a> {
    /// `rs_cbuf`: the pinned buffer.
    buffer: Option<BlockNumber>,
    next_block: BlockNumber,
    /// `rs_vistuples`: visibility is settled for a whole page at once.
    visible: Vec<HeapTuple<'a>>,
    index: usize,
}

impl<'a> HeapScan<'a> {
    pub fn begin() -> Self {
        Self { buffer: None, next_block: 0, visible: Vec::with_capacity(MAX_TUPLES), index: 0 }
    }

    /// The direct path.
    #[inline(never)]
    pub fn heap_getnext<O: Observer<Event>>(
        &mut self,
        backend: &mut Backend<'a, O>,
    ) -> Option<HeapTuple<'a>> {
        backend.call(Call::HeapGetnext, |backend| self.heapgettup_pagemode(backend))
    }

    #[inline(never)]
    pub fn heapgettup_pagemode<O: Observer<Event>>(
        &mut self,
        backend: &mut Backend<'a, O>,
    ) -> Option<HeapTuple<'a>> {
        backend.call(Call::HeapgettupPagemode, |backend| {
            while self.index == self.visible.len() {
                self.next_page(backend)?;
            }
            let tuple = self.visible[self.index];
            self.index += 1;
            backend.observer.see(|| Event::Points(Holder::Scan, tuple.tid));
            Some(tuple)
        })
    }

    #[inline(never)]
    fn next_page<O: Observer<Event>>(&mut self, backend: &mut Backend<'a, O>) -> Option<()> {
        self.release(backend);
        let block = self.next_block;
        let page = backend.buffers.get(block as usize)?;
        backend.call(Call::ReadBuffer, |backend| backend.pin(Holder::Scan, block));
        (self.buffer, self.next_block, self.index) = (Some(block), block + 1, 0);
        self.visible.clear();
        for (lp, tuple) in page.tuples().filter(|(_, tuple)| is_visible(&tuple.header)) {
            let data = &tuple.bytes[tuple.header.hoff.into()..];
            self.visible.push(HeapTuple { tid: Tid::new(block, lp), data });
        }
        Some(())
    }

    pub fn release<O: Observer<Event>>(&mut self, backend: &mut Backend<'a, O>) {
        if let Some(block) = self.buffer.take() {
            backend.call(Call::ReleaseScanBuffer, |backend| backend.unpin(Holder::Scan, block));
        }
    }
}

/// `HeapTupleSatisfiesMVCC`, where every transaction that is not marked as aborted has committed.
#[inline]
pub fn is_visible(header: &TupleHeader) -> bool {
    !insert_aborted(header) && !header.has_deleter()
}

pub fn insert_aborted(header: &TupleHeader) -> bool {
    header.infomask & HEAP_XMIN_FROZEN == HEAP_XMIN_INVALID
}
