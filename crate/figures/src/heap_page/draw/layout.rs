//! Where the page and the panel beside it go, at any width.

use compactify::compact::Area;
use compactify::page::BLCKSZ;
use compactify_kit::scene::between;
use compactify_kit::scene::{Font, Grid, HEADING, Rect, Room, lerp};

pub const BYTES_PER_ROW: usize = 256;
const ROWS: usize = BLCKSZ / BYTES_PER_ROW;
/// Room for outlines that reach past the edge of what they mark.
const MARGIN: f32 = 2.0;

pub struct PageLayout {
    pub width: f32,
    pub height: f32,
    /// One cell for each byte.
    pub page: Grid,
    /// Holds the key, the sort's array or the scratch buffer: beside the page, or else below it.
    pub aside: Rect,
    pub stacked: bool,
}

impl PageLayout {
    /// From 0 to 1, `opening` widens the panel beside the page to that of the page, for the buffer.
    pub fn new(width: f32, room: f32, opening: f32) -> Self {
        let width = width.max(120.0);
        let stacked = width < 480.0;
        // Two lanes stand side by side even on a phone, which leaves no room for a ruler.
        let ruler = if width < 260.0 { MARGIN } else { Font::NOTE.width_of("8192").round() + 10.0 };
        let is_plain = Room::now().is_plain;
        let narrow = if is_plain { 130.0 } else { between(width * 0.28, 150.0, 250.0).round() };
        let aside_width = lerp(narrow, (width - ruler - MARGIN - 20.0) / 2.0, opening).round();
        let page_width = width - ruler - MARGIN - if stacked { 0.0 } else { aside_width + 20.0 };
        let room = room - HEADING - MARGIN;
        let aside_height = if stacked {
            between(room * if is_plain { 0.14 } else { 0.22 }, 48.0, 128.0).round()
        } else {
            0.0
        };
        let fitting =
            (room - if stacked { HEADING + 6.0 + aside_height } else { 0.0 }) / ROWS as f32;
        let row_height = between(
            fitting.floor(),
            7.0,
            between((width - narrow - 60.0) / 35.0, 11.0, 18.0).round(),
        );
        let page = Rect::new(ruler, HEADING, page_width, row_height * ROWS as f32);
        let aside = if stacked {
            Rect::new(MARGIN, page.bottom() + HEADING + 6.0, width - 2.0 * MARGIN, aside_height)
        } else {
            Rect::new(width - MARGIN - aside_width, page.y, aside_width, page.height)
        };
        Self { width, height: aside.bottom() + MARGIN, page: bytes(page), aside, stacked }
    }

    pub fn grid(&self, area: Area) -> Grid {
        match area {
            Area::Page => self.page,
            Area::Scratch => bytes(self.aside),
        }
    }
}

fn bytes(rect: Rect) -> Grid {
    Grid::new(rect, BYTES_PER_ROW, ROWS)
}
