//! `t_infomask` and `t_infomask2`: in decimal, in hex, as bits, or as the names of their flags.

use crate::input::listing::{Table, whole};
use crate::input::rebuild::{Flags, HEAP_ONLY, HOT_UPDATED, Item, second};
use crate::input::units::HEX;
use crate::page::tuple::*;

const MOST_COLUMNS: u16 = 1600;
const MASK_BITS: usize = u16::BITS as usize;

/// How people's names for the flags begin, without underscores and prefixes. The first that fits counts.
const FLAG_NAMES: [(&str, Flags); 21] = [
    ("hasnull", HEAP_HASNULL as Flags),
    ("hasvar", HEAP_HASVARWIDTH as Flags),
    ("hasext", HEAP_HASEXTERNAL as Flags),
    ("hasoid", HEAP_HASOID_OLD as Flags),
    ("xmaxkeyshr", HEAP_XMAX_KEYSHR_LOCK as Flags),
    ("xmaxshr", (HEAP_XMAX_KEYSHR_LOCK | HEAP_XMAX_EXCL_LOCK) as Flags),
    ("combocid", HEAP_COMBOCID as Flags),
    ("xmaxexcl", HEAP_XMAX_EXCL_LOCK as Flags),
    ("xmaxlockonly lockonly", HEAP_XMAX_LOCK_ONLY as Flags),
    ("xminfrozen frozen", HEAP_XMIN_FROZEN as Flags),
    ("xmincom xmincmt xminc.", HEAP_XMIN_COMMITTED as Flags),
    ("xmininv xminab xmina.", HEAP_XMIN_INVALID as Flags),
    ("xmaxcom xmaxcmt xmaxc.", HEAP_XMAX_COMMITTED as Flags),
    ("xmaxinv xmaxab xmaxa.", HEAP_XMAX_INVALID as Flags),
    ("xmaxismulti xmaxmulti multi.", HEAP_XMAX_IS_MULTI as Flags),
    ("updated.", HEAP_UPDATED as Flags),
    ("movedoff", HEAP_MOVED_OFF as Flags),
    ("movedin", HEAP_MOVED_IN as Flags),
    ("keysupd", second(HEAP_KEYS_UPDATED)),
    ("hotupd hhu.", HOT_UPDATED),
    ("onlytuple only. hottuple hot.", HEAP_ONLY),
];

/// 0 if `name`, in lower case, is no flag's.
pub fn flag_named(name: &str) -> Flags {
    let name = name.replace(['_', ' '], "") + ".";
    let name = name.trim_start_matches("is").trim_start_matches("heap");
    let fits = |(starts, _): &&(&str, _)| starts.split(' ').any(|start| name.starts_with(start));
    FLAG_NAMES.iter().find(fits).map_or(0, |&(_, flag)| flag)
}

/// The flags that a cell such as `{HEAP_HASNULL,HEAP_UPDATED}` names.
pub fn listed(cell: &str) -> Flags {
    let words = cell.split(|c: char| !c.is_ascii_alphabetic() && c != '_');
    words
        .filter(|word| !word.is_empty())
        .fold(0, |flags, word| flags | flag_named(&word.to_ascii_lowercase()))
}

/// `hot` stands for "heap-only tuple", unless another column does.
pub fn tell_hot_apart(switches: &mut [(usize, Flags)], table: &Table) {
    if switches.iter().filter(|&&(_, flag)| flag == HEAP_ONLY).count() > 1 {
        for (_, flag) in switches.iter_mut().filter(|it| table.names[it.0].ends_with("hot")) {
            *flag = HOT_UPDATED;
        }
    }
}

/// One column of masks, read in each way that all its cells allow. The masks are those of the items.
pub struct Readings {
    decimal: Option<Vec<Option<u16>>>,
    hex: Option<Vec<Option<u16>>>,
}

impl Readings {
    /// Keeps the readings that a server could have written, or else all.
    pub fn new(cells: &[&str], items: &[Item], is_second: bool) -> Self {
        let read = |parse: fn(&str) -> Option<u16>| -> Option<Vec<_>> {
            cells
                .iter()
                .map(|cell| if cell.is_empty() { Some(None) } else { parse(cell).map(Some) })
                .collect()
        };
        let is_possible = |masks: &Option<Vec<Option<u16>>>| {
            let check = if is_second { is_possible_infomask2 } else { is_possible_infomask };
            masks.as_ref().is_some_and(|masks| {
                masks.iter().zip(items).all(|(mask, item)| mask.is_none_or(|it| check(it, item)))
            })
        };
        let (decimal, hex) = (read(decimal), read(hex));
        match (is_possible(&decimal), is_possible(&hex)) {
            (true, true) => Self { decimal, hex },
            (false, true) => Self { decimal: None, hex },
            _ if decimal.is_none() => Self { decimal, hex },
            _ => Self { decimal, hex: None },
        }
    }

    /// `None` if that is not certain.
    pub fn is_hex(&self) -> Option<bool> {
        (self.decimal.is_some() != self.hex.is_some()).then_some(self.hex.is_some())
    }

    pub fn is_ambiguous(&self) -> bool {
        self.is_hex().is_none() && self.decimal != self.hex
    }

    /// `None` if the cells are no masks.
    pub fn choose(self, prefers_hex: bool) -> Option<Vec<Option<u16>>> {
        if prefers_hex { self.hex.or(self.decimal) } else { self.decimal.or(self.hex) }
    }
}

/// Or `bit(16)`, which cannot be mistaken. A `smallint` has a sign.
fn decimal(cell: &str) -> Option<u16> {
    if let Some(bits) = bits(cell) {
        return Some(bits);
    }
    match cell.strip_prefix('-') {
        Some(negative) => Some(u16::try_from(whole(negative)?).ok()?.wrapping_neg()),
        None => whole(cell)?.try_into().ok(),
    }
}

fn bits(cell: &str) -> Option<u16> {
    let digits = Some(cell.replace(' ', "")).filter(|digits| digits.len() >= MASK_BITS)?;
    u16::from_str_radix(&digits, 2).ok()
}

fn hex(cell: &str) -> Option<u16> {
    let word = cell.split(' ').next().filter(|_| bits(cell).is_none())?;
    let digits = word.split_once(['x', 'X']).map_or(word, |(_, digits)| digits);
    u16::from_str_radix(digits.trim_matches('\''), HEX).ok()
}

fn is_possible_infomask(mask: u16, item: &Item) -> bool {
    let has = |flags: u16| mask & flags != 0;
    let locks = HEAP_XMAX_KEYSHR_LOCK | HEAP_XMAX_EXCL_LOCK;
    let impossible = [
        // No supported server moves tuples like that, or keeps an OID that is not shown.
        has(HEAP_MOVED_OFF | HEAP_MOVED_IN),
        has(HEAP_HASOID_OLD) && item.oid.is_none(),
        has(HEAP_HASEXTERNAL) && !has(HEAP_HASVARWIDTH),
        !has(HEAP_HASNULL) && item.bits.is_some(),
        item.xmax == Some(0) && mask & HEAP_XMAX_BITS != HEAP_XMAX_INVALID,
        has(HEAP_XMAX_COMMITTED) && has(HEAP_XMAX_INVALID | HEAP_XMAX_IS_MULTI),
        has(HEAP_XMAX_LOCK_ONLY) && !has(locks),
        has(locks) && !has(HEAP_XMAX_LOCK_ONLY | HEAP_XMAX_IS_MULTI),
    ];
    !impossible.contains(&true)
}

fn is_possible_infomask2(mask: u16, item: &Item) -> bool {
    let columns = mask & !(HEAP_KEYS_UPDATED | HEAP_HOT_UPDATED | HEAP_ONLY_TUPLE);
    // Each column takes a byte, or else a bit to say that it is null.
    let room = item.id.length().checked_sub(HEADER_SIZE).map(|bytes| bytes * u8::BITS as usize);
    columns <= MOST_COLUMNS && room.is_none_or(|room| usize::from(columns) <= room)
}
