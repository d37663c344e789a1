//! The statements in a still, where there is no HTML to show them.

use crate::story::plot::Instant;
use crate::story::transcript::{StatementView, transcript};
use compactify_kit::scene::{Font, Ink, Point, Rect, Scene};

/// In a narrower still, only the present statement shows, above the picture.
const SIDE_BY_SIDE: f32 = 860.0;
const COLUMN: f32 = 330.0;
const GUTTER: f32 = 14.0;
const PADDING: f32 = 6.0;
const INDENT: f32 = 10.0;
const MOST_LINES: usize = 8;

/// `picture` draws the rest at a given width.
pub fn beside(now: Instant<'_>, width: f32, picture: &dyn Fn(f32) -> Scene) -> Scene {
    let statements = transcript(now);
    let present = statements.iter().position(|statement| statement.step == now.step);
    let mut scene = Scene::new(width, 0.0);
    let (picture, at) = if width < SIDE_BY_SIDE {
        if let Some(present) = present {
            let block = block(
                &statements[present],
                now.step,
                true,
                width,
                if width < 480.0 { 12 } else { 14 },
            );
            scene.height = block.height + PADDING;
            scene.place(block, Point::new(0.0, 0.0));
        }
        (picture(width), Point::new(0.0, scene.height))
    } else {
        let picture = picture(width - COLUMN - GUTTER);
        let blocks =
            statements.iter().map(|statement| block(statement, now.step, false, COLUMN, 13));
        for block in around(blocks.collect(), present.unwrap_or(0), picture.height) {
            let top = scene.height;
            scene.height += block.height;
            scene.place(block, Point::new(0.0, top));
        }
        (picture, Point::new(COLUMN + GUTTER, 0.0))
    };
    scene.height = scene.height.max(at.y + picture.height);
    scene.place(picture, at);
    scene
}

/// The present block, and as many of its neighbours as fit in `height`.
fn around(mut blocks: Vec<Scene>, mut present: usize, height: f32) -> Vec<Scene> {
    while blocks.len() > 1 && blocks.iter().map(|block| block.height).sum::<f32>() > height {
        if present >= blocks.len() - present {
            blocks.remove(0);
            present -= 1;
        } else {
            blocks.pop();
        }
    }
    blocks
}

fn block(statement: &StatementView, step: usize, is_alone: bool, width: f32, size: u8) -> Scene {
    let is_present = statement.step == step;
    let font = Font {
        mono: true,
        ..Font::new(size, if statement.step > step { Ink::Muted } else { Ink::Text })
    };
    let names_session = !statement.session.is_empty() && (statement.changes_session || is_alone);
    let session = names_session.then(|| format!("-- {}", statement.session));
    let answer = if statement.has_failed { Ink::Dead } else { Ink::Muted };
    let texts = [
        (&session.unwrap_or_default(), Ink::Accent),
        (&statement.sql, font.ink),
        (&if statement.shows_answer { statement.answer.clone() } else { String::new() }, answer),
    ];

    let (pitch, advance) = ((1.45 * f32::from(size)).round(), font.width_of(" "));
    let mut lines = Vec::new();
    for (text, ink) in texts {
        lines
            .extend(wrap(text, font, width - INDENT - PADDING).into_iter().map(|line| (line, ink)));
    }
    let mut block = Scene::new(width, lines.len() as f32 * pitch + 2.0 * PADDING);
    if is_present {
        let rect = Rect::new(0.0, 1.0, width, block.height - 2.0);
        block.wash(rect, Ink::Accent, 0.12);
        block.fill(Rect { width: 3.0, ..rect }, Ink::Accent);
    }
    for (number, (line, ink)) in lines.iter().enumerate() {
        // SVG runs blanks together, so each stretch after two of them gets a place of its own.
        let mut x = INDENT;
        for stretch in line.split("  ") {
            let start = x + if stretch.starts_with(' ') { advance } else { 0.0 };
            if !stretch.trim().is_empty() {
                let at = Point::new(start, PADDING + (number as f32 + 0.5) * pitch);
                block.text(at, stretch.trim(), Font { ink: *ink, ..font });
            }
            x += font.width_of(stretch) + 2.0 * advance;
        }
    }
    block
}

/// Keeps the writer's lines, and breaks those that are too long.
fn wrap(text: &str, font: Font, width: f32) -> Vec<String> {
    const HANGING: &str = "    ";
    let mut lines = Vec::new();
    for line in text.lines().take(MOST_LINES + 1) {
        let mut rest: String = line.chars().take(400).map(|c| c.max(' ')).collect();
        while font.width_of(&rest) > width && lines.len() <= MOST_LINES {
            let fits = font.shorten(&rest, width).len() - '…'.len_utf8();
            let at = rest[..fits].rfind(' ').filter(|&at| at > fits / 2).unwrap_or(fits);
            lines.push(rest[..at].to_owned());
            rest = format!("{HANGING}{}", rest[at..].trim_start());
        }
        lines.push(rest);
    }
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES - 1);
        lines.push(format!("{HANGING}…"));
    }
    lines
}
