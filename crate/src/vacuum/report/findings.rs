//! The report on a table, in numbers.

use super::forecast::Forecast;
use super::survey::TableSurvey;
use super::words;
use crate::error::Result;
use crate::page::BLCKSZ;
use crate::store::array::{HEADER_SIZE, MAX_TIDS, TID_SIZE};
use crate::vacuum::table::KB;
use serde::Serialize;

/// Where outcomes are in doubt, each number is the cautious one: the least that VACUUM gains, and
/// the most that it needs. `range` then has both ends.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct TableReport {
    pub blocks: u32,
    /// Each tuple is in just one of these three. Live and dead are as `pgstattuple` counts them.
    pub live: u64,
    pub dead: u64,
    pub doubtful: u64,
    /// The dead tuples that an open snapshot may still need.
    pub not_yet_removable: u64,
    /// The pointers that are `LP_DEAD` after pruning: what VACUUM adds to its store.
    pub dead_tids: u64,
    /// How much pruning adds to the gaps between `pd_lower` and `pd_upper`.
    pub bytes_freed: u64,
    /// All those gaps after VACUUM, in the blocks that it leaves.
    pub bytes_reusable: u64,
    /// What VACUUM gives back to the operating system.
    pub bytes_returned: u64,
    pub blocks_after_vacuum: u64,
    pub blocks_after_vacuum_full: u64,
    /// The share of the blocks that VACUUM FULL saves, from 0 to 1.
    pub bloat: f64,
    /// The least `maintenance_work_mem` for one index pass without workers, in bytes. Null if the
    /// 1 GB that PostgreSQL 16 and earlier can use is too little.
    pub memory_for_one_pass: Option<u64>,
    /// Null if nothing is in doubt.
    pub range: Option<Ranges>,
    /// The SQL that asks the server about what is in doubt.
    pub outcomes_query: Option<String>,
    pub postgres: u32,
    pub fillfactor: u32,
    /// The blocks that are damaged, cut short or no heap pages. Their tuples are left out.
    pub unreadable_blocks: u32,
    /// The same in sentences.
    pub summary: Vec<String>,
    pub notes: Vec<String>,
}

/// The least and the most that each number can be, once the transactions in doubt have ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Ranges {
    pub live: [u64; 2],
    pub dead: [u64; 2],
    pub not_yet_removable: [u64; 2],
    pub dead_tids: [u64; 2],
    pub bytes_freed: [u64; 2],
    pub blocks_after_vacuum: [u64; 2],
    pub blocks_after_vacuum_full: [u64; 2],
    pub memory_for_one_pass: [u64; 2],
}

/// The largest setting that makes a difference to an array.
const ARRAY_LIMIT: u64 = ((HEADER_SIZE + MAX_TIDS * TID_SIZE) as u64).next_multiple_of(KB);

impl TableReport {
    pub(super) fn of(survey: &TableSurvey) -> Result<Self> {
        let (version, indexes, blocks) = (survey.version(), survey.indexes(), survey.scan.blocks);
        let all = &survey.forecasts[..];
        let possible = if survey.doubts.are_many() { all } else { &all[..all.len().min(2)] };
        let among = |forecasts: &[Forecast], number: &dyn Fn(&Forecast) -> u64| {
            let ends = |[least, most]: [u64; 2], n: u64| [least.min(n), most.max(n)];
            forecasts.iter().map(number).fold([u64::MAX, 0], ends)
        };
        let range = |number: &dyn Fn(&Forecast) -> u64| among(possible, number);
        let memory_from = |floor| range(&|forecast| forecast.memory_for_one_pass(version, floor));
        let mut ranges = Ranges {
            live: range(&|forecast| forecast.live),
            dead: range(&|forecast| forecast.dead),
            not_yet_removable: range(&|forecast| forecast.not_yet_removable),
            dead_tids: range(&|forecast| forecast.dead_tids),
            bytes_freed: range(&|forecast| forecast.bytes_freed),
            blocks_after_vacuum: range(&|forecast| forecast.vacuum(version, indexes).blocks.into()),
            blocks_after_vacuum_full: range(&|forecast| forecast.rewrite.blocks),
            memory_for_one_pass: memory_from(0),
        };
        // More memory brings larger blocks, so what does for one outcome may not do for another.
        let memory = &mut ranges.memory_for_one_pass[1];
        while memory_from(*memory)[1] > *memory {
            *memory = memory_from(*memory)[1];
        }
        let memory = Some(*memory).filter(|&bytes| version.has_tid_store() || bytes <= ARRAY_LIMIT);
        let too_little = memory.map(|least| 2 << least.ilog2()).map(|n| n..memory_from(n)[1]);

        let blocks_after_vacuum = ranges.blocks_after_vacuum[1];
        let blocks_after_vacuum_full = ranges.blocks_after_vacuum_full[1];
        let (seen, is_cut_short) = (&survey.seen, survey.scan.filled > 0);
        let mut report = Self {
            blocks,
            live: among(all, &|forecast| forecast.live)[0],
            dead: among(all, &|forecast| forecast.dead)[0],
            doubtful: survey.doubtful,
            not_yet_removable: ranges.not_yet_removable[0],
            dead_tids: ranges.dead_tids[0],
            bytes_freed: ranges.bytes_freed[0],
            bytes_reusable: range(&|forecast| forecast.vacuum(version, indexes).free_bytes)[0],
            bytes_returned: (u64::from(blocks) - blocks_after_vacuum) * BLCKSZ as u64,
            blocks_after_vacuum,
            blocks_after_vacuum_full,
            bloat: bloat(blocks, blocks_after_vacuum_full),
            memory_for_one_pass: memory,
            range: None,
            outcomes_query: survey.doubts.query(),
            postgres: version.major(),
            fillfactor: survey.fillfactor()?,
            unreadable_blocks: seen.damaged.blocks + seen.other.blocks + u32::from(is_cut_short),
            summary: Vec::new(),
            notes: words::notes(survey),
        };
        report.summary = words::summary(survey, &report, &ranges, too_little.unwrap_or(0..0));
        report.range = (all.len() > 1).then_some(ranges);
        Ok(report)
    }
}

pub(super) fn bloat(blocks: u32, after_vacuum_full: u64) -> f64 {
    u64::from(blocks).saturating_sub(after_vacuum_full) as f64 / f64::from(blocks.max(1))
}
