//! The scan row by row, as a search for the oldest `relfrozenxid`.

use compactify::page::{Tid, Xid};
use compactify::vacuum::catalog::*;
use compactify_kit::{Player, Timeline};

const LISTED: usize = 5;

/// A row as the scan met it.
#[derive(Clone, Copy)]
pub struct Reading {
    pub tid: Tid,
    /// Its `relfrozenxid`, if it has one.
    pub xid: Option<Xid>,
    pub verdict: Verdict,
    /// The running minimum, with this row.
    pub oldest: Horizon,
}

pub struct Search {
    pub server: Server,
    pub readings: Vec<Reading>,
    pub scanned: Scanned,
    pub updated: Option<Horizon>,
    /// How many relations share the oldest value.
    pub holders: usize,
    /// What is most worth freezing: a bogus row, and then the oldest.
    pub oldest: Vec<Reading>,
    pub unhinted: usize,
    /// A step for each reading, and a last one that updates `pg_database`.
    pub timeline: Timeline,
}

/// The search at one time.
pub struct Sight<'a> {
    /// The rows so far. The last may be under way.
    pub seen: &'a [Reading],
    /// How far that last row has come.
    pub progress: f32,
    /// How far the update has come, once the scan is over.
    pub update: Option<f32>,
}

impl Search {
    pub fn new(class: &PgClass, server: Server) -> Self {
        let mut readings = Vec::new();
        let mut watch = |event| {
            if let Event::Row { tid, verdict, oldest, .. } = event {
                let xid = class.row(tid).and_then(|row| row.horizon()).map(|own| own.xid);
                let xid = xid.filter(|&xid| xid != Xid::INVALID);
                readings.push(Reading { tid, xid, verdict, oldest });
            }
        };
        let scanned = scan(class, server.next, Path::Layered, Watcher(&mut watch));
        Self {
            server,
            scanned,
            updated: server.updated(&scanned),
            holders: class.holders(scanned).count(),
            oldest: rank(&readings, server),
            unhinted: class.unhinted(),
            timeline: schedule(&readings),
            readings,
        }
    }

    pub fn sight(&self, player: &Player) -> Sight<'_> {
        match player.moment(&self.timeline) {
            None => Sight { seen: &[], progress: 1.0, update: None },
            Some(moment) if moment.step < self.readings.len() => Sight {
                seen: &self.readings[..=moment.step],
                progress: moment.progress,
                update: None,
            },
            Some(moment) => {
                Sight { seen: &self.readings, progress: 1.0, update: Some(moment.progress) }
            }
        }
    }

    /// The running minimum after these rows.
    pub fn minimum(&self, seen: &[Reading]) -> Horizon {
        seen.last().map_or(self.server.next, |reading| reading.oldest)
    }
}

fn rank(readings: &[Reading], server: Server) -> Vec<Reading> {
    let urgency = |reading: &Reading| {
        (reading.verdict == Verdict::Bogus, reading.xid.map_or(0, |xid| server.age(xid)))
    };
    let mut ranked = Vec::new();
    for reading in readings.iter().filter(|reading| urgency(reading) > (false, 0)) {
        ranked.insert(ranked.partition_point(|other| urgency(other) >= urgency(reading)), *reading);
        ranked.truncate(LISTED);
    }
    ranked
}

/// Rows that change nothing hurry by. Each that moves the minimum is a stage of its own.
fn schedule(readings: &[Reading]) -> Timeline {
    const QUIET_SECONDS: f64 = 5.0;
    const MOVING_SECONDS: f64 = 6.0;
    let moves = |reading: &Reading| matches!(reading.verdict, Verdict::Older | Verdict::Bogus);
    let moving = readings.iter().filter(|reading| moves(reading)).count();

    let mut timeline = Timeline::default();
    for run in readings.chunk_by(|a, b| !moves(a) && !moves(b)) {
        let (budget, among) =
            if moves(&run[0]) { (MOVING_SECONDS, moving) } else { (QUIET_SECONDS, readings.len()) };
        timeline.even_chapter(run.len(), (budget / among as f64).min(0.9));
    }
    timeline.even_chapter(1, 1.1);
    timeline
}
