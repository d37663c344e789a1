//! Paints a scene as an SVG file. It uses only what slide programs read too: no CSS, no script.

use super::{CORNER, Font, Pen, Rect, Scene, Shape, Theme};
use compactify::words::hundredths;

/// `title` is for screen readers.
pub fn svg(scene: &Scene, title: &str, theme: Theme, font_family: &str) -> String {
    let [width, height] = [scene.width, scene.height].map(length);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"{}\">\n<title>{}</title>\n",
        escape(font_family),
        escape(title)
    );
    svg.extend(scene.shapes.iter().map(|shape| element(shape, theme) + "\n"));
    svg + "</svg>\n"
}

/// Makes `text` fit for an element or a quoted attribute, in XML or HTML.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\n' => escaped += "&#10;",
            '\t' | '\r' => escaped.push(' '),
            // XML has no way to write these.
            ..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(c),
        }
    }
    escaped
}

fn element(shape: &Shape, theme: Theme) -> String {
    match shape {
        Shape::Fill { rect, ink, opacity } => {
            let opacity = (*opacity < 1.0).then(|| format!(" opacity=\"{}\"", length(*opacity)));
            let (place, opacity) = (place(rect), opacity.unwrap_or_default());
            format!("<rect {place} fill=\"{}\"{opacity}/>", ink.css(theme))
        }
        Shape::Outline { rect, pen } => format!("<rect {} {}/>", place(rect), stroke(pen, theme)),
        Shape::Lines { segments, pen } => {
            let mut path = String::new();
            for [from, to] in segments {
                let [x1, y1, x2, y2] = [from.x, from.y, to.x, to.y].map(length);
                path += &format!("M{x1} {y1} {x2} {y2}");
            }
            format!("<path d=\"{path}\" {}/>", stroke(pen, theme))
        }
        Shape::Path { points, pen } => {
            let points: Vec<_> = points.iter().flat_map(|at| [at.x, at.y]).map(length).collect();
            format!("<path d=\"M{}\" {}/>", points.join(" "), stroke(pen, theme))
        }
        Shape::Rounded { rect, fill, pen } => {
            let fill = fill.map_or("none".to_owned(), |ink| ink.css(theme));
            let border = pen.map(|pen| border(&pen, theme)).unwrap_or_default();
            format!("<rect {} rx=\"{}\" fill=\"{fill}\"{border}/>", place(rect), length(CORNER))
        }
        Shape::Faded { opacity, shapes } => {
            let shapes: String = shapes.iter().map(|shape| element(shape, theme)).collect();
            format!("<g opacity=\"{}\">{shapes}</g>", length(*opacity))
        }
        Shape::Text { at, text, font: Font { size, ink, align, bold, mono } } => {
            // Slide programs ignore `dominant-baseline`.
            let [x, y] = [at.x, at.y + f32::from(*size) * 0.36].map(length);
            let anchor = ["start", "middle", "end"][*align as usize];
            let weight = if *bold { " font-weight=\"600\"" } else { "" };
            let family = mono.then(|| format!(" font-family=\"{}\"", Font::MONO_FAMILY));
            let family = family.unwrap_or_default();
            format!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" text-anchor=\"{anchor}\" fill=\"{}\"{weight}{family}>{}</text>",
                ink.css(theme),
                escape(text)
            )
        }
    }
}

fn place(rect: &Rect) -> String {
    let [x, y, width, height] =
        [rect.x, rect.y, rect.width.max(0.0), rect.height.max(0.0)].map(length);
    format!("x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"")
}

fn stroke(pen: &Pen, theme: Theme) -> String {
    format!("fill=\"none\"{}", border(pen, theme))
}

fn border(pen: &Pen, theme: Theme) -> String {
    let dashes = if pen.dashed { " stroke-dasharray=\"3\"" } else { "" };
    let (color, width) = (pen.ink.css(theme), length(pen.width));
    format!(" stroke=\"{color}\" stroke-width=\"{width}\"{dashes}")
}

fn length(pixels: f32) -> String {
    hundredths(pixels.into())
}
