//! The reader, on what real tools printed.

use crate::support::*;
use compactify::error::Result;
use compactify::page::{BLCKSZ, HeapPage, Version};

fn open(input: &[u8], block: u32) -> Result<HeapPage> {
    compactify::input::open(input, block, Version::LATEST)
}

#[test]
fn get_raw_page_output_gives_the_exact_bytes() {
    let psql = [
        "aligned",
        "unaligned",
        "expanded",
        "csv",
        "wrapped",
        "unicode-border",
        "echoed-query",
        "copy",
        "json",
    ];
    let names =
        psql.map(|form| format!("psql-{form}")).into_iter().chain(["windows-utf16".to_owned()]);
    for name in names {
        let page = open(&recording(&format!("forms/whole/{name}.txt")), 0).unwrap();
        assert!(page.page.0[..] == recording("forms/page.bin"), "{name}");
    }
}

#[test]
fn a_tables_file_opens_at_any_block() {
    let file = recording("forms/table.bin");
    let page = open(&file, 2).unwrap();
    assert!(page.page.0 == file[2 * BLCKSZ..]);
    assert_eq!(page.block, 2);
    assert_refused(open(&file, 3), "3 blocks");
    assert_refused(open(&file[..BLCKSZ + 100], 1), "100 of a page's 8,192 bytes");
}

#[test]
fn anything_else_is_refused_with_its_cause() {
    assert_refused(open(b"", 0), "empty");
    assert_refused(open(b"hello", 0), "holds no page");
    assert_refused(open(&recording("forms/whole/psql-unaligned.txt")[..312], 0), "310 hex digits");
    assert_refused(open(&recording("forms/partial/items-aligned.txt"), 0), "heap_page_items");
    assert_refused(open(&[7; BLCKSZ], 0), "not an 8 KB PostgreSQL page");
    for name in [
        "brin",
        "btree-leaf",
        "btree-meta",
        "free-space-map",
        "gin",
        "hash",
        "sequence",
        "visibility-map",
    ] {
        assert_refused(
            open(&recording(&format!("forms/not-heap/{name}.bin")), 0),
            "not a heap page",
        );
    }
}
