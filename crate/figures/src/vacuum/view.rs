//! Everything that the element shows outside its canvases.

use super::attributes::QUESTIONS;
use super::draw::sizing::versions;
use super::lane::Lane;
use super::{Question, VacuumFigure, caption};
use compactify::page::Version;
use compactify::store::StoreKind;
use compactify::vacuum::table::{Curve, Lanes, VacuumPhase, memory_in_words};
use compactify::words::{count, large, number};
use compactify_kit::{Choice, Fact, JobView, Nested, Player, PlayerView, TableView};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct VacuumView {
    pub questions: Vec<Choice>,
    pub question: Question,
    pub fields: Vec<Fact>,
    pub versions: Vec<Choice>,
    pub rivals: Vec<Choice>,
    pub job: Option<JobView<Lanes>>,
    pub player: PlayerView,
    pub lanes: Vec<VacuumLaneView>,
    /// These two answer the question about memory.
    pub caption: String,
    pub table: Option<TableView>,
    pub opened: Option<Nested>,
}

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct VacuumLaneView {
    pub title: String,
    pub caption: String,
    pub progress: Vec<Fact>,
    pub verbose: Option<String>,
}

impl VacuumView {
    pub fn of(figure: &VacuumFigure) -> Self {
        let version = |major: u32| Choice::new(major.to_string(), major.to_string());
        let stores = StoreKind::ALL
            .iter()
            .map(|kind| Choice::new(kind.name(), format!("{} instead", kind.name())));
        let versions: Vec<_> = Version::MAJORS.map(version).collect();
        Self {
            questions: QUESTIONS.iter().map(|&(_, name, label)| Choice::new(name, label)).collect(),
            question: figure.question,
            fields: figure.fields.facts(),
            rivals: [Choice::new("none", "nothing")]
                .into_iter()
                .chain(versions.clone())
                .chain(stores)
                .collect(),
            versions,
            job: figure.runs.view().or(figure.sizings.view()),
            player: figure.player.view(),
            lanes: figure
                .lanes
                .iter()
                .map(|lane| VacuumLaneView::new(lane, &figure.player))
                .collect(),
            caption: sizing_caption(figure),
            table: sizing_table(&figure.curves, figure.setup.servers[0].memory),
            opened: figure.opened.clone(),
        }
    }
}

impl VacuumLaneView {
    fn new(lane: &Lane, player: &Player) -> Self {
        let step = lane.step(player);
        let is_done = step.is_some_and(|step| step.phase == VacuumPhase::Done);
        Self {
            title: lane.title(),
            caption: caption::caption(lane, step),
            progress: caption::progress_row(lane, &lane.progress(player), step.is_some()),
            verbose: lane.result.as_ref().filter(|_| is_done).map(|result| result.verbose.clone()),
        }
    }
}

fn sizing_caption(figure: &VacuumFigure) -> String {
    let table = &figure.setup.table;
    format!(
        "How much memory do {} rows in {} need for one index pass? For this only the stores run, so \
         the table may have billions of rows. It assumes an index, that the dead can be removed, and no \
         parallel workers. Autovacuum has none. A manual VACUUM of several indexes has, and from 17 \
         needs more memory for them, unless you say PARALLEL 0.",
        large(table.rows),
        count(table.pages() as usize, "page")
    )
}

fn sizing_table(curves: &[Curve], memory: u64) -> Option<TableView> {
    let row = |curve: &Curve| {
        let answer = curve.answer?;
        let setting = |bytes: u64| match bytes >> 20 {
            // Rounded up, so that it is still enough.
            16.. => format!("{}MB", bytes.div_ceil(1 << 20)),
            _ => memory_in_words(bytes),
        };
        Some(vec![
            versions(curve.major),
            answer.one_pass.map_or("more than the 1GB limit".to_owned(), setting),
            answer.passes.map_or("rejected".to_owned(), |passes| number(passes as usize)),
        ])
    };
    let rows: Vec<_> = curves.iter().filter_map(row).collect();
    (!rows.is_empty()).then(|| TableView {
        title: "The least maintenance_work_mem for one index pass".to_owned(),
        head: vec![
            "PostgreSQL".to_owned(),
            "needs".to_owned(),
            format!("passes with {}", memory_in_words(memory)),
        ],
        rows,
    })
}
