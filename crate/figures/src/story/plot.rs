//! The whole animation of a story: each statement that is shown, cut into beats.

use super::beats::{Beat, Beats, cost};
use super::directions::Directions;
use super::draw::Thumbnails;
use super::faces::{Lettering, sessions};
use super::focus::{Focus, busiest_block};
use super::shot::Shot;
use compactify::compact::Algorithm;
use compactify::story::{Changes, Moment, Story};
use compactify::words::count;
use compactify_kit::Timeline;
use compactify_kit::close_up::Needs;
use compactify_kit::scene::ease;
use std::cell::OnceCell;

/// In seconds. The beats of a longer statement are all hurried.
const LONGEST_STATEMENT: f64 = 14.0;
/// The share of a beat in which things move. For the rest of it they can be looked at.
const MOVING: f64 = 0.75;
/// Places that are nearer than this are the same.
const ROUNDING: f64 = 1e-6;

pub struct Plot {
    /// The first is not a statement, but how things stand before any.
    pub statements: Vec<Statement>,
    pub timeline: Timeline,
    pub needs: Needs,
    /// The most that the strip of pages, and the list of sessions, have to show. 0 leaves them out.
    pub most_pages: usize,
    pub most_sessions: usize,
    pub shows_sql: bool,
    pub thumbnails: Thumbnails,
}

pub struct Statement {
    /// The story's step, which counts hidden statements too.
    pub number: usize,
    pub focus: Focus,
    /// At least one.
    pub beats: Vec<Beat>,
    pub is_replayed: bool,
    /// Ours take some working out, so each waits until it is shown.
    caption: OnceCell<String>,
}

/// A point in the animation.
#[derive(Clone, Copy)]
pub struct Instant<'a> {
    pub story: &'a Story,
    pub plot: &'a Plot,
    /// The place of `statement` in the plot.
    pub step: usize,
    pub statement: &'a Statement,
    pub previous: &'a Beat,
    pub beat: &'a Beat,
    /// Of the way from `previous` to `beat`, eased.
    pub progress: f32,
    /// Whether the statement's last beat has begun.
    pub is_ending: bool,
}

impl Plot {
    pub fn new(story: &Story, directions: &Directions) -> Self {
        let mut plot = Self {
            statements: Vec::new(),
            timeline: Timeline::default(),
            needs: Needs::default(),
            most_pages: 0,
            most_sessions: 0,
            shows_sql: false,
            thumbnails: Thumbnails::new(story),
        };
        for moment in story.moments().filter(|moment| !moment.step().hidden) {
            plot.add(story, directions, moment);
        }
        for beat in plot.statements.iter().flat_map(|statement| &statement.beats) {
            plot.needs.include(&beat.sheet);
        }
        for beat in plot.statements.iter_mut().flat_map(|statement| &mut statement.beats) {
            beat.sheet.grow_into(plot.needs.rows());
        }
        plot
    }

    fn add(&mut self, story: &Story, directions: &Directions, moment: Moment<'_>) {
        let (changes, before) = (moment.changes(), moment.before().unwrap_or(moment));
        let last = self.statements.last().map(|last| last.focus.clone()).unwrap_or_default();
        let block =
            directions.block(moment).unwrap_or_else(|| busiest_block(moment, &changes, last.block));
        let [old, new] =
            [before, moment].map(|at| Lettering::new(story, directions, moment, at, block));
        let wanted =
            moment.versions_in(block).filter(|version| new.highlighted.contains(&version.row));
        let wanted: Vec<_> = wanted.map(|version| version.tid).collect();
        let focus = Focus::new(moment, &changes, block, &wanted, &last);
        let old = Shot { moment: before, focus: &focus, lettering: old };
        let new = Shot { moment, focus: &focus, lettering: new };

        let mut beats = Beats::new(&old, &new);
        match self.statements.last() {
            Some(last) if last.focus == focus && last.number == before.number() => {}
            Some(_) => beats.turn(),
            None => {
                beats.turn();
                let opening =
                    Statement::new(before, &focus, std::mem::take(&mut beats.list), false);
                opening.caption.get_or_init(|| opening_caption(moment.before()));
                self.statements.push(opening);
            }
        }
        let algorithm = directions.algorithm_for(story);
        let pass =
            changes.pruned.contains(&block).then(|| moment.replay(block, algorithm)).flatten();
        pass.iter().for_each(|pass| beats.replay(pass));
        if let Some(dead) = moment.dead_items() {
            beats.collect(&dead, story.major());
            if dead.are_freed {
                beats.look_up_entries(&dead);
                beats.free_pointers(&dead);
            }
        }
        let cost = pass.as_ref().map(|pass| cost(&pass.trace()));
        beats.finish(&changes, &verdict(story, algorithm, &changes, block, cost));

        let statement = Statement::new(moment, &focus, beats.list, pass.is_some());
        self.timeline.even_chapter(1, statement.seconds().min(LONGEST_STATEMENT));
        self.timeline.meet_at(self.timeline.duration());
        self.statements.push(statement);
        self.shows_sql |= directions.shows(moment, "sql");
        for at in [before, moment] {
            if directions.shows(moment, "pages") && at.blocks().len() > 1 {
                self.most_pages = self.most_pages.max(at.blocks().len());
            }
            if directions.shows(moment, "sessions") {
                self.most_sessions = self.most_sessions.max(sessions(at).len());
            }
        }
    }

    /// A figure does not open on an empty picture.
    pub fn first_step(&self) -> usize {
        usize::from(self.statements[0].beats[0].sheet.pointers.is_empty())
    }

    pub fn instant<'a>(
        &'a self,
        story: &'a Story,
        moment: Option<compactify_kit::Moment>,
    ) -> Instant<'a> {
        let (step, share) =
            moment.map_or((0, 1.0), |moment| (moment.step + 1, f64::from(moment.progress)));
        let statement = &self.statements[step];
        let ends = statement.ends();
        let at = ends.partition_point(|&end| end + ROUNDING < share).min(ends.len() - 1);
        let earlier = &self.statements[step.saturating_sub(1)].beats;
        let (previous, start) = match at.checked_sub(1) {
            Some(before) => (&statement.beats[before], ends[before]),
            None => (&earlier[earlier.len() - 1], 0.0),
        };
        let progress = ease(((share - start) / (ends[at] - start) / MOVING).min(1.0) as f32);
        let (beat, is_ending) = (&statement.beats[at], at + 1 == ends.len());
        Instant { story, plot: self, step, statement, previous, beat, progress, is_ending }
    }

    /// Where each beat ends, in steps and their fractions.
    fn places(&self) -> impl DoubleEndedIterator<Item = f64> {
        let ends = |(step, statement): (usize, &Statement)| {
            statement.ends().into_iter().map(move |end| step as f64 + end)
        };
        self.statements[1..].iter().enumerate().flat_map(ends)
    }

    pub fn beat_after(&self, place: f64) -> f64 {
        self.places().find(|&end| end > place + ROUNDING).unwrap_or(place)
    }

    pub fn beat_before(&self, place: f64) -> f64 {
        self.places().rfind(|&end| end < place - ROUNDING).unwrap_or(0.0)
    }
}

impl Statement {
    fn new(moment: Moment<'_>, focus: &Focus, beats: Vec<Beat>, is_replayed: bool) -> Self {
        Self {
            number: moment.number(),
            focus: focus.clone(),
            beats,
            is_replayed,
            caption: OnceCell::new(),
        }
    }

    fn seconds(&self) -> f64 {
        self.beats.iter().map(|beat| beat.seconds).sum()
    }

    /// The share of the statement at which each beat ends.
    fn ends(&self) -> Vec<f64> {
        let (whole, mut so_far) = (self.seconds(), 0.0);
        let end = |beat: &Beat| {
            so_far += beat.seconds;
            so_far / whole
        };
        self.beats.iter().map(end).collect()
    }
}

impl<'a> Instant<'a> {
    /// The table and the sessions as `beat` leaves them.
    pub fn moment_of(self, beat: &Beat) -> Moment<'a> {
        self.story.at(beat.moment).expect("a plot names only its story's steps")
    }

    pub fn caption(self) -> &'a str {
        let last = &self.statement.beats[self.statement.beats.len() - 1];
        self.statement.caption.get_or_init(|| self.moment_of(last).caption())
    }
}

fn opening_caption(start: Option<Moment<'_>>) -> String {
    match start.and_then(|start| Some((start, start.table()?))) {
        None => "There is no table yet.".to_owned(),
        Some((_, table)) if table.blocks.is_empty() => {
            format!("The table {} is empty, and has no page yet.", table.name)
        }
        Some((start, table)) => {
            let (tuples, pages) =
                (count(start.versions().count(), "tuple"), count(table.blocks.len(), "page"));
            format!("The table {} has {tuples} in {pages}.", table.name)
        }
    }
}

/// What the replay of a pruned page has cost, and how far it is the server's own doing.
fn verdict(
    story: &Story,
    algorithm: Algorithm,
    changes: &Changes,
    block: u32,
    cost: Option<String>,
) -> String {
    let mut verdict = match cost {
        Some(cost) if algorithm == Algorithm::of(story.version()) => {
            format!("Page {block}: {cost}, checked against the server.")
        }
        Some(cost) => {
            format!("Page {block}, had the server used “{}”: {cost}.", algorithm.about().label)
        }
        None if changes.pruned.contains(&block) => {
            format!("The statement pruned page {block} in a way that one replay cannot show.")
        }
        None => String::new(),
    };
    let others = changes.pruned.iter().filter(|&&other| other != block).count();
    if others > 0 {
        verdict += &format!(
            " {} {} pruned too.",
            count(others, "other page"),
            compactify::words::agree(others, "was", "were")
        );
    }
    verdict.trim_start().to_owned()
}
