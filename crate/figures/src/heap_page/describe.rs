//! From the figure back to attributes: readable ones if they give the same bytes, or else the bytes.

use super::origin::{self, Origin, Script};
use super::own::Outcome;
use super::snapshot::Taken;
use super::{HeapFigure, Which};
use compactify::error::{Result, refuse};
use compactify::input::write_server_facts;
use compactify::page::tuple::HEADER_SIZE;
use compactify::page::{FREE_SPACE, HeapPage, OffsetNumber, PAGE_HEADER_SIZE, Page, pd};
use compactify::sample::Selection;
use compactify_kit::handover::generator_attributes;
use compactify_kit::share::packed::pack;
use compactify_kit::{Description, Fact};
use compactify_kit::{IS_FULL, if_full};

const REDACTED: &str = "Your rows are left out: it holds the line pointers and the headers of the \
    page and its tuples, but no tuple data and no free space.";
const WHOLE: &str = "It holds every byte of your page. Whoever gets it can read its rows, and \
    what is left of deleted ones.";

pub fn figure(figure: &HeapFigure, with_data: bool) -> Result<Description> {
    let conditions = conditions(figure);
    let (page, imported) = (&figure.history.now.page, figure.history.now.origin.is_imported());
    let redacts = IS_FULL && imported && !with_data;
    let rebuilds = |attributes: &Vec<Fact>| {
        let all = [&attributes[..], &conditions].concat()[..].into();
        let state = Script::new(&all).and_then(|script| origin::described(&all, &script));
        state.is_ok_and(|state| state.is_some_and(|state| state.page.page == page.page))
    };
    let mut attributes = match readable(figure).filter(rebuilds) {
        Some(attributes) => attributes,
        None if redacts => bytes(&redacted(page)?),
        None => bytes(page),
    };
    attributes.extend(Fact::flag("imported", imported));
    if figure.drawers.columns.is_some() && !redacts {
        attributes.push(Fact::new("columns", figure.drawers.columns_text.trim()));
    }
    attributes.extend(conditions);
    attributes.extend(own_work(figure));
    Ok(Description::new(attributes)
        .noting(IS_FULL && imported, if redacts { REDACTED } else { WHOLE }))
}

/// What the user's own algorithm did, and the times on show. A link never holds code.
pub fn own_work(figure: &HeapFigure) -> Vec<Fact> {
    let mut attributes = Vec::new();
    if IS_FULL {
        let copies = |own: &Outcome| {
            if own.copies.is_empty() { "[]".to_owned() } else { own.copies.clone() }
        };
        attributes.extend(figure.plan.lanes[0].own().map(|own| Fact::new("copies", copies(own))));
        attributes.extend(Fact::flag("clock", figure.conditions.races));
        // Times would bring the full script to a comparison that needs only the light one.
        if figure.conditions.races {
            attributes.extend(figure.times.describe());
        }
    }
    attributes
}

/// The attributes that say how the pass runs.
pub fn conditions(figure: &HeapFigure) -> Vec<Fact> {
    let mut conditions = vec![
        Fact::new("postgres", figure.conditions.version.major().to_string()),
        Fact::new("algorithm", figure.conditions.algorithm().name()),
    ];
    conditions.extend(figure.conditions.rival.map(|rival| Fact::new("compare", rival.name())));
    conditions.extend(figure.conditions.old_transaction.map(|taken| match taken {
        Taken::BeforeTheDeletes => Fact::new("old-transaction", ""),
        Taken::Before(xid) => Fact::new("snapshot", xid.0.to_string()),
    }));
    conditions.extend(figure.wants_close_up.then(|| Fact::new("view", "close-up")));
    conditions.extend(Fact::flag("freeze", figure.conditions.freeze));
    conditions.extend(Fact::flag("visibility", figure.conditions.shows_visibility));
    conditions
        .extend((figure.history.now.pass == Which::Second).then(|| Fact::new("pass", "second")));
    conditions
}

/// The page's origin, and the deletes since. There may have been more to its history than that.
fn readable(figure: &HeapFigure) -> Option<Vec<Fact>> {
    let now = &figure.history.now;
    let (mut attributes, base) = match &now.origin {
        Origin::Preset(preset) => {
            (vec![Fact::new("page", preset.name())], Some(preset.build(figure.conditions.version)))
        }
        Origin::Generated(recipe) => (generator_attributes(recipe), None),
        Origin::Opened(..) | Origin::Bytes { .. } => return None,
    };
    let unpruned = now.unpruned.as_ref().unwrap_or(&now.page);

    attributes.extend(server(&now.page));

    let was_live = base.as_ref().map(HeapPage::live_tuples);
    let mut transactions: Vec<(u32, Vec<OffsetNumber>)> = Vec::new();
    for (lp, tuple) in unpruned.page.tuples() {
        if tuple.header.has_deleter() && was_live.as_ref().is_none_or(|live| live.contains(&lp)) {
            match transactions.binary_search_by_key(&tuple.header.xmax.0, |&(xid, _)| xid) {
                Ok(at) => transactions[at].1.push(lp),
                Err(at) => transactions.insert(at, (tuple.header.xmax.0, vec![lp])),
            }
        }
    }
    // A generated page with no `delete` would get deletes of its own.
    if base.is_none() || !transactions.is_empty() {
        let lists: Vec<_> = transactions.iter().map(|(_, lps)| Selection::listing(lps)).collect();
        attributes.push(Fact::new("delete", lists.join(";")));
    }
    Some(attributes)
}

/// The way back is [`origin::unpacked`].
pub fn bytes(page: &HeapPage) -> Vec<Fact> {
    let mut attributes =
        vec![Fact::new("data", pack(&page.page.0)), Fact::new("block", page.block.to_string())];
    if IS_FULL && !page.unknown.is_empty() {
        let mut parts = page.unknown.join(",");
        let unlisted: Vec<_> =
            (1..=page.page.max_offset()).filter(|&lp| !page.is_listed(lp)).collect();
        if !unlisted.is_empty() {
            parts.extend([",", &Selection::listing(&unlisted)]);
        }
        attributes.push(Fact::new("unknown", parts));
    }
    attributes.extend(server(page));
    attributes
}

fn server(page: &HeapPage) -> Option<Fact> {
    let facts = if_full(|| write_server_facts(page.server()));
    (!facts.is_empty()).then(|| Fact::new("server", facts))
}

/// Copies what pruning and compaction look at onto a blank page, so nothing else can slip through.
fn redacted(page: &HeapPage) -> Result<HeapPage> {
    if page.ensure_sound().is_err() {
        refuse!(
            "This page is damaged, so its headers cannot be told from its rows. To share it, \
             include the rows."
        );
    }
    let mut blank = Page::NEW;
    let headers = page.page.tuples().map(|(lp, _)| page.page.item_id(lp).offset());
    let kept = headers.map(|start| start..start + HEADER_SIZE);
    for bytes in kept.chain(std::iter::once(0..page.page.lower().max(PAGE_HEADER_SIZE))) {
        blank.0[bytes.clone()].copy_from_slice(&page.page.0[bytes]);
    }
    blank.set_u16(pd::CHECKSUM, 0);

    let mut redacted = page.clone();
    *redacted.page = blank;
    let dropped = [FREE_SPACE, "checksum", "t_bits", "t_oid", "t_data"];
    redacted.unknown.extend(dropped.into_iter().filter(|part| page.knows(part)));
    Ok(redacted)
}
