//! Shares a card's width among its columns. Where room is short, the state gets fewer words, then
//! long values are cut, and then the last values are left out.

use super::{Head, Needs};
use crate::scene::between;

/// These are in ems. A value is cut to the first, and then as far as the second.
const LONGEST_VALUE: f32 = 16.0;
const SHORTEST_VALUE: f32 = 3.0;
const LEAST_GAP: f32 = 0.5;
const MOST_GAP: f32 = 2.2;
pub const BADGE: f32 = 1.5;
/// Before the first column, and after the state.
pub const PADDING: [f32; 2] = [0.9, 0.5];

#[derive(PartialEq)]
pub struct Columns {
    /// In pixels, as all else here.
    pub font_size: u8,
    /// For each head that has room: its number, its start within the card, and its width.
    pub cells: Vec<(usize, f32, f32)>,
    pub badges_at: Option<f32>,
    /// Which form of the state to write, if any fits.
    pub state: Option<usize>,
}

impl Columns {
    pub fn fit(heads: &[Head], needs: &Needs, width: f32, font_size: u8) -> Self {
        let em = f32::from(font_size);
        let mut plan = Plan::new(heads);
        while plan.width(heads, needs, LEAST_GAP) * em > width && plan.give_way(heads) {}

        let spare = width / em - plan.width(heads, needs, 0.0);
        let gap = between(spare / plan.shown.len().max(1) as f32, 0.0, MOST_GAP);
        let mut x = PADDING[0];
        let place = |&column: &usize| {
            let (start, width) = (x, plan.column(&heads[column], needs));
            x += width + gap;
            (column, (start * em).round(), width * em + 0.5)
        };
        let cells = plan.shown.iter().map(place).collect();
        Self {
            font_size,
            cells,
            badges_at: (needs.badges > 0).then_some(x * em),
            state: plan.state,
        }
    }

    /// The width at which nothing has to give way.
    pub fn natural_width(heads: &[Head], needs: &Needs, font_size: u8) -> f32 {
        Plan::new(heads).width(heads, needs, 2.0 * LEAST_GAP) * f32::from(font_size)
    }
}

struct Plan {
    shown: Vec<usize>,
    longest_value: f32,
    state: Option<usize>,
}

impl Plan {
    fn new(heads: &[Head]) -> Self {
        Self { shown: (0..heads.len()).collect(), longest_value: LONGEST_VALUE, state: Some(0) }
    }

    fn column(&self, head: &Head, needs: &Needs) -> f32 {
        let width = needs.column(&head.name);
        if head.is_field { width } else { width.min(self.longest_value) }
    }

    fn width(&self, heads: &[Head], needs: &Needs, gap: f32) -> f32 {
        let cells: f32 =
            self.shown.iter().map(|&column| self.column(&heads[column], needs) + gap).sum();
        let state = self.state.map_or(0.0, |form| needs.state[form]);
        PADDING[0] + cells + needs.badges as f32 * BADGE + state + PADDING[1]
    }

    /// Tells whether there was anything left to give up.
    fn give_way(&mut self, heads: &[Head]) -> bool {
        let last_value = self.shown.iter().rposition(|&column| !heads[column].is_field);
        match last_value {
            _ if self.state == Some(0) && self.longest_value < LONGEST_VALUE / 2.0 => {
                self.state = Some(1)
            }
            _ if self.longest_value > SHORTEST_VALUE => self.longest_value -= 0.5,
            Some(last @ 3..) => drop(self.shown.remove(last)),
            _ if self.state.is_some() => self.state = None,
            Some(last @ 1..) => drop(self.shown.remove(last)),
            _ => return self.shown.pop().is_some(),
        }
        true
    }
}
