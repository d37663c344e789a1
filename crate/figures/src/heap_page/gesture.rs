//! Pointing, dragging and the keyboard's cursor.

use super::draw::layout::BYTES_PER_ROW;
use super::{HeapFigure, Tool};
use compactify::error::Result;
use compactify::page::{OffsetNumber, Page, item_id_bytes};
use compactify::words::count;
use compactify_kit::close_up::{Part, Sheet};
use compactify_kit::scene::Point;
use compactify_kit::scene::between;
use compactify_kit::{Direction, PlayerView, Spot};
use std::ops::Range;

/// The user's mouse, finger or keys on the picture.
#[derive(Default)]
pub struct Hand {
    pub tool: Tool,
    pub cursor: Option<Cursor>,
    /// While a tool is being used: the lane whose result it edits.
    pub lane: usize,
    stroke: Option<Stroke>,
}

/// A line pointer, and which end of it is pointed at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cursor {
    pub lp: OffsetNumber,
    pub pane: usize,
    on_tuple: bool,
}

impl Cursor {
    fn part(self) -> Part {
        if self.on_tuple { Part::Card(self.lp) } else { Part::Pointer(self.lp) }
    }
}

/// A drag that deletes what it crosses.
struct Stroke {
    last: Point,
    deleted: usize,
    /// The tuple that the press brought back. A drag meant no such thing.
    revived: Option<OffsetNumber>,
}

/// Something on the page that the cursor can rest on.
type Place = (Range<usize>, Cursor);

impl HeapFigure {
    pub(super) fn hover(&mut self, spot: Spot) {
        if !self.player.view().moving {
            self.point_at(self.hit(spot));
        }
    }

    pub(super) fn press(&mut self, spot: Spot) -> Result<()> {
        let before = (self.hand.cursor, self.drawers.hex_at);
        self.point_and_use(spot).inspect_err(|_| (self.hand.cursor, self.drawers.hex_at) = before)
    }

    fn point_and_use(&mut self, spot: Spot) -> Result<()> {
        (self.hand.cursor, self.hand.stroke) = (None, None);
        // A click on bytes that belong to nothing still shows them in hex.
        let offset = self.layout(spot.pane, spot.width).page.index_at(spot.point());
        self.drawers.hex_at =
            offset.filter(|_| self.sheet(spot.pane).is_none()).unwrap_or(self.drawers.hex_at);
        self.point_at(self.hit(spot));
        // Once tuples are on the move, the page is in no state to be edited.
        let PlayerView { step, moving, .. } = self.player.view();
        let has_moved = step > self.player.steps_done_at(self.plan.act_ends[0]);
        if (has_moved || moving) && !self.player.is_finished() {
            return Ok(());
        }
        let live = self.settled().live_tuples().len();
        self.use_tool(self.hand.tool)?;
        let deleted = live.checked_sub(self.settled().live_tuples().len());
        let revived = self.hand.cursor.map(|cursor| cursor.lp).filter(|_| deleted.is_none());
        let stroke = Some(Stroke { last: spot.point(), deleted: deleted.unwrap_or(0), revived });
        self.hand.stroke = stroke.filter(|_| self.hand.tool == Tool::Delete);
        Ok(())
    }

    pub(super) fn drag(&mut self, spot: Spot) -> Result<()> {
        self.hover(spot);
        let Some(Stroke { last, deleted: earlier, mut revived }) = self.hand.stroke.take() else {
            return Ok(());
        };
        let mut lps = self.live_tuples_between(last, spot);
        lps.retain(|&lp| Some(lp) != revived);
        if !lps.is_empty() && revived.take().is_some() {
            self.undo();
        }
        let deleted = earlier + lps.len();
        if !lps.is_empty() {
            self.edit(|page, _| {
                page.delete(&lps)?;
                Ok(format!("Deleted {}: only t_xmax is stamped.", count(deleted, "tuple")))
            })?;
            // One stroke is one thing to undo.
            if earlier > 0 {
                self.history.past.pop_back();
            }
        }
        self.hand.stroke = Some(Stroke { last: spot.point(), deleted, revived });
        Ok(())
    }

    pub(super) fn move_cursor(&mut self, direction: Direction) {
        let pane = self.hand.cursor.map_or(0, |cursor| cursor.pane);
        let places = self.places(pane);
        if let Some(sheet) = self.sheet(pane) {
            let next = sheet.next_part(self.hand.cursor.map(Cursor::part), direction);
            return self.point_at(place_of(&places, next));
        }
        let here = places.iter().position(|(_, cursor)| Some(*cursor) == self.hand.cursor);
        let next = match (direction, here) {
            (Direction::First, _) => places.first(),
            (Direction::Last, _) | (_, None) => places.last(),
            (Direction::Left, Some(here)) => places[..here].last(),
            (Direction::Right, Some(here)) => places.get(here + 1),
            (Direction::Up, Some(here)) => {
                let above = middle(&places[here].0).saturating_sub(BYTES_PER_ROW);
                places[..here].iter().rfind(|(bytes, _)| bytes.start <= above)
            }
            (Direction::Down, Some(here)) => {
                let below = middle(&places[here].0) + BYTES_PER_ROW;
                places[here + 1..].iter().find(|(bytes, _)| bytes.end > below)
            }
        };
        self.point_at(next.cloned());
    }

    fn point_at(&mut self, place: Option<Place>) {
        if let Some((bytes, cursor)) = place {
            (self.hand.cursor, self.drawers.hex_at) = (Some(cursor), bytes.start);
        }
    }

    fn hit(&self, spot: Spot) -> Option<Place> {
        self.place_at(&self.places(spot.pane), spot)
    }

    fn place_at(&self, places: &[Place], spot: Spot) -> Option<Place> {
        if let Some(close_up) = self.close_up() {
            let part = close_up.layout(spot.width).part_at(self.sheet(spot.pane)?, spot.point());
            return place_of(places, part);
        }
        let offset = self.layout(spot.pane, spot.width).page.index_at(spot.point())?;
        places.iter().rfind(|(bytes, _)| bytes.contains(&offset)).cloned()
    }

    /// What is on show, if that is the view close up.
    #[inline(always)]
    fn sheet(&self, pane: usize) -> Option<&Sheet> {
        Some(self.close_up()?.sheet(pane, self.player.moment(&self.plan.lane(pane).timeline)))
    }

    /// A fast hand skips tuples between two events, so look all along the way.
    fn live_tuples_between(&self, from: Point, to: Spot) -> Vec<OffsetNumber> {
        let places = self.places(to.pane);
        let samples = between(from.distance(to.point()), 1.0, to.width.max(1.0)) as usize;
        let along = |i: usize| {
            let Point { x, y } = from.toward(to.point(), i as f32 / samples as f32);
            Spot { x, y, ..to }
        };
        let crossed: Vec<_> =
            (0..=samples).filter_map(|i| self.place_at(&places, along(i))).collect();
        let mut live = self.settled().live_tuples();
        live.retain(|&lp| crossed.iter().any(|(_, cursor)| cursor.lp == lp));
        live
    }

    /// The pointers and tuples as they are drawn now, by rising address.
    fn places(&self, pane: usize) -> Vec<Place> {
        let lane = self.plan.lane(pane);
        let page: Page = lane.stage(self.player.moment(&lane.timeline)).page;
        let mut places: Vec<Place> = Vec::new();
        for (lp, id) in page.item_ids() {
            let ends = [(item_id_bytes(lp), false), (id.extent(), true)];
            for (bytes, on_tuple) in ends.into_iter().take(1 + usize::from(id.holds_space())) {
                let rank = places.partition_point(|(other, _)| other.start <= bytes.start);
                places.insert(rank, (bytes, Cursor { lp, pane, on_tuple }));
            }
        }
        places
    }
}

fn place_of(places: &[Place], part: Option<Part>) -> Option<Place> {
    places.iter().find(|(_, cursor)| Some(cursor.part()) == part).cloned()
}

fn middle(bytes: &Range<usize>) -> usize {
    bytes.start.midpoint(bytes.end)
}
