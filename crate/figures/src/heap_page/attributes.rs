//! The attributes of `<pg-heap-page>`. `origin` reads those that make a page, and `describe` writes.

use super::close_up::MOST_POINTERS;
use super::origin::{self, Script};
use super::sharing::CONDITIONS;
use super::{HeapFigure, State, clock, describe, own, transfer};
use compactify::error::{Result, choose};
use compactify::own::read_copies;
use compactify::page::Version;
use compactify::page::columns::Columns;
use compactify::sample::Preset;
use compactify_kit::attributes::{some_of, version};
use compactify_kit::measured::Place;
use compactify_kit::share::fingerprint;
use compactify_kit::{
    Attribute, Attributes, Configure, Description, IS_FULL, listed, require_full,
};

const DRAWERS: [&str; 7] =
    ["snapshots", "generator", "opener", "check", "bytes", "download", "pointers"];

/// A light script has made-up pages and a plain VACUUM. These attributes ask for more.
#[rustfmt::skip]
const FULL_ONLY: &[&str] = &[
    "src", "imported", "unknown", "server", "columns", "view", "old-transaction", "snapshot",
    "visibility", "freeze", "copies", "clock", "times",
];
const COUNTERS: [&str; 7] = [
    "bytes-moved",
    "lower-bound",
    "bytes-copied",
    "copy-calls",
    "comparisons",
    "scratch-bytes",
    "bytes-freed",
];

impl Configure for HeapFigure {
    #[rustfmt::skip]
    fn attributes() -> Vec<Attribute> {
        let presets = listed(Preset::ALL.iter().map(|preset| preset.name()));
        let is_shared = |name| origin::ATTRIBUTES.contains(&name) || CONDITIONS.concat().contains(&name);
        let [times, timed_on] = Place::attributes();
        let attributes = [
            Attribute::new("page", format!("A ready-made page: {presets}"), "`churned`; `fresh` if `delete` is set"),
            Attribute::new("src", "Fetches a page instead: the URL of a file in [any form](pages.md). Not from `file://`", "None").source(),
            Attribute::new("for", "Shares the page of the `<pg-heap-page>` with this `id` instead. An edit in either shows in both", "None").source(),
            Attribute::new("data", "A page's bytes instead, as [embed code writes them](links.md#bytes)", "None"),
            Attribute::new("unknown", "The parts of `data` that are only filling", "None"),
            Attribute::flag("imported", "`data` is someone's own page, so links leave its rows out"),
            Attribute::new("tuples", "Generates a page instead: the number of tuples", "As many as fit"),
            Attribute::new("tuple-size", "Generates a page instead: bytes in a tuple, as `64` or `40-200`", "`64`"),
            Attribute::new("disorder", "Generates a page instead: the share of tuples that trade places", "`0%`"),
            Attribute::new("delete", "`20%`, `every 3`, `tail 25%`, or pointers such as `1, 5-9`. A `;` starts another transaction", "`20%` of a generated page").applied_to_source(),
            Attribute::new("seed", "For the generator and for a random `delete`", "`1`").applied_to_source(),
            Attribute::new("block", "Which block of `src` to open, from 0; otherwise the page's number in its table", "`0`; `4` if generated").applied_to_source(),
            Attribute::new("pass", "`first`, or `second` to free the pointers that the first leaves dead", "`first`").applied_to_source(),
            Attribute::new("columns", "[Types or a `CREATE TABLE`](pages.md#columns), for the inspector and the cards to show values", "None"),
            Attribute::new("view", format!("`scale`, or [`close-up`](#the-view-close-up) for a page with at most {MOST_POINTERS} line pointers"), "`scale`"),
            Attribute::new("postgres", format!("The version to behave as, {}", Version::range()), listed([Version::DEFAULT.major()])),
            Attribute::new("algorithm", "One of the [algorithms](algorithms.md)", "The version's own"),
            Attribute::new("compare", "A second algorithm, played beside the first", "None"),
            Attribute::new("copies", "[Your own algorithm](own-algorithm.md#in-a-figure) in place of `algorithm`: its copies, as JSON or CSV", "None"),
            Attribute::flag("clock", "The lanes [race by the clock](algorithms.md#a-race-by-the-clock): each stage lasts its measured share"),
            times,
            timed_on,
            Attribute::flag("old-transaction", "A snapshot older than all the page's deletes is open"),
            Attribute::new("snapshot", "As `old-transaction`, but the snapshot was taken just before the transaction with this ID", "None"),
            Attribute::flag("visibility", "[Freezing](model.md#freezing) and marking the page all visible are steps, where they happen"),
            Attribute::flag("freeze", "The pass is a `VACUUM (FREEZE)`, shown as with `visibility`"),
            Attribute::new("server", "[What the server knows](query.md#the-facts-in-a-link), such as `indexes=0 running=812`", "Nothing, or what the query brought").applied_to_source(),
            Attribute::new("counters", format!("The counters to show, with spaces between them: {}", listed(COUNTERS)), "All"),
            Attribute::new("unfold", format!("The drawers that start open, with spaces between them: {}", listed(DRAWERS)), "None").layout(),
        ];
        attributes.map(|it| Attribute { needs_full_script: FULL_ONLY.contains(&it.name), is_shared: is_shared(it.name), ..it }).into()
    }

    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        if FULL_ONLY.iter().any(|name| now.has(name)) {
            require_full!();
        }
        let changed = |names: &[&str]| now.differ(before, names);
        // Read them all before anything changes.
        let version = now.read("postgres", version)?;
        let (algorithm, rival) = (now.parsed("algorithm")?, now.parsed("compare")?);
        now.read("unfold", |names| some_of("drawer", names, &DRAWERS))?;
        now.read("columns", columns)?;
        let view =
            now.read("view", |name| choose("view", name, &["scale", "close-up"], |view| view))?;
        now.read("counters", |names| some_of("counter", names, &COUNTERS))?;
        let (copies, timings) = match IS_FULL {
            true => (
                now.read("copies", |text| read_copies(text.as_bytes()))?,
                now.read("times", clock::read_timings)?,
            ),
            false => (None, None),
        };
        let script = Script::new(now)?;
        let state =
            changed(origin::ATTRIBUTES).then(|| origin::described(now, &script)).transpose()?;

        if changed(&["columns"]) {
            self.set_columns(now.text("columns").unwrap_or_default().to_owned())?;
        }
        self.script = script;
        if let Some(state) = state.flatten() {
            self.uploads.close();
            self.start_with(state);
        }
        if changed(&["postgres"]) {
            self.conditions.version = version.unwrap_or(Version::DEFAULT);
        }
        if changed(&["algorithm"]) {
            self.conditions.algorithm = algorithm;
        }
        if changed(&["compare"]) {
            self.conditions.rival = rival;
        }
        if changed(&["old-transaction", "snapshot"]) {
            self.conditions.old_transaction = self.script.old_transaction;
        }
        if changed(&["view"]) {
            self.wants_close_up = view == Some("close-up");
        }
        if changed(&["freeze"]) {
            self.conditions.freeze = now.has("freeze");
        }
        if changed(&["visibility"]) {
            self.conditions.shows_visibility = now.has("visibility");
        }
        if IS_FULL && changed(&["copies"]) {
            (self.conditions.uses_own, self.conditions.own) =
                (copies.is_some(), copies.map(own::listed));
        }
        if changed(&["clock"]) {
            self.conditions.races = now.has("clock");
        }
        self.declared = now.clone();
        self.replan();
        if IS_FULL && changed(&["times", "timed-on"]) {
            (self.times.timings, self.times.place) = (timings.unwrap_or_default(), Place::of(now));
            self.replan();
        }
        Ok(())
    }

    fn describe(&self, with_data: bool) -> Result<Description> {
        describe::figure(self, with_data)
    }

    fn save(&self) -> Result<Vec<Attributes>> {
        Ok(transfer::save(self))
    }

    fn restore(&mut self, saved: &[Attributes], _given: &Attributes) -> Result<()> {
        require_full!();
        transfer::restore(self, saved)
    }

    fn succeed(&mut self, saved: &[Attributes]) -> Result<bool> {
        require_full!();
        transfer::succeed(self, saved).map(|()| true)
    }

    fn private_data(&self) -> Option<u32> {
        let State { page, start, origin, .. } = &self.history.now;
        (IS_FULL && origin.is_imported() && page.knows("t_data"))
            .then(|| fingerprint([&*start.page]))
    }
}

impl HeapFigure {
    pub(super) fn start_with(&mut self, state: State) {
        self.history.start_with(state);
        self.hand.cursor = None;
    }

    pub(super) fn set_columns(&mut self, text: String) -> Result<()> {
        self.drawers.columns = (!text.trim().is_empty()).then(|| columns(&text)).transpose()?;
        self.drawers.columns_text = text;
        self.plan.close_up.take();
        Ok(())
    }
}

fn columns(text: &str) -> Result<Columns> {
    require_full!();
    text.parse()
}
