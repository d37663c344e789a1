//! The results of each experiment, in words and tables.

use super::cell::Outcome;
use super::{MapFigure, Metric};
use crate::bench::crossover::*;
use crate::compact::Algorithm;
use crate::figure::TableView;
use crate::words::{count, decimal, hundredths, number, times};

/// Seconds for a whole recovery, from David Rowley's mail.
const MAIL_SECONDS: [(Algorithm, f64); 3] =
    [(Algorithm::Sort, 148.6), (Algorithm::SortInlined, 115.6), (Algorithm::CopyBuffer, 79.2)];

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

/// A row for each cell and rival. The time is the median in ns, once it has been measured.
pub fn map_csv(figure: &MapFigure) -> String {
    let mut csv = "dead_percent,tuples,tuple_size,dead,disorder_percent,mixed_sizes,algorithm,\
                   ns,bytes_moved,bytes_copied,copy_calls,comparisons,is_faster\n"
        .to_owned();
    for (index, cell) in figure.cells.iter().enumerate() {
        let (share, timed) = (DEAD_PERCENT[index / TUPLES.len()], cell.outcome(Metric::Time));
        let (Population { tuples, dead, disorder, mixed }, size) =
            (cell.population, cell.population.tuple_size());
        for (side, rival) in figure.setup.rivals.iter().enumerate() {
            csv += &format!("{share},{tuples},{size},{dead},{disorder},{mixed},{}", rival.name());
            for &metric in Metric::ALL {
                let cost = cell.outcome(metric).map(|outcome| hundredths(outcome.costs[side]));
                csv += &format!(",{}", cost.unwrap_or_default());
            }
            let is_faster = timed.map(|outcome| (outcome.winner == Some(side)).to_string());
            csv += &format!(",{}\n", is_faster.unwrap_or_default());
        }
    }
    csv
}

pub fn map_table(figure: &MapFigure) -> TableView {
    let row = |(percent, cells): (&usize, &[super::Cell])| {
        let text = |outcome: Outcome| {
            format!(
                "{} {}",
                outcome.winner.map_or("", |winner| ["A", "B"][winner]),
                outcome.label()
            )
        };
        let cells =
            cells.iter().map(|cell| cell.outcome(figure.metric).map_or("–".to_owned(), text));
        [format!("{percent}% dead")].into_iter().chain(cells).collect()
    };
    let [first, second] = figure.labels();
    TableView {
        title: format!(
            "Who {}, and by how much. A is {first}, and B is {second}.",
            figure.metric.virtue()
        ),
        head: ["tuples".to_owned()].into_iter().chain(TUPLES.map(number)).collect(),
        rows: DEAD_PERCENT.iter().zip(figure.cells.chunks(TUPLES.len())).map(row).collect(),
    }
}

pub fn rule_caption(figure: &MapFigure) -> String {
    let Some(Verdict { rule, .. }) = figure.verdict else {
        return format!(
            "This times both algorithms on {SAMPLES} random kinds of page and on the extremes, fits a \
             rule to half of the random ones, and judges it on the other half. Press Measure, then click a dot to watch its page."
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

pub fn rule_table(verdict: &Verdict, labels: [&str; 2]) -> TableView {
    let names =
        ["The rule".to_owned(), format!("Always {}", labels[0]), format!("Always {}", labels[1])];
    let percent = |share: f64| {
        format!(
            "{}%",
            if share < 0.1 {
                decimal(share * 100.0)
            } else {
                number((share * 100.0).round() as usize)
            }
        )
    };
    let row = |(name, loss): (String, Loss)| vec![name, percent(loss.mean), percent(loss.worst)];
    TableView {
        title: format!(
            "Time lost against always choosing best, on the {} kinds of page that the rule has not seen",
            SAMPLES / 2
        ),
        head: ["choice", "on average", "at worst"].map(str::to_owned).into(),
        rows: names.into_iter().zip(verdict.losses).map(row).collect(),
    }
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

pub fn replay_caption() -> String {
    format!(
        "{REPLAY_PAGES} pages, each with {REPLAY_ROWS} rows of {REPLAY_ROW_SIZE} bytes, take random HOT \
         updates. A round lasts until they are full and get pruned. Each algorithm has its own table, and \
         lives with the layout that it leaves."
    )
}

pub fn replay_table(rounds: &[Vec<f64>]) -> TableView {
    let total_ms = |series: usize| {
        rounds.iter().map(|times| times[series]).sum::<f64>() * REPLAY_PAGES as f64 / 1e6
    };
    let percent = |part: f64, whole: f64| format!("{}%", (part / whole * 100.0).round() as usize);
    let sort_ms = Algorithm::ALL
        .iter()
        .position(|&algorithm| algorithm == Algorithm::Sort)
        .map_or(1.0, total_ms);
    let row = |(series, algorithm): (usize, &Algorithm)| {
        let mail =
            MAIL_SECONDS.iter().find(|(timed, _)| timed == algorithm).map(|&(_, seconds)| seconds);
        vec![
            algorithm.about().label.to_owned(),
            format!("{} ms", decimal(total_ms(series))),
            percent(total_ms(series), sort_ms),
            mail.map_or("–".to_owned(), |seconds| format!("{} s", decimal(seconds))),
            mail.map_or("–".to_owned(), |seconds| percent(seconds, MAIL_SECONDS[0].1)),
        ]
    };
    TableView {
        title: format!(
            "Our totals cover {} and nothing else. The mail's seconds time a whole recovery of 2.2 GB of \
             WAL, of which compaction is one part, so its ratios are smaller.",
            count(rounds.len() * REPLAY_PAGES, "compaction")
        ),
        head: ["algorithm", "here", "of the sort", "in the mail", "of its sort"]
            .map(str::to_owned)
            .into(),
        rows: Algorithm::ALL.iter().enumerate().map(row).collect(),
    }
}
