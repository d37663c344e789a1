//! A server's facts as one line of words, which the query returns and a link carries:
//! `indexes=2 horizon=812 committed=809,810 running=812 multixact=7:809/keysh,810/nokeyupd`.

use super::units::KB;
use crate::error::{Result, choose, refuse};
use crate::page::{Conditions, Member, Outcome, ServerFacts, Xid};

/// Each of a page's tuples can name two transactions, and a multixact can have many more.
const MAX_TEXT_BYTES: usize = 256 * KB;
#[rustfmt::skip]
const NAMES: &[&str] = &[
    "indexes", "horizon", "freeze-limit", "multixact-limit", "after-checkpoint", "logs-hints",
    "committed", "aborted", "running", "multixact",
];

pub fn read_server_facts(text: &str) -> Result<ServerFacts> {
    if text.len() > MAX_TEXT_BYTES {
        refuse!("The server's facts are over the limit of {} kB.", MAX_TEXT_BYTES / KB);
    }
    let mut facts = ServerFacts::default();
    for word in text.split_ascii_whitespace() {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        let conditions = &mut facts.conditions;
        match choose("fact", name, NAMES, |name| name)? {
            "indexes" => conditions.indexes = id(value)?,
            "horizon" => conditions.oldest_xmin = Some(Xid(id(value)?)),
            "freeze-limit" => conditions.freeze_limit = Some(Xid(id(value)?)),
            "multixact-limit" => conditions.multixact_limit = Some(id(value)?),
            "after-checkpoint" | "logs-hints" if name != word => {
                refuse!("The fact \"{name}\" takes no value. Write it alone, or leave it out.")
            }
            "after-checkpoint" => conditions.after_checkpoint = true,
            "logs-hints" => conditions.logs_hints = true,
            "multixact" => read_multixact(value, &mut facts)?,
            outcome => {
                for xid in value.split(',') {
                    facts.transactions.set(id(xid)?, outcome.parse()?);
                }
            }
        }
    }
    Ok(facts)
}

/// `7:809/keysh,810/nokeyupd`, or `7:running` where only the update's outcome is known.
fn read_multixact(text: &str, facts: &mut ServerFacts) -> Result<()> {
    let (multixact, members) = text.split_once(':').unwrap_or((text, ""));
    let member = |text: &str| {
        let (xid, mode) = text.split_once('/').unwrap_or((text, ""));
        Ok(Member { xid: Xid(id(xid)?), mode: mode.parse()? })
    };
    if members.contains('/') {
        facts
            .multixacts
            .set(id(multixact)?, members.split(',').map(member).collect::<Result<_>>()?);
    } else {
        facts.multixact_updates.set(id(multixact)?, members.parse()?);
    }
    Ok(())
}

fn id(text: &str) -> Result<u32> {
    match text.parse() {
        Ok(number) => Ok(number),
        Err(_) => refuse!("\"{text:.40}\" is no whole number of 32 bits."),
    }
}

/// Empty if nothing is known.
pub fn write_server_facts(facts: &ServerFacts) -> String {
    let conditions = &facts.conditions;
    let numbers = [
        ("indexes", Some(conditions.indexes).filter(|&n| n != Conditions::default().indexes)),
        ("horizon", conditions.oldest_xmin.map(|xid| xid.0)),
        ("freeze-limit", conditions.freeze_limit.map(|xid| xid.0)),
        ("multixact-limit", conditions.multixact_limit),
    ];
    let mut words: Vec<String> =
        numbers.iter().filter_map(|(name, n)| Some(format!("{name}={}", (*n)?))).collect();
    words.extend(conditions.after_checkpoint.then(|| "after-checkpoint".to_owned()));
    words.extend(conditions.logs_hints.then(|| "logs-hints".to_owned()));
    for wanted in Outcome::ALL {
        let xids = facts.transactions.iter().filter(|(_, outcome)| *outcome == wanted);
        let xids: Vec<_> = xids.map(|(xid, _)| xid.to_string()).collect();
        words.extend((!xids.is_empty()).then(|| format!("{}={}", wanted.name(), xids.join(","))));
    }
    for (id, members) in facts.multixacts.iter().filter(|(_, members)| !members.is_empty()) {
        let members: Vec<_> =
            members.iter().map(|m| format!("{}/{}", m.xid.0, m.mode.name())).collect();
        words.push(format!("multixact={id}:{}", members.join(",")));
    }
    let updates = facts.multixact_updates.iter();
    words.extend(updates.map(|(id, outcome)| format!("multixact={id}:{}", outcome.name())));
    words.join(" ")
}
