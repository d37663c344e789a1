//! Times that travel with a figure, in its attributes `times` and `timed-on`.

use crate::{Attribute, Attributes, Fact};
use compactify::error::{Result, refuse};
use compactify::words::{hundredths, parse_decimal};

const HERE: &str = "this browser";
const LONGEST_PLACE: usize = 80;

/// Where a figure's times were measured.
#[derive(Clone, Default)]
pub enum Place {
    #[default]
    Here,
    Elsewhere(String),
}

impl Place {
    pub fn attributes() -> [Attribute; 2] {
        [
            Attribute::new(
                "times",
                "[Measured results](links.md#measured-times), as links and embed code write them",
                "None",
            ),
            Attribute::new(
                "timed-on",
                "Where `times` were measured, for their label",
                "`another machine`",
            ),
        ]
    }

    pub fn of(attributes: &Attributes) -> Self {
        let name = attributes.text("timed-on").filter(|name| !name.is_empty());
        match name.unwrap_or("another machine") {
            HERE => Self::Here,
            name => Self::Elsewhere(name.chars().take(LONGEST_PLACE).collect()),
        }
    }

    pub fn sentence(&self) -> String {
        match self {
            Self::Here => "The times were measured in this browser.".to_owned(),
            Self::Elsewhere(name) => format!("The times were recorded on {name}."),
        }
    }

    pub fn describe(&self, rows: &[Vec<f64>]) -> Vec<Fact> {
        // Tenths of a nanosecond are noise, but for the quickest lookups.
        let short = |&time: &f64| hundredths(if time < 100.0 { time } else { time.round() });
        let row = |row: &Vec<f64>| row.iter().map(short).collect::<Vec<_>>().join("_");
        let place = if let Self::Elsewhere(name) = self { name } else { HERE };
        let times = rows.iter().map(row).collect::<Vec<_>>().join(" ");
        vec![Fact::new("times", times), Fact::new("timed-on", place)]
    }
}

/// For attributes that leave this browser.
pub fn name_machine(attributes: &mut [Fact], machine: &str) {
    for fact in attributes.iter_mut().filter(|fact| fact.name == "timed-on" && fact.value == HERE) {
        machine.clone_into(&mut fact.value);
    }
}

/// Rows with spaces between them, of numbers with `_` between them.
pub fn read_rows(text: &str) -> Result<Vec<Vec<f64>>> {
    let number = |text| match parse_decimal(text) {
        Some(number) if number < 1e15 => Ok(number),
        _ => refuse!("It holds something that is no number."),
    };
    text.split_ascii_whitespace().map(|row| row.split('_').map(number).collect()).collect()
}

pub fn misfit<T>() -> Result<T> {
    refuse!("Its numbers do not fit the other attributes. Copy them all, or leave it out.")
}
