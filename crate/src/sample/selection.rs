//! Ways to say which tuples to delete.

use crate::error::{Error, Result, refuse};
use crate::order::sorted;
use crate::page::{HeapPage, MAX_TUPLES, OffsetNumber};
use crate::random::{Random, share_of};
use crate::words::parse_share;

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    /// This share of the live tuples, at random.
    Random(f64),
    /// Every n-th live tuple.
    Every(usize),
    /// This share of the live tuples, from the last pointer backward.
    Tail(f64),
    Listed(Vec<OffsetNumber>),
}

impl Selection {
    /// Deletes the selected tuples in one transaction, and returns how many they were.
    pub fn delete_from(&self, page: &mut HeapPage, random: &mut Random) -> Result<usize> {
        let live = page.live_tuples();
        // Even the smallest share of a few tuples should do something.
        let some = |share: f64| share_of(live.len(), share).max((share > 0.0).into());
        let chosen: Vec<_> = match *self {
            Self::Random(share) => random.sample(live.iter().copied(), some(share)),
            Self::Every(n) => live.iter().copied().skip(n - 1).step_by(n).collect(),
            Self::Tail(share) => live.iter().copied().rev().take(some(share)).collect(),
            Self::Listed(ref lps) => lps.clone(),
        };
        page.delete(&chosen)?;
        Ok(chosen.len())
    }

    /// Ascending line pointers, written as they are read: `1,5-9`.
    pub fn listing(lps: &[OffsetNumber]) -> String {
        let run = |run: &[OffsetNumber]| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        };
        lps.chunk_by(|a, b| a + 1 == *b).map(run).collect::<Vec<_>>().join(",")
    }
}

impl std::str::FromStr for Selection {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let words: Vec<_> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let selection = match words[..] {
            ["every", n] => n.parse().ok().filter(|&n| n > 0).map(Self::Every),
            ["tail", share] => parse_share(share).map(Self::Tail),
            [share] if share.ends_with('%') => parse_share(share).map(Self::Random),
            _ => pointers(&words).map(Self::Listed),
        };
        match selection {
            Some(selection) => Ok(selection),
            None => refuse!(
                "\"{text}\" does not say what to delete. Write a share (\"20%\"), \"every 3\", \
                 \"tail 25%\", or line pointers (\"1, 5-9\")."
            ),
        }
    }
}

fn pointers(words: &[&str]) -> Option<Vec<OffsetNumber>> {
    let mut lps = Vec::new();
    for word in words {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        let (first, last): (OffsetNumber, OffsetNumber) = (first.parse().ok()?, last.parse().ok()?);
        if first > last || usize::from(last) > MAX_TUPLES {
            return None;
        }
        lps.extend(first..=last);
    }
    let mut lps = sorted(lps);
    lps.dedup();
    Some(lps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_form() {
        assert_eq!("20%".parse(), Ok(Selection::Random(0.2)));
        assert_eq!("every 3".parse(), Ok(Selection::Every(3)));
        assert_eq!("tail 25%".parse(), Ok(Selection::Tail(0.25)));
        assert_eq!("9, 1 3-5,4".parse(), Ok(Selection::Listed(vec![1, 3, 4, 5, 9])));
        for text in ["120%", "every 0", "tail", "5-3", "1-999", "some"] {
            assert!(text.parse::<Selection>().is_err(), "{text}");
        }
    }
}
