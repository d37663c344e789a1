//! The attributes of `<pg-tuple-order>`.

use super::OrderFigure;
use super::attempt::{Attempt, NAMES};
use compactify::error::{Result, refuse};
use compactify::page::OffsetNumber;
use compactify_kit::attributes::whole_number;
use compactify_kit::{Attribute, Attributes, Configure, Description, Fact, Transport};

impl Configure for OrderFigure {
    fn attributes() -> Vec<Attribute> {
        vec![
            Attribute::new(
                "order",
                "The moves that are ready to play, as line pointers: `4 1 6`",
                "None",
            ),
            Attribute::flag("buffer", "The tuples are copied to a scratch buffer first"),
        ]
    }

    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        let order = now.read("order", order)?.unwrap_or_default();
        if now.differ(before, &["order", "buffer"]) {
            let waits_for_the_reader = order.is_empty();
            self.load(Attempt::new(order, now.has("buffer")));
            self.player.apply(Transport::Seek(waits_for_the_reader.into()));
        }
        Ok(())
    }

    fn describe(&self, _with_data: bool) -> Result<Description> {
        let order: Vec<_> = self.attempt.order.iter().map(u16::to_string).collect();
        let mut attributes = vec![Fact::new("order", order.join(" "))];
        attributes.extend(Fact::flag("buffer", self.attempt.has_buffer));
        Ok(Description::new(attributes))
    }
}

fn order(text: &str) -> Result<Vec<OffsetNumber>> {
    let mut order = Vec::new();
    for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
        let lp = whole_number(word)?;
        if !(1..=NAMES.len() as u32).contains(&lp) {
            refuse!("The page has the line pointers 1 to {}, and no {lp}.", NAMES.len());
        }
        if order.contains(&(lp as OffsetNumber)) {
            refuse!("Tuple {lp} can move only once.");
        }
        order.push(lp as OffsetNumber);
    }
    Ok(order)
}
