//! Everything that the element shows outside its canvases.

use super::caption::{self, id};
use super::{COUNTERS, CatalogFigure, CatalogQuestion, QUESTIONS, times};
use compactify::vacuum::catalog::{Path, Verdict};
use compactify::words::{count, number};
use compactify_kit::{Choice, Fact, JobView, PlayerView};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct CatalogView {
    pub questions: Vec<Choice>,
    pub question: CatalogQuestion,
    pub fields: Vec<Fact>,
    pub job: Option<JobView<u32>>,
    pub player: PlayerView,
    /// One for each canvas.
    pub panes: Vec<CatalogPane>,
    pub oldest: Vec<OldRelation>,
    /// The label of a button, where several relations share the oldest value.
    pub freeze_holders: Option<String>,
    /// What was assumed, or what else to know.
    pub note: String,
}

#[derive(Serialize, Tsify)]
pub struct CatalogPane {
    pub title: &'static str,
    pub caption: String,
    pub counters: Vec<Fact>,
}

#[derive(Serialize, Tsify)]
pub struct OldRelation {
    pub name: String,
    pub age: String,
    /// Whether `datfrozenxid` has to wait for it.
    pub holds: bool,
}

impl CatalogView {
    pub fn of(figure: &CatalogFigure) -> Self {
        let (search, next) = (&figure.search, figure.server.next);
        let (panes, note) = match figure.question {
            CatalogQuestion::Horizon => (vec![search_pane(figure)], assumptions(figure)),
            CatalogQuestion::Calls => {
                let traced = figure.calls.class.pages().len();
                let is_cut = traced < figure.class.pages().len();
                let note = is_cut.then(|| format!("This follows the first {traced} pages."));
                (Path::ALL.map(|path| lane(figure, path)).into(), note.unwrap_or_default())
            }
            CatalogQuestion::Time => {
                let (title, caption) = (
                    "Both paths' times, and the mail's profile",
                    times::caption(figure.times, &figure.place),
                );
                (vec![CatalogPane { title, caption, counters: Vec::new() }], times::verdict())
            }
        };
        let oldest = search.oldest.iter().map(|reading| OldRelation {
            name: caption::name(&figure.class, reading.tid),
            age: match (reading.verdict, reading.xid) {
                (Verdict::Bogus, _) | (_, None) => "in the future".to_owned(),
                (_, Some(xid)) => format!("age {}", caption::age(search, xid)),
            },
            holds: match search.scanned.bogus {
                Some(tid) => tid == reading.tid,
                None => reading.xid == Some(search.scanned.oldest.xid),
            },
        });
        Self {
            questions: QUESTIONS.iter().map(|&(_, name, label)| Choice::new(name, label)).collect(),
            question: figure.question,
            fields: vec![
                Fact::new(COUNTERS[0], id(next.xid.0)),
                Fact::new(COUNTERS[1], id(next.multi)),
            ],
            job: figure.runner.view(),
            player: figure.player.view(),
            panes,
            oldest: oldest.collect(),
            freeze_holders: (search.holders > 1 && !search.oldest.is_empty())
                .then(|| format!("Freeze all {} oldest", number(search.holders))),
            note,
        }
    }
}

fn search_pane(figure: &CatalogFigure) -> CatalogPane {
    let search = &figure.search;
    let sight = search.sight(&figure.player);
    let database = if sight.update.is_some() { search.updated } else { search.server.current };
    let [has_xids, has_multis] = figure.listing.as_ref().map_or([true; 2], |it| it.has_ids);
    let known =
        |value: Option<u32>, is_real| value.filter(|_| is_real).map_or("unknown".to_owned(), id);
    CatalogPane {
        title: "The rows of pg_class, and their transaction IDs on a circle",
        caption: caption::search(&figure.class, search, &sight, has_xids),
        counters: vec![
            Fact::new("datfrozenxid", known(database.map(|values| values.xid.0), has_xids)),
            Fact::new("datminmxid", known(database.map(|values| values.multi), has_multis)),
            Fact::new("running minimum", known(Some(search.minimum(sight.seen).xid.0), has_xids)),
            Fact::new("rows read", number(sight.seen.len())),
        ],
    }
}

fn lane(figure: &CatalogFigure, path: Path) -> CatalogPane {
    let frame = figure.calls.frame(path, &figure.player);
    CatalogPane {
        title: ["Layered, as PostgreSQL does it", "Direct, as the patch did"][path as usize],
        caption: caption::lane(&figure.calls, path, &frame),
        counters: vec![
            Fact::new("calls", number(frame.counts.iter().sum())),
            Fact::new("buffer pins", number(frame.pins_taken)),
            Fact::new("tuples copied", number(frame.copies)),
        ],
    }
}

fn assumptions(figure: &CatalogFigure) -> String {
    if let Some(listing) = &figure.listing {
        return listing.note.clone();
    }
    let mut note = String::new();
    if figure.guess == Some(figure.server.next) {
        note = format!(
            "This is a pg_class of PostgreSQL {}. The next IDs are guessed from it, so the ages \
             may be too low: enter the real ones below. ",
            figure.class.layout().versions()
        );
    }
    if figure.search.unhinted > 0 {
        note += &format!(
            "For {} no hint bit says how the writer ended, and a commit is assumed.",
            count(figure.search.unhinted, "tuple")
        );
    }
    note
}
