//! The results of each experiment, in words.

use super::cell::Outcome;
use super::{MapFigure, Metric};
use compactify::bench::crossover::*;
use compactify::words::{count, number, times};
use compactify_kit::scene::Room;

pub fn map_caption(figure: &MapFigure) -> String {
    let (metric, labels) = (figure.metric, figure.labels());
    if let Some(cell) = figure.cursor.map(|cell| &figure.cells[cell]) {
        let unit = if metric == Metric::Time { "ns" } else { metric.label() };
        let result = cell.outcome(metric).map_or(
            "not measured yet".to_owned(),
            |Outcome { costs, .. }| {
                let [first, second] = costs.map(|cost| number(cost.round() as usize));
                format!("{} {first} {unit}, {} {second}", labels[0], labels[1])
            },
        );
        return format!("{}: {result}. Click to watch such a page.", cell.population.describe());
    }
    let invitation =
        if metric == Metric::Time { "" } else { " Press Measure to see who is faster." };
    map_score(figure) + invitation
}

pub fn map_score(figure: &MapFigure) -> String {
    let (metric, labels) = (figure.metric, figure.labels());
    let outcomes: Vec<_> = figure.cells.iter().filter_map(|cell| cell.outcome(metric)).collect();
    let [first, second, ties] = [Some(0), Some(1), None]
        .map(|winner| outcomes.iter().filter(|o| o.winner == winner).count());
    let score = format!(
        "{} {} in {}, {} in {second}, with {}.",
        labels[0],
        metric.virtue(),
        count(first, "cell"),
        labels[1],
        count(ties, "tie")
    );
    match (metric, figure.cells[CELLS - 1].rounds()) {
        (Metric::Time, _) if outcomes.is_empty() => {
            "Press Measure to time both algorithms in this browser.".to_owned()
        }
        (Metric::Time, _) if figure.cells[0].rounds() == 0 => {
            format!(
                "{score} Each number is the loser's time over the winner's. {}",
                figure.place.sentence()
            )
        }
        (Metric::Time, ROUNDS) => {
            format!(
                "{score} Each number is the loser's time over the winner's, as WebAssembly in this browser."
            )
        }
        (Metric::Time, rounds) => {
            format!("{score} That is provisional: only {rounds} of {ROUNDS} rounds are complete.")
        }
        _ => format!("{score} Each number is the loser's count over the winner's."),
    }
}

pub fn rule_caption(figure: &MapFigure) -> String {
    let Some(Verdict { rule, .. }) = figure.verdict else {
        return format!(
            "This times both algorithms on {SAMPLES} random kinds of page and on the extremes, fits a \
             rule to half of the random ones, and judges it on the other half.{}",
            Room::hint(" Press Measure, then click a dot to watch its page.")
        );
    };
    let labels = figure.labels();
    let (exception, usual) = (labels[rule.exception], labels[1 - rule.exception]);
    let unit = if rule.feature == Feature::LiveTuples { "tuple" } else { "byte" };
    let few = format!("the survivors come to at most {}", count(rule.limit, unit));
    let condition = match (rule.order, rule.limit) {
        (OrderClause::Suffices, 0) => "the tuples are in pointer order".to_owned(),
        (_, 0) => return format!("The rule: always use {usual}. No simple exception pays."),
        (OrderClause::Ignored, _) => few,
        (OrderClause::Suffices, _) => format!("the tuples are in pointer order, or {few}"),
        (OrderClause::Required, _) => format!("the tuples are in pointer order and {few}"),
    };
    format!(
        "The rule: use {exception} if {condition}. Otherwise use {usual}. Each dot is a single timing; the worst pages below were timed again."
    )
}

pub fn worst_page(verdict: &Verdict, rival: usize, labels: [&str; 2]) -> String {
    let Sample { population, times: costs } = verdict.worst[rival];
    let (own, other) = (costs[rival], costs[1 - rival]);
    let [own_ns, other_ns] = [own, other].map(|ns| number(ns.round() as usize));
    format!(
        "The worst page for {}: {}. It takes {own_ns} ns against {other_ns}, or {} the time.",
        labels[rival],
        population.describe(),
        times(own / other)
    )
}

pub fn replay_caption(figure: &MapFigure) -> String {
    let place = if figure.rounds.is_empty() { String::new() } else { figure.place.sentence() };
    format!("{} {place}", replay_method()).trim_end().to_owned()
}

fn replay_method() -> String {
    format!(
        "{REPLAY_PAGES} pages, each with {REPLAY_ROWS} rows of {REPLAY_ROW_SIZE} bytes, take random HOT \
         updates. A round lasts until they are full and get pruned. Each algorithm has its own table, and \
         lives with the layout that it leaves."
    )
}
