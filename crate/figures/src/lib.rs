//! One folder for each element, named like its tag. No figure imports another.

pub mod catalog_scan;
pub mod compaction_map;
pub mod heap_page;
pub mod store_race;
pub mod story;
pub mod tid_lookup;
pub mod tid_store;
pub mod tuple_order;
pub mod vacuum;
