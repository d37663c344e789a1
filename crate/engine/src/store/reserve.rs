//! Allocation that can be refused. A store reserves all that a block needs before it changes
//! anything, so that running out of memory leaves it as it was.

use crate::error::{Error, Result};

/// Makes room for `more` items: by doubling if possible, else by an eighth.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).or_else(|_| reserve_tightly(items, more))
}

/// Makes room for `more` items, growing by an eighth, so that little lies unused.
#[inline]
pub fn reserve_tightly<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    const GROWTH_DIVISOR: usize = 8;
    if items.capacity() - items.len() >= more {
        return Ok(());
    }
    reserve_exact(items, more.max(items.len() / GROWTH_DIVISOR))
}

fn reserve_exact<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve_exact(more).map_err(|_| out_of_memory())
}

/// `vec![item; len]`, or a refusal.
pub fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve_exact(&mut items, len)?;
    items.resize(len, item);
    Ok(items)
}

/// A position as the stores keep it: in 32 bits, like WebAssembly's own addresses.
pub fn position(at: usize) -> Result<u32> {
    u32::try_from(at).map_err(|_| out_of_memory())
}

#[cold]
fn out_of_memory() -> Error {
    Error("Out of memory: the store cannot grow any more. Free other stores to make room.".into())
}
