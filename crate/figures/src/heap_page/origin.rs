//! Where a page comes from, and the attributes that say so.

use super::plan::Conditions;
use super::snapshot::Taken;
use super::{State, Which};
use compactify::compact::Algorithm;
use compactify::error::{Result, choose, refuse};
use compactify::input::{Source, read_server_facts};
use compactify::page::*;
use compactify::sample::{Deletes, Preset, Recipe};
use compactify::words::number;
use compactify_kit::IS_FULL;
use compactify_kit::attributes::{range, share, version, whole_number};
use compactify_kit::share::packed::unpack;
use compactify_kit::{Attributes, Upload};

pub const DEFAULT_PAGE: Preset = Preset::Churned;
/// A change to any of these makes a new page.
#[rustfmt::skip]
pub const ATTRIBUTES: &[&str] = &[
    "page", "tuples", "tuple-size", "disorder", "src", "for", "data", "unknown", "imported",
    "seed", "block", "delete", "pass", "server",
];

#[derive(Clone)]
pub enum Origin {
    Preset(Preset),
    Generated(Recipe),
    Opened(Source, Upload),
    /// The attribute `data`. Someone's own page stays `imported`, however often it is passed on.
    Bytes {
        imported: bool,
    },
}

impl Origin {
    pub fn is_imported(&self) -> bool {
        matches!(self, Self::Opened(..) | Self::Bytes { imported: true })
    }
}

/// What the attributes want done to a page before it is shown.
#[derive(Clone, Default)]
pub struct Script {
    deletes: Deletes,
    seed: u32,
    server: Option<ServerFacts>,
    /// Whether `postgres` is set, and so counts above what a query's output says.
    pub names_version: bool,
    freeze: bool,
    pub(super) old_transaction: Option<Taken>,
    /// The first pass, if it is the second that should be shown.
    pruning: Option<(Algorithm, Version)>,
}

impl Script {
    pub fn new(attributes: &Attributes) -> Result<Self> {
        let deletes = attributes.parsed("delete")?;
        let pass =
            attributes.read("pass", |name| choose("pass", name, &["first", "second"], |p| p))?;
        let version = attributes.read("postgres", version)?;
        let version = version.unwrap_or(Version::DEFAULT);
        let algorithm = attributes.parsed("algorithm")?.unwrap_or(Algorithm::of(version));
        let snapshot =
            attributes.read("snapshot", whole_number)?.map(|xid| Taken::Before(Xid(xid)));
        let unplaced = attributes.has("old-transaction").then_some(Taken::BeforeTheDeletes);
        Ok(Self {
            old_transaction: snapshot.or(unplaced),
            deletes: deletes.unwrap_or_default(),
            seed: attributes.read("seed", whole_number)?.unwrap_or(Deletes::DEFAULT_SEED),
            server: server_facts(attributes)?,
            names_version: attributes.has("postgres"),
            freeze: attributes.has("freeze"),
            pruning: (pass == Some("second")).then_some((algorithm, version)),
        })
    }

    pub(super) fn run(&self, mut page: HeapPage, origin: Origin) -> Result<State> {
        if IS_FULL && let Some(server) = &self.server {
            page.set_server(server.clone());
        }
        self.deletes.run(&mut page, self.seed).map_err(Attributes::blame("delete"))?;
        let mut state = State::new(page, origin);
        if let Some((algorithm, version)) = self.pruning {
            (state.pass, state.page.version) = (Which::Second, version);
            // `data` holds the bytes on which the pass on show begins.
            if !matches!(state.origin, Origin::Bytes { .. }) {
                let Self { freeze, old_transaction, .. } = *self;
                let conditions = Conditions { freeze, old_transaction, ..Conditions::default() };
                let pruned = Which::First.run(
                    &state.page,
                    algorithm,
                    &conditions.setting(&state.page).vacuum,
                )?;
                (state.unpruned, state.page) = (Some(pruned.before), pruned.after);
            }
        }
        Ok(state)
    }
}

/// `None` if the page has yet to come from `src` or `for`.
pub(super) fn described(attributes: &Attributes, script: &Script) -> Result<Option<State>> {
    let block = attributes.read("block", whole_number)?;
    let generator = ["tuples", "tuple-size", "disorder"].into_iter().find(|n| attributes.has(n));
    let mut sources =
        ["page", "src", "for", "data"].into_iter().filter(|n| attributes.has(n)).chain(generator);

    let (page, origin) = match (sources.next(), sources.next()) {
        (Some(one), Some(other)) => {
            refuse!("The attributes \"{one}\" and \"{other}\" each make a page. Leave one out.")
        }
        (Some("for"), _) if attributes.has("delete") || attributes.has("pass") => {
            refuse!("With \"for\", set \"delete\" and \"pass\" on the figure that it names.")
        }
        (Some("for"), _) if attributes.has("server") => {
            refuse!("With \"for\", set \"server\" on the figure that it names.")
        }
        (Some("src" | "for"), _) => return Ok(None),
        (Some("data"), _) => {
            let origin = Origin::Bytes { imported: attributes.has("imported") };
            (unpacked(attributes)?, origin)
        }
        (Some("page") | None, _) => {
            // Someone who names the deletes wants only those.
            let usual = if attributes.has("delete") { Preset::Fresh } else { DEFAULT_PAGE };
            let preset = attributes.parsed("page")?.unwrap_or(usual);
            (preset.build(Version::DEFAULT), Origin::Preset(preset))
        }
        _ => {
            let recipe = Recipe { seed: script.seed, block, ..recipe(attributes)? };
            (recipe.generate(Version::DEFAULT)?, Origin::Generated(recipe))
        }
    };
    script.run(page, origin).map(Some)
}

fn server_facts(attributes: &Attributes) -> Result<Option<ServerFacts>> {
    if IS_FULL { attributes.read("server", read_server_facts) } else { Ok(None) }
}

fn recipe(attributes: &Attributes) -> Result<Recipe> {
    let usual = Recipe::default();
    let sizes = attributes.read("tuple-size", range)?;
    Ok(Recipe {
        tuples: attributes.read("tuples", whole_number)?.map(|tuples| tuples as usize),
        tuple_size: sizes.map_or(usual.tuple_size, |(least, _)| least as usize),
        max_tuple_size: sizes.map(|(_, most)| most as usize),
        disorder: attributes.read("disorder", share)?.unwrap_or(usual.disorder),
        deleted: if attributes.has("delete") { 0.0 } else { usual.deleted },
        ..usual
    })
}

pub fn unpacked(attributes: &Attributes) -> Result<HeapPage> {
    let block = attributes.read("block", whole_number)?.unwrap_or(0);
    let bytes = attributes.read("data", |text| match unpack(text, BLCKSZ)?.try_into() {
        Ok(bytes) => Ok(Page(bytes)),
        Err(_) => refuse!("It holds less than the {} bytes of a page.", number(BLCKSZ)),
    })?;
    let mut page = HeapPage::new(bytes.unwrap_or(Page::NEW), block, Version::DEFAULT);
    if !IS_FULL {
        return Ok(page);
    }
    attributes.read("unknown", |parts| {
        parts.split(',').try_for_each(|part| forget(&mut page, part.trim()))
    })?;
    page.set_server(server_facts(attributes)?.unwrap_or_default());
    Ok(page)
}

/// `part` is a name, or pointers that were not listed, such as `7-30`.
fn forget(page: &mut HeapPage, part: &str) -> Result<()> {
    if part.starts_with(|c: char| c.is_ascii_digit()) {
        let (first, last) = range(part)?;
        (first..=last.min(MAX_TUPLES as u32)).for_each(|lp| page.set_unlisted(lp as OffsetNumber));
    } else {
        page.unknown.push(choose("part", part, &UNKNOWN_PARTS, |part| part)?);
    }
    Ok(())
}
