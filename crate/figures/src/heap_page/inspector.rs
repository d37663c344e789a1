//! One line pointer and its tuple, decoded.

use super::HeapFigure;
use super::gesture::Cursor;
use super::lane::Lane;
use compactify::page::columns::{DecodedTuple, Field, FieldKind};
use compactify::page::tuple::{HEADER_SIZE, Tuple};
use compactify::page::{
    FROZEN_XMIN, Fate, ItemId, LpState, OffsetNumber, Pending, REDIRECTS, inspect,
};
use compactify::words::{count, hex, number};
use compactify_kit::{Fact, IS_FULL, if_full};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Inspector {
    /// The lane in which it was pointed at.
    pub pane: usize,
    pub title: String,
    pub status: String,
    /// A line for each column, if the columns are known.
    pub values: Vec<String>,
    pub fields: Vec<Fact>,
    pub flags: Vec<&'static str>,
    /// The tuple in hex, part by part.
    pub bytes: Vec<Fact>,
}

impl Inspector {
    /// `id` is the pointer as it stands now.
    pub fn new(figure: &HeapFigure, cursor: Cursor, id: ItemId) -> Self {
        let lane = figure.plan.lane(cursor.pane);
        let (page, Cursor { lp, pane, .. }) = (&lane.pass.before, cursor);
        let now = lane.stage(figure.player.moment(&lane.timeline));
        // Only the last steps change a header, and until then the tuple may be on the move.
        let has_arrived = now.events_done == lane.pass.events.len();
        let tuple = if has_arrived { now.page.tuple(lp) } else { page.page.tuple(lp) };
        let tuple = tuple.filter(|_| id.state() == LpState::Normal);
        let item = inspect::heap_page_item(lp, id, tuple);
        let fields = [
            ("lp_off", Some(item.lp_off.to_string())),
            ("lp_len", Some(item.lp_len.to_string())),
            ("t_xmin", item.t_xmin),
            ("t_xmax", item.t_xmax),
            ("t_ctid", item.t_ctid),
            ("t_hoff", item.t_hoff.map(|hoff| hoff.to_string())),
            ("t_bits", item.t_bits),
        ];
        // On a page that was rebuilt from its items, what the input left out is only filling.
        let hides_xmin =
            !page.knows(FROZEN_XMIN) && tuple.is_some_and(|tuple| tuple.header.is_frozen());
        // Once it has been compacted, a tuple no longer lies where the listing had it.
        let has_moved = now.page.upper() != page.page.upper();
        let (offset, length) = if has_moved { &lane.pass.after } else { page }.place(id);
        let is_known = |name| match name {
            "lp_off" if IS_FULL => offset != inspect::UNKNOWN,
            "lp_len" if IS_FULL => length != inspect::UNKNOWN,
            _ => page.knows(name) && !(name == "t_xmin" && hides_xmin),
        };
        let field = |(name, value): (_, Option<String>)| {
            value.map(|value| Fact::new(name, if is_known(name) { &value } else { "unknown" }))
        };
        let known_flags = |Tuple { mut header, .. }| {
            header.infomask *= u16::from(page.knows("t_infomask"));
            header.infomask2 *= u16::from(page.knows("t_infomask2"));
            header.flag_names()
        };
        let mut bytes = tuple.map(parts).unwrap_or_default();
        bytes.retain(|part| {
            page.unknown.is_empty() || (part.name == "data" && page.knows("t_data"))
        });

        let columns = figure.drawers.columns.as_ref().filter(|_| tuple.is_some());
        let values = if_full(|| {
            columns.map(|columns| match columns.decode(page, lp) {
                Ok(DecodedTuple { fields, stopped }) => {
                    fields.into_iter().map(value).chain(stopped).collect()
                }
                Err(refusal) => vec![refusal.0],
            })
        });
        Self {
            pane,
            title: format!("Line pointer {lp}: {}", id.state().name()),
            status: status(lane, lp, id),
            values: values.unwrap_or_default(),
            fields: fields.into_iter().filter_map(field).collect(),
            flags: tuple.map(known_flags).unwrap_or_default(),
            bytes,
        }
    }
}

fn value(Field { name, kind, text, padding, .. }: Field) -> String {
    let text = text.unwrap_or_else(|| {
        if kind == FieldKind::Missing { "its default" } else { "NULL" }.to_owned()
    });
    match padding {
        0 => format!("{name} = {text}"),
        _ => format!("{name} = {text} (after {} of padding)", count(padding, "byte")),
    }
}

pub fn status(lane: &Lane, lp: OffsetNumber, id: ItemId) -> String {
    let page = &lane.pass.before.page;
    let fate = match (id.state(), lane.fate(lp)) {
        (LpState::Unused, _) => return "Free for the next insert.".to_owned(),
        (LpState::Dead, _) => {
            return "Its tuple is gone, but indexes may still lead here.".to_owned();
        }
        (LpState::Redirect, _) if IS_FULL && !lane.pass.before.knows(REDIRECTS) => {
            return format!("Sends the indexes on, perhaps to pointer {}.", id.target());
        }
        (LpState::Redirect, _) => {
            return format!("Sends the indexes on to pointer {}.", id.target());
        }
        (LpState::Normal, None) => return "Points at nothing that can be a tuple.".to_owned(),
        (LpState::Normal, Some(Fate::Live)) => match lane.pending(lp) {
            None => "Live",
            Some(Pending::Insert) => "Inserted by a running transaction",
            Some(Pending::Delete) => "Deleted or updated by a running transaction",
        },
        (LpState::Normal, Some(Fate::Dead)) => "Dead",
        (LpState::Normal, Some(Fate::RecentlyDead)) => "Dead but not yet removable",
    };
    let next = page.hot_successor(lp).map(|next| format!(" HOT-updated to {next}."));
    let (size, offset) = (count(id.length(), "byte"), number(id.offset()));
    let seen = match lane.is_seen(lp) {
        None => "",
        Some(true) => " The old snapshot sees it.",
        Some(false) => " The old snapshot does not see it.",
    };
    if lane.lacks_layout() {
        return [fate, ".", &next.unwrap_or_default(), seen].concat();
    }
    format!("{fate}: {size} at offset {offset}.{}{seen}", next.unwrap_or_default())
}

fn parts(tuple: Tuple<'_>) -> Vec<Fact> {
    let (header, rest) = tuple.bytes.split_at(HEADER_SIZE);
    let (bitmap, rest) = rest.split_at(tuple.null_bitmap().map_or(0, <[u8]>::len));
    let (padding, data) = rest.split_at(rest.len() - tuple.data().unwrap_or(rest).len());
    let spaced = |bytes: &[u8]| bytes.chunks(1).map(hex).collect::<Vec<_>>().join(" ");
    [("header", header), ("null bitmap", bitmap), ("padding", padding), ("data", data)]
        .into_iter()
        .filter(|(_, bytes)| !bytes.is_empty())
        .map(|(name, bytes)| Fact::new(name, spaced(bytes)))
        .collect()
}
