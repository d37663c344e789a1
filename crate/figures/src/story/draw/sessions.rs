//! A line for each open session: its letter, what it holds, and whether VACUUM waits for it.

use crate::story::faces::{letter, sessions};
use crate::story::plot::Instant;
use compactify::story::{Session, SessionState};
use compactify_kit::close_up::badge;
use compactify_kit::scene::{Font, Ink, Pen, Point, Rect, Scene};

/// Makes `scene` taller by the room for them.
pub fn append(scene: &mut Scene, now: Instant<'_>, font: Font) {
    let (em, top) = (f32::from(font.size), scene.height);
    let pitch = 2.0 * em;
    scene.height += now.plot.most_sessions as f32 * pitch;
    let moment = now.moment_of(if now.progress < 0.5 { now.previous } else { now.beat });
    let holder = moment.holder();
    for (line, session) in sessions(moment).into_iter().take(now.plot.most_sessions).enumerate() {
        let rect = Rect::new(4.0, top + line as f32 * pitch + 1.0, scene.width - 8.0, pitch - 3.0);
        let holds_back = holder == Some(session);
        if holds_back {
            scene.rounded(rect, Some(Ink::KeptTint), Some(Pen::new(Ink::Kept, 1.0)));
        }
        let at = Point::new(rect.x + 5.0, rect.center().y);
        badge(scene, at, letter(now.story, &session.name), font.size);
        let (font, room) = (Font { ink: Ink::Text, ..font }, rect.width - 2.5 * em);
        let [long, short] = describe(session, holds_back);
        let text = if font.width_of(&long) <= room { long } else { font.shorten(&short, room) };
        scene.text(Point::new(at.x + 1.75 * em, at.y), text, font);
    }
}

/// In words, and in fewer.
fn describe(session: &Session, holds_back: bool) -> [String; 2] {
    let is = match session.state {
        SessionState::Open => "is open",
        SessionState::Failed => "has failed",
        SessionState::Prepared => "is prepared",
    };
    let xid = session.xid.map(|xid| format!(" as transaction {}", xid.0)).unwrap_or_default();
    let snapshot = session.xmin.map(|xmin| format!(", with a snapshot of xmin {}", xmin.0));
    let name = &session.name;
    let long = format!("{name} {is}{xid}{}", snapshot.unwrap_or_default());
    match holds_back {
        true => [format!("{long}. It holds VACUUM back"), format!("{name} holds VACUUM back")],
        false => [long, format!("{name} {is}{xid}")],
    }
}
