//! The layered path: `genam.c` over the table access method, which hands tuples over in a slot.

use super::heap_scan::{Backend, HeapScan, HeapTuple};
use super::{Call, Event, Holder};
use crate::observer::Observer;
use std::hint::black_box;

/// `TableAmRoutine`: a scan of a table of any kind.
pub trait TableScan<'a, O> {
    fn getnextslot(&mut self, slot: &mut Slot<'a, O>, backend: &mut Backend<'a, O>) -> bool;
}

/// `TupleTableSlotOps`: what differs between the kinds of slot.
trait SlotOps<'a, O> {
    fn get_heap_tuple(
        &self,
        slot: &Slot<'a, O>,
        backend: &mut Backend<'a, O>,
    ) -> Option<HeapTuple<'a>>;
    fn clear(&self, slot: &mut Slot<'a, O>, backend: &mut Backend<'a, O>);
}

/// `BufferHeapTupleTableSlot`. While it has a tuple, it keeps that tuple's buffer pinned.
pub struct Slot<'a, O> {
    ops: &'a dyn SlotOps<'a, O>,
    tuple: Option<HeapTuple<'a>>,
}

/// `TTSOpsBufferHeapTuple`.
struct BufferHeapOps;

impl<'a, O: Observer<Event>> SlotOps<'a, O> for BufferHeapOps {
    fn get_heap_tuple(
        &self,
        slot: &Slot<'a, O>,
        backend: &mut Backend<'a, O>,
    ) -> Option<HeapTuple<'a>> {
        backend.call(Call::TtsBufferHeapGetHeapTuple, |_| slot.tuple)
    }

    fn clear(&self, slot: &mut Slot<'a, O>, backend: &mut Backend<'a, O>) {
        if let Some(tuple) = slot.tuple.take() {
            backend.unpin(Holder::Slot, tuple.tid.block);
        }
    }
}

impl<'a, O: Observer<Event>> Slot<'a, O> {
    #[inline(never)]
    fn exec_store_buffer_heap_tuple(&mut self, tuple: HeapTuple<'a>, backend: &mut Backend<'a, O>) {
        backend.call(Call::ExecStoreBufferHeapTuple, |backend| self.store_tuple(tuple, backend));
    }

    fn store_tuple(&mut self, tuple: HeapTuple<'a>, backend: &mut Backend<'a, O>) {
        backend.call(Call::TtsBufferHeapStoreTuple, |backend| {
            let pinned = self.tuple.replace(tuple).map(|old| old.tid.block);
            backend.observer.see(|| Event::Points(Holder::Slot, tuple.tid));
            // Rows of one page share a pin.
            let block = tuple.tid.block;
            if pinned != Some(block) {
                if let Some(old) = pinned {
                    backend
                        .call(Call::ReleaseSlotBuffer, |backend| backend.unpin(Holder::Slot, old));
                }
                backend.call(Call::IncrBufferRefCount, |backend| backend.pin(Holder::Slot, block));
            }
        });
    }

    #[inline(never)]
    fn exec_fetch_slot_heap_tuple(&self, backend: &mut Backend<'a, O>) -> Option<HeapTuple<'a>> {
        backend.call(Call::ExecFetchSlotHeapTuple, |backend| self.ops.get_heap_tuple(self, backend))
    }

    fn exec_clear_tuple(&mut self, backend: &mut Backend<'a, O>) {
        backend.call(Call::ExecClearTuple, |backend| self.ops.clear(self, backend));
    }
}

impl<'a, O: Observer<Event>> TableScan<'a, O> for HeapScan<'a> {
    fn getnextslot(&mut self, slot: &mut Slot<'a, O>, backend: &mut Backend<'a, O>) -> bool {
        backend.call(Call::HeapGetnextslot, |backend| {
            let tuple = self.heapgettup_pagemode(backend);
            match tuple {
                Some(tuple) => slot.exec_store_buffer_heap_tuple(tuple, backend),
                None => slot.exec_clear_tuple(backend),
            }
            tuple.is_some()
        })
    }
}

/// `SysScanDescData`.
pub struct SysScan<'a, 's, O> {
    scan: &'s mut dyn TableScan<'a, O>,
    slot: Slot<'a, O>,
}

impl<'a, 's, O: Observer<Event>> SysScan<'a, 's, O> {
    pub fn begin(scan: &'s mut dyn TableScan<'a, O>) -> Self {
        // Each trait has one implementation here. Unhidden, the compiler would call it directly.
        black_box(Self { scan, slot: Slot { ops: &BufferHeapOps, tuple: None } })
    }

    #[inline(never)]
    pub fn systable_getnext(&mut self, backend: &mut Backend<'a, O>) -> Option<HeapTuple<'a>> {
        backend.call(Call::SystableGetnext, |backend| {
            let found = backend.call(Call::TableScanGetnextslot, |backend| {
                self.scan.getnextslot(&mut self.slot, backend)
            });
            if found { self.slot.exec_fetch_slot_heap_tuple(backend) } else { None }
        })
    }

    /// A scan that is abandoned leaves a tuple in the slot.
    pub fn end(mut self, backend: &mut Backend<'a, O>) {
        if self.slot.tuple.is_some() {
            self.slot.exec_clear_tuple(backend);
        }
    }
}
