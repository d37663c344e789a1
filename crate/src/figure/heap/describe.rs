//! From the figure back to attributes: readable ones if they give the same bytes, or else the bytes.

use super::origin::{self, Origin, Script, generator_attributes};
use super::{HeapFigure, Which};
use crate::error::{Result, refuse};
use crate::figure::share::packed::pack;
use crate::figure::{Description, Fact};
use crate::page::tuple::HEADER_SIZE;
use crate::page::{FREE_SPACE, HeapPage, OffsetNumber, PAGE_HEADER_SIZE, Page, pd};
use crate::sample::Selection;

const REDACTED: &str = "Your rows are left out: it holds the line pointers and the headers of the \
    page and its tuples, but no tuple data and no free space.";
const WHOLE: &str = "It holds every byte of your page. Whoever gets it can read its rows, and \
    what is left of deleted ones.";

pub fn figure(figure: &HeapFigure, with_data: bool) -> Result<Description> {
    let mut conditions = vec![
        Fact::new("postgres", figure.version.major().to_string()),
        Fact::new("algorithm", figure.algorithm().name()),
    ];
    conditions.extend(figure.rival.map(|rival| Fact::new("compare", rival.name())));
    conditions.extend(Fact::flag("old-transaction", figure.old_transaction));
    conditions.extend((figure.now.pass == Which::Second).then(|| Fact::new("pass", "second")));

    let (page, imported) = (&figure.now.page, figure.now.origin.is_imported());
    let redacts = imported && !with_data;
    let rebuilds = |attributes: &Vec<Fact>| {
        let all = [&attributes[..], &conditions].concat()[..].into();
        let state = Script::new(&all).and_then(|script| origin::described(&all, &script));
        state.is_ok_and(|state| state.is_some_and(|state| state.page.page == page.page))
    };
    let mut attributes = match readable(figure).filter(rebuilds) {
        Some(attributes) => attributes,
        None if redacts => bytes(&redacted(page)?, imported),
        None => bytes(page, imported),
    };
    if figure.columns.is_some() && !redacts {
        attributes.push(Fact::new("columns", figure.columns_text.trim()));
    }
    attributes.extend(conditions);
    Ok(Description::new(attributes).noting(imported, if redacts { REDACTED } else { WHOLE }))
}

/// The page's origin, and the deletes since. There may have been more to its history than that.
fn readable(figure: &HeapFigure) -> Option<Vec<Fact>> {
    let now = &figure.now;
    let (mut attributes, base) = match &now.origin {
        Origin::Preset(preset) => {
            (vec![Fact::new("page", preset.name())], Some(preset.build(figure.version)))
        }
        Origin::Generated(recipe) => (generator_attributes(recipe), None),
        Origin::Opened(..) | Origin::Bytes { .. } => return None,
    };
    let unpruned = match (now.pass, figure.history.back()) {
        (Which::First, _) => &now.page,
        (Which::Second, before) => before.map_or(&now.start, |state| &state.page),
    };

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

fn bytes(page: &HeapPage, imported: bool) -> Vec<Fact> {
    let mut attributes =
        vec![Fact::new("data", pack(&page.page.0)), Fact::new("block", page.block.to_string())];
    if !page.unknown.is_empty() {
        attributes.push(Fact::new("unknown", page.unknown.join(",")));
    }
    attributes.extend(Fact::flag("imported", imported));
    attributes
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
