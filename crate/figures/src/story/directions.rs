//! How a story is to be shown. An attribute holds for all of it, and overrides the comments of the
//! same name in the script, which hold from their statement on.

use compactify::compact::Algorithm;
use compactify::error::{Error, Result, choose, refuse};
use compactify::page::BlockNumber;
use compactify::story::{Moment, Story};
use compactify::words::count;
use compactify_kit::attributes::whole_number;
use compactify_kit::{Attributes, Fact};

pub const USUAL_PARTS: [&str; 8] =
    ["sql", "pages", "index", "sessions", "xids", "state", "offsets", "scale"];
pub const EXTRA_PARTS: [&str; 2] = ["hints", "ctid"];
const NAMES: [&str; 4] = ["block", "columns", "parts", "highlight"];

#[derive(Clone, Default)]
pub struct Directions {
    /// `None` follows the story's version.
    pub algorithm: Option<Algorithm>,
    /// The attributes among [`NAMES`].
    given: Vec<Fact>,
}

impl Directions {
    /// Takes over those attributes that have changed.
    pub fn following(&self, now: &Attributes, before: &Attributes) -> Result<Self> {
        let mut directions = self.clone();
        if now.differ(before, &["algorithm"]) {
            directions.algorithm = now.parsed("algorithm")?;
        }
        now.read("block", whole_number)?;
        now.read("parts", check_parts)?;
        // A page that the reader has chosen belongs to the story that was on show.
        for name in NAMES.into_iter().filter(|name| now.differ(before, &[name, "data", "src"])) {
            directions.set(name, now.text(name).map(str::to_owned));
        }
        Ok(directions)
    }

    pub fn set(&mut self, name: &'static str, value: Option<String>) {
        self.given.retain(|fact| fact.name != name);
        self.given.extend(value.map(|value| Fact::new(name, value)));
    }

    pub fn attributes(&self) -> Vec<Fact> {
        let given = NAMES.into_iter().filter_map(|name| Some(Fact::new(name, self.given(name)?)));
        given
            .chain(self.algorithm.map(|algorithm| Fact::new("algorithm", algorithm.name())))
            .collect()
    }

    pub fn given(&self, name: &str) -> Option<&str> {
        self.given.iter().find(|fact| fact.name == name).map(|fact| fact.value.as_str())
    }

    fn at<'a>(&'a self, moment: Moment<'a>, name: &str) -> Option<&'a str> {
        self.given(name).or_else(|| moment.direction(name))
    }

    pub fn algorithm_for(&self, story: &Story) -> Algorithm {
        self.algorithm.unwrap_or(Algorithm::of(story.version()))
    }

    pub fn block(&self, moment: Moment<'_>) -> Option<BlockNumber> {
        whole_number(self.at(moment, "block")?).ok()
    }

    /// Names with a sign change the usual parts. Names without one replace them.
    pub fn shows(&self, moment: Moment<'_>, part: &str) -> bool {
        let names = self.at(moment, "parts").into_iter().flat_map(words);
        let keeps_usual = names.clone().all(|name| name.starts_with(['+', '-']));
        match names.into_iter().find(|name| name.trim_start_matches(['+', '-']) == part) {
            Some(name) => !name.starts_with('-'),
            None => keeps_usual && USUAL_PARTS.contains(&part),
        }
    }

    /// Which of the table's columns to show, by their numbers.
    pub fn columns(&self, moment: Moment<'_>) -> Vec<usize> {
        let all = column_names(moment);
        match self.at(moment, "columns") {
            Some(names) => listed(names).filter_map(|name| position(&all, name)).collect(),
            None => (0..all.len()).collect(),
        }
    }

    /// The number of a column, and the value that the row has in it.
    pub fn highlight<'a>(&'a self, moment: Moment<'a>) -> Option<(usize, &'a str)> {
        let (name, value) = condition(self.at(moment, "highlight")?);
        Some((name.map_or(Some(0), |name| position(&column_names(moment), name))?, value))
    }

    /// Refuses a column or a page that the story never has, wherever it is named.
    pub fn check_against(&self, story: &Story) -> Result<()> {
        for Fact { name, value } in &self.given {
            check(story, name, value).map_err(Attributes::blame(name))?;
        }
        for (name, value) in story.steps().iter().flat_map(|step| &step.directions) {
            if !value.is_empty() && self.given(name).is_none() {
                let blame = |Error(cause)| {
                    Error(format!("The script's \"-- {name}: {value}\" is wrong. {cause}"))
                };
                check(story, name, value).map_err(blame)?;
            }
        }
        Ok(())
    }
}

fn check(story: &Story, name: &str, value: &str) -> Result<()> {
    match name {
        "parts" => check_parts(value),
        "columns" => listed(value).try_for_each(|name| check_column(story, name)),
        "highlight" => condition(value).0.map_or(Ok(()), |name| check_column(story, name)),
        "block" => {
            let pages = story.moments().map(|moment| moment.blocks().len()).max().unwrap_or(0);
            if whole_number(value)? as usize >= pages {
                refuse!("The table never has more than {}, counted from 0.", count(pages, "page"));
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

fn check_parts(text: &str) -> Result<()> {
    let known = [&USUAL_PARTS[..], &EXTRA_PARTS, &["none"]].concat();
    let mut names = words(text).map(|name| name.trim_start_matches(['+', '-']));
    names.try_for_each(|name| choose("part", name, &known, |part| part).map(drop))
}

fn check_column(story: &Story, name: &str) -> Result<()> {
    let mut known = Vec::new();
    for column in story.moments().flat_map(column_names) {
        if !known.contains(&column) {
            known.push(column);
        }
    }
    if position(&known, name).is_none() {
        refuse!("There is no column \"{name}\". The table has: {}.", known.join(", "));
    }
    Ok(())
}

pub fn column_names(moment: Moment<'_>) -> Vec<&str> {
    moment.table().map_or_else(Vec::new, |table| table.layout.names().collect())
}

fn position(columns: &[&str], name: &str) -> Option<usize> {
    let name = name.trim().trim_matches('"');
    let exact = columns.iter().position(|&column| column == name);
    exact.or_else(|| columns.iter().position(|column| column.eq_ignore_ascii_case(name)))
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split([' ', ',', '\t', '\n']).filter(|word| !word.is_empty())
}

fn listed(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|name| !name.is_empty())
}

/// `name = 'bob'`, or a bare value for the first column.
fn condition(text: &str) -> (Option<&str>, &str) {
    let (name, value) =
        text.split_once('=').map_or((None, text), |(name, value)| (Some(name), value));
    (name.map(str::trim), value.trim().trim_matches('\''))
}
