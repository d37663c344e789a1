//! Reading stories. Recording them, and the model against a live server, are in test/api.

use crate::support::recording;
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use compactify::compact::Algorithm;
use compactify::observer::Unobserved;
use compactify::page::Tid;
use compactify::random::Random;
use compactify::story::*;
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib};

/// Its script lies beside it.
fn pinned_text() -> String {
    String::from_utf8(recording("stories/format-1.story")).unwrap()
}

fn pinned() -> Story {
    pinned_text().parse().unwrap()
}

fn tids(list: &[(u32, u16)]) -> Vec<Tid> {
    list.iter().map(|&(block, lp)| Tid::new(block, lp)).collect()
}

fn rows(moment: Moment) -> Vec<String> {
    let row = |version: TupleVersion| {
        let page = moment.page(version.tid.block).unwrap();
        let fields = moment.table().unwrap().layout.values(&page, version.tid.offset);
        let shown = fields.into_iter().filter(|field| field.name != "padding");
        let values: Vec<_> = shown.map(|field| field.text.unwrap_or_default()).collect();
        format!("{} #{} {} {}", version.tid, version.row.0, values.join("|"), version.state.name())
    };
    moment.versions().map(row).collect()
}

#[test]
fn a_story_of_format_1_opens_whole() {
    let story = pinned();
    assert_eq!((story.major(), story.is_from_own_server()), (19, false));
    let steps = story.steps();
    assert_eq!(steps.iter().position(|step| !step.hidden), Some(3));
    assert_eq!(steps[3].comment.as_deref(), Some("Three rows, of which “one” has no mood."));
    assert_eq!((steps[6].session.as_str(), steps[6].tag.as_str()), ("reader", "SELECT 3"));
    assert_eq!(steps[6].result.rows[2], [Some("3".to_owned()), None]);
    assert_eq!(steps[9].error.as_ref().unwrap().detail, "Key (id)=(1) already exists.");
    assert!(steps[10].notices[0].starts_with("INFO: vacuuming"));
    let highlights = [6, 7, 11, 12].map(|step| story.at(step).unwrap().direction("highlight"));
    assert_eq!(highlights, [None, Some("id = 2"), Some("id = 2"), None]);

    let busiest = story.at(9).unwrap();
    assert_eq!(
        rows(busiest),
        [
            "(0,2) #1 2|sad recently dead",
            "(0,3) #2 3| recently dead",
            "(0,4) #0 1|glad live",
            "(0,5) #1 2|glad live",
            "(1,1) #2 3|glad live",
            "(1,2) #3 1|sad rolled back",
        ]
    );
    let index = busiest.indexes().nth(1).unwrap();
    let entries: Vec<_> =
        index.entries_at(9).map(|e| format!("{}{}", index.key(e), e.tid)).collect();
    assert_eq!(entries, ["glad(0,1)", "glad(0,5)", "glad(1,1)", "sad(0,2)", "NULL(0,3)"]);
    let frozen = &story.at(13).unwrap().blocks()[0];
    assert_eq!((frozen.free_space, frozen.all_visible, frozen.all_frozen), (4256, true, true));
    assert_eq!(
        rows(story.at(14).unwrap()),
        ["(0,4) #0 1|glad|Oslo live", "(0,5) #1 2|glad|Oslo live"]
    );
}

#[test]
fn a_session_sees_the_versions_of_its_snapshot() {
    let story = pinned();
    let moment = story.at(9).unwrap();
    let reader = moment.holder().unwrap();
    assert_eq!((reader.name.as_str(), reader.began_at, reader.snapshot_at), ("reader", 5, Some(6)));
    let seen = |session| -> Vec<_> {
        moment.versions().map(|v| v.tid).filter(|&tid| moment.sees(session, tid)).collect()
    };
    assert_eq!(seen(Some(reader)), tids(&[(0, 2), (0, 3), (0, 4)]));
    assert_eq!(seen(None), tids(&[(0, 4), (0, 5), (1, 1)]));
    assert_eq!(moment.version(Tid::new(0, 2)).unwrap().lockers, [reader.xid.unwrap()]);
}

#[test]
fn each_step_says_what_it_changed() {
    let story = pinned();
    let changes = |step| story.at(step).unwrap().changes();
    assert_eq!(changes(3).inserted, tids(&[(0, 1), (0, 2), (0, 3)]));
    assert_eq!((changes(4).updated[0].is_hot, changes(4).entries_added), (true, 0));
    assert_eq!((changes(6).removed, changes(6).locked.len()), (tids(&[(0, 1)]), 3));
    let moved = changes(8);
    assert_eq!(
        (moved.updated[0].old, moved.updated[0].new),
        (Some(Tid::new(0, 3)), Tid::new(1, 1))
    );
    assert_eq!((moved.file, moved.entries_added), (FileChange::Grew, 2));
    assert_eq!(changes(11).committed.len(), 1);
    assert_eq!(changes(12).deleted, tids(&[(1, 1)]));
    assert_eq!((changes(13).file, changes(13).frozen.len()), (FileChange::CutShort, 2));
    let FileChange::Rewritten(copied) = changes(15).file else { panic!("not rewritten") };
    assert!(copied.len() == 2 && copied.contains(&(Tid::new(0, 4), Tid::new(0, 1))));
}

#[test]
fn every_prune_is_replayed_by_every_algorithm() {
    let story = pinned();
    let pruned: Vec<_> = (story.moments())
        .flat_map(|moment| moment.changes().pruned.into_iter().map(move |block| (moment, block)))
        .collect();
    let places: Vec<_> = pruned.iter().map(|(moment, block)| (moment.number(), *block)).collect();
    assert_eq!(places, [(6, 0), (10, 1), (12, 0), (13, 1)]);
    for (moment, block) in pruned {
        let own = moment.replay(block, Algorithm::Pg14).unwrap().trace();
        for &algorithm in Algorithm::ALL {
            let trace = moment.replay(block, algorithm).unwrap().trace();
            assert_eq!((trace.bytes_freed, trace.lower_bound), (own.bytes_freed, own.lower_bound));
        }
    }
}

#[test]
fn the_store_finds_exactly_the_entries_that_vacuum_removed() {
    let story = pinned();
    let vacuum = story.at(13).unwrap();
    let dead = vacuum.dead_items().unwrap();
    assert_eq!((&dead.tids, dead.are_freed), (&tids(&[(0, 2), (0, 3), (1, 1)]), true));
    let store = dead.store().unwrap();
    for entry in vacuum.indexes().flat_map(|index| index.entries_at(12)) {
        assert_eq!(store.lookup(entry.tid, &mut Unobserved), entry.lifetime.end == Some(13));
    }
    assert_eq!(story.at(12).unwrap().dead_items(), None);
}

#[test]
fn a_story_may_be_wrapped_but_not_cut() {
    let text = pinned_text();
    let lines: Vec<_> = text.as_bytes().chunks(60).map(String::from_utf8_lossy).collect();
    let wrapped = format!("\u{feff}\r\n  {}", lines.join("\r\n\t"));
    assert_eq!(wrapped.parse::<Story>().unwrap().steps().len(), 16);

    let refusal = |text: &str| text.parse::<Story>().unwrap_err().0;
    assert!(refusal(&text[..text.len() - 40]).contains("cut short"));
    assert!(refusal(&text.replacen('A', "B", 1)).contains("have changed"));
    assert!(refusal(&text.replacen("story1", "story2", 1)).contains("later release"));
    assert!(refusal("SELECT 1.5;").contains("not a story"));
}

#[test]
fn a_body_of_any_bytes_is_read_or_refused() {
    let packed = URL_SAFE_NO_PAD.decode(pinned_text().trim().strip_prefix("pgstory1.").unwrap());
    let body = decompress_to_vec_zlib(&packed.unwrap()).unwrap();
    // The rows' padding is most of the body, and means nothing.
    let places: Vec<_> = (1..body.len()).filter(|&at| body[at] != body[at - 1]).collect();
    let mut random = Random::new(1);
    let mut opened = 0;
    for _ in 0..400 {
        let mut body = body.clone();
        body[places[random.below(places.len())]] ^= 1 << random.below(8);
        let text = format!("pgstory1.{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&body, 1)));
        let Ok(story) = text.parse::<Story>() else { continue };
        opened += 1;
        for moment in story.moments() {
            moment.account();
            rows(moment);
            moment.dead_items().map(|dead| dead.store());
            for index in moment.indexes() {
                index.entries.iter().for_each(|entry| drop(index.key(entry)));
            }
        }
    }
    assert!((50..350).contains(&opened), "{opened}");
}
