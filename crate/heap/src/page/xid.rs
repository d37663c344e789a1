//! Transaction IDs, which live on a circle and so have no total order.

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Xid(pub u32);

impl Xid {
    pub const INVALID: Self = Self(0);
    /// Lower IDs are special, and older than all others.
    pub const FIRST_NORMAL: Self = Self(3);

    #[inline]
    pub fn is_normal(self) -> bool {
        self.0 >= Self::FIRST_NORMAL.0
    }

    /// `TransactionIdPrecedes`.
    #[inline]
    pub fn precedes(self, other: Self) -> bool {
        if self.is_normal() && other.is_normal() {
            (self.0.wrapping_sub(other.0) as i32) < 0
        } else {
            self.0 < other.0
        }
    }

    #[inline]
    pub fn older(self, other: Self) -> Self {
        if self.precedes(other) { self } else { other }
    }

    pub fn newer(self, other: Self) -> Self {
        if self.precedes(other) { other } else { self }
    }

    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1).max(Self::FIRST_NORMAL.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wraps_around_past_the_special_ids() {
        let last = Xid(u32::MAX);
        assert_eq!(last.next(), Xid::FIRST_NORMAL);
        assert!(last.precedes(last.next()));
        assert!(Xid(2).precedes(last));
    }
}
