//! Everything that the element shows outside its canvases.

use super::caption::{caption, copying, invitation};
use super::comparison::{Comparison, counters};
use super::doubts::DoubtView;
use super::file::{FileView, SourceView, SurveyRequest, full_only};
use super::hex::HexView;
use super::inspector::{Inspector, status};
use super::lane::{Lane, Which};
use super::prediction::VerdictView;
use super::snapshot::SnapshotMenu;
use super::{HeapFigure, Origin, Tool};
use compactify::bench::race::Entrant;
use compactify::compact::Trace;
use compactify::input::{fetch_commands, page_query};
use compactify::page::{Check, ItemId, Problem, Version};
use compactify::sample::Preset;
use compactify::words::count;
use compactify_kit::handover::PrunedPage;
use compactify_kit::measured::Place;
use compactify_kit::{Choice, Fact, IS_FULL, JobView, PlayerView, Work, if_full};
use serde::Serialize;
use tsify::Tsify;

const OWN: &str = "own";

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct HeapView {
    pub pages: Vec<Choice>,
    pub page: &'static str,
    pub algorithms: Vec<Choice>,
    pub versions: Vec<u32>,
    pub postgres: u32,
    pub old_transaction: bool,
    #[serde(with = "full_only")]
    pub snapshot: Option<SnapshotMenu>,
    pub freeze: bool,
    pub shows_visibility: bool,
    /// `None` where the page suits only one of the two views.
    pub close_up: Option<bool>,
    /// Whether the picture is of cards, which need the whole width of a phone.
    pub has_cards: bool,
    /// `None` where there is nothing to race.
    pub races: Option<bool>,
    /// Says so if the times on show are from another machine, and is empty otherwise.
    pub recorded: String,
    pub tool: Tool,
    pub can_undo: bool,
    /// Changes whenever the page is edited or replaced here.
    pub edits: u32,

    pub lanes: Vec<LaneView>,
    pub player: PlayerView,
    /// The label of the button that starts the second pass, when that comes next.
    pub second_pass: Option<String>,
    pub comparison: Option<Comparison>,
    pub inspector: Option<Inspector>,
    pub problems: Vec<String>,
    pub doubts: Vec<DoubtView>,
    /// One sentence for each line pointer, if they are asked for.
    pub items: Vec<String>,
    #[serde(with = "full_only")]
    pub hex: Option<HexView>,
    pub columns: String,
    pub downloads: Vec<Choice>,

    /// The one that brings a page with its server's facts.
    pub query: String,
    /// Those that bring only the bytes.
    pub fetch_commands: Vec<String>,
    #[serde(with = "full_only")]
    pub source: Option<SourceView>,
    #[serde(with = "full_only")]
    pub verdict: Option<VerdictView>,
    #[serde(with = "full_only")]
    pub file: Option<FileView>,
    #[serde(with = "full_only")]
    pub job: Option<JobView<SurveyRequest>>,
    #[serde(with = "full_only")]
    pub timing: Option<JobView<Vec<Entrant>>>,

    /// What the first pass leaves for a dead-tuple store.
    pub pruned: PrunedPage,
}

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct LaneView {
    /// Its name, or `own`.
    pub algorithm: &'static str,
    pub summary: &'static str,
    pub caption: String,
    /// What to do next, for a reader who has the controls to do it.
    pub invitation: &'static str,
    pub counters: Vec<Fact>,
    pub code: Vec<&'static str>,
    pub line: Option<usize>,
}

impl HeapView {
    pub fn of(figure: &HeapFigure) -> Self {
        let (first, player) = (&figure.plan.lanes[0], &figure.player);
        let page_now = |lane: &Lane| lane.stage(player.moment(&lane.timeline)).page;

        let mut pages: Vec<_> =
            Preset::ALL.iter().map(|p| Choice::new(p.name(), p.label())).collect();
        let (page, own_label) = match figure.history.now.origin {
            Origin::Preset(preset) => (preset.name(), None),
            Origin::Generated(_) => ("generated", Some("Generated")),
            Origin::Bytes { .. } => ("linked", Some("Linked page")),
            Origin::Opened(..) => ("opened", Some("Your page")),
        };
        pages.extend(own_label.map(|label| Choice::new(page, label)));

        let pruned = if first.which == Which::First { first.result() } else { &first.pass.before };
        let waiting = figure.waiting_pointers();
        let mut algorithms = Choice::algorithms();
        if IS_FULL && figure.conditions.own.is_some() {
            algorithms.push(Choice::new(OWN, compactify::own::ABOUT.label));
        }
        let timed = |comparison: &Comparison| match IS_FULL {
            true => comparison.clone().timed(&figure.plan.lanes, &figure.times),
            false => comparison.clone(),
        };
        let can_race =
            figure.plan.lanes.len() > 1 && !figure.conditions.uses_own && !first.lacks_layout();
        let doubts = if_full(|| first.problems.is_empty().then(|| first.pass.before.doubts()));
        let table = Some(figure.drawers.table_name.trim()).filter(|name| !name.is_empty());
        let (table, block) = (table.unwrap_or("my_table"), figure.drawers.table_block);

        Self {
            pages,
            page,
            algorithms,
            versions: Version::MAJORS.collect(),
            postgres: figure.conditions.version.major(),
            old_transaction: figure.conditions.old_transaction.is_some(),
            snapshot: if_full(|| figure.plan.snapshot_menu.clone()),
            freeze: figure.conditions.freeze,
            shows_visibility: first.setting.shows_visibility,
            close_up: figure.offers_close_up().then_some(figure.wants_close_up),
            has_cards: figure.close_up().is_some(),
            races: (can_race || figure.conditions.races).then_some(figure.conditions.races),
            recorded: if_full(|| match &figure.times.place {
                place @ Place::Elsewhere(_) if !figure.times.timings.is_empty() => place.sentence(),
                _ => String::new(),
            }),
            tool: figure.hand.tool,
            can_undo: !figure.history.past.is_empty(),
            edits: figure.history.edits,

            lanes: (0..figure.plan.lanes.len())
                .map(|pane| LaneView::new(figure, pane, &figure.history.note))
                .collect(),
            player: player.view(),
            second_pass: (waiting > 0 && player.is_finished())
                .then(|| format!("Second pass: free {}", count(waiting, "pointer"))),
            comparison: player.is_finished().then(|| figure.plan.comparison().map(timed)).flatten(),
            inspector: figure.hand.cursor.and_then(|cursor| {
                let lane = figure.plan.lane(cursor.pane);
                let (_, id) = page_now(lane).item_ids().find(|&(lp, _)| lp == cursor.lp)?;
                Some(Inspector::new(figure, cursor, id))
            }),
            problems: first.problems.iter().map(describe).collect(),
            doubts: if_full(|| doubts.iter().flatten().map(DoubtView::new).collect()),
            items: if figure.drawers.lists_items {
                let sentence = |(lp, id): (_, ItemId)| {
                    if IS_FULL && !first.pass.before.is_listed(lp) {
                        return "Not in the listing.".to_owned();
                    }
                    format!("{}. {}", id.state().name(), status(first, lp, id))
                };
                page_now(first).item_ids().map(sentence).collect()
            } else {
                Vec::new()
            },
            hex: (IS_FULL && figure.drawers.shows_hex).then(|| {
                let lane = figure.plan.lane(figure.hand.cursor.map_or(0, |cursor| cursor.pane));
                let (selected, rebuilt) = (
                    figure.hand.cursor.map(|cursor| cursor.lp),
                    !figure.history.now.page.unknown.is_empty(),
                );
                if lane.lacks_layout() {
                    return HexView::without_layout();
                }
                HexView::new(&page_now(lane), figure.drawers.hex_at, selected, rebuilt)
            }),
            columns: figure.drawers.columns_text.clone(),
            downloads: figure.downloads(),

            query: if_full(|| page_query(table, block)),
            fetch_commands: if_full(|| fetch_commands(table, block).into()),
            source: match &figure.history.now.origin {
                Origin::Opened(source, _) if IS_FULL => Some(SourceView::new(source)),
                Origin::Bytes { imported: true } if IS_FULL => {
                    Some(SourceView::linked(&figure.history.now.page))
                }
                _ => None,
            },
            verdict: if_full(|| figure.plan.verdict.clone()),
            file: if_full(|| figure.uploads.open.as_ref().map(FileView::new)),
            job: if_full(|| figure.uploads.survey.view()),
            timing: if_full(|| figure.times.runner.view()),

            pruned: PrunedPage::of(pruned),
        }
    }
}

fn describe(problem: &Problem) -> String {
    let verdict = match problem.caught_by {
        Some(Check::PageIsVerified) => "PostgreSQL would notice when it reads the block",
        Some(Check::PageRepairFragmentation) => "PostgreSQL would notice when it compacts the page",
        None => "PostgreSQL's own checks would miss this",
    };
    format!(
        "{} ({} at offset {}. {verdict}.)",
        problem.message,
        count(problem.length, "byte"),
        problem.offset
    )
}

impl LaneView {
    /// `note` is what the last edit did.
    pub fn new(figure: &HeapFigure, pane: usize, note: &str) -> Self {
        let lane = figure.plan.lane(pane);
        let moment = figure.player.moment(&lane.timeline);
        let mut so_far = moment.map_or_else(Trace::default, |moment| {
            let stage = lane.stage(Some(moment));
            Trace::new(&lane.pass.before.page, &lane.pass.events[..stage.events_done], &stage.page)
        });
        so_far.lower_bound = lane.lower_bound;
        let (code, line) = lane.code(moment.map(|moment| lane.steps[moment.step]));
        let mut caption = caption(lane, moment, &so_far);
        if moment.is_none() && !note.is_empty() {
            caption = format!("{note} {caption}");
        }
        if IS_FULL && figure.is_busy() {
            caption = "Timing the algorithms on pages like this one, in this browser…".to_owned();
        } else if let Some(race) = figure.plan.race.as_ref().filter(|_| IS_FULL)
            && moment.is_some_and(|moment| lane.is_over(moment))
        {
            caption = format!("{} {}", race.result(pane), copying(&so_far));
        }
        let invitation = if moment.is_none() && !figure.is_busy() { invitation(lane) } else { "" };
        let mut counters = counters(&so_far, lane.lacks_layout());
        if let Some(names) = figure.declared.text("counters") {
            counters.retain(|counter| names.contains(&counter.name.replace(' ', "-")));
        }
        Self {
            algorithm: if lane.own().is_some() { OWN } else { lane.algorithm.name() },
            summary: lane.about().summary,
            caption,
            invitation,
            counters,
            code,
            line,
        }
    }
}
