//! Why a server left another page. A cause counts once the model, run with it, gives that page.

use super::differences::{Difference, Kind, differences};
use super::scenario::Scenario;
use crate::error::Result;
use crate::page::tuple::{HEAP_XMAX_IS_MULTI, Tuple};
use crate::page::*;

/// The search is greedy, and stays quick within these bounds.
const MOST_CAUSES: usize = 12;
const MOST_SUSPECT_TUPLES: usize = 8;

const ENDINGS: [(Outcome, &str); 2] =
    [(Outcome::Committed, "committed"), (Outcome::Aborted, "rolled back")];
const SKIPPED_INDEXES: &str = "VACUUM pruned the page but skipped the indexes, so the dead \
    pointers are still LP_DEAD. From PostgreSQL 14 it does that by itself when under 2% of the \
    table's pages have any. VACUUM (INDEX_CLEANUP ON) frees them.";
const UNCHANGED: &str = "This is the page as it was before, but for any hints that a reader has \
    set. VACUUM has not run, or an open snapshot let it remove nothing, or it passed over a page \
    that was in use. A table's file also lags behind until a CHECKPOINT.";
const SKIPPED_PAGE: &str = "This is the page as it was before. It was all visible already, and \
    the visibility map lets VACUUM pass over such pages. VACUUM (DISABLE_PAGE_SKIPPING) visits them.";

/// A change to a scenario, and how to say it. Another on the same `topic` replaces it.
struct Cause {
    topic: Topic,
    text: String,
    scenario: Scenario,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    Indexes,
    Freezing,
    Multixacts,
    Horizon,
    Version,
    Transaction(u32),
    AllRunning,
}

/// The causes, and whether they account for every difference.
pub fn find(expected: Scenario, after: &HeapPage) -> Result<(Vec<String>, bool)> {
    let before = expected.before.clone();
    let changes = differences(&before, after);
    if changes.is_empty() {
        let cause = if before.page.has_flag(PD_ALL_VISIBLE) { SKIPPED_PAGE } else { UNCHANGED };
        return Ok((vec![cause.to_owned()], false));
    }
    // Hints tell how transactions ended, but not that any VACUUM ran.
    let is_only_read =
        changes.iter().all(|change| change.kind == Kind::Hint && change.lp.is_some());
    let is_provable = |cause: &Cause| {
        !is_only_read || matches!(cause.topic, Topic::Transaction(_) | Topic::AllRunning)
    };
    let mut left = differences(&expected.run()?, after);
    let (mut scenario, mut causes) = (expected, Vec::<(Topic, String)>::new());
    for _ in 0..MOST_CAUSES {
        let mut best: Option<(Cause, Vec<Difference>)> = None;
        for cause in suspects(&scenario, &left).into_iter().filter(is_provable) {
            let rest = differences(&cause.scenario.run()?, after);
            if distance(&rest) < distance(best.as_ref().map_or(&left, |(_, rest)| rest)) {
                best = Some((cause, rest));
            }
        }
        let Some((cause, rest)) = best else { break };
        causes.retain(|(topic, _)| *topic != cause.topic);
        causes.push((cause.topic, cause.text));
        (scenario, left) = (cause.scenario, rest);
        if left.is_empty() {
            return Ok((causes.into_iter().map(|(_, text)| text).collect(), true));
        }
    }

    // What is left may have misled the search, so only what plainly shows is kept.
    let is_slight = left.iter().all(|rest| matches!(rest.kind, Kind::Hint | Kind::FreeSpace));
    if is_only_read && !(is_slight && causes.is_empty()) {
        return Ok((vec![UNCHANGED.to_owned()], false));
    }
    let is_same_block = !is_another_block(&before, after);
    causes.retain(|&(topic, _)| {
        is_slight || is_same_block && scenario.skips_indexes && topic == Topic::Indexes
    });
    let texts = causes.into_iter().map(|(_, text)| text);
    Ok((texts.chain([remainder(&before, after, &left)]).collect(), false))
}

fn distance(differences: &[Difference]) -> (usize, usize) {
    (differences.iter().filter(|found| found.kind == Kind::State).count(), differences.len())
}

/// Each single change that might bring the scenario nearer, the likeliest first.
fn suspects(now: &Scenario, left: &[Difference]) -> Vec<Cause> {
    let mut causes = Vec::new();
    let mut suspect = |topic, text: &str, change: &dyn Fn(&mut Scenario)| {
        let mut scenario = now.clone();
        change(&mut scenario);
        causes.push(Cause { topic, text: text.to_owned(), scenario });
    };
    let page = &now.before;
    let mut lps: Vec<_> = left.iter().filter_map(|difference| difference.lp).collect();
    lps.dedup();
    // A root's state also depends on the versions that follow it.
    let chains = lps.iter().take(MOST_SUSPECT_TUPLES).flat_map(|&lp| chain(&page.page, lp));
    let lps: Vec<_> = chains.take(3 * MOST_SUSPECT_TUPLES).collect();
    let headers = || lps.iter().filter_map(|&lp| Some(page.page.tuple(lp)?.header));

    suspect(Topic::Indexes, SKIPPED_INDEXES, &|it| it.skips_indexes = true);
    let text = "The page was frozen. From PostgreSQL 16, a VACUUM does that when its change is \
        the page's first since a checkpoint. VACUUM (FREEZE) would have done the same.";
    suspect(Topic::Freezing, text, &|it| {
        (it.conditions.after_checkpoint, it.conditions.logs_hints) = (true, true);
        // As any page but the VACUUM's first.
        it.before.block = it.before.block.max(1);
    });
    let text = "The page was frozen, by VACUUM (FREEZE) or because its transactions are older \
        than vacuum_freeze_min_age.";
    suspect(Topic::Freezing, text, &|it| it.conditions.freeze = true);
    let text = "The page was not frozen: this was a plain VACUUM, and not the page's first \
        change since a checkpoint.";
    suspect(Topic::Freezing, text, &|it| {
        (it.conditions.freeze, it.conditions.after_checkpoint) = (false, false);
    });

    let running: Vec<_> =
        page.server().xids().filter(|&xid| page.server().is_running(xid)).collect();
    for (outcome, verb) in ENDINGS.into_iter().filter(|_| !running.is_empty()) {
        let text = format!("What was still running had {verb} by the time VACUUM ran.");
        suspect(Topic::AllRunning, &text, &|it| {
            running.iter().for_each(|&xid| it.record(xid, outcome));
            it.conditions.oldest_xmin = None;
        });
    }
    for doubt in page.doubts().iter().filter(|doubt| doubt.lps.iter().any(|lp| lps.contains(lp))) {
        let who = if doubt.multixact { "The update in multixact" } else { "Transaction" };
        for (outcome, verb) in
            [(Outcome::Aborted, "had rolled back"), (Outcome::Running, "was still running")]
        {
            let text = format!("{who} {} {verb}, and was taken to have committed.", doubt.xmax);
            suspect(Topic::Transaction(doubt.xmax), &text, &|it| {
                it.before.assume(std::slice::from_ref(doubt), outcome);
            });
        }
    }
    for &xid in running.iter().take(MOST_SUSPECT_TUPLES) {
        for (outcome, verb) in ENDINGS {
            let text = format!("Transaction {} had {verb} by the time VACUUM ran.", xid.0);
            suspect(Topic::Transaction(xid.0), &text, &|it| it.record(xid, outcome));
        }
    }
    for header in headers().filter(|header| header.xmax != Xid::INVALID) {
        let id = header.xmax.0;
        if header.has(HEAP_XMAX_IS_MULTI) {
            let text = format!("An open transaction kept multixact {id} from being frozen away.");
            suspect(Topic::Multixacts, &text, &|it| it.conditions.oldest_multixact = Some(id));
        } else if header.is_only_locked() {
            let text = format!("Transaction {id} still held its row lock.");
            suspect(Topic::Transaction(id), &text, &|it| it.record(header.xmax, Outcome::Running));
        }
    }

    let text = "The transaction that held the horizon back had ended by the time VACUUM ran.";
    suspect(Topic::Horizon, text, &|it| it.conditions.oldest_xmin = None);
    let visibility = Visibility::of(page, None);
    let inserters = headers().map(|header| header.xmin);
    let deleters = lps.iter().filter_map(|&lp| visibility.deleter(lp));
    for xid in deleters.chain(inserters).chain(page.transactions().pop()) {
        let text = format!(
            "An open snapshot did not yet see transaction {}, so VACUUM had to keep what that \
             snapshot might need.",
            xid.0
        );
        suspect(Topic::Horizon, &text, &|it| it.conditions.oldest_xmin = Some(xid));
    }

    let text = "The table has no index, so pruning freed the dead pointers at once.";
    suspect(Topic::Indexes, text, &|it| it.conditions.indexes = 0);
    suspect(Topic::Indexes, "The table has an index.", &|it| it.conditions.indexes = 1);
    for version in Version::MAJORS.rev().filter_map(|major| Version::new(major).ok()) {
        let text = format!(
            "The server is of another version: PostgreSQL {} would leave this page.",
            version.major()
        );
        suspect(Topic::Version, &text, &|it| it.before.version = version);
    }
    causes
}

fn chain(page: &Page, root: OffsetNumber) -> impl Iterator<Item = OffsetNumber> {
    let id = page.item_id(root);
    let first = if id.state() == LpState::Redirect { id.target() } else { root };
    std::iter::successors(Some(first), |&lp| page.hot_successor(lp))
}

impl Scenario {
    fn record(&mut self, xid: Xid, outcome: Outcome) {
        let mut server = self.before.server().clone();
        server.transactions.set(xid.0, outcome);
        self.before.set_server(server);
    }
}

fn is_another_block(before: &HeapPage, after: &HeapPage) -> bool {
    let block = |page: &HeapPage| page.page.own_block().filter(|_| page.knows("t_ctid"));
    block(before).zip(block(after)).is_some_and(|(before, after)| before != after)
}

/// What can be said of differences that no VACUUM accounts for.
fn remainder(before: &HeapPage, after: &HeapPage, left: &[Difference]) -> String {
    let is_new = |xid: &Xid| {
        let names =
            |(_, tuple): (_, Tuple<'_>)| [tuple.header.xmin, tuple.header.xmax].contains(xid);
        xid.is_normal()
            && !before.page.tuples().any(names)
            && !before.server().xids().any(|known| known == *xid)
    };
    let knows_xids = |page: &HeapPage| page.knows("t_xmin") && page.knows("t_xmax");
    let mut xids =
        after.page.tuples().flat_map(|(_, tuple)| [tuple.header.xmin, tuple.header.xmax]);
    let newcomer = xids.find(is_new).filter(|_| knows_xids(before) && knows_xids(after));
    let has_new_multixact = |(_, tuple): (_, Tuple<'_>)| {
        tuple.header.has(HEAP_XMAX_IS_MULTI) && newcomer == Some(tuple.header.xmax)
    };
    let all_are = |kind| left.iter().all(|difference| difference.kind == kind);

    if is_another_block(before, after) {
        format!("This is block {}, and the prediction is for block {}.", after.block, before.block)
    } else if let Some(problem) = after.page.problems().first() {
        format!("This page is damaged. {}", problem.message)
    } else if after.page.tuples().any(has_new_multixact) {
        "A tuple has a new multixact, whose ID only the server knows. Freezing makes one where a \
         lock is still held, and so does any later lock."
            .to_owned()
    } else if let Some(Xid(xid)) = newcomer {
        format!(
            "Transaction {xid} is not on the first page. It has written here since, or this is \
             another table's page, or one that VACUUM FULL has rewritten."
        )
    } else if all_are(Kind::Hint) {
        "Only hints differ, which any reader may set, and which wait for a commit to reach the disk."
            .to_owned()
    } else if all_are(Kind::FreeSpace) {
        "Only unused bytes differ. The WAL leaves them out, so a standby or a recovery has others, \
         and so does a page that a read pruned before VACUUM came."
            .to_owned()
    } else {
        "No VACUUM that we model leaves this page. It may have been changed between the two \
         copies, or they may be of different tables."
            .to_owned()
    }
}
