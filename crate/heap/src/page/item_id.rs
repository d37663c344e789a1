//! Line pointers: 15 bits of offset, 2 of state, 15 of length.

use super::{OffsetNumber, maxalign};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LpState {
    /// Free for the next tuple.
    Unused = 0,
    /// Points at a tuple.
    Normal = 1,
    /// The root of a pruned HOT chain: leads the indexes to another pointer.
    Redirect = 2,
    /// The tuple is gone, but index entries may still lead here.
    Dead = 3,
}

impl LpState {
    pub fn name(self) -> &'static str {
        ["LP_UNUSED", "LP_NORMAL", "LP_REDIRECT", "LP_DEAD"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemId(pub u32);

impl ItemId {
    pub const UNUSED: Self = Self::new(0, LpState::Unused, 0);
    pub const DEAD: Self = Self::new(0, LpState::Dead, 0);

    const OFFSET_BITS: u32 = 15;
    const STATE_BITS: u32 = 2;
    /// Also the largest `lp_len`, which has as many bits.
    pub const OFFSET_MASK: u32 = (1 << Self::OFFSET_BITS) - 1;
    const STATE_MASK: u32 = (1 << Self::STATE_BITS) - 1;
    const STATE_SHIFT: u32 = Self::OFFSET_BITS;
    const LENGTH_SHIFT: u32 = Self::OFFSET_BITS + Self::STATE_BITS;

    #[inline]
    pub const fn new(offset: usize, state: LpState, length: usize) -> Self {
        Self::from_fields(offset as u32, state as u32, length as u32)
    }

    /// From `lp_off`, `lp_flags` and `lp_len`, each of which must fit its bits.
    #[inline(always)]
    pub const fn from_fields(offset: u32, flags: u32, length: u32) -> Self {
        Self(offset | flags << Self::STATE_SHIFT | length << Self::LENGTH_SHIFT)
    }

    #[inline]
    pub const fn normal(offset: usize, length: usize) -> Self {
        Self::new(offset, LpState::Normal, length)
    }

    pub const fn redirect(to: OffsetNumber) -> Self {
        Self::new(to as usize, LpState::Redirect, 0)
    }

    /// `lp_off`.
    #[inline]
    pub const fn offset(self) -> usize {
        (self.0 & Self::OFFSET_MASK) as usize
    }

    /// `lp_flags`.
    #[inline]
    pub const fn state(self) -> LpState {
        match self.0 >> Self::STATE_SHIFT & Self::STATE_MASK {
            0 => LpState::Unused,
            1 => LpState::Normal,
            2 => LpState::Redirect,
            _ => LpState::Dead,
        }
    }

    /// `lp_len`, without the padding that follows the tuple.
    #[inline]
    pub const fn length(self) -> usize {
        (self.0 >> Self::LENGTH_SHIFT) as usize
    }

    #[inline]
    pub const fn has_storage(self) -> bool {
        self.length() != 0
    }

    /// Whether compaction has to keep the bytes that this points at.
    #[inline]
    pub fn holds_space(self) -> bool {
        self.state() != LpState::Unused && self.has_storage()
    }

    /// The bytes that the tuple takes up, padding included.
    #[inline]
    pub const fn extent(self) -> Range<usize> {
        self.offset()..self.offset() + maxalign(self.length())
    }

    /// The pointer that a redirect leads to.
    #[inline]
    pub const fn target(self) -> OffsetNumber {
        self.offset() as OffsetNumber
    }
}
