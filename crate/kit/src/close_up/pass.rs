//! A sheet partway through a pass, with the algorithm's own memory beside the page.

use super::{Aside, Face, Part, Ruler, Sheet, Token};
use crate::replay::{Stage, Step};
use crate::scene::Ink;
use compactify::compact::{Action, Area, Item};
use compactify::page::{BLCKSZ, OffsetNumber};
use compactify::vacuum::Pass;
use compactify::words::number;
use std::rc::Rc;

impl Sheet {
    /// Shows `stage`, to which `step` has just led.
    pub fn replaying(
        &self,
        pass: &Pass,
        step: Step,
        stage: &Stage,
        faces: &[Rc<Face>],
        ruler: &Ruler,
    ) -> Self {
        let mut sheet = self.showing(&stage.page, faces, ruler);
        for card in sheet.cards.iter_mut().filter(|card| stage.in_buffer[usize::from(card.lp)]) {
            let (here, goal) =
                (stage.page.item_id(card.lp).extent(), pass.after.page.item_id(card.lp).extent());
            let holds = |area, bytes: &std::ops::Range<usize>| {
                let first = stage.runs(area, 0..BLCKSZ).find(|run| run.bytes.start == bytes.start);
                first.is_some_and(|run| {
                    run.lp == Some(card.lp) && run.depth == 0 && run.bytes == *bytes
                })
            };
            card.is_overwritten = !holds(Area::Page, &here);
            card.buffered = Some(ruler.rows(if holds(Area::Scratch, &goal) { goal } else { here }));
        }
        sheet.find_gaps(&stage.page, faces, ruler);

        match step {
            Step::Prune(index) => {
                sheet.ringed =
                    pass.pruned[index].changes().map(|(lp, _)| Part::Pointer(lp)).collect();
            }
            Step::Free(lp) => sheet.ringed = vec![Part::Pointer(lp)],
            Step::Event(index) => sheet.show_work(pass, index, stage, faces),
            _ => {}
        }
        sheet
    }

    fn show_work(&mut self, pass: &Pass, event: usize, stage: &Stage, faces: &[Rc<Face>]) {
        let token = |item: &Item| Token {
            id: item.lp.into(),
            label: [format!("{}: {}", item.lp, number(item.offset())), item.lp.to_string()],
            ink: Ink::Hue(faces[usize::from(item.lp) - 1].hue),
            origin: Some(Part::Card(item.lp)),
        };
        if stage.uses_scratch() {
            self.aside = Some(Aside {
                title: ["scratch buffer", "buffer"].map(String::from),
                tokens: Vec::new(),
            });
        } else if !stage.sorted.is_empty() {
            let tokens = stage.sorted.iter().map(token).collect();
            self.aside = Some(Aside { title: ["sort's list", "sort"].map(String::from), tokens });
        }
        match &pass.events[event].action {
            &Action::Compare(a, b) => {
                // The swaps that followed have moved the two since.
                let mut slots = [a, b];
                for later in &pass.events[event..stage.events_done] {
                    if let Action::Swap(x, y) = later.action {
                        slots = slots.map(|slot| {
                            if slot == x {
                                y
                            } else if slot == y {
                                x
                            } else {
                                slot
                            }
                        });
                    }
                }
                self.ringed = slots.map(|slot| Part::Token(stage.sorted[slot].lp.into())).into();
            }
            Action::Copy(copy) if copy.to == Area::Page => {
                let landed = copy.to_offset..copy.to_offset + copy.length;
                let has_landed = |lp: OffsetNumber| {
                    !stage.in_buffer[usize::from(lp)]
                        && landed.contains(&stage.page.item_id(lp).offset())
                };
                let lps = self.cards.iter().map(|card| card.lp).filter(|&lp| has_landed(lp));
                self.ringed = lps.flat_map(|lp| [Part::Card(lp), Part::Pointer(lp)]).collect();
            }
            _ => {}
        }
    }
}
