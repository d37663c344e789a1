//! The reader's moves as an algorithm of their own: each tuple goes next to the one before it.

use compactify::compact::{Area, Copy};
use compactify::own::{self, Survivor};
use compactify::page::*;
use compactify::vacuum::Pass;
use compactify_kit::close_up::{Aside, Face, Head, Needs, Part, Ruler, Sheet, Token};
use compactify_kit::replay::{Stage, Step};
use compactify_kit::scene::Ink;
use std::rc::Rc;

/// By line pointer. They are of one length, so that a move hits one tuple or none.
pub const NAMES: [&str; 6] = ["alice", "bruno", "carol", "diego", "erika", "farid"];
/// From the end of the page. A hole is 0.
const PLACES: [OffsetNumber; 8] = [0, 4, 1, 0, 6, 2, 5, 3];
pub const FALLING: [OffsetNumber; 6] = [4, 1, 6, 2, 5, 3];

pub struct Attempt {
    /// It ends with the move that destroys a tuple, if one does.
    pub order: Vec<OffsetNumber>,
    pub has_buffer: bool,
    pub victim: Option<OffsetNumber>,
    /// Before the first step, and after each.
    pub sheets: Vec<Sheet>,
    pub needs: Needs,
}

pub fn name(lp: OffsetNumber) -> &'static str {
    NAMES[usize::from(lp) - 1]
}

impl Attempt {
    pub fn new(mut order: Vec<OffsetNumber>, has_buffer: bool) -> Self {
        // The moves still to come are made safely, so that any fault is the reader's.
        let rest = FALLING.into_iter().filter(|lp| !order.contains(lp));
        let whole: Vec<_> = order.iter().copied().chain(rest).collect();
        let planner = &mut |tuples: &[Survivor]| Ok(copies(tuples, &whole, has_buffer));
        let own::Attempt { pass, fault } = own::compact(&page(), planner).expect("a sound page");
        let victim = fault.and_then(|fault| {
            order.truncate(fault.copy? + 1);
            fault.lps.first().copied()
        });
        let mut attempt =
            Self { order, has_buffer, victim, sheets: Vec::new(), needs: Needs::default() };
        attempt.lay_out(&pass);
        attempt
    }

    pub fn steps(&self) -> usize {
        self.order.len() + usize::from(self.has_buffer)
    }

    fn lay_out(&mut self, pass: &Pass) {
        let face = |(hue, name): (u8, &str)| {
            Rc::new(Face { hue, cells: vec![(name.to_owned(), Ink::Text)], ..Face::default() })
        };
        let faces: Vec<_> = (0..).zip(NAMES).map(face).collect();
        let page = &pass.before.page;
        let ruler = Ruler::new(&[page, &pass.after.page]);
        let heads = Rc::new([Head { name: "name".to_owned(), is_field: false }]);
        let blank =
            Sheet { heads, title: ["the page", "page"].map(String::from), ..Sheet::default() };

        self.sheets = vec![blank.showing(page, &faces, &ruler)];
        let mut stage = Stage::new(page);
        for step in (0..self.steps()).map(Step::Event) {
            stage.apply(step, pass);
            self.sheets.push(blank.replaying(pass, step, &stage, &faces, &ruler));
        }
        if let (Some(lp), Some(last)) = (self.victim, self.sheets.last_mut()) {
            last.cards.retain(|card| card.lp != lp);
            last.ringed = vec![Part::Pointer(lp)];
            last.aside = Some(wreckage(lp));
        } else if self.order.len() == NAMES.len() {
            stage.apply(Step::MoveUpper, pass);
            *self.sheets.last_mut().expect("a first sheet") =
                blank.showing(&stage.page, &faces, &ruler);
        }
        // The picture keeps its size, whatever comes of the attempt.
        self.needs.include(&Sheet { aside: Some(wreckage(1)), ..self.sheets[0].clone() });
        self.sheets.iter().for_each(|sheet| self.needs.include(sheet));
    }
}

fn wreckage(lp: OffsetNumber) -> Aside {
    let label = [name(lp); 2].map(String::from);
    let token = Token { id: lp.into(), label, ink: Ink::Dead, origin: Some(Part::Card(lp)) };
    Aside { title: ["destroyed", "lost"].map(String::from), tokens: vec![token] }
}

fn page() -> HeapPage {
    let mut page = HeapPage::new(Page::empty(), 0, Version::DEFAULT);
    let xid = page.begin();
    page.page.set_max_offset(NAMES.len() as OffsetNumber);
    for lp in PLACES {
        let row = Row::new(&[Value::Text(name(lp.max(1)).to_owned())]).expect("a short row");
        match lp {
            0 => page.page.set_upper(page.page.upper() - maxalign(row.size())),
            _ => page.page.add_item(lp, &row.stamped(xid, Tid::new(page.block, lp))),
        }
    }
    page
}

fn copies(tuples: &[Survivor], order: &[OffsetNumber], has_buffer: bool) -> Vec<Copy> {
    let lowest = tuples.iter().map(|tuple| tuple.offset).min().unwrap_or(BLCKSZ);
    let aside = Copy {
        from: Area::Page,
        from_offset: lowest,
        to: Area::Scratch,
        to_offset: lowest,
        length: BLCKSZ - lowest,
    };
    let (from, mut upper) = (if has_buffer { Area::Scratch } else { Area::Page }, BLCKSZ);
    let moves = order.iter().map(|&lp| {
        let Survivor { offset, length, .. } = tuples[usize::from(lp) - 1];
        upper -= length;
        Copy { from, from_offset: offset, to: Area::Page, to_offset: upper, length }
    });
    has_buffer.then_some(aside).into_iter().chain(moves).collect()
}
