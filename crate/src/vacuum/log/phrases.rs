//! Finds the server's phrases anywhere in a text, so that no prefix or log format needs parsing.

use super::LARGEST_COUNT;

/// What a phrase tells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Says {
    ServerStarts,
    Begins,
    AutovacuumBegins,
    Finishes,
    IndexScans,
    Pages,
    ScannedPages,
    Tuples,
    NotYetRemovable,
    Cutoff,
    Pins,
    Frozen,
    DeadItems,
    Bypassed,
    Failsafe,
    Index,
    Workers,
    Limit,
    /// The last line of a summary.
    End,
    /// 13 and 14 report each step of a VERBOSE as they take it.
    ScannedIndex,
    Pass,
    Found,
    Rewrote,
    /// Only which versions write it.
    Nothing,
}

/// The wording, what it tells, and the oldest and the newest version that write it.
type Wording = (&'static str, Says, u8, u8);

const LATEST: u8 = u8::MAX;
const NUMBER: u8 = b'#';
const NAME: u8 = b'@';
/// Any few characters, up to the next of the wording.
const SKIP: u8 = b'*';
/// Three identifiers of 63 bytes, and the dots between them.
const LONGEST_NAME: usize = 191;
const LONGEST_NUMBER: usize = 20;

/// Where two begin alike, the longer comes first.
const WORDINGS: &[Wording] = &[
    ("starting PostgreSQL #", Says::ServerStarts, 0, LATEST),
    // An excerpt may begin within "finished vacuuming".
    ("vacuuming \"@\":", Says::Finishes, 15, LATEST),
    ("vacuuming \"@\"", Says::Begins, 0, LATEST),
    ("vacuum of table \"@\"", Says::AutovacuumBegins, 0, LATEST),
    ("wraparound of table \"@\"", Says::AutovacuumBegins, 0, LATEST),
    ("finished vacuuming \"@\"", Says::Finishes, 15, LATEST),
    ("index scans: #", Says::IndexScans, 0, LATEST),
    ("pages: # removed, # remain", Says::Pages, 0, LATEST),
    ("# scanned (", Says::ScannedPages, 15, LATEST),
    ("# eagerly scanned", Says::Nothing, 18, LATEST),
    ("# skipped due to pins", Says::Pins, 0, 14),
    ("tuples: # removed, # remain", Says::Tuples, 0, LATEST),
    ("# are dead but not yet removable", Says::NotYetRemovable, 0, LATEST),
    ("oldest xmin: #", Says::Cutoff, 0, 14),
    ("dead from # pages not removed", Says::Pins, 15, LATEST),
    ("removable cutoff: #, which was # XIDs", Says::Cutoff, 15, LATEST),
    ("frozen: # pages from table", Says::Frozen, 16, LATEST),
    ("visibility map: # pages set", Says::Nothing, 18, LATEST),
    ("needed: # pages from table (*) had # dead", Says::DeadItems, 14, LATEST),
    ("bypassed: # pages from table (*) have # dead", Says::Bypassed, 14, LATEST),
    ("failsafe: # pages from table (*) have # dead", Says::Failsafe, 14, LATEST),
    ("as a failsafe after", Says::Failsafe, 14, LATEST),
    ("index \"@\": pages:", Says::Index, 14, LATEST),
    ("launched # parallel vacuum worker", Says::Workers, 0, LATEST),
    ("parallel workers: index", Says::Workers, 19, LATEST),
    ("hits, # misses", Says::Nothing, 0, 17),
    ("hits, # reads", Says::Nothing, 18, LATEST),
    ("images, # bytes, # buffers full", Says::Nothing, 18, 18),
    ("full page image bytes", Says::Nothing, 19, LATEST),
    ("(limit #.# MB each)", Says::Limit, 19, LATEST),
    ("system usage:", Says::End, 0, LATEST),
    ("scanned index \"@\" to remove # row", Says::ScannedIndex, 0, 14),
    ("\"@\": removed # row versions in # pages", Says::Pass, 0, 13),
    ("\"@\": removed # dead item identifiers in # pages", Says::Pass, 14, 14),
    ("index \"@\" now contains", Says::Index, 0, 14),
    (
        "\"@\": found # removable, # nonremovable row versions in # out of # pages",
        Says::Found,
        0,
        14,
    ),
    ("\"@\": found # removable, # nonremovable row versions in # pages", Says::Rewrote, 0, LATEST),
    ("# dead row versions cannot be removed yet", Says::NotYetRemovable, 0, LATEST),
    ("Skipped # page*due to buffer pins", Says::Pins, 0, 14),
];

/// What syslog, JSON, CSV and web pages make of white space and of quotes.
const DISGUISES: [(&str, char); 12] = [
    ("#011", ' '),
    ("#012", ' '),
    ("#015", ' '),
    ("^I", ' '),
    ("\\n", ' '),
    ("\\r", ' '),
    ("\\t", ' '),
    ("\\\"", '"'),
    ("\\u0022", '"'),
    ("&quot;", '"'),
    ("“", '"'),
    ("”", '"'),
];

pub struct Phrase<'a> {
    pub says: Says,
    pub versions: (u32, u32),
    /// Empty if it has none.
    pub name: &'a str,
    pub numbers: [Option<u64>; 4],
}

/// Calls `visit` with each phrase, in the order of the text.
pub fn find(text: &str, visit: &mut dyn FnMut(&Phrase<'_>)) {
    let text = one_line(text);
    let starts_wording = first_bytes(WORDINGS.iter().map(|wording| wording.0));
    let (bytes, mut at) = (text.as_bytes(), 0);
    while let Some(&first) = bytes.get(at) {
        let lead = if first.is_ascii_digit() { NUMBER } else { first };
        let wordings = if starts_wording[usize::from(lead)] { WORDINGS } else { &[] };
        let mut candidates = wordings.iter().filter(|wording| wording.0.as_bytes()[0] == lead);
        at += match candidates.find_map(|wording| read(wording, &text[at..])) {
            Some((phrase, length)) => {
                visit(&phrase);
                length
            }
            None => bytes[at..].iter().take_while(|b| b.is_ascii_alphanumeric()).count().max(1),
        };
    }
}

/// By byte, whether any of `texts` starts with it. Most of a log is then passed over quickly.
fn first_bytes<'a>(texts: impl Iterator<Item = &'a str>) -> [bool; 256] {
    let mut is_first = [false; 256];
    texts.for_each(|text| is_first[usize::from(text.as_bytes()[0])] = true);
    is_first
}

/// Without disguises, and with one space or one quote for each run of them. A mail may have
/// wrapped a phrase anywhere.
fn one_line(mut text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    let may_disguise = first_bytes(DISGUISES.iter().map(|disguise| disguise.0));
    while let Some(next) = text.chars().next() {
        let disguises =
            if may_disguise[usize::from(text.as_bytes()[0])] { &DISGUISES[..] } else { &[] };
        let (length, plain) = match disguises.iter().find(|(from, _)| text.starts_with(from)) {
            Some(&(from, plain)) => (from.len(), plain),
            None => (next.len_utf8(), if next.is_ascii_whitespace() { ' ' } else { next }),
        };
        if !(matches!(plain, ' ' | '"') && line.ends_with(plain)) {
            line.push(plain);
        }
        text = &text[length..];
    }
    line
}

/// The phrase and its length, if `text` starts with this wording.
fn read<'a>(
    &(wording, says, oldest, newest): &Wording,
    text: &'a str,
) -> Option<(Phrase<'a>, usize)> {
    let versions = (oldest.into(), newest.into());
    let mut phrase = Phrase { says, versions, name: "", numbers: [None; 4] };
    let (wording, bytes) = (wording.as_bytes(), text.as_bytes());
    let (mut at, mut numbers) = (0, phrase.numbers.iter_mut());
    for (place, &wanted) in wording.iter().enumerate() {
        at += match wanted {
            NUMBER => {
                let (number, length) = leading_number(&bytes[at..])?;
                *numbers.next()? = Some(number);
                length
            }
            NAME | SKIP => {
                let mut rest = bytes[at..].iter().take(LONGEST_NAME + 1);
                let length = rest.position(|&byte| byte == wording[place + 1])?;
                if wanted == NAME {
                    phrase.name = &text[at..at + length];
                }
                length
            }
            _ => bytes.get(at).filter(|&&byte| byte == wanted).map(|_| 1)?,
        };
    }
    Some((phrase, at))
}

/// With its length. Whoever quotes a log may have put commas between the thousands.
fn leading_number(bytes: &[u8]) -> Option<(u64, usize)> {
    let digits =
        |from: usize| bytes[from..].iter().take(4).take_while(|b| b.is_ascii_digit()).count();
    let (mut number, mut length) = (0, 0);
    loop {
        match bytes.get(length) {
            Some(digit @ b'0'..=b'9') => number = number * 10 + u64::from(digit - b'0'),
            Some(b',') if length > 0 && digits(length + 1) == 3 => {}
            _ => return (length > 0).then_some((number, length)),
        }
        length += 1;
        if number > LARGEST_COUNT || length > LONGEST_NUMBER {
            return None;
        }
    }
}
