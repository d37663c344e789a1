//! The page as pageinspect shows it, with the columns and values of its `json_agg` rows.

use super::tuple::{HEAP_HASOID_OLD, Tuple};
use super::{FROZEN_XMIN, HeapPage, ItemId, LpState, OffsetNumber, Page, REDIRECTS, pd};
use crate::words::hex;
use serde::{Serialize, Serializer};

/// The columns of `heap_page_items()`. The first four are the line pointer.
#[rustfmt::skip]
pub const ITEM_COLUMNS: [&str; 14] = [
    "lp", "lp_off", "lp_flags", "lp_len", "t_xmin", "t_xmax", "t_field3", "t_ctid", "t_infomask2",
    "t_infomask", "t_hoff", "t_bits", "t_oid", "t_data",
];

/// An `lp_off` or `lp_len` that the input did not give. It is serialized as null.
pub const UNKNOWN: usize = usize::MAX;

/// `None` for [`UNKNOWN`].
pub fn known(value: usize) -> Option<usize> {
    (value != UNKNOWN).then_some(value)
}

fn null_if_unknown<S: Serializer>(value: &usize, serializer: S) -> Result<S::Ok, S::Error> {
    known(*value).serialize(serializer)
}

/// A row of `page_header()`. In JavaScript, what a rebuilt page does not know is null.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct PageHeader {
    #[cfg_attr(feature = "javascript", tsify(type = "string | null"))]
    pub lsn: String,
    /// Signed, because the column is a `smallint`.
    #[cfg_attr(feature = "javascript", tsify(type = "number | null"))]
    pub checksum: i16,
    #[cfg_attr(feature = "javascript", tsify(type = "number | null"))]
    pub flags: i16,
    pub lower: usize,
    pub upper: usize,
    pub special: usize,
    pub pagesize: usize,
    pub version: usize,
    #[cfg_attr(feature = "javascript", tsify(type = "string | null"))]
    pub prune_xid: String,
}

/// A row of `heap_page_items()`. The `t_` columns are null where the pointer has no tuple.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct HeapPageItem {
    pub lp: u16,
    #[serde(serialize_with = "null_if_unknown")]
    pub lp_off: usize,
    pub lp_flags: u8,
    #[serde(serialize_with = "null_if_unknown")]
    pub lp_len: usize,
    pub t_xmin: Option<String>,
    pub t_xmax: Option<String>,
    pub t_field3: Option<i32>,
    pub t_ctid: Option<String>,
    pub t_infomask2: Option<u16>,
    pub t_infomask: Option<u16>,
    pub t_hoff: Option<u8>,
    pub t_bits: Option<String>,
    pub t_oid: Option<String>,
    pub t_data: Option<String>,
}

pub fn page_header(page: &Page) -> PageHeader {
    PageHeader {
        lsn: format!("{:X}/{:X}", page.u32_at(pd::LSN), page.u32_at(pd::LSN + 4)),
        checksum: page.u16_at(pd::CHECKSUM) as i16,
        flags: page.u16_at(pd::FLAGS) as i16,
        lower: page.lower(),
        upper: page.upper(),
        special: page.special(),
        pagesize: page.page_size(),
        version: page.layout_version(),
        prune_xid: page.prune_xid().0.to_string(),
    }
}

pub fn heap_page_items(page: &Page) -> Vec<HeapPageItem> {
    page.item_ids().map(|(lp, id)| heap_page_item(lp, id, page.item(lp))).collect()
}

impl HeapPage {
    /// [`heap_page_items`] for the pointers that are [listed](HeapPage::is_listed), with null for
    /// what is [unknown](HeapPage::unknown).
    pub fn items(&self) -> Vec<HeapPageItem> {
        let mut items = heap_page_items(&self.page);
        items.retain(|item| self.is_listed(item.lp));
        for item in &mut items {
            macro_rules! forget_unknown {
                ($($column:ident)*) => { $(item.$column.take_if(|_| !self.knows(stringify!($column)));)* };
            }
            forget_unknown!(t_xmin t_xmax t_field3 t_ctid t_infomask2 t_infomask t_hoff t_bits t_oid t_data);
            (item.lp_off, item.lp_len) = self.place(self.page.item_id(item.lp));
            let is_frozen = self.page.item(item.lp).is_some_and(|tuple| tuple.header.is_frozen());
            item.t_xmin.take_if(|_| is_frozen && !self.knows(FROZEN_XMIN));
        }
        items
    }

    /// The pointer's `lp_off` and `lp_len`, each of which may be [`UNKNOWN`].
    pub fn place(&self, id: ItemId) -> (usize, usize) {
        let known = |part, value| if self.knows(part) { value } else { UNKNOWN };
        match id.state() {
            LpState::Normal => (known("lp_off", id.offset()), known("lp_len", id.length())),
            LpState::Redirect => (known(REDIRECTS, id.offset()), id.length()),
            LpState::Unused | LpState::Dead => (id.offset(), id.length()),
        }
    }
}

pub fn heap_page_item(lp: OffsetNumber, id: ItemId, tuple: Option<Tuple<'_>>) -> HeapPageItem {
    let header = tuple.map(|tuple| tuple.header);
    HeapPageItem {
        lp,
        lp_off: id.offset(),
        lp_flags: id.state() as u8,
        lp_len: id.length(),
        t_xmin: header.map(|header| header.xmin.0.to_string()),
        t_xmax: header.map(|header| header.xmax.0.to_string()),
        t_field3: header.map(|header| header.field3 as i32),
        t_ctid: header.map(|header| header.ctid.to_string()),
        t_infomask2: header.map(|header| header.infomask2),
        t_infomask: header.map(|header| header.infomask),
        t_hoff: header.map(|header| header.hoff),
        t_bits: tuple.and_then(|tuple| tuple.null_bitmap()).map(bits),
        t_oid: tuple.and_then(oid).map(|oid| oid.to_string()),
        t_data: tuple.and_then(|tuple| tuple.data()).map(|data| format!("\\x{}", hex(data))),
    }
}

/// The first column's bit comes first.
fn bits(bitmap: &[u8]) -> String {
    bitmap.iter().map(|byte| format!("{:08b}", byte.reverse_bits())).collect()
}

/// Tables made `WITH OIDS` before version 12 keep one at the end of the header.
fn oid(tuple: Tuple<'_>) -> Option<u32> {
    let header = &tuple.bytes[..tuple.bytes.len() - tuple.data()?.len()];
    let oid = header.last_chunk().filter(|_| tuple.header.has(HEAP_HASOID_OLD))?;
    Some(u32::from_le_bytes(*oid))
}
