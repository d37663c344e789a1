//! The results of each experiment as a table, and the map's as a file.

use super::cell::Outcome;
use super::{MapFigure, Metric};
use compactify::bench::crossover::*;
use compactify::compact::Algorithm;
use compactify::csv::{Csv, LineEnd};
use compactify::error::Result;
use compactify::words::{count, decimal, hundredths, number};
use compactify_kit::{Export, Files, TableView};

/// Seconds for a whole recovery, from David Rowley's mail.
const MAIL_SECONDS: [(Algorithm, f64); 3] =
    [(Algorithm::Sort, 148.6), (Algorithm::SortInlined, 115.6), (Algorithm::CopyBuffer, 79.2)];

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

impl Files for MapFigure {
    /// A row for each cell and rival. The time is the median in ns, once it has been measured.
    fn export(&self, _name: &str) -> Result<Export> {
        let head = "dead_percent,tuples,tuple_size,dead,disorder_percent,mixed_sizes,algorithm,\
                    ns,bytes_moved,bytes_copied,copy_calls,comparisons,is_faster";
        let mut csv = Csv::new(head.split(','), LineEnd::Lf);
        for (index, cell) in self.cells.iter().enumerate() {
            let (share, timed) = (DEAD_PERCENT[index / TUPLES.len()], cell.outcome(Metric::Time));
            let (Population { tuples, dead, disorder, mixed }, size) =
                (cell.population, cell.population.tuple_size());
            for (side, rival) in self.setup.rivals.iter().enumerate() {
                csv.values(&[&share, &tuples, &size, &dead, &disorder, &mixed, &rival.name()]);
                for &metric in Metric::ALL {
                    csv.value(cell.outcome(metric).map(|outcome| hundredths(outcome.costs[side])));
                }
                csv.value(timed.map(|outcome| outcome.winner == Some(side)));
                csv.end_row();
            }
        }
        Ok(Export::Text(csv.into()))
    }
}
