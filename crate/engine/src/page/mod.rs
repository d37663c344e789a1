//! The 8,192 bytes of a heap page, and typed views of them.
//!
//! [`Page`] is the storage layer (`bufpage.c`): a header, line pointers and opaque items.
//! [`HeapPage`] adds what the heap knows (`heapam.c`): tuples, transactions and HOT chains.
//! Both model a 64-bit little-endian server, whatever machine they run on.

mod bufpage;
mod check;
mod checksum;
pub mod columns;
mod dml;
mod doubt;
mod evidence;
mod heap_page;
pub mod inspect;
mod item_id;
mod prune;
mod row;
mod server;
mod snapshot;
mod tid;
pub mod tuple;
mod varlena;
mod version;
mod visibility;
mod xid;

pub use bufpage::*;
pub use check::{Check, Problem};
pub use dml::Update;
pub use doubt::Doubt;
pub use heap_page::{FREE_SPACE, FROZEN_XMIN, HeapPage, OTHER_ITEMS, REDIRECTS, UNKNOWN_PARTS};
pub use item_id::{ItemId, LpState};
pub use prune::ChainPruning;
pub use row::{Row, Value};
pub use server::{ById, Conditions, Member, MemberMode, Outcome, ServerFacts};
pub use snapshot::Snapshot;
pub use tid::{BlockNumber, MAX_BLOCK_NUMBER, OffsetNumber, Tid};
pub use version::Version;
pub use visibility::{Fate, Pending, Visibility};
pub use xid::Xid;
