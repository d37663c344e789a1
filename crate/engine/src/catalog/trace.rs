//! What a scan can be seen to do.

use super::{Horizon, Verdict};
use crate::observer::Observer;
use crate::page::{BlockNumber, Tid};

/// A function, as called from one place. The order is that of the call tree, from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    SystableGetnext,
    TableScanGetnextslot,
    HeapGetnextslot,
    HeapGetnext,
    HeapgettupPagemode,
    ReleaseScanBuffer,
    ReadBuffer,
    ExecStoreBufferHeapTuple,
    TtsBufferHeapStoreTuple,
    ReleaseSlotBuffer,
    IncrBufferRefCount,
    ExecClearTuple,
    ExecFetchSlotHeapTuple,
    TtsBufferHeapGetHeapTuple,
}

impl Call {
    pub const COUNT: usize = Self::TtsBufferHeapGetHeapTuple as usize + 1;
}

/// Who holds a pin on a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Scan,
    Slot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Enter(Call),
    Return,
    Pin(Holder, BlockNumber),
    Unpin(Holder),
    Points(Holder, Tid),
    /// The loop has looked at a row.
    Row {
        tid: Tid,
        /// Whether the bytes that it was handed lie in the buffer, and so are no copy.
        in_buffer: bool,
        verdict: Verdict,
        /// The running minimum, with this row.
        oldest: Horizon,
    },
}

/// One observer for all who watch, so that the scan is compiled only for them and for the clock.
pub struct Watcher<'a>(pub &'a mut dyn FnMut(Event));

impl Observer<Event> for Watcher<'_> {
    fn see(&mut self, event: impl FnOnce() -> Event) {
        self.0(event());
    }
}
