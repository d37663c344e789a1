//! A typical page of each workload in `recordings/prunes`, just before the server pruned it. The
//! pointers and the lengths are the server's, and the rows are made up.
//!
//! A layout is the number of pointers, and then the tuples by falling offset, as `lp:length`. A
//! `!` marks a deleted tuple, or by itself a dead pointer, and `<lp` names the HOT predecessor.

use super::empty_page;
use crate::page::tuple::*;
use crate::page::*;

pub const PGBENCH: &str = include_str!("pgbench.txt");
pub const NARROW: &str = include_str!("narrow.txt");
pub const MIXED: &str = include_str!("mixed.txt");
pub const PURGE: &str = include_str!("purge.txt");

pub fn build(layout: &str) -> Option<HeapPage> {
    let mut page = empty_page(Version::DEFAULT);
    let mut words = layout.split_ascii_whitespace();
    page.page.set_max_offset(number(words.next()?)?);
    let (loader, mut deleted) = (page.begin(), Vec::new());
    for word in words {
        let (word, predecessor) = word.split_once('<').unwrap_or((word, ""));
        let (word, is_dead) = word.strip_suffix('!').map_or((word, false), |word| (word, true));
        let Some((lp, length)) = word.split_once(':') else {
            page.page.set_item_id(number(word)?, ItemId::DEAD);
            continue;
        };
        let (lp, predecessor) = (number(lp)?, number(predecessor));
        let row = Row::of_size(number(length)?.into(), predecessor.unwrap_or(lp).into());
        page.page.add_item(lp, &row.stamped(loader, Tid::new(page.block, lp)));
        if let Some(predecessor) = predecessor {
            chain(&mut page, predecessor, lp);
        }
        deleted.extend(is_dead.then_some(lp));
    }
    if !deleted.is_empty() {
        page.delete(&deleted).ok()?;
    }
    Some(page)
}

/// A predecessor that is still there lies above its successor, and so is in place by now.
fn chain(page: &mut HeapPage, old: OffsetNumber, new: OffsetNumber) {
    let xid = page.begin();
    page.page.edit_header(new, |header| {
        header.xmin = xid;
        header.infomask |= HEAP_UPDATED;
        header.infomask2 |= HEAP_ONLY_TUPLE;
    });
    if page.page.tuple(old).is_some() {
        page.expire(old, xid, new, HEAP_HOT_UPDATED);
    } else {
        page.page.set_item_id(old, ItemId::redirect(new));
    }
}

fn number(text: &str) -> Option<u16> {
    text.parse().ok()
}
