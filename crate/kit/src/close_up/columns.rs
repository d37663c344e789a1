//! Shares a card's width among its columns. Where room is short, long values are cut, then the
//! state gets fewer words, and then columns are left out.

use super::{Head, Needs};
use crate::scene::between;

/// These are in ems. A value is cut to the first, and then as far as the second.
const LONGEST_VALUE: f32 = 16.0;
const READABLE_VALUE: f32 = 6.5;
/// The state goes before any of these.
const FEW_VALUES: usize = 3;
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
}

impl Columns {
    pub fn fit(heads: &[Head], needs: &Needs, width: f32, font_size: u8) -> Self {
        let em = f32::from(font_size);
        let mut plan = Plan::new(heads);
        while plan.width(heads, needs, LEAST_GAP) * em > width && plan.give_way(heads, needs) {}

        let spare = width / em - plan.width(heads, needs, 0.0);
        // Where the state is short, some cards may yet have room for its long form.
        let most = if plan.state == Some(0) { MOST_GAP } else { 1.5 * LEAST_GAP };
        let gap = between(spare / plan.shown.len().max(1) as f32, 0.0, most);
        let mut x = PADDING[0];
        let place = |&column: &usize| {
            let (start, width) = (x, plan.column(&heads[column], needs));
            x += width + gap;
            (column, (start * em).round(), width * em + 0.5)
        };
        let cells = plan.shown.iter().map(place).collect();
        Self { font_size, cells, badges_at: (needs.badges > 0).then_some(x * em) }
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
    fn give_way(&mut self, heads: &[Head], needs: &Needs) -> bool {
        let values: Vec<_> =
            self.shown.iter().copied().filter(|&column| !heads[column].is_field).collect();
        // The first value names the row, and one that changes is what an update is about.
        let others = || values.iter().skip(1).copied();
        let dullest = others()
            .rfind(|&column| !needs.changing.contains(&heads[column].name))
            .or(others().next_back());
        match dullest {
            _ if self.longest_value > READABLE_VALUE => self.longest_value -= 0.5,
            _ if self.state == Some(0) => self.state = Some(1),
            Some(dullest) if values.len() > FEW_VALUES => {
                self.shown.retain(|&column| column != dullest)
            }
            _ if self.state.is_some() => self.state = None,
            Some(dullest) => self.shown.retain(|&column| column != dullest),
            None => return self.shown.pop().is_some(),
        }
        true
    }
}
