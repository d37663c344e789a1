//! What the attributes and the menus choose between.

use compactify::error::{Error, Result, choose, refuse};
use compactify::store::StoreKind;
use compactify::words::number;
use compactify_kit::attributes::whole_number;
use serde::{Deserialize, Serialize};
use std::str::FromStr;
use tsify::Tsify;

/// The tables on offer, in blocks. The last has some millions of dead TIDs, and is the limit.
pub const SIZES: [u32; 4] = [7, 200, 2000, 300_000];

pub fn table_size(text: &str) -> Result<u32> {
    let (blocks, limit) = (whole_number(text)?, SIZES[SIZES.len() - 1]);
    if !(1..=limit).contains(&blocks) {
        refuse!("The table can have from 1 to {} blocks, not {blocks}.", number(limit as usize));
    }
    Ok(blocks)
}

/// The three things that happen to a store, each with a timeline of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Collect,
    Lookup,
    Scan,
}

impl Phase {
    pub(super) const ALL: &[Self] = &[Self::Collect, Self::Lookup, Self::Scan];

    pub(super) fn name(self) -> &'static str {
        ["collect", "lookup", "scan"][self as usize]
    }
}

impl FromStr for Phase {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("phase", name, Self::ALL, Self::name)
    }
}

/// One store in its own shape, or all of them side by side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lineup {
    One(StoreKind),
    All,
}

impl Lineup {
    pub const DEFAULT: Self = Self::One(StoreKind::Array);

    pub fn choices() -> Vec<Self> {
        StoreKind::ALL.iter().copied().map(Self::One).chain([Self::All]).collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::One(kind) => kind.name(),
            Self::All => "all",
        }
    }

    pub fn kinds(&self) -> &[StoreKind] {
        match self {
            Self::One(kind) => std::slice::from_ref(kind),
            Self::All => StoreKind::ALL,
        }
    }

    /// The smallest table on offer that brings out the store's shape.
    pub fn telling_size(self) -> u32 {
        use StoreKind::*;
        match self {
            Self::One(Array | ArrayEncoded) => SIZES[0],
            Self::One(Tbm | IntSet | Vtbm | Rtbm) => SIZES[1],
            _ => SIZES[2],
        }
    }
}

impl FromStr for Lineup {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("store", name, &Self::choices(), Self::name)
    }
}
