//! The user's own algorithm, as a function or as a list of copies.

use super::HeapFigure;
use super::lane::Which;
use compactify::bench::race::has_holes;
use compactify::compact::Copy;
use compactify::error::{Error, Result};
use compactify::own::{self, Survivor};
use compactify::page::{Conditions, HeapPage};
use compactify::vacuum::Pass;
use compactify::vacuum::export::copies_csv;
use std::ops::Range;
use std::rc::Rc;

pub type Function = Rc<dyn Fn(&[Survivor]) -> Result<Vec<Copy>>>;

/// What came of it in one pass.
#[derive(Default)]
pub struct Outcome {
    /// All that it returned, as the attribute `copies`.
    pub copies: String,
    /// Why its result is refused, if it is.
    pub fault: Option<String>,
    pub damage: Range<usize>,
}

pub fn listed(copies: Vec<Copy>) -> Function {
    Rc::new(move |_| Ok(copies.clone()))
}

pub fn run(
    function: &Function,
    which: Which,
    page: &HeapPage,
    conditions: &Conditions,
) -> (Pass, Outcome) {
    let mut outcome = Outcome::default();
    let planner = &mut |tuples: &[Survivor]| {
        // 13 compacts again in its second pass, but by then a list of copies has had its turn.
        if which == Which::Second && !has_holes(&page.page) {
            return Ok(Vec::new());
        }
        function(tuples).inspect(|copies| outcome.copies = copies_csv(copies))
    };
    let attempt = match which {
        Which::First => own::first_pass(page, planner, conditions),
        Which::Second => own::second_pass(&Which::as_pruned(page, conditions), planner),
    };
    match attempt {
        Ok(attempt) => {
            if let Some(fault) = attempt.fault {
                (outcome.fault, outcome.damage) = (Some(fault.message), fault.bytes);
            }
            (attempt.pass, outcome)
        }
        Err(Error(cause)) => (Pass::over(page), Outcome { fault: Some(cause), ..outcome }),
    }
}

impl HeapFigure {
    pub fn plan_with(&mut self, function: Option<Function>) {
        self.rerun(|now| (now.uses_own, now.own) = (function.is_some(), function));
    }
}
