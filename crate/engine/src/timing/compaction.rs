//! Times `PageRepairFragmentation` the way `recordings/tools/probe.c` times the server's own.

use super::Clock;
use crate::compact::{Algorithm, Workspace, repair_fragmentation};
use crate::error::{Result, refuse};
use crate::observer::Unobserved;
use crate::page::{BLCKSZ, Page, Version};
use crate::words::number;
use std::hint::black_box;

/// Mean nanoseconds for one of `rounds` compactions, cycling through the pages in `pool`, less
/// the time that it takes to restore each page.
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
    let mut time = |algorithm: Option<Algorithm>| -> Result<f64> {
        let start = clock();
        // V8 swaps optimised code in only between calls, so make many short ones.
        for done in (0..rounds as usize).step_by(pages.len()) {
            let lap = &pages[..pages.len().min(rounds as usize - done)];
            run_lap(lap, algorithm, &mut workspace)?;
        }
        Ok(clock() - start)
    };
    let (restoring, total) = (time(None)?, time(Some(algorithm))?);
    Ok((total - restoring).max(0.0) * 1e6 / f64::from(rounds))
}

#[inline(never)]
fn run_lap(pages: &[Page], algorithm: Option<Algorithm>, workspace: &mut Workspace) -> Result<()> {
    let mut page = Page::NEW;
    for original in pages {
        page.0.copy_from_slice(&original.0);
        let page = black_box(&mut page);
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

fn sound_pages(pool: &[u8]) -> Result<Vec<Page>> {
    let (blocks, rest) = pool.as_chunks::<BLCKSZ>();
    if blocks.is_empty() || !rest.is_empty() {
        refuse!(
            "A pool is one or more whole pages of {} bytes, not {} bytes.",
            number(BLCKSZ),
            number(pool.len())
        );
    }
    let pages: Vec<Page> = blocks.iter().copied().map(Page).collect();
    for (i, page) in pages.iter().enumerate() {
        if let Some(problem) = page.layout_problems().first() {
            refuse!("Page {i} of the pool is damaged. {}", problem.message);
        }
    }
    Ok(pages)
}
