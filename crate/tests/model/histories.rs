//! Random histories with rollbacks, locks and open transactions, against what servers made of them.
//!
//! `npm run verify-histories` points `COMPACTIFY_HISTORIES` at recordings that it has just made.

use crate::support::*;
use compactify::compact::Algorithm;
use compactify::input::{self, Options, read_server_facts, write_server_facts};
use compactify::page::*;
use compactify::vacuum::{check_prediction, first_pass_under, second_pass};
use serde_json::Value as Json;

const FRESH: &str = "COMPACTIFY_HISTORIES";

/// One page of a history.
pub struct Sample {
    pub name: String,
    /// The bytes alone.
    pub bare: HeapPage,
    pub server: ServerFacts,
    pub conditions: Conditions,
    pub after: HeapPage,
}

impl Sample {
    pub fn informed(&self) -> HeapPage {
        let mut page = self.bare.clone();
        page.set_server(self.server.clone());
        page
    }
}

fn cases(kind: &str) -> Vec<Json> {
    let folder = std::env::var(FRESH).unwrap_or(RECORDINGS.to_owned());
    let files = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let files = files.filter(|file| file.file_name().unwrap().to_string_lossy().starts_with(kind));
    let cases: Vec<_> = files.flat_map(|file| cases_in(&std::fs::read(file).unwrap())).collect();
    assert!(!cases.is_empty());
    cases
}

fn major(case: &Json) -> u32 {
    case["postgres"].as_str().unwrap()[..2].parse().unwrap()
}

fn list(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().unwrap().iter()
}

pub fn samples() -> Vec<Sample> {
    let whole = |json: &Json| json.as_u64().unwrap() as u32;
    let mut samples = Vec::new();
    for case in cases("histories-") {
        let mut server = ServerFacts::default();
        for (xid, outcome) in case["transactions"].as_object().unwrap() {
            server
                .transactions
                .set(xid.parse().unwrap(), outcome.as_str().unwrap().parse().unwrap());
        }
        for (id, members) in case["multixacts"].as_object().unwrap() {
            let member = |row: &Json| Member {
                xid: Xid(whole(&row["xid"])),
                mode: row["mode"].as_str().unwrap().parse().unwrap(),
            };
            server.multixacts.set(id.parse().unwrap(), list(members).map(member).collect());
        }
        let options = &case["options"];
        let conditions = Conditions {
            oldest_xmin: Some(Xid(whole(&options["oldestXmin"]))),
            freeze: options["freeze"] == true,
            after_checkpoint: options["afterCheckpoint"] == true,
            indexes: whole(&options["indexes"]),
            ..Conditions::default()
        };
        for (block, pages) in list(&case["before"]).zip(list(&case["after"])).enumerate() {
            let [bare, after] = [pages.0, pages.1].map(|page| page_from(page, major(&case)));
            let name = format!("block {block} of seed {} on {}", case["seed"], major(&case));
            samples.push(Sample { name, bare, server: server.clone(), conditions, after });
        }
    }
    samples
}

pub fn vacuumed_under(page: &HeapPage, conditions: &Conditions) -> HeapPage {
    let algorithm = Algorithm::of(page.version);
    let pruned = first_pass_under(page, algorithm, conditions).unwrap().after;
    second_pass(&pruned, algorithm).unwrap().after
}

#[track_caller]
pub fn assert_exact(page: &HeapPage, conditions: &Conditions, after: &HeapPage, name: &str) {
    let is_exact =
        |page| vacuumed_under(page, conditions).page.0[pd::FLAGS..] == after.page.0[pd::FLAGS..];
    // Which page gets a session's first WAL record is left to chance on a live server.
    let mut otherwise = page.clone();
    otherwise.block = u32::from(page.block == 0);
    let by_chance = || std::env::var(FRESH).is_ok() && is_exact(&otherwise);
    if !is_exact(page) && !by_chance() {
        panic!("{name}: {:#?}", check_prediction(page, conditions, after));
    }
}

fn pointers(page: &HeapPage) -> Vec<(OffsetNumber, ItemId)> {
    page.page.item_ids().collect()
}

#[test]
fn with_the_servers_facts_every_byte_is_the_servers() {
    for sample in samples() {
        let page = sample.informed();
        assert_eq!(page.doubts(), [], "{}", sample.name);
        assert_exact(&page, &sample.conditions, &sample.after, &sample.name);
    }
}

#[test]
fn without_them_a_wrong_pointer_comes_with_a_doubt() {
    for Sample { name, bare, conditions, after, .. } in samples() {
        let guessed = vacuumed_under(&bare, &conditions);
        assert_eq!(guessed.page.problems(), [], "{name}");
        assert!(pointers(&guessed) == pointers(&after) || !bare.doubts().is_empty(), "{name}");
    }
}

#[test]
fn what_the_bytes_prove_is_true() {
    for sample in samples() {
        let informed = sample.informed();
        let [proven, known] = [&sample.bare, &informed].map(|page| Visibility::of(page, None));
        for (lp, tuple) in informed.page.tuples() {
            for outcome in [Visibility::insert_outcome, Visibility::delete_outcome] {
                let (proof, truth) =
                    (outcome(&proven, &tuple.header), outcome(&known, &tuple.header));
                assert!(proof.is_none() || proof == truth, "tuple {lp} of {}", sample.name);
            }
        }
    }
}

#[test]
fn settling_each_doubt_truly_gives_the_servers_pointers() {
    for Sample { name, mut bare, server, conditions, after } in samples() {
        let truth = |doubt: &Doubt| {
            let xid =
                if doubt.multixact { server.updater(doubt.xmax).unwrap().0 } else { doubt.xmax };
            *server.transactions.get(xid).unwrap()
        };
        let can_settle = |doubt: &Doubt| !doubt.multixact || truth(doubt) != Outcome::Committed;
        while let Some(doubt) = bare.doubts().into_iter().find(can_settle) {
            bare.settle(doubt.lps[0], truth(&doubt)).unwrap();
        }
        // A multixact that is left may hide whether its updater is older than the horizon.
        let is_held = server.xids().any(|xid| !xid.precedes(conditions.oldest_xmin.unwrap()));
        if bare.doubts().is_empty() || !is_held {
            assert_eq!(pointers(&vacuumed_under(&bare, &conditions)), pointers(&after), "{name}");
        }
    }
}

#[test]
fn the_facts_survive_being_written_down() {
    for Sample { server, conditions, .. } in samples() {
        let server =
            ServerFacts { conditions: Conditions { freeze: false, ..conditions }, ..server };
        assert_eq!(read_server_facts(&write_server_facts(&server)), Ok(server));
    }
}

#[test]
fn the_querys_output_alone_gives_every_byte() {
    for case in cases("query-").iter().filter(|case| case["name"] != "bypass") {
        for (block, (output, after)) in (0..).zip(list(&case["outputs"]).zip(list(&case["after"])))
        {
            let name = format!("block {block} of {} on {}", case["name"], major(case));
            let opened = input::read(output.as_str().unwrap().as_bytes(), &Options::default());
            let input::Opened { page, source } = opened.expect(&name);
            assert_eq!((page.version.major(), source.block_number), (major(case), block), "{name}");
            assert_eq!((page.doubts(), source.notes), (vec![], vec![]), "{name}");
            let conditions =
                Conditions { freeze: case["freeze"] == true, ..page.server().conditions };
            assert_exact(&page, &conditions, &page_from(after, major(case)), &name);
        }
    }
}
