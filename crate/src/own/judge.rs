//! Finds out whether a list of copies compacts a page, and if not, which copy is to blame.

use super::ledger::Ledger;
use super::{Fault, Survivor};
use crate::compact::{Area, Copy};
use crate::page::BLCKSZ;

pub struct Verdict {
    /// Where each tuple has ended, if it lies whole among those at the page's end.
    pub places: Vec<Option<usize>>,
    pub fault: Option<Fault>,
    /// How many of the copies can be made before the damage is plain.
    pub playable: usize,
}

/// `lower` is the page's `pd_lower`.
pub fn judge(tuples: &[Survivor], copies: &[Copy], lower: usize) -> Verdict {
    let (mut ledger, mut loss) = (Ledger::new(tuples), None);
    for (index, copy) in copies.iter().enumerate() {
        if let Some(stray) = stray(index, copy, lower) {
            let (fault, playable) = loss.unwrap_or((stray, index));
            return Verdict { places: Vec::new(), fault: Some(fault), playable };
        }
        let lost = ledger.enter(index, copy);
        if loss.is_none() && !lost.is_empty() {
            loss = Some((Fault::destroyed(index, copy, tuples, &lost), index + 1));
        }
    }

    let (places, upper) = places(&ledger, tuples);
    let unplaced: Vec<_> =
        tuples.iter().zip(&places).filter(|(_, at)| at.is_none()).map(|(it, _)| *it).collect();
    if unplaced.is_empty() {
        return Verdict { places, fault: None, playable: copies.len() };
    }
    // A tuple's old bytes may outlive the copy that buried it, and so hide the cause for a while.
    let mut damage = loss;
    for tuple in &unplaced {
        let is_earlier = |index: &usize| damage.as_ref().is_none_or(|(_, end)| index + 1 < *end);
        if let Some(index) = ledger.trampler(tuple).filter(is_earlier) {
            damage = Some((Fault::trampled(index, &copies[index], tuple), index + 1));
        }
    }
    let (fault, playable) =
        damage.unwrap_or_else(|| (unfinished(&ledger, &unplaced, copies, upper), copies.len()));
    Verdict { places, fault: Some(fault), playable }
}

fn stray(index: usize, copy: &Copy, lower: usize) -> Option<Fault> {
    let overruns = |offset: usize| offset.saturating_add(copy.length) > BLCKSZ;
    if overruns(copy.to_offset) {
        Some(Fault::overrun(index, copy, copy.to))
    } else if overruns(copy.from_offset) {
        Some(Fault::overrun(index, copy, copy.from))
    } else if copy.to == Area::Page && copy.to_offset < lower && copy.length > 0 {
        Some(Fault::below_lower(index, copy, lower))
    } else {
        None
    }
}

/// The tuples that lie whole and side by side from the page's end down, and where they stop.
fn places(ledger: &Ledger, tuples: &[Survivor]) -> (Vec<Option<usize>>, usize) {
    let (mut places, mut upper) = (vec![None; tuples.len()], BLCKSZ);
    loop {
        let last_byte = ledger.origin_at(upper - 1);
        let next = tuples.iter().position(|tuple| tuple.extent().end - 1 == last_byte);
        let is_whole = |&index: &usize| {
            places[index].is_none() && ledger.holds(&tuples[index], upper - tuples[index].length)
        };
        let Some(index) = next.filter(is_whole) else { return (places, upper) };
        upper -= tuples[index].length;
        places[index] = Some(upper);
    }
}

/// Why none of the `unplaced` lies just below `upper`, though no byte is lost.
fn unfinished(ledger: &Ledger, unplaced: &[Survivor], copies: &[Copy], upper: usize) -> Fault {
    let mut broken: Option<Fault> = None;
    let mut highest = (0, &unplaced[0]);
    for (tuple, home) in unplaced.iter().zip(ledger.homes(unplaced)) {
        match home {
            Some(home) if home > highest.0 => highest = (home, tuple),
            Some(_) => {}
            None => {
                let fault = not_whole(ledger, tuple, copies);
                if broken.as_ref().is_none_or(|earlier| fault.copy < earlier.copy) {
                    broken = Some(fault);
                }
            }
        }
    }
    let (home, tuple) = highest;
    broken.unwrap_or_else(|| {
        Fault::hole(ledger.writer(home), copies, tuple, home + tuple.length..upper)
    })
}

fn not_whole(ledger: &Ledger, tuple: &Survivor, copies: &[Copy]) -> Fault {
    if let Some(index) = tuple.extent().filter_map(|origin| ledger.evictor(origin)).min() {
        return Fault::stranded(index, &copies[index], tuple);
    }
    let pieces = (0..BLCKSZ).filter(|&offset| tuple.extent().contains(&ledger.origin_at(offset)));
    let index = pieces.filter_map(|offset| ledger.writer(offset)).min();
    let index = index.expect("only a copy can take a tuple apart");
    Fault::torn(index, &copies[index], tuple)
}
