//! What a reader can point at, and the keyboard's way through it.

use super::Sheet;
use crate::Direction;
use compactify::page::{LpState, OffsetNumber};

/// Something that can be pointed at or ringed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Pointer(OffsetNumber),
    Card(OffsetNumber),
    /// By the number of its index, and its pointer.
    Entry(usize, OffsetNumber),
    Token(u32),
}

impl Part {
    pub fn lp(self) -> Option<OffsetNumber> {
        match self {
            Self::Pointer(lp) | Self::Card(lp) | Self::Entry(_, lp) => Some(lp),
            Self::Token(_) => None,
        }
    }
}

impl Sheet {
    /// The pointers from left to right, and then the cards from the top down.
    pub fn parts(&self) -> Vec<Part> {
        let pointers = self.pointers.iter().filter(|pointer| pointer.id.is_some());
        let mut parts: Vec<_> = pointers.map(|pointer| Part::Pointer(pointer.lp)).collect();
        for row in (0..self.rows()).rev() {
            let cards = self.cards.iter().filter(|card| card.rows.start == row);
            parts.extend(cards.map(|card| Part::Card(card.lp)));
        }
        parts
    }

    /// Where a key leads. Down from a pointer follows its line.
    pub fn next_part(&self, here: Option<Part>, direction: Direction) -> Option<Part> {
        let parts = self.parts();
        let Some(at) = parts.iter().position(|&part| Some(part) == here) else {
            return if let Direction::First = direction { parts.first() } else { parts.last() }
                .copied();
        };
        let (earlier, later) = (parts[..at].last().copied(), parts.get(at + 1).copied());
        match (direction, parts[at]) {
            (Direction::First, _) => parts.first().copied(),
            (Direction::Last, _) => parts.last().copied(),
            (Direction::Down, Part::Pointer(lp)) => {
                self.chain(lp).find(|&lp| self.card(lp).is_some()).map(Part::Card)
            }
            (Direction::Up, Part::Pointer(_)) => None,
            (Direction::Up, Part::Card(lp)) if matches!(earlier, Some(Part::Pointer(_))) => {
                Some(Part::Pointer(lp))
            }
            (Direction::Left | Direction::Up, _) => earlier,
            (Direction::Right | Direction::Down, _) => later,
        }
    }

    /// Rings a pointer with its entries, and all the way on from it along its chain.
    pub fn point_out(&mut self, lp: OffsetNumber) {
        let entries = (0..self.indexes.len()).map(|index| Part::Entry(index, lp));
        let chain = self.chain(lp).flat_map(|lp| [Part::Pointer(lp), Part::Card(lp)]);
        self.ringed = entries.chain(chain).collect();
    }

    fn chain(&self, first: OffsetNumber) -> impl Iterator<Item = OffsetNumber> {
        let next = |&lp: &OffsetNumber| {
            let id = self.pointers.iter().find(|pointer| pointer.lp == lp)?.id?;
            if id.state() == LpState::Redirect {
                Some(id.target())
            } else {
                self.card(lp)?.face.successor
            }
        };
        std::iter::successors(Some(first), next).take(self.pointers.len())
    }
}
