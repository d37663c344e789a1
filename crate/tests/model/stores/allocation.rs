//! The stores under an allocator that counts, and that can run dry.

use super::*;
use crate::support::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// The bytes that this thread has allocated and not freed.
    static HELD: Cell<usize> = const { Cell::new(0) };
    /// Larger requests from this thread fail.
    static LARGEST: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Rationed;

#[global_allocator]
static ALLOCATOR: Rationed = Rationed;

// SAFETY: each request either goes to the system's allocator unchanged, or fails with null.
unsafe impl GlobalAlloc for Rationed {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > LARGEST.get() {
            return std::ptr::null_mut();
        }
        HELD.set(HELD.get().wrapping_add(layout.size()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get().wrapping_sub(layout.size()));
        unsafe { System.dealloc(pointer, layout) }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn packed_reports_all_that_it_has_allocated(table in any_table()) {
        let before = HELD.get();
        let store = filled(StoreKind::Packed, &table);
        prop_assert_eq!(HELD.get().wrapping_sub(before) as u64, store.memory_bytes());
    }

    /// Each block is tried with ever more memory, so that every allocation fails in its turn.
    #[test]
    fn running_out_of_memory_is_refused_and_changes_nothing(table in any_table()) {
        for &kind in StoreKind::ALL {
            let (mut store, mut refusals) = (TidStore::new(kind, DEFAULT_BUDGET), 0);
            for (added, (block, offsets)) in table.iter().enumerate() {
                // The smallest leaves room for the message.
                for largest in (7..).step_by(2).map(|bits| 1 << bits) {
                    let before = (store.len(), store.memory_bytes());
                    LARGEST.set(largest);
                    let result = store.add_block(*block, offsets);
                    LARGEST.set(usize::MAX);
                    if result.is_ok() {
                        break;
                    }
                    refusals += 1;
                    assert_refused(result, "Out of memory");
                    prop_assert_eq!(store.len(), before.0);
                    // `packed` owns up to room that it got before a later request failed.
                    prop_assert!(store.memory_bytes() == before.1 || kind == StoreKind::Packed);
                    prop_assert!(contents(&store) == table[..added], "{kind:?}");
                }
            }
            prop_assert!(contents(&store) == table, "{kind:?}");
            prop_assert!(refusals > 0 || table.len() < 50, "{kind:?}");
        }
    }
}
