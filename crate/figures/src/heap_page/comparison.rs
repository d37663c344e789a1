//! The counters of a compaction, and all the algorithms' counters side by side.

use super::clock::Times;
use super::lane::Lane;
use compactify::bench::race::{duration, where_time_went};
use compactify::compact::{Algorithm, Trace};
use compactify::vacuum::Pass;
use compactify::words::{count, number};
use compactify_kit::{Fact, TableView};
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Serialize, Tsify)]
pub struct Comparison {
    /// Why the two on show differ.
    pub verdict: String,
    pub table: TableView,
    /// The rows of those two.
    pub shown: Vec<usize>,
    /// Where the time went, and where it was measured. Empty until it is.
    pub timing: String,
}

pub fn counters(trace: &Trace, lacks_layout: bool) -> Vec<Fact> {
    let counters = [
        ("bytes moved", trace.bytes_moved),
        ("lower bound", trace.lower_bound),
        ("bytes copied", trace.bytes_copied),
        ("copy calls", trace.copies.len()),
        ("comparisons", trace.comparisons),
        ("scratch bytes", trace.scratch_bytes),
        ("bytes freed", trace.bytes_freed),
    ];
    let shown = |value| if lacks_layout { "unknown".to_owned() } else { number(value) };
    counters.map(|(name, value)| Fact::new(name, shown(value))).into()
}

impl Comparison {
    pub fn new(left: &Lane, right: &Lane) -> Self {
        let row = |label: &str, pass: &Pass| {
            let values = counters(&pass.trace(), left.lacks_layout())
                .into_iter()
                .map(|counter| counter.value);
            [label.to_owned()].into_iter().chain(values).collect()
        };
        let ours = |&algorithm: &Algorithm| {
            let pass = left.which.run(&left.pass.before, algorithm, &left.setting.vacuum);
            Some(row(algorithm.about().label, &pass.ok()?))
        };
        let mut rows: Vec<_> = Algorithm::ALL.iter().filter_map(ours).collect();
        let mut shown = vec![right.algorithm as usize];
        if left.fault().is_none() {
            shown.push(if left.own().is_some() { rows.len() } else { left.algorithm as usize });
            rows.extend(left.own().map(|_| row(left.about().label, &left.pass)));
        }
        let names = counters(&Trace::default(), false).into_iter().map(|counter| counter.name);
        let table = TableView {
            title: "All the algorithms on this page".to_owned(),
            head: ["algorithm"].into_iter().chain(names).map(str::to_owned).collect(),
            rows,
        };
        Self { verdict: verdict(left, right), shown, table, timing: String::new() }
    }

    /// Adds a column of times, if they are there or on their way.
    pub fn timed(mut self, lanes: &[Lane], times: &Times) -> Self {
        let is_measuring = times.runner.view().is_some();
        if times.timings.is_empty() && !is_measuring {
            return self;
        }
        self.table.head.insert(1, "time".to_owned());
        for (i, row) in self.table.rows.iter_mut().enumerate() {
            let absent = if i < Algorithm::ALL.len() { "measuring" } else { "not timed" };
            row.insert(
                1,
                times.timings.get(i).map_or(absent.to_owned(), |it| duration(it.nanoseconds)),
            );
        }
        let shown: Vec<_> = lanes.iter().filter_map(|lane| times.of(lane).cloned()).collect();
        if !shown.is_empty() {
            self.timing = format!(
                "On pages like this one, {} {}",
                where_time_went(&shown),
                times.place.sentence()
            );
        }
        self
    }
}

fn verdict(left: &Lane, right: &Lane) -> String {
    let [a, b] = [left, right].map(|lane| lane.pass.trace());
    let [first, second] = [left, right].map(|lane| lane.about().label);
    if left.fault().is_some() {
        format!("{first} is faulty on this page, so only ours are counted.")
    } else if left.lacks_layout() {
        "They prune alike. What each copies depends on the layout, which is unknown.".to_owned()
    } else if a != b {
        format!("{first} {}, while {second} {}.", method(left, &a), method(right, &b))
    } else if a.comparisons > 0 && left.algorithm != right.algorithm {
        "They make the same comparisons and copies, and differ only in whether each comparison \
         costs a call through a function pointer."
            .to_owned()
    } else if a.copies.is_empty() {
        "Neither has anything to copy in this pass.".to_owned()
    } else {
        "On this page they make exactly the same copies.".to_owned()
    }
}

/// How an algorithm kept tuples from overwriting each other, and what that cost.
fn method(lane: &Lane, trace: &Trace) -> String {
    let copying =
        format!("{} in {}", count(trace.bytes_copied, "byte"), count(trace.copies.len(), "call"));
    if trace.comparisons > 0 {
        format!(
            "pays {} for an order that is safe in place, then copies {copying}",
            count(trace.comparisons, "comparison")
        )
    } else if trace.scratch_bytes > 0 {
        format!(
            "avoids a sort by sending {} through the buffer, and so copies {copying}",
            count(trace.scratch_bytes, "byte")
        )
    } else if trace.copies.is_empty() {
        "sees that nothing has to move".to_owned()
    } else if lane.own().is_some() {
        format!("needs no buffer, and copies {copying}")
    } else if keeps_order(&lane.pass) {
        format!("slides everything past a hole along without a sort, and so copies {copying}")
    } else {
        format!("fills the holes with the lowest tuples, and so copies {copying}")
    }
}

fn keeps_order(pass: &Pass) -> bool {
    let kept = pass.after.page.item_ids().filter(|(_, id)| id.holds_space());
    let moves = kept.map(|(lp, id)| (pass.before.page.item_id(lp).offset(), id.offset()));
    moves.clone().all(|a| moves.clone().all(|b| (a.0 < b.0) == (a.1 < b.1)))
}
