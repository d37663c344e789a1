//! Times `PageRepairFragmentation` the way `recordings/tools/probe.c` times the server's own.

use super::Clock;
use crate::compact::{Algorithm, Stage, Workspace, repair_fragmentation};
use crate::error::{Result, refuse};
use crate::observer::Unobserved;
use crate::page::{BLCKSZ, Page, Version};
use crate::words::number;
use std::hint::black_box;

/// Below this, a difference of two timings is noise, and no ratio should be made of it.
pub const LEAST_NS: f64 = 1.0;
/// Too few rounds are made more, until they take this long.
const SHORTEST_MS: f64 = 0.5;
const MOST_ADDED_ROUNDS: usize = 1 << 18;

/// Mean nanoseconds for one of `rounds` compactions, cycling through the pages in `pool`, less
/// the time that it takes to restore each page. It does more rounds if these are too few to show
/// on the clock.
pub fn time_compaction(
    pool: &[u8],
    algorithm: Algorithm,
    rounds: u32,
    clock: Clock<'_>,
) -> Result<f64> {
    let pages = sound_pages(pool)?;
    if rounds == 0 {
        refuse!("At least one round is needed for a mean.");
    }
    let mut workspace = Workspace::default();
    // Otherwise the restoring alone would pay for fetching the pool, and too much be taken off.
    run_lap(&pages, None, &mut workspace)?;
    let mut time = |algorithm: Option<Algorithm>, rounds: usize| -> Result<f64> {
        let start = clock();
        // V8 swaps optimised code in only between calls, so make many short ones.
        for done in (0..rounds).step_by(pages.len()) {
            let lap = &pages[..pages.len().min(rounds - done)];
            run_lap(lap, algorithm, &mut workspace)?;
        }
        Ok(clock() - start)
    };
    let mut rounds = rounds as usize;
    loop {
        let (restoring, total) = (time(None, rounds)?, time(Some(algorithm), rounds)?);
        let mean = (total - restoring) * 1e6 / rounds as f64;
        if total >= SHORTEST_MS && mean >= LEAST_NS || rounds >= MOST_ADDED_ROUNDS {
            return Ok(mean.max(LEAST_NS));
        }
        rounds *= 2;
    }
}

/// On a cache line, as a server's shared buffers are. Elsewhere, times depend on the allocator.
#[repr(align(64))]
struct Buffer(Page);

#[inline(never)]
fn run_lap(
    pages: &[Buffer],
    algorithm: Option<Algorithm>,
    workspace: &mut Workspace,
) -> Result<()> {
    let mut buffer = Buffer(Page::NEW);
    for Buffer(original) in pages {
        buffer.0.0.copy_from_slice(&original.0);
        let page = black_box(&mut buffer.0);
        if let Some(algorithm) = algorithm {
            repair_fragmentation(page, algorithm, Version::DEFAULT, workspace, &mut Unobserved)?;
        }
    }
    Ok(())
}

/// A lap that restores only the header and the pointers: no algorithm looks inside a tuple, and on
/// a page of few tuples the noise of copying 8 KB would drown the compaction.
#[inline(never)]
pub fn run_pointer_lap(
    pool: &[Page],
    algorithm: Option<Algorithm>,
    page: &mut Page,
    workspace: &mut Workspace,
) -> Result<()> {
    for original in pool {
        let lower = original.lower();
        page.0[..lower].copy_from_slice(&original.0[..lower]);
        let page = black_box(&mut *page);
        if let Some(algorithm) = algorithm {
            repair_fragmentation(page, algorithm, Version::DEFAULT, workspace, &mut Unobserved)?;
        }
    }
    Ok(())
}

/// [`run_pointer_lap`], in which each compaction stops before the stage `stop`.
pub fn run_partial_lap(
    pool: &[Page],
    algorithm: Option<Algorithm>,
    stop: Option<Stage>,
    page: &mut Page,
    workspace: &mut Workspace,
) -> Result<()> {
    workspace.stop = stop;
    let result = run_pointer_lap(pool, algorithm, page, workspace);
    workspace.stop = None;
    result
}

fn sound_pages(pool: &[u8]) -> Result<Vec<Buffer>> {
    let (blocks, rest) = pool.as_chunks::<BLCKSZ>();
    if blocks.is_empty() || !rest.is_empty() {
        refuse!(
            "A pool is one or more whole pages of {} bytes, not {} bytes.",
            number(BLCKSZ),
            number(pool.len())
        );
    }
    let pages: Vec<_> = blocks.iter().map(|&block| Buffer(Page(block))).collect();
    for (i, Buffer(page)) in pages.iter().enumerate() {
        if let Some(problem) = page.layout_problems().first() {
            refuse!("Page {i} of the pool is damaged. {}", problem.message);
        }
    }
    Ok(pages)
}
