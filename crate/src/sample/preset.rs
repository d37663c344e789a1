//! The ready-made pages.

use super::{Selection, churn, empty_page, real_prune};
use crate::compact::Algorithm;
use crate::error::{Error, Result, choose};
use crate::page::{HeapPage, Row, Update, Value, Version};
use crate::random::Random;
use crate::vacuum::first_pass;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Preset {
    Fresh,
    Churned,
    HotChains,
    WideRows,
    MixedSizes,
    #[serde(rename = "291-tuples")]
    MostTuples,
    Pgbench,
    Narrow,
    Mixed,
    Purge,
}

impl Preset {
    pub const ALL: &[Self] = &[
        Self::Fresh,
        Self::Churned,
        Self::HotChains,
        Self::WideRows,
        Self::MixedSizes,
        Self::MostTuples,
        Self::Pgbench,
        Self::Narrow,
        Self::Mixed,
        Self::Purge,
    ];
    /// Those that a real server pruned, each named after its workload.
    pub const REAL: [Self; 4] = [Self::Pgbench, Self::Narrow, Self::Mixed, Self::Purge];

    pub fn name(self) -> &'static str {
        self.names().0
    }

    pub fn label(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Fresh => ("fresh", "Fresh"),
            Self::Churned => ("churned", "Churned"),
            Self::HotChains => ("hot-chains", "HOT chains"),
            Self::WideRows => ("wide-rows", "Wide rows"),
            Self::MixedSizes => ("mixed-sizes", "Mixed sizes"),
            Self::MostTuples => ("291-tuples", "291 tuples"),
            Self::Pgbench => ("pgbench", "Real: pgbench"),
            Self::Narrow => ("narrow", "Real: narrow rows"),
            Self::Mixed => ("mixed", "Real: mixed rows"),
            Self::Purge => ("purge", "Real: a purge"),
        }
    }

    /// All but the fresh page come with dead tuples, so that there is something to compact.
    pub fn build(self, version: Version) -> HeapPage {
        // One history for all versions lets people compare them on the same bytes.
        let mut page = self.live_through(&mut Random::new(1)).expect("the presets fit on a page");
        page.version = version;
        page
    }

    fn live_through(self, random: &mut Random) -> Result<HeapPage> {
        let real = |layout| Ok(real_prune::build(layout).expect("a sound layout"));
        let (mut page, doomed) = match self {
            Self::Pgbench => return real(real_prune::PGBENCH),
            Self::Narrow => return real(real_prune::NARROW),
            Self::Mixed => return real(real_prune::MIXED),
            Self::Purge => return real(real_prune::PURGE),
            Self::Fresh => return filled(110, |id| Ok(Row::of_size(56, id))),
            Self::HotChains => return hot_chains(random),
            Self::Churned => {
                (aged(Self::Fresh.live_through(random)?, random)?, Selection::Random(0.15))
            }
            Self::WideRows => {
                (filled(4, |id| Ok(Row::of_size(2000, id)))?, Selection::Listed(vec![2]))
            }
            Self::MixedSizes => (aged(filled(58, mixed_row)?, random)?, Selection::Random(0.2)),
            Self::MostTuples => {
                (aged(filled(291, |_| Row::new(&[]))?, random)?, Selection::Random(0.2))
            }
        };
        doomed.delete_from(&mut page, random)?;
        Ok(page)
    }
}

impl std::str::FromStr for Preset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("ready-made page", name, Self::ALL, Self::name)
    }
}

fn filled(rows: i32, row: impl Fn(i32) -> Result<Row>) -> Result<HeapPage> {
    let mut page = empty_page(Version::DEFAULT);
    for id in 1..=rows {
        page.insert(&row(id)?)?;
    }
    Ok(page)
}

/// The sort never restores line pointer order, so under it disorder builds up.
fn aged(page: HeapPage, random: &mut Random) -> Result<HeapPage> {
    (0..5).try_fold(page, |page, _| churn(&page, Algorithm::Sort, random))
}

/// `(a int, b text, c bigint, d bool)`, with nulls and padding.
fn mixed_row(id: i32) -> Result<Row> {
    let unless = |null: bool, value| if null { Value::Null } else { value };
    Row::new(&[
        Value::Int(id),
        unless(id % 7 == 0, Value::Text("compactify ".repeat(id as usize * 5 % 16))),
        unless(id % 3 == 0, Value::BigInt(i64::from(id) * 1_000_003)),
        Value::Bool(id % 2 == 0),
    ])
}

/// Two rounds of HOT updates and deletes with a pruning between them, which leaves pointers in
/// all four states.
fn hot_chains(random: &mut Random) -> Result<HeapPage> {
    let mut traffic = |page: &mut HeapPage, updates| -> Result<usize> {
        for _ in 0..updates {
            let live = page.live_tuples();
            page.update(live[random.below(live.len())], None, Update::Hot)?;
        }
        Selection::Random(0.08).delete_from(page, random)
    };
    let mut page = filled(40, |id| Ok(Row::of_size(96, id)))?;
    traffic(&mut page, 40)?;
    page = first_pass(&page, Algorithm::Pg14, None)?.after;
    traffic(&mut page, 12)?;
    Ok(page)
}
