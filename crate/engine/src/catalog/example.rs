//! Builds `pg_class` pages. The columns that nothing here reads are left zero.

use super::{Horizon, Layout, PgClass, RELNAME, Server};
use crate::page::tuple::*;
use crate::page::{Page, Tid, Xid, maxalign};

/// `relacl`, `reloptions` and `relpartbound` are null, so the header has a bitmap.
const NULL_COLUMNS: usize = 3;
const HOFF: usize = 32;
const FIRST_NORMAL_OBJECT_ID: u32 = 16_384;
const NO_IDS: Horizon = Horizon { xid: Xid::INVALID, multi: 0 };

pub struct Builder {
    pub class: PgClass,
    oid: u32,
}

impl Builder {
    pub fn new(layout: Layout) -> Self {
        Self { class: PgClass { pages: Vec::new(), layout }, oid: FIRST_NORMAL_OBJECT_ID }
    }

    pub(super) fn tuple_size(&self) -> usize {
        HOFF + self.class.layout.size()
    }

    /// Appends a frozen row. A name is cut to the 63 bytes that PostgreSQL keeps.
    pub fn add(&mut self, name: &str, relkind: u8, horizon: Horizon) -> Tid {
        self.add_row(name, relkind, horizon, 0)
    }

    fn add_row(&mut self, name: &str, relkind: u8, horizon: Horizon, reltoastrelid: u32) -> Tid {
        let mut tuple = vec![0; self.tuple_size()];
        let PgClass { pages, layout } = &mut self.class;
        if pages.last().is_none_or(|page| page.heap_free_space() < maxalign(tuple.len())) {
            pages.push(Page::empty());
        }
        let block = pages.len() - 1;
        let tid = Tid::new(block as u32, pages[block].next_offset());
        let header = TupleHeader {
            xmin: Xid::FIRST_NORMAL,
            xmax: Xid::INVALID,
            field3: 0,
            ctid: tid,
            infomask2: layout.natts() as u16,
            infomask: HEAP_HASNULL | HEAP_XMIN_FROZEN | HEAP_XMAX_INVALID,
            hoff: HOFF as u8,
        };
        header.write(&mut tuple);
        let present = (1u64 << (layout.natts() - NULL_COLUMNS)) - 1;
        tuple[HEADER_SIZE..][..8].copy_from_slice(&present.to_le_bytes());

        let data = &mut tuple[HOFF..];
        let name = &name.as_bytes()[..name.len().min(RELNAME.len() - 1)];
        data[..RELNAME.start].copy_from_slice(&self.oid.to_le_bytes());
        data[RELNAME][..name.len()].copy_from_slice(name);
        (data[layout.relpersistence()], data[layout.relkind()]) = (b'p', relkind);
        data[layout.reltoastrelid()..][..4].copy_from_slice(&reltoastrelid.to_le_bytes());
        layout.write_horizon(data, horizon);
        pages[block].add_item(tid.offset, &tuple);
        self.oid += 1;
        tid
    }

    /// A table with its primary key, and with a TOAST table and its index if `toast` has values.
    pub(super) fn table(&mut self, name: &str, horizon: Horizon, toast: Option<Horizon>) -> Tid {
        let toast_name = format!("pg_toast_{}", self.oid);
        // The primary key comes between the two.
        let toast_oid = toast.map_or(0, |_| self.oid + 2);
        let tid = self.add_row(name, b'r', horizon, toast_oid);
        self.add(&format!("{name}_pkey"), b'i', NO_IDS);
        if let Some(toast) = toast {
            self.add(&toast_name, b't', toast);
            self.add(&format!("{toast_name}_index"), b'i', NO_IDS);
        }
        tid
    }

    fn drop_row(&mut self, tid: Tid, xmax: Xid) {
        self.class.pages[tid.block as usize].edit_header(tid.offset, |header| {
            header.xmax = xmax;
            header.infomask ^= HEAP_XMAX_INVALID | HEAP_XMAX_COMMITTED;
        });
    }
}

/// A shop whose counter has wrapped around. Its oldest table has just been dropped.
pub fn example() -> (PgClass, Server) {
    const NEXT: Horizon = Horizon { xid: Xid(700_000_000), multi: 9_000 };
    const DROPPED_AGE: u32 = 1_900;
    let aged = |millions: u32| Horizon {
        xid: Xid(NEXT.xid.0.wrapping_sub(millions * 1_000_000)),
        multi: NEXT.multi - millions * 4,
    };

    let mut builder = Builder::new(Layout::From18);
    builder.table("customers", aged(120), Some(aged(185)));
    builder.add("active_customers", b'v', NO_IDS);
    builder.table("orders", aged(430), None);
    builder.add("orders_id_seq", b'S', NO_IDS);
    builder.table("products", aged(60), Some(aged(610)));
    builder.add("events", b'p', NO_IDS);
    for week in 1..=40 {
        builder.table(&format!("events_week_{week}"), aged(8 + week * week * 37 % 340), None);
        match week {
            9 => _ = builder.add("sales_by_month", b'm', aged(880)),
            17 => {
                let dropped = builder.add("import_2019", b'r', aged(DROPPED_AGE));
                builder.drop_row(dropped, Xid(NEXT.xid.0 - 1));
            }
            22 => _ = builder.table("invoices", aged(1_150), Some(aged(250))),
            33 => _ = builder.table("audit_log", aged(1_560), None),
            _ => {}
        }
    }
    (builder.class, Server { next: NEXT, current: Some(aged(DROPPED_AGE)) })
}
