//! The figures and the jobs that a script ships. Nothing else lists them, and what is not listed
//! is not linked.

use crate::figure::FigureKind;
#[cfg(feature = "complete")]
use crate::job::JobKind;
use compactify_figures as figures;

pub const FIGURES: &[FigureKind] = &[
    #[cfg(feature = "heap-page")]
    FigureKind::of::<figures::heap_page::HeapFigure>(),
    #[cfg(feature = "tid-store")]
    FigureKind::of::<figures::tid_store::StoreFigure>(),
    #[cfg(feature = "compaction-map")]
    FigureKind::of::<figures::compaction_map::MapFigure>(),
    #[cfg(feature = "store-race")]
    FigureKind::of::<figures::store_race::RaceFigure>(),
    #[cfg(feature = "vacuum")]
    FigureKind::of::<figures::vacuum::VacuumFigure>(),
    #[cfg(feature = "catalog-scan")]
    FigureKind::of::<figures::catalog_scan::CatalogFigure>(),
    #[cfg(feature = "tid-lookup")]
    FigureKind::of::<figures::tid_lookup::LookupFigure>(),
    #[cfg(feature = "tuple-order")]
    FigureKind::of::<figures::tuple_order::OrderFigure>(),
    #[cfg(feature = "story")]
    FigureKind::of::<figures::story::StoryFigure>(),
];

#[cfg(feature = "complete")]
pub const JOBS: &[JobKind] = &[
    #[cfg(feature = "full")]
    JobKind::of::<figures::heap_page::SurveyJob>(),
    #[cfg(feature = "full")]
    JobKind::of::<compactify::input::ReadJob>(),
    #[cfg(feature = "full")]
    JobKind::of::<compactify::bench::race::TimingJob>(),
    #[cfg(feature = "compaction-map")]
    JobKind::of::<compactify::bench::crossover::Study>(),
    #[cfg(feature = "store-race")]
    JobKind::of::<compactify::bench::stores::RaceJob>(),
    #[cfg(feature = "vacuum")]
    JobKind::of::<compactify::vacuum::table::RunJob>(),
    #[cfg(feature = "vacuum")]
    JobKind::of::<compactify::vacuum::table::SizingJob>(),
    #[cfg(feature = "catalog-scan")]
    JobKind::of::<compactify::vacuum::catalog::ScanJob>(),
];

/// Whether a light script opens files itself. The others leave that to the full script.
pub const OPENS_FILES: bool = cfg!(feature = "story");
