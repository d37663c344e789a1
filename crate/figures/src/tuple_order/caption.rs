//! What the last move did.

use super::OrderFigure;
use super::attempt::{FALLING, NAMES, name};

pub fn caption(figure: &OrderFigure) -> String {
    let (attempt, moves) = (&figure.attempt, figure.moves_so_far());
    let Some(&last) = moves.last() else {
        return match attempt.has_buffer {
            true => "Every tuple is copied to the buffer. Move them back in any order you like.",
            false => "Six tuples, and two holes. Each one that you pick moves as far toward the page's end as the earlier picks allow.",
        }
        .to_owned();
    };
    let mover = name(last);
    match attempt.victim.filter(|_| moves.len() == attempt.order.len()) {
        Some(lp) => format!(
            "The move of {mover} lands on {victim}, who has not moved yet. That row is destroyed, and pointer {lp} now leads to the wrong bytes.",
            victim = name(lp)
        ),
        None if moves.len() < NAMES.len() && attempt.has_buffer => {
            format!("The buffer gives {mover} back. Whatever lay there is safe in the buffer.")
        }
        None if moves.len() < NAMES.len() => {
            format!("The place for {mover} was free, so nothing is lost. Pointer {last} follows.")
        }
        None if attempt.has_buffer => "No hole is left. With a buffer any order works, so nothing needs sorting.".to_owned(),
        None if moves == FALLING => "No hole is left. You went by falling offset, which is always safe. Finding that order takes a sort.".to_owned(),
        None => "No hole is left. Your order suits this page, but only falling offsets suit every page.".to_owned(),
    }
}
