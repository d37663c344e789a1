//! Paints a scene on a canvas.

use compactify::page::MAX_TUPLES;
use compactify_kit::HAS_CLOSE_UP;
use compactify_kit::scene::{Align, CORNER, Font, Ink, Pen, Rect, Scene, Shape, Theme, Tiles};
use js_sys::{Array, JsString};
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

/// Sizes `canvas` for `scene` at `density` device pixels to the CSS pixel, and paints it.
/// `painted` is what the canvas shows already: only what differs from that is painted again.
pub fn paint(
    canvas: &HtmlCanvasElement,
    scene: &Scene,
    theme: Theme,
    family: &str,
    density: f64,
    painted: &mut Tiles,
) -> Result<(), JsValue> {
    let [width, height] =
        [scene.width, scene.height].map(|size| (f64::from(size) * density).round());
    // Setting a size allocates afresh, even if it is the old one.
    if (canvas.width(), canvas.height()) != (width as u32, height as u32) {
        canvas.set_width(width as u32);
        canvas.set_height(height as u32);
        *painted = Tiles::default();
    }
    let context =
        canvas.get_context("2d")?.ok_or_else(|| JsError::new("This browser has no 2D canvas."))?;
    let context: CanvasRenderingContext2d = context.unchecked_into();
    context.save();
    context.set_text_baseline("middle");
    let (fill, pen, font) = (None, None, None);
    let (opacity, fading) = (1.0, 1.0);
    let mut painter = Painter { context, theme, family, density, fill, pen, font, opacity, fading };
    let tiles = Tiles::of(scene, theme);
    let changes = tiles.changes(painted);
    painter.clip(changes.rects());
    painter.context.clear_rect(0.0, 0.0, width, height);
    let mut shapes = scene.shapes.iter().filter(|shape| changes.touch(shape));
    let result = shapes.try_for_each(|shape| painter.draw(shape));
    painter.context.restore();
    *painted = tiles;
    result
}

/// Remembers the context's state: each change of it costs the parsing of a string.
struct Painter<'a> {
    context: CanvasRenderingContext2d,
    theme: Theme,
    family: &'a str,
    density: f64,
    fill: Option<u32>,
    pen: Option<Pen>,
    font: Option<(u8, bool, bool, Align)>,
    opacity: f32,
    /// The opacity of the group that is being drawn.
    fading: f32,
}

impl Painter<'_> {
    fn draw(&mut self, shape: &Shape) -> Result<(), JsValue> {
        match shape {
            Shape::Fill { rect, ink, opacity } => {
                self.set_fill(*ink, *opacity);
                let [x, y, width, height] = self.snapped(*rect, 0.0);
                self.context.fill_rect(x, y, width, height);
            }
            Shape::Outline { rect, pen } => {
                self.set_pen(*pen)?;
                // A line of odd width is sharp only if it runs through the middle of pixels.
                let shift = self.line_width(*pen) % 2.0 / 2.0;
                let [x, y, width, height] = self.snapped(*rect, shift);
                self.context.stroke_rect(x, y, width, height);
            }
            Shape::Lines { segments, pen } => {
                self.set_pen(*pen)?;
                self.context.begin_path();
                for [from, to] in segments {
                    self.context.move_to(self.device(from.x), self.device(from.y));
                    self.context.line_to(self.device(to.x), self.device(to.y));
                }
                self.context.stroke();
            }
            Shape::Path { .. } | Shape::Rounded { .. } | Shape::Faded { .. } if !HAS_CLOSE_UP => {}
            Shape::Path { points, pen } => {
                self.set_pen(*pen)?;
                self.context.begin_path();
                for point in points {
                    self.context.line_to(self.device(point.x), self.device(point.y));
                }
                self.context.stroke();
            }
            Shape::Rounded { rect, fill, pen } => {
                let shift = pen.map_or(0.0, |pen| self.line_width(pen) % 2.0 / 2.0);
                let [x, y, width, height] = self.snapped(*rect, shift);
                self.context.begin_path();
                self.context.round_rect_with_f64(x, y, width, height, self.device(CORNER))?;
                if let Some(ink) = fill {
                    self.set_fill(*ink, 1.0);
                    self.context.fill();
                }
                if let Some(pen) = pen {
                    self.set_pen(*pen)?;
                    self.context.stroke();
                }
            }
            Shape::Faded { opacity, shapes } => {
                let outer = self.fading;
                self.fading *= opacity;
                shapes.iter().try_for_each(|shape| self.draw(shape))?;
                self.fading = outer;
            }
            Shape::Text { at, text, font } => {
                self.set_font(*font);
                // "middle" centres the em box, which leaves digits looking high.
                let y = self.device(at.y + f32::from(font.size) * 0.06).round();
                let x = self.device(at.x).round();
                match text.parse().ok().filter(|&lp: &u16| {
                    usize::from(lp) <= MAX_TUPLES && text.starts_with(|c| ('1'..='9').contains(&c))
                }) {
                    Some(lp) => self.bulk().fill_text(
                        &js_string(NUMBER | u32::from(lp), || text.clone()),
                        x,
                        y,
                    ),
                    None => self.context.fill_text(text, x, y)?,
                }
            }
        }
        Ok(())
    }

    fn clip(&self, rects: impl Iterator<Item = Rect>) {
        self.context.begin_path();
        for [x, y, width, height] in rects.map(|rect| self.snapped(rect, 0.0)) {
            self.context.rect(x, y, width, height);
        }
        self.context.clip();
    }

    fn bulk(&self) -> &BulkContext {
        self.context.unchecked_ref()
    }

    fn device(&self, css_pixels: f32) -> f64 {
        f64::from(css_pixels) * self.density
    }

    fn snapped(&self, rect: Rect, shift: f64) -> [f64; 4] {
        let [left, top, right, bottom] = [rect.x, rect.y, rect.right(), rect.bottom()]
            .map(|edge| (self.device(edge) - shift).round() + shift);
        [left, top, (right - left).max(1.0), (bottom - top).max(1.0)]
    }

    fn line_width(&self, pen: Pen) -> f64 {
        self.device(pen.width).round().max(1.0)
    }

    fn set_opacity(&mut self, opacity: f32) {
        let opacity = opacity * self.fading;
        if std::mem::replace(&mut self.opacity, opacity) != opacity {
            self.context.set_global_alpha(opacity.into());
        }
    }

    fn set_fill(&mut self, ink: Ink, opacity: f32) {
        self.set_opacity(opacity);
        let rgb = ink.rgb(self.theme);
        if self.fill.replace(rgb) != Some(rgb) {
            self.bulk().set_fill_style(&js_string(rgb, || ink.css(self.theme)));
        }
    }

    fn set_pen(&mut self, pen: Pen) -> Result<(), JsValue> {
        self.set_opacity(1.0);
        if self.pen.replace(pen) != Some(pen) {
            self.context.set_stroke_style_str(&pen.ink.css(self.theme));
            self.context.set_line_width(self.line_width(pen));
            let dashes =
                if pen.dashed { Array::of1(&self.device(3.0).into()) } else { Array::new() };
            self.context.set_line_dash(&dashes)?;
        }
        Ok(())
    }

    fn set_font(&mut self, Font { size, ink, align, bold, mono }: Font) {
        self.set_fill(ink, 1.0);
        if self.font.replace((size, bold, mono, align)) != Some((size, bold, mono, align)) {
            let (weight, pixels) =
                (if bold { 600 } else { 400 }, self.device(size.into()).round() as u32);
            let family = if mono { Font::MONO_FAMILY } else { self.family };
            self.context.set_font(&format!("{weight} {pixels}px {family}"));
            self.context.set_text_align(["left", "center", "right"][align as usize]);
        }
    }
}

#[wasm_bindgen]
extern "C" {
    /// The two calls that a frame makes by the hundred, taking strings that JavaScript has already.
    type BulkContext;
    #[wasm_bindgen(method, setter = fillStyle)]
    fn set_fill_style(this: &BulkContext, color: &JsString);
    #[wasm_bindgen(method, js_name = fillText)]
    fn fill_text(this: &BulkContext, text: &JsString, x: f64, y: f64);
}

/// Sets the key of a pointer's number apart from those of the colours, which are `0xrrggbb`.
const NUMBER: u32 = 1 << 24;

/// Decoding a string for JavaScript costs more than drawing it, so each is decoded once. There are
/// only some hundreds of them.
fn js_string(key: u32, text: impl FnOnce() -> String) -> Rc<JsString> {
    thread_local!(static STRINGS: RefCell<Vec<(u32, Rc<JsString>)>> = RefCell::default());
    STRINGS.with_borrow_mut(|strings| {
        let at = strings.binary_search_by_key(&key, |&(key, _)| key).unwrap_or_else(|at| {
            strings.insert(at, (key, Rc::new(text().into())));
            at
        });
        strings[at].1.clone()
    })
}
