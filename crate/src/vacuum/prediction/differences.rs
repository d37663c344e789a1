//! Where two pages differ, in pageinspect's terms.

use crate::page::inspect::{HeapPageItem, known};
use crate::page::tuple::{HEAP_XMAX_COMMITTED, HEAP_XMAX_INVALID, HEAP_XMIN_FROZEN, TupleHeader};
use crate::page::*;
use crate::words::{count, number};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Difference {
    /// Such as `pd_lower`, `Line pointer 4` or `Tuple 7: t_xmax`.
    pub place: String,
    /// Where that field, pointer or tuple starts in the real page.
    pub offset: usize,
    pub predicted: String,
    pub found: String,
    #[serde(skip)]
    pub(super) kind: Kind,
    #[serde(skip)]
    pub(super) lp: Option<OffsetNumber>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A pointer is in another state, from which much else follows.
    State,
    Field,
    Hint,
    FreeSpace,
}

/// The pointers' states come first, since they say the most.
pub fn differences(predicted: &HeapPage, found: &HeapPage) -> Vec<Difference> {
    let (ours, theirs) = (&*predicted.page, &*found.page);
    let is_known = |part| predicted.knows(part) && found.knows(part);
    let mut all = Vec::new();
    let mut note = |kind, lp, place: &str, offset, [predicted, found]: [String; 2]| {
        if predicted != found {
            all.push(Difference { place: place.to_owned(), offset, predicted, found, kind, lp });
        }
    };

    let lps = 1..=ours.max_offset().max(theirs.max_offset());
    for lp in lps.filter(|&lp| predicted.is_listed(lp) && found.is_listed(lp)) {
        let states = [ours, theirs].map(|page| state(page.item_id(lp)));
        let is_guess =
            !is_known(REDIRECTS) && states.iter().all(|it| it.starts_with("LP_REDIRECT"));
        if is_guess {
            continue;
        }
        note(Kind::State, Some(lp), &format!("Line pointer {lp}"), item_id_bytes(lp).start, states);
    }
    let mut header = |kind, place, offset, text: &dyn Fn(&Page) -> String| {
        note(kind, None, place, offset, [ours, theirs].map(text));
    };
    if is_known(OTHER_ITEMS) {
        header(Kind::Field, "pd_lower", pd::LOWER, &|page| number(page.lower()));
    }
    if is_known("upper") {
        header(Kind::Field, "pd_upper", pd::UPPER, &|page| number(page.upper()));
    }
    if is_known("flags") {
        header(Kind::Hint, "pd_flags", pd::FLAGS, &page_flags);
    }
    if is_known("prune_xid") {
        header(Kind::Hint, "pd_prune_xid", pd::PRUNE_XID, &|page| page.prune_xid().0.to_string());
    }

    let our_items = predicted.items().into_iter().filter(|item| found.is_listed(item.lp));
    let their_items = found.items().into_iter().filter(|item| predicted.is_listed(item.lp));
    for (our_item, their_item) in our_items.zip(their_items) {
        let (lp, offset) = (their_item.lp, known(their_item.lp_off).unwrap_or(0));
        let (Some(our), Some(their)) = (ours.tuple(lp), theirs.tuple(lp)) else { continue };
        let mut field = |kind, name: &str, values| {
            note(kind, Some(lp), &format!("Tuple {lp}: {name}"), offset, values);
        };
        for pair in fields(our_item).into_iter().zip(fields(their_item)) {
            if let ((name, Some(our)), (_, Some(their))) = pair
                && our != their
            {
                let shown = if name == "t_data" {
                    ["its row", "another"].map(String::from)
                } else {
                    [our, their]
                };
                field(Kind::Field, name, shown);
            }
        }
        let (our, their) = (our.header, their.header);
        if is_known("t_infomask") && is_known("t_infomask2") && masks(&our) != masks(&their) {
            let kind = if differ_in_hints_alone(&our, &their) { Kind::Hint } else { Kind::Field };
            field(kind, "flags", [flags_beyond(&our, &their), flags_beyond(&their, &our)]);
        }
    }

    // Leftovers differ whenever anything else does, so they are news only by themselves.
    if all.is_empty() && predicted.unknown.is_empty() && found.unknown.is_empty() {
        let mut offsets = (pd::FLAGS..BLCKSZ).filter(|&at| ours.0[at] != theirs.0[at]);
        all.extend(offsets.next().map(|offset| Difference {
            place: "Free space and padding".to_owned(),
            offset,
            predicted: "the leftovers of the compaction".to_owned(),
            found: count(1 + offsets.count(), "other byte"),
            kind: Kind::FreeSpace,
            lp: None,
        }));
    }
    all
}

fn state(id: ItemId) -> String {
    match id.state() {
        LpState::Redirect => format!("LP_REDIRECT to {}", id.target()),
        state => state.name().to_owned(),
    }
}

fn page_flags(page: &Page) -> String {
    let flags = [
        (PD_HAS_FREE_LINES, "PD_HAS_FREE_LINES"),
        (PD_PAGE_FULL, "PD_PAGE_FULL"),
        (PD_ALL_VISIBLE, "PD_ALL_VISIBLE"),
    ];
    listed(
        flags.into_iter().filter(|&(flag, _)| page.has_flag(flag)).map(|(_, name)| name).collect(),
    )
}

/// `None` where a rebuilt page does not know.
fn fields(item: HeapPageItem) -> [(&'static str, Option<String>); 8] {
    [
        ("lp_off", known(item.lp_off).map(number)),
        ("lp_len", known(item.lp_len).map(number)),
        ("t_xmin", item.t_xmin),
        ("t_xmax", item.t_xmax),
        ("t_field3", item.t_field3.map(|command| (command as u32).to_string())),
        ("t_ctid", item.t_ctid),
        ("t_bits", item.t_bits),
        ("t_data", item.t_data),
    ]
}

fn masks(header: &TupleHeader) -> (u16, u16) {
    (header.infomask, header.infomask2)
}

fn differ_in_hints_alone(one: &TupleHeader, other: &TupleHeader) -> bool {
    let hints = HEAP_XMIN_FROZEN | HEAP_XMAX_COMMITTED | HEAP_XMAX_INVALID;
    (one.infomask ^ other.infomask) & !hints == 0
        && (one.infomask2, one.is_frozen()) == (other.infomask2, other.is_frozen())
}

/// The flags that `one` has and `other` lacks.
fn flags_beyond(one: &TupleHeader, other: &TupleHeader) -> String {
    let names = |header: &TupleHeader| {
        let mut names = header.flag_names();
        if header.is_frozen() {
            names.retain(|name| !name.starts_with("HEAP_XMIN"));
            names.push("HEAP_XMIN_FROZEN");
        }
        names
    };
    let (mut own, shared) = (names(one), names(other));
    own.retain(|name| !shared.contains(name));
    listed(own)
}

fn listed(flags: Vec<&str>) -> String {
    if flags.is_empty() { "none".to_owned() } else { flags.join(", ") }
}
