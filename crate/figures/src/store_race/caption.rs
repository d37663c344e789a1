//! The race in words.

use super::RaceFigure;
use compactify::bench::stores::Heat;
use compactify::words::large;
use compactify_kit::scene::Room;

pub fn caption(race: &RaceFigure) -> String {
    let Heat { workload, full } = race.heat;
    let (dead, lookups) = (large(workload.expected_dead().round() as u64), large(workload.tids()));
    let about = if workload.is_regular() { "" } else { "about " };
    let plan = match full {
        true => format!(
            "Each store gets {about}{dead} dead TIDs, and all {lookups} lookups in each order. That can take many minutes."
        ),
        false => format!(
            "Each store gets {about}{dead} dead TIDs. The {lookups} lookups of a full run are sampled."
        ),
    };
    let made: f64 = race.scores().iter().map(|score| score.lookups).sum();
    match (&race.board, race.runner.view()) {
        (Some(board), Some(_)) => format!("{plan} {}…", board.activity),
        (Some(_), None) if race.finished && Room::now().is_plain => {
            format!("Each bar is the nanoseconds for one lookup. {}", race.place.sentence())
        }
        (Some(_), None) if race.finished => format!(
            "{plan} All {} answers that the stores gave were right. Only the last row looks up in batches; the others make a call for each TID. {}",
            large(made as u64),
            race.place.sentence()
        ),
        (Some(_), None) => format!("{plan} The race was stopped early."),
        (None, _) => plan,
    }
}
