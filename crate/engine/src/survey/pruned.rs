//! What VACUUM's two passes would leave of a block.

use super::block::{Assumption, Block};
use crate::page::*;
use std::hint::select_unpredictable;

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
        let (mut tuples, mut bytes, mut live, mut live_bytes, mut has_chains) = (0, 0, 0, 0, false);
        pointers.resize(block.slots.len(), ItemId::UNUSED);
        // With no branch, since dead tuples lie at random.
        for (pointer, slot) in pointers.iter_mut().zip(&block.slots) {
            let (fate, size) = (slot.fates[assumed as usize], maxalign(slot.id.length()));
            let is_tuple = usize::from(slot.id.state() == LpState::Normal);
            let is_live = is_tuple & usize::from(fate == Fate::Live);
            (tuples, bytes) = (tuples + is_tuple, bytes + is_tuple * size);
            (live, live_bytes) = (live + is_live, live_bytes + is_live * size);
            has_chains |= (slot.next > 0) | (slot.id.state() == LpState::Redirect);
            let gone = select_unpredictable(slot.is_heap_only, ItemId::UNUSED, ItemId::DEAD);
            *pointer = select_unpredictable(fate == Fate::Dead, gone, slot.id);
        }
        let (dead, dead_bytes) = (tuples - live, bytes - live_bytes);
        *self = Self { pointers, live, dead, live_bytes, dead_bytes, ..Self::default() };

        for (root, slot) in block.slots.iter().enumerate().take_while(|_| has_chains && dead > 0) {
            let first = match slot.id.state() {
                LpState::Redirect => usize::from(slot.id.target()) - 1,
                _ if slot.next > 0 && !slot.is_heap_only => root,
                _ => continue,
            };
            self.prune_chain(block, assumed, root, first);
        }
        self.sum_up(block, version);
    }

    /// A dead version takes all before it along, even those that look only recently dead.
    fn prune_chain(&mut self, block: &Block, assumed: Assumption, root: usize, first: usize) {
        let next = |index: usize| usize::from(block.slots[index].next).checked_sub(1);
        let (mut member, mut survivor) = (Some(first), Some(first));
        // The log's word on a multixact can close a cycle that the page alone does not show.
        for _ in 0..MAX_TUPLES {
            let Some(index) = member else { return };
            member = next(index);
            match block.slots[index].fates[assumed as usize] {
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
        let (mut changed, mut freed, mut removed, mut dead_tids) = (0, 0, 0, 0);
        for (&id, slot) in self.pointers.iter().zip(&block.slots) {
            let differs = usize::from(id != slot.id);
            (changed, freed) = (changed | differs, freed + differs * maxalign(slot.id.length()));
            removed += differs & usize::from(slot.id.has_storage());
            dead_tids += usize::from(id.state() == LpState::Dead);
        }
        (self.is_changed, self.bytes_freed, self.dead_tids) = (changed > 0, freed, dead_tids);
        self.not_yet_removable = self.dead - removed;
        let is_dead = |id: &ItemId| id.state() == LpState::Dead;
        let is_used = |id: &ItemId| matches!(id.state(), LpState::Normal | LpState::Redirect);
        self.last_used = self.pointers.iter().rposition(is_used).map_or(0, |index| index + 1);
        if dead_tids > 0 {
            self.last_dead = self.pointers.iter().rposition(is_dead).map_or(0, |index| index + 1);
        }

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
