//! What VACUUM's two passes would leave of a block.

use super::block::{Assumption, Block};
use crate::page::*;

/// One value serves for block after block.
#[derive(Default)]
pub struct Pruned {
    /// After the first pass, but with the tuples where they were. Pointer `lp` is at `lp - 1`.
    pub pointers: Vec<ItemId>,
    pub live: usize,
    /// With those that are not yet removable.
    pub dead: usize,
    pub not_yet_removable: usize,
    pub live_bytes: usize,
    pub dead_bytes: usize,
    /// How much the first pass adds to the gap between `pd_lower` and `pd_upper`.
    pub bytes_freed: usize,
    /// How much the second pass adds to that.
    pub bytes_freed_later: usize,
    /// Whether the first pass changes a pointer, and so compacts the page.
    pub is_changed: bool,
    /// How many pointers are `LP_DEAD` after the first pass, and the last of them or 0.
    pub dead_tids: usize,
    pub last_dead: usize,
    /// The last pointer that is in use after both passes, or 0.
    pub last_used: usize,
}

impl Pruned {
    pub fn set(&mut self, block: &Block, assumed: Assumption, version: Version) {
        let mut pointers = std::mem::take(&mut self.pointers);
        pointers.clear();
        pointers.extend(block.slots.iter().map(|slot| slot.id));
        *self = Self { pointers, ..Self::default() };

        for (index, slot) in block.slots.iter().enumerate() {
            match (slot.id.state(), slot.fate(assumed)) {
                (LpState::Redirect, _) => {
                    self.prune_chain(block, assumed, index, usize::from(slot.id.target()) - 1)
                }
                (LpState::Normal, Fate::Live) => {
                    self.live += 1;
                    self.live_bytes += slot.id.extent().len();
                }
                (LpState::Normal, fate) => {
                    self.dead += 1;
                    self.dead_bytes += slot.id.extent().len();
                    match (slot.is_heap_only, fate) {
                        (false, Fate::Dead) if slot.next == 0 => self.pointers[index] = ItemId::DEAD,
                        (false, _) => self.prune_chain(block, assumed, index, index),
                        (true, Fate::Dead) => self.pointers[index] = ItemId::UNUSED,
                        (true, _) => {}
                    }
                }
                _ => {}
            }
        }
        self.sum_up(block, version);
    }

    /// A dead version takes all before it along, even those that look only recently dead.
    #[inline(never)]
    fn prune_chain(&mut self, block: &Block, assumed: Assumption, root: usize, first: usize) {
        let next = |index: usize| usize::from(block.slots[index].next).checked_sub(1);
        let (mut member, mut survivor) = (Some(first), Some(first));
        while let Some(index) = member {
            member = next(index);
            match block.slots[index].fate(assumed) {
                Fate::Live => return,
                Fate::RecentlyDead => continue,
                Fate::Dead => {}
            }
            while let Some(doomed) = survivor.filter(|_| survivor != member) {
                self.pointers[doomed] = ItemId::UNUSED;
                survivor = next(doomed);
            }
            self.pointers[root] =
                survivor.map_or(ItemId::DEAD, |index| ItemId::redirect(index as OffsetNumber + 1));
        }
    }

    fn sum_up(&mut self, block: &Block, version: Version) {
        let mut removed = 0;
        for (lp, (&id, slot)) in (1..).zip(self.pointers.iter().zip(&block.slots)) {
            if id != slot.id {
                self.is_changed = true;
                self.bytes_freed += slot.id.extent().len();
                removed += usize::from(slot.id.has_storage());
            }
            match id.state() {
                LpState::Unused => {}
                LpState::Dead => (self.dead_tids, self.last_dead) = (self.dead_tids + 1, lp),
                LpState::Normal | LpState::Redirect => self.last_used = lp,
            }
        }
        self.not_yet_removable = self.dead - removed;

        let mut length = self.pointers.len();
        if self.is_changed && version.truncates_when_pruning() {
            length = self.last_used.max(self.last_dead);
            self.bytes_freed += (self.pointers.len() - length) * ITEM_ID_SIZE;
        }
        if self.dead_tids > 0 && !version.compacts_in_second_pass() {
            self.bytes_freed_later = (length - self.last_used.max(1)) * ITEM_ID_SIZE;
        }
    }

    /// Whether an index leads to each pointer.
    pub fn indexed<'a>(&'a self, block: &'a Block) -> impl Iterator<Item = bool> + 'a {
        let slots = self.pointers.iter().zip(&block.slots);
        slots.map(|(id, slot)| id.state() != LpState::Unused && !slot.is_heap_only)
    }
}
