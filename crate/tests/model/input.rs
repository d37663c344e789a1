//! The readers, on what real tools printed and on what people make of it.

use crate::support::*;
use compactify::error::Result;
use compactify::input::{self, MAX_TEXT_BYTES, Opened, Options};
use compactify::page::{BLCKSZ, Page, pd};
use compactify::words::hex;
use proptest::prelude::*;
use proptest::sample::Index;

pub fn read(input: impl AsRef<[u8]>, block: u32) -> Result<Opened> {
    input::read(input.as_ref(), &Options { block, ..Options::default() })
}

pub fn form(path: &str) -> String {
    String::from_utf8(recording(&format!("forms/{path}.txt"))).unwrap()
}

/// Each name and text in a folder of recorded forms.
pub fn forms(folder: &str) -> Vec<(String, String)> {
    let folder = format!("{}/../recordings/forms/{folder}", env!("CARGO_MANIFEST_DIR"));
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let named = |path: std::path::PathBuf| {
        Some((path.file_stem()?.to_str()?.to_owned(), std::fs::read_to_string(path).ok()?))
    };
    let mut forms: Vec<_> = paths.filter_map(named).collect();
    forms.sort();
    forms
}

fn each_line(text: &str, edit: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| edit(line) + "\n").collect()
}

pub fn wrapped_by_terminal(text: &str, width: usize) -> String {
    each_line(text, |line| {
        let characters: Vec<char> = line.chars().collect();
        characters.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n")
    })
}

/// `text` in the ways that people pass it on.
pub fn passed_on(text: &str) -> Vec<Vec<u8>> {
    let quoted = each_line(text, |line| format!("> > {line}").trim_end().to_owned());
    let texts = [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        format!(
            "Block 5:\n```\ndb=# \\x\ndb=# select lp, lp_off, lp_len from t;\n{text}db=# \n```\n(END)"
        ),
        format!(
            "You wrote:\n> > It is in /var/lib/postgresql/data/base/16384/16385\n{quoted}\nThanks, all"
        ),
        each_line(text, |line| format!("    {line}")),
        each_line(text, |line| format!("\x1b[1;32m{line}\x1b[0m")),
    ];
    let utf16 = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|unit| text.encode_utf16().flat_map(unit).collect());
    texts.map(String::into_bytes).into_iter().chain(utf16).collect()
}

#[track_caller]
fn assert_is_the_page(input: impl AsRef<[u8]>, name: &str) {
    let opened = read(input, 0).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert!(opened.page.page.0[..] == recording("forms/page.bin"), "{name}");
}

#[test]
fn every_whole_form_gives_the_exact_bytes() {
    assert_is_the_page(recording("forms/whole/windows-utf16.txt"), "UTF-16");
    let forms = forms("whole");
    assert_eq!(forms.len(), 28);
    for (name, text) in forms {
        for (way, input) in passed_on(&text).into_iter().enumerate() {
            assert_is_the_page(input, &format!("{name}, way {way}"));
        }
        if name.starts_with("psql") && !name.ends_with("wrapped") {
            for width in [57, 80, 132] {
                assert_is_the_page(
                    wrapped_by_terminal(&text, width),
                    &format!("{name} at {width}"),
                );
            }
        }
    }
}

#[test]
fn one_result_may_hold_several_pages_and_their_numbers() {
    let file = recording("forms/table.bin");
    let row = |(blkno, page)| format!(" {blkno} | \\x{}\n", hex(page));
    let rows: String = (40..).zip(file.chunks(BLCKSZ)).map(row).collect();
    let text = format!(" blkno | get_raw_page\n---+---\n{}", &rows[..rows.len() - 101]);
    let Opened { page, source } = read(&text, 1).unwrap();
    assert!(page.page.0 == file[BLCKSZ..2 * BLCKSZ]);
    assert_eq!((source.blocks, source.block_number), (3, 41));
    assert!(source.notes[0].contains("Block 2 of the input cannot be read"));
    assert_refused(read(&text, 2), "16,284 of 16,384 hex digits");
    assert_refused(read(&text, 3), "3 blocks");
}

#[test]
fn a_star_repeats_any_line_and_offsets_may_start_late() {
    let header = hex(&Page::empty().0[..32]);
    let text = format!("0000a000: {header}\n0000a020: {}\n*\n0000c000\n", "aa".repeat(32));
    let Opened { page, source } = read(text, 0).unwrap();
    assert!(page.page.0[32..].iter().all(|&byte| byte == 0xaa));
    assert_eq!(source.block_number, 5);
}

#[test]
fn a_broken_form_is_refused_with_its_cause() {
    let without = |name: &str, skipped: std::ops::Range<usize>| -> String {
        let text = form(name);
        let kept = text.split_inclusive('\n').enumerate().filter(|(at, _)| !skipped.contains(at));
        kept.map(|(_, line)| line).collect()
    };
    let unaligned = form("whole/psql-unaligned");
    for (text, cause) in [
        (String::new(), "empty"),
        ("hello".to_owned(), "holds no page"),
        ("ERROR:  relation \"t\" does not exist".to_owned(), "does not exist"),
        (unaligned[..312].to_owned(), "310 of 16,384 hex digits"),
        (unaligned.replacen("9f", "9f00", 1), "16,386 hex digits"),
        (unaligned.replacen("9f", "9g", 1), "\"g\" after 51"),
        (without("whole/xxd", 100..101), "breaks off after 1,600 bytes"),
        (without("whole/xxd", 100..600), "1,600 of a page's 8,192 bytes"),
        (without("whole/xxd", 0..2), "32 bytes into a block"),
        (without("whole/base64", 9..10), "8,135 of a page's 8,192 bytes"),
        (without("whole/psql-escape-wrapped", 9..10), "of a page's 8,192 bytes"),
        (without("whole/pg_filedump-raw", 50..51), "8,176 bytes"),
        ("0000000 0000 0000\n*\n7777777770\n".to_owned(), "more than 64 MB"),
        ("0".repeat(MAX_TEXT_BYTES + 1), "limit of 64 MB"),
    ] {
        assert_refused(read(text, 0), cause);
    }
    assert_refused(read(recording("forms/whole/page.bin.gz"), 0), "gzip");
}

#[test]
fn other_pages_are_named() {
    for (name, kind) in [
        ("brin", "BRIN"),
        ("btree-leaf", "B-tree"),
        ("btree-meta", "B-tree"),
        ("free-space-map", "a free space map,"),
        ("gin", "GIN"),
        ("gist", "a GiST"),
        ("hash", "hash"),
        ("sequence", "sequence"),
        ("sp-gist", "SP-GiST"),
        ("visibility-map", "of a visibility map"),
    ] {
        let page = recording(&format!("forms/not-heap/{name}.bin"));
        assert_refused(read(&page, 0), kind);
        assert_refused(read(hex(&page), 0), kind);
    }
    for (word, cause) in [([4, 0x40], "16 KB"), ([3, 0x20], "version 3"), ([0x20, 4], "big-endian")]
    {
        let mut page = recording("forms/page.bin");
        page[pd::PAGESIZE_VERSION..][..2].copy_from_slice(&word);
        assert_refused(read(page, 0), cause);
    }
    assert_refused(read(form("not-heap/items-of-btree"), 0), "index page");
    assert_refused(read([3; BLCKSZ], 0), "not an 8 KB PostgreSQL page");
}

#[test]
fn only_zeros_are_a_new_block() {
    let od = format!("0000000{}\n*\n0020000\n", " 000000".repeat(8));
    assert_eq!(read(od, 0).unwrap().source.blocks, 1);
    let mut page = Page::NEW;
    assert_eq!(read(hex(&page.0), 0).unwrap().page.page.problems(), []);
    page.0[5000] = 1;
    assert_ne!(read(page.0, 0).unwrap().page.page.problems(), []);
}

#[test]
fn a_mangled_form_opens_or_is_refused_and_then_keeps_its_tuples() {
    let forms = [forms("whole"), forms("partial")].concat();
    let scraps =
        ["", "\n", "*\n", "|", "\"", "\\", "é", "0", "99999999999", " ", ",", ".", "-", "="];
    let edit = (
        any::<Index>(),
        prop_oneof![0..3usize, 0..3000usize],
        prop::sample::select(scraps.to_vec()),
    );
    proptest!(seeded(1500), |(which: Index, edits in prop::collection::vec(edit, 1..5))| {
        let mut bytes = which.get(&forms).1.clone().into_bytes();
        for (at, length, scrap) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + length), scrap.bytes());
        }
        match read(bytes, 0) {
            Err(error) => prop_assert!(error.0.contains(". "), "no remedy in: {error}"),
            Ok(Opened { page, .. }) if page.page.problems().is_empty() => {
                for (lp, tuple) in vacuumed(&page).page.tuples() {
                    prop_assert_eq!(lasting(tuple), lasting(page.page.tuple(lp).unwrap()));
                }
            }
            Ok(Opened { page, .. }) => prop_assert!(page.ensure_sound().is_err()),
        }
    });
}
