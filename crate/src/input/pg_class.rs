//! Opens the reader's own `pg_class`: its file, or a listing of its rows.

mod listed;

pub use listed::ClassListing;

use super::units::MB;
use super::{Options, is_text, read_slice};
use crate::error::{Error, Result, refuse};
use crate::page::{BLCKSZ, Version};
use crate::vacuum::catalog::PgClass;

/// The file is in memory twice while it is read. This much holds about 1.4 million rows.
pub const MAX_PG_CLASS_BYTES: usize = 256 * MB;
const REMEDY: &str = "Open the file that this names: SELECT pg_relation_filepath('pg_class');";

pub fn read_pg_class(file: &[u8], version: Option<Version>) -> Result<PgClass> {
    match file.len() {
        0 => refuse!("The file is empty. {REMEDY}"),
        length if length > MAX_PG_CLASS_BYTES => {
            refuse!("The file is larger than the limit of 256 MB.")
        }
        _ if is_text(file) => refuse!(
            "This is text, not the pages of pg_class, nor a listing with the columns relname and \
             relfrozenxid or age. {REMEDY}"
        ),
        _ => {}
    }
    let mut pages = Vec::with_capacity(file.len() / BLCKSZ);
    for (block, bytes) in (0..).zip(file.chunks(BLCKSZ)) {
        let blame = |Error(cause)| Error(format!("This is no pg_class at block {block}. {cause}"));
        let options = Options { block, ..Options::default() };
        let opened = read_slice(bytes, file.len() as u64, &options).map_err(blame)?;
        pages.push(*opened.page.page);
    }
    PgClass::new(pages, version)
}
