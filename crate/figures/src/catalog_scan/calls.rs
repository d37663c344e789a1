//! Both paths call by call, kept in step so that they are always at the same row.

use compactify::page::{BlockNumber, Tid};
use compactify::vacuum::catalog::*;
use compactify_kit::{Player, Timeline};

/// More pages would only repeat what these show.
const TRACED_PAGES: usize = 4;

pub struct Calls {
    /// The pages that were traced.
    pub class: PgClass,
    traces: [Vec<Event>; 2],
    /// For each step, how many events of each trace have happened.
    steps: Vec<[usize; 2]>,
    pub timeline: Timeline,
}

/// One path at one time.
#[derive(Default)]
pub struct Frame {
    pub stack: Vec<Call>,
    pub counts: [usize; Call::COUNT],
    pub pins_taken: usize,
    pub rows: usize,
    pub copies: usize,
    /// These two are by [`Holder`].
    pub pinned: [Option<BlockNumber>; 2],
    pub pointing: [Option<Tid>; 2],
    /// The row that the loop is looking at, while the stack is empty.
    pub row: Option<(Tid, Verdict)>,
    pub begun: bool,
    pub finished: bool,
    /// How far the step has come. 1 if this path has no part in it.
    pub progress: f32,
}

impl Calls {
    pub fn new(class: &PgClass, next: Horizon) -> Self {
        let class = class.head(TRACED_PAGES);
        let traces = Path::ALL.map(|path| {
            let mut trace = Vec::new();
            scan(&class, next, path, Watcher(&mut |event| trace.push(event)));
            trace
        });

        let (mut steps, mut timeline) = (Vec::new(), Timeline::default());
        let mut pace = 0.8;
        for (layered, direct) in stops(&traces[0]).into_iter().zip(stops(&traces[1])) {
            // The direct path has fewer steps for a row, and then waits.
            let pair = |(step, &stop): (usize, _)| [stop, direct[step.min(direct.len() - 1)]];
            steps.extend(layered.iter().enumerate().map(pair));
            timeline.even_chapter(layered.len(), pace);
            pace = f64::max(pace * 0.4, 0.005);
        }
        Self { class, traces, steps, timeline }
    }

    pub fn frame(&self, path: Path, player: &Player) -> Frame {
        let Some(moment) = player.moment(&self.timeline) else { return Frame::default() };
        let (trace, stop) =
            (&self.traces[path as usize], |step: usize| self.steps[step][path as usize]);
        let until = stop(moment.step);
        let waits = moment.step > 0 && stop(moment.step - 1) == until;
        let mut frame = Frame {
            begun: true,
            finished: until == trace.len(),
            progress: if waits { 1.0 } else { moment.progress },
            ..Frame::default()
        };
        trace[..until].iter().for_each(|&event| frame.replay(event));
        frame
    }
}

impl Frame {
    fn replay(&mut self, event: Event) {
        match event {
            Event::Enter(call) => {
                self.stack.push(call);
                self.counts[call as usize] += 1;
                self.row = None;
            }
            Event::Return => _ = self.stack.pop(),
            Event::Pin(holder, block) => {
                self.pinned[holder as usize] = Some(block);
                self.pins_taken += 1;
            }
            Event::Unpin(holder) => self.pinned[holder as usize] = None,
            Event::Points(holder, tid) => self.pointing[holder as usize] = Some(tid),
            Event::Row { tid, in_buffer, verdict, .. } => {
                self.row = Some((tid, verdict));
                self.rows += 1;
                self.copies += usize::from(!in_buffer);
            }
        }
    }
}

/// Where to stop in a trace, row by row: in each call, once it has had its effect, and at the row.
/// What follows the last row makes one more group, which stops at the end.
fn stops(trace: &[Event]) -> Vec<Vec<usize>> {
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    for (index, event) in trace.iter().enumerate() {
        let is_last_in_call = matches!(trace.get(index + 1), Some(Event::Enter(_) | Event::Return));
        match event {
            Event::Return => {}
            Event::Row { .. } => {
                row.push(index + 1);
                rows.push(std::mem::take(&mut row));
            }
            _ => row.extend(is_last_in_call.then_some(index + 1)),
        }
    }
    row.push(trace.len());
    rows.push(row);
    rows
}
