//! Everything that the element shows outside its canvases.

use super::attributes::QUESTIONS;
use super::lane::Lane;
use super::log::{Log, LogView};
use super::{Question, VacuumFigure, caption, memory};
use compactify::page::Version;
use compactify::store::StoreKind;
use compactify::vacuum::table::{Lanes, VacuumPhase};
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
    /// Whether a manual VACUUM of this table would have workers.
    pub offers_workers: bool,
    pub job: Option<JobView<Lanes>>,
    pub player: PlayerView,
    pub lanes: Vec<VacuumLaneView>,
    /// These two answer the question about memory.
    pub caption: String,
    pub table: Option<TableView>,
    pub opened: Option<Nested>,
    pub log: Option<LogView>,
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
            offers_workers: memory::could_have_workers(&figure.setup),
            job: figure.runs.view().or(figure.sizings.view()),
            player: figure.player.view(),
            lanes: figure
                .lanes
                .iter()
                .map(|lane| VacuumLaneView::new(lane, &figure.player))
                .collect(),
            caption: memory::caption(&figure.setup, &figure.curves),
            table: memory::table(&figure.curves, figure.setup.servers[0].memory),
            opened: figure.opened.clone(),
            log: figure.log.as_ref().map(Log::view),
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
