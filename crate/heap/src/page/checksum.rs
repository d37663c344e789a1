//! Data checksums: 32 interleaved hashes of the FNV-1a kind, folded into 16 bits.

use super::{BlockNumber, Page, pd};

const FNV_PRIME: u32 = 16_777_619;
/// Where each hash starts. These values are part of the on-disk format.
#[rustfmt::skip]
const SEEDS: [u32; 32] = [
    0x5b1f36e9, 0xb8525960, 0x02ab50aa, 0x1de66d2a, 0x79ff467a, 0x9bb9f8a3, 0x217e7cd2, 0x83e13d2c,
    0xf8d4474f, 0xe39eb970, 0x42c6ae16, 0x993216fa, 0x7b093b5d, 0x98daff3c, 0xf718902a, 0x0b1c9cdb,
    0xe58f764b, 0x187636bc, 0x5d7b3bb1, 0xe73de7de, 0x92bec979, 0xcca6c0b2, 0x304a0979, 0x85aa43d4,
    0x783125bb, 0x6ca8eaa2, 0xe407eac6, 0x4b5cfc3e, 0x9fbf8c76, 0x15ca20be, 0xf2ca9fd3, 0x959bd756,
];
const ROW_SIZE: usize = size_of_val(&SEEDS);

impl Page {
    /// `pg_checksum_page`. The number is mixed in to catch a page written to the wrong place.
    pub fn checksum(&self, block: BlockNumber) -> u16 {
        let (rows, _) = self.0.as_chunks::<ROW_SIZE>();
        let mut first = rows[0];
        first[pd::CHECKSUM..pd::FLAGS].fill(0);

        let mut hashes = SEEDS;
        // Two rows of zeros spread the last bytes' bits.
        for row in [&first].into_iter().chain(&rows[1..]).chain(&[[0; ROW_SIZE]; 2]) {
            for (hash, word) in hashes.iter_mut().zip(row.as_chunks().0) {
                let mixed = *hash ^ u32::from_le_bytes(*word);
                *hash = mixed.wrapping_mul(FNV_PRIME) ^ mixed >> 17;
            }
        }
        // Never 0, which stands for "no checksum".
        (hashes.iter().fold(block, |all, hash| all ^ hash) % 65535 + 1) as u16
    }
}
