//! Whole files: block numbers, checksums and the survey.

use crate::input::read;
use crate::support::*;
use compactify::input::{self, BlockKind, BlockNumberFrom, Options, Survey};
use compactify::page::{BLCKSZ, LpState, Version};
use compactify::vacuum::first_pass;

#[test]
fn a_tables_file_opens_at_any_block_with_the_servers_checksum() {
    let file = recording("forms/table.bin");
    for (block, bytes) in (0..).zip(file.chunks(BLCKSZ)) {
        // Cut out of its file, a block still has its number in its tuples.
        for opened in [read(&file, block).unwrap(), read(bytes, 0).unwrap()] {
            assert!(opened.page.page.0 == bytes);
            assert_eq!((opened.page.block, opened.source.block_number), (block, block));
            let checksum = opened.source.checksum.unwrap();
            assert_eq!(checksum.stored, checksum.calculated);
            assert_eq!(opened.source.notes, [""; 0]);
        }
    }
    assert_refused(read(&file, 3), "3 blocks");
    assert_refused(read(&file[..BLCKSZ + 100], 1), "100 of a page's 8,192 bytes");
    assert!(read(&file[..BLCKSZ + 100], 0).unwrap().source.notes[0].contains("cut short"));
}

#[test]
fn a_checksum_for_another_block_is_a_note_and_no_problem() {
    let file = recording("forms/table.bin");
    let image = "00000001-00000000-01768E70.1663.5.16384.7_main";
    for (file_name, block_number, block, number, from) in [
        ("base/5/16384.1", None, 2, 131_074, BlockNumberFrom::FileName),
        (image, None, 0, 7, BlockNumberFrom::FileName),
        ("16384.1", Some(9), 2, 9, BlockNumberFrom::Option),
    ] {
        let options =
            Options { block, block_number, file_name: Some(file_name), ..Options::default() };
        let opened = input::read(&file, &options).unwrap();
        assert_eq!((opened.source.block_number, opened.source.block_number_from), (number, from));
        assert!(opened.source.notes.last().unwrap().contains("Checksum mismatch: stored"));
        assert_eq!(opened.page.page.problems(), []);
    }
}

#[test]
fn the_commands_fetch_a_block_from_its_segment() {
    let [query, command] = input::fetch_commands("t", 131_074);
    assert!(query.ends_with("get_raw_page('t', 131074);"));
    assert!(command.contains(".1\" bs=8192 skip=2 count=1"));
}

#[test]
fn the_survey_agrees_with_pruning_each_page() {
    let cases = recorded_cases("pages-pg18");
    let file: Vec<u8> = cases.iter().flat_map(|case| unhex(&case["before"])).collect();
    let mut survey = Survey::new(Version::DEFAULT, Some(0));
    let blocks: Vec<_> = file.chunks(5000).flat_map(|slice| survey.add(slice)).collect();
    assert_eq!(blocks.len(), cases.len());

    for moved in &survey.totals().bytes_moved {
        let mut bytes_moved = 0;
        for (case, block) in cases.iter().zip(&blocks) {
            let page = page_from(&case["before"], 18);
            let trace = first_pass(&page, moved.algorithm, None).unwrap().trace();
            let pruned = page_from(&case["pruned"], 18).page;
            assert_eq!(block.dead_offsets, Vec::from_iter(pruned.pointers_in(LpState::Dead)));
            assert_eq!(
                (block.live, block.bytes_freed),
                (page.live_tuples().len(), trace.bytes_freed)
            );
            bytes_moved += trace.bytes_moved as u64;
        }
        assert_eq!(moved.bytes, bytes_moved);
    }
}

#[test]
fn the_survey_goes_on_past_bad_blocks() {
    let mut file = recording("forms/table.bin");
    file[BLCKSZ + 24] ^= 1;
    file.extend([vec![0; BLCKSZ], recording("forms/not-heap/gin.bin"), vec![1; 100]].concat());
    let mut survey = Survey::new(Version::DEFAULT, None);
    let blocks = survey.add(&file);
    let kinds: Vec<_> = blocks.iter().map(|block| block.kind).collect();
    use BlockKind::*;
    assert_eq!(kinds, [Heap, Damaged, Heap, New, Other]);
    assert_eq!([0, 1, 2].map(|block| blocks[block].checksum_mismatch), [false, true, false]);
    assert_eq!(survey.totals().trailing_bytes, 100);
}
