//! Joins the values in `t_attrs` into a tuple's data. They come without the padding between them.

use super::super::rebuild::Item;
use super::cells::bytea;

/// The first byte of a pointer to a value in the TOAST table.
const EXTERNAL: u8 = 1;

/// Leaves `item` as it is unless the values, with padding, take exactly its length.
pub fn join(cell: &str, item: &mut Item) {
    let list = cell.trim_matches(['{', '}', '[', ']']).split(',');
    let values: Vec<_> = list.map(|value| bytea(value.trim_matches([' ', '"']))).collect();
    if values.contains(&None) {
        let byte = |eight: &[Option<_>]| {
            eight.iter().rfold(0, |byte, it| 2 * byte + u8::from(it.is_some()))
        };
        item.bits.get_or_insert_with(|| values.chunks(u8::BITS as usize).map(byte).collect());
    }
    let wanted = item.id.length().checked_sub(item.hoff.map_or(item.least_hoff(), usize::from));
    for widest in [16, 8] {
        let mut data = Vec::new();
        for value in values.iter().flatten() {
            data.resize(data.len().next_multiple_of(alignment(value, widest)), 0);
            data.extend(value);
        }
        let is_unpadded = data.len() == values.iter().flatten().map(Vec::len).sum();
        if wanted.map_or(is_unpadded, |wanted| wanted == data.len()) {
            item.data = Some(data);
        }
    }
}

/// The types are not given, so this goes by the value's length and header. A value of 16 bytes
/// may be a `uuid` or an `interval`, so those of more than `widest` count as unaligned.
fn alignment(value: &[u8], widest: usize) -> usize {
    let is_short = |header: u8| header & 1 == 1 && usize::from(header >> 1) == value.len();
    match *value {
        // A small integer can look like a short string, but ends in zero.
        [header, .., last] if is_short(header) && last != 0 => 1,
        [EXTERNAL, size, ..] if usize::from(size) == value.len() => 1,
        [a, b, c, d, _, ..] if u32::from_le_bytes([a, b, c, d]) as usize >> 2 == value.len() => 4,
        _ if value.len().is_power_of_two() && value.len() <= widest => value.len().min(8),
        _ => 1,
    }
}
