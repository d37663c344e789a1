//! One line pointer and its tuple, decoded.

use super::lane::Lane;
use crate::figure::Fact;
use crate::page::tuple::{HEADER_SIZE, Tuple};
use crate::page::{Fate, ItemId, LpState, OffsetNumber, inspect};
use crate::words::{count, hex, number};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Inspector {
    /// The lane in which it was pointed at.
    pub pane: usize,
    pub title: String,
    pub status: String,
    pub fields: Vec<Fact>,
    pub flags: Vec<&'static str>,
    /// The tuple in hex, part by part.
    pub bytes: Vec<Fact>,
}

impl Inspector {
    /// `id` is the pointer as it stands now. The tuple's bytes are the same all through a pass.
    pub fn new(lane: &Lane, pane: usize, lp: OffsetNumber, id: ItemId) -> Self {
        let tuple = lane.pass.before.page.tuple(lp).filter(|_| id.state() == LpState::Normal);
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
        Self {
            pane,
            title: format!("Line pointer {lp}: {}", id.state().name()),
            status: status(lane, lp, id),
            fields: fields
                .into_iter()
                .filter_map(|(name, value)| Some(Fact::new(name, value?)))
                .collect(),
            flags: tuple.map(|tuple| tuple.header.flag_names()).unwrap_or_default(),
            bytes: tuple.map(parts).unwrap_or_default(),
        }
    }
}

pub fn status(lane: &Lane, lp: OffsetNumber, id: ItemId) -> String {
    let page = &lane.pass.before.page;
    let fate = match (id.state(), lane.fate(lp)) {
        (LpState::Unused, _) => return "Free for the next insert.".to_owned(),
        (LpState::Dead, _) => {
            return "Its tuple is gone, but indexes may still lead here.".to_owned();
        }
        (LpState::Redirect, _) => {
            return format!("Sends the indexes on to pointer {}.", id.target());
        }
        (LpState::Normal, None) => return "Points at nothing that can be a tuple.".to_owned(),
        (LpState::Normal, Some(Fate::Live)) => "Live",
        (LpState::Normal, Some(Fate::Dead)) => "Dead",
        (LpState::Normal, Some(Fate::RecentlyDead)) => "Dead but not yet removable",
    };
    let next = page.hot_successor(lp).map(|next| format!(" HOT-updated to {next}."));
    let (size, offset) = (count(id.length(), "byte"), number(id.offset()));
    format!("{fate}: {size} at offset {offset}.{}", next.unwrap_or_default())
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
