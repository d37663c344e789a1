//! The attributes of `<pg-vacuum>`, which are also the fields of its form.

use super::{Question, VacuumFigure};
use compactify::error::{Error, Result, choose, refuse};
use compactify::page::Version;
use compactify::store::StoreKind;
use compactify::vacuum::table::{Lanes, Settings, Table, parse_memory};
use compactify_kit::attributes::{large_number, version, whole_number};
use compactify_kit::{Attribute, Attributes, Configure, Description, Fact, Work, listed};

/// Each with its default. Here 16 needs three index passes, and 18 one.
const VALUES: [(&str, &str); 7] = [
    ("rows", "750,000"),
    ("tuple-size", "32"),
    ("indexes", "2"),
    ("delete", "every 2"),
    ("memory", "1MB"),
    ("postgres", "16"),
    ("compare", "18"),
];
const FLAGS: [&str; 4] = ["shuffled", "old-transaction", "skip-indexes", "parallel"];
const LOG_LEFT_OUT: &str =
    "Your log and its answer are left out: it holds only the figure's fields.";

pub const QUESTIONS: &[(Question, &str, &str)] =
    &[(Question::Run, "run", "Watch it run"), (Question::Memory, "memory", "How much memory?")];

impl Configure for VacuumFigure {
    fn attributes() -> Vec<Attribute> {
        let field =
            |name, about: &str| Attribute::new(name, about, listed(Fields::default().0.text(name)));
        let versions = format!("The version to behave as, {}", Version::range());
        let rival = "For the second lane: a version, a [store](stores.md), or `none`";
        vec![
            field("rows", "Up to 2 billion, in up to 20 million pages"),
            field("tuple-size", "A row's bytes with its header"),
            field(
                "delete",
                "`every 3`, `random 20%`, `clustered 20%` (16 stretches) or `oldest 20%`",
            ),
            field(
                "memory",
                "`maintenance_work_mem`, as in `postgresql.conf`: `64MB`, `1 GB`, or bare kB",
            ),
            field("indexes", "How many the table has, from 0 to 8"),
            field("postgres", &versions),
            Attribute::new("compare", rival, "`18`; `none` if `postgres` is set"),
            Attribute::flag(
                "parallel",
                "Gives it the [workers](vacuum.md#parallel-workers) that a manual VACUUM of several indexes gets",
            ),
            Attribute::flag("old-transaction", "A snapshot from before the deletes is open"),
            Attribute::flag("skip-indexes", "`INDEX_CLEANUP AUTO` instead of `ON`"),
            Attribute::flag(
                "shuffled",
                "Index order is unrelated to heap order. It changes no count",
            ),
            Attribute::new(
                "question",
                "`run` plays the VACUUM, and `memory` finds the memory for one index pass",
                "`run`",
            ),
            Attribute::flag(
                "start",
                "Works the answer out once the figure is in view. A `step` does so too",
            ),
            Attribute::new(
                "src",
                "The URL of a [log](logs.md), which is answered and sets the fields",
                "None",
            )
            .source(),
        ]
    }

    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        let asked = now.read("question", question)?.unwrap_or(Question::Run);
        let question = if now.differ(before, &["question"]) { asked } else { self.question };
        let fields = Fields::from_attributes(now);
        let changed = fields != Fields::from_attributes(before);
        self.set_up(if changed { fields } else { self.fields.clone() }, question)?;
        if now.differ(before, &["src"]) {
            self.log = None;
        }
        if now.has("start") && !self.is_busy() && !self.is_answered() {
            self.start(false)?;
        }
        Ok(())
    }

    fn describe(&self, _with_data: bool) -> Result<Description> {
        let mut attributes = self.fields.facts();
        attributes.extend(Fact::flag("start", self.is_busy() || self.is_answered()));
        attributes.push(Fact::new("question", QUESTIONS[self.question as usize].1));
        Ok(Description::new(attributes).noting(self.log.is_some(), LOG_LEFT_OUT))
    }
}

/// As they were written, with the defaults filled in.
#[derive(Clone, PartialEq, Eq)]
pub struct Fields(Attributes);

impl Default for Fields {
    fn default() -> Self {
        Self::from_attributes(&Attributes::default())
    }
}

impl Fields {
    pub fn from_attributes(given: &Attributes) -> Self {
        // Someone who names one version wants to see that one.
        let alone = given.has("postgres");
        let value = |(name, usual)| {
            (
                name,
                given.text(name).unwrap_or(if name == "compare" && alone { "none" } else { usual }),
            )
        };
        let flags = FLAGS.into_iter().filter(|name| given.has(name)).map(|name| (name, "on"));
        Self(Attributes(
            VALUES
                .into_iter()
                .map(value)
                .chain(flags)
                .map(|(name, value)| (name.to_owned(), value.to_owned()))
                .collect(),
        ))
    }

    pub fn facts(&self) -> Vec<Fact> {
        let names = VALUES.into_iter().map(|(name, _)| name).chain(FLAGS);
        names.filter_map(|name| Some(Fact::new(name, self.0.text(name)?))).collect()
    }

    pub fn setup(&self) -> Result<Lanes> {
        let rows = self.value("rows", large_number)?;
        if rows == 0 {
            refuse!("The table needs at least one row.");
        }
        let tuple_size = self.value("tuple-size", whole_number)? as usize;
        let table = Table::with_tuple_size(rows, tuple_size, self.value("delete", str::parse)?)?;

        let [shuffled, old_transaction, may_skip_indexes, parallel] =
            FLAGS.map(|name| self.0.has(name));
        let server = Settings {
            version: self.value("postgres", version)?,
            memory: self.value("memory", parse_memory)?,
            store: None,
            indexes: self.value("indexes", whole_number)?,
            shuffled,
            old_transaction,
            may_skip_indexes,
        };
        let servers: Vec<_> = [server]
            .into_iter()
            .chain(self.value("compare", |text| rival(text, server))?)
            .collect();
        Ok(Lanes { table, servers, parallel })
    }

    fn value<T>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        Ok(self.0.read(name, parse)?.expect("every value has a default"))
    }
}

/// Another version, the same one with another store, or nothing.
fn rival(text: &str, server: Settings) -> Result<Option<Settings>> {
    if text == "none" {
        return Ok(None);
    }
    Ok(Some(match whole_number(text) {
        Ok(major) => Settings { version: Version::new(major)?, ..server },
        Err(_) => {
            let or_else =
                |Error(message)| Error(format!("{message} A version will do too, or \"none\"."));
            Settings { store: Some(text.parse::<StoreKind>().map_err(or_else)?), ..server }
        }
    }))
}

fn question(name: &str) -> Result<Question> {
    choose("question", name, QUESTIONS, |(_, name, _)| name).map(|(question, ..)| question)
}
