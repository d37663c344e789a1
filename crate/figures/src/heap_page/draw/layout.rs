//! Where the page and the panel beside it go, at any width.

use compactify::compact::Area;
use compactify::page::BLCKSZ;
use compactify_kit::scene::between;
use compactify_kit::scene::{Grid, HEADING, Rect};

pub const BYTES_PER_ROW: usize = 256;
const ROWS: usize = BLCKSZ / BYTES_PER_ROW;
const RULER: f32 = 38.0;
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
    pub fn new(width: f32) -> Self {
        let width = width.max(200.0);
        let stacked = width < 480.0;
        let aside_width = between(width * 0.28, 150.0, 250.0).round();
        let page_width = width - RULER - MARGIN - if stacked { 0.0 } else { aside_width + 20.0 };
        let row_height = between(page_width / 35.0, 11.0, 18.0).round();
        let page = Rect::new(RULER, HEADING, page_width, row_height * ROWS as f32);
        let aside = if stacked {
            Rect::new(MARGIN, page.bottom() + HEADING + 6.0, width - 2.0 * MARGIN, 128.0)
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
