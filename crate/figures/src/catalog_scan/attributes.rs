//! The attributes of `<pg-catalog-scan>`, read and written.

use super::own::Own;
use super::{COUNTERS, CatalogFigure, QUESTIONS};
use compactify::error::{Result, choose, refuse};
use compactify::page::{Tid, Xid};
use compactify::vacuum::catalog::ScanTimes;
use compactify::vacuum::catalog::{Horizon, Server, example};
use compactify::vacuum::table::MB;
use compactify::words::size;
use compactify_kit::attributes::{large_number, whole_number};
use compactify_kit::measured::{Place, misfit, read_rows};
use compactify_kit::share::fingerprint;
use compactify_kit::share::packed::{pack, unpack};
use compactify_kit::{Attribute, Attributes, Configure, Description, Fact};

const CURRENT: [&str; 2] = ["datfrozenxid", "datminmxid"];
/// The largest `pg_class` that an attribute holds.
const LARGEST: usize = 16 * MB as usize;
const LEFT_OUT: &str = "Your pg_class is left out, since it names all your tables: it shows the \
    built-in example instead.";
const WHOLE: &str = "It holds your whole pg_class. Whoever gets it can read the names of your \
    tables, and of dropped ones.";

impl Configure for CatalogFigure {
    fn attributes() -> Vec<Attribute> {
        let [times, timed_on] = Place::attributes();
        vec![
            Attribute::new(
                "question",
                "`horizon` shows the IDs on their circle, and the oldest tables to freeze. `calls` \
 follows both call stacks, and `time` times both paths",
                "`horizon`",
            ),
            Attribute::new(
                "next-xid",
                "The next transaction ID. `650000000` puts some of the example's tables in the \
 future",
                "`700,000,000`",
            ),
            Attribute::new("next-multixact", "The next multixact ID", "`9,000`"),
            Attribute::new(
                "datfrozenxid",
                "The database's value before the scan",
                "The example's; unknown for a file",
            )
            .applied_to_source(),
            Attribute::new(
                "datminmxid",
                "The same for multixacts. Give both, or neither",
                "Likewise",
            )
            .applied_to_source(),
            Attribute::new("src", "The URL of a `pg_class` file, or of a listing", "The example")
                .source(),
            Attribute::new("data", "The same, as [embed code writes it](links.md#bytes)", "None"),
            Attribute::new(
                "frozen",
                "Rows to freeze first, each with its TID and the two values that it gets: \
 `1,41:700000000:9000`, with `;` between them",
                "None",
            )
            .applied_to_source(),
            times,
            timed_on,
        ]
    }

    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        let question =
            now.read("question", |name| choose("question", name, &QUESTIONS, |q| q.1))?;
        let times = now.read("times", scan_times)?;
        if now.differ(before, &["src", "data", "frozen", CURRENT[0], CURRENT[1]]) {
            let own = now.read("data", |text| Own::read(&unpack(text, LARGEST)?, now))?;
            if !now.has("src") {
                self.start_with(own, now)?;
            }
        } else if now.differ(before, &COUNTERS) {
            self.set_counters(now)?;
        }
        if now.differ(before, &["question"]) {
            self.ask(question.unwrap_or(QUESTIONS[0]).0);
        }
        if now.differ(before, &["times", "timed-on"]) {
            (self.times, self.place) = (times, Place::of(now));
        }
        self.declared = now.without(&["data"]);
        Ok(())
    }

    fn describe(&self, with_data: bool) -> Result<Description> {
        let question = Fact::new("question", QUESTIONS[self.question as usize].1);
        let is_own = self.guess.is_some();
        if is_own && !with_data {
            return Ok(Description { is_whole: false, ..Description::new(vec![question]) }
                .noting(true, LEFT_OUT));
        }
        let mut attributes = Vec::new();
        if is_own {
            let pages = || self.class.pages().iter().flat_map(|page| page.0).collect();
            let bytes: Vec<u8> = self.listing.as_ref().map_or_else(pages, |it| it.text.clone());
            if bytes.len() > LARGEST {
                refuse!("A pg_class of more than {} cannot be included.", size(LARGEST as u64));
            }
            attributes.push(Fact::new("data", pack(&bytes)));
        }
        // A file's pages have been frozen in place.
        if !self.frozen.is_empty() && (!is_own || self.listing.is_some()) {
            let one = |(tid, at): &(Tid, Horizon)| {
                format!("{},{}:{}:{}", tid.block, tid.offset, at.xid.0, at.multi)
            };
            let all: Vec<_> = self.frozen.iter().map(one).collect();
            attributes.push(Fact::new("frozen", all.join(";")));
        }
        // What a listing leaves open is made up, and must not come back as given.
        let next = Some(self.server.next)
            .filter(|&next| self.listing.is_none() || self.guess != Some(next));
        for (names, values) in [(COUNTERS, next), (CURRENT, self.server.current)] {
            let values = values.into_iter().flat_map(|values| [values.xid.0, values.multi]);
            attributes
                .extend(names.into_iter().zip(values).map(|(n, v)| Fact::new(n, v.to_string())));
        }
        attributes.push(question);
        if let Some(ScanTimes { rounds, ms: (layered, direct) }) = self.times {
            attributes.extend(self.place.describe(&[vec![rounds as f64, layered, direct]]));
        }
        Ok(Description::new(attributes).noting(is_own, WHOLE))
    }

    fn private_data(&self) -> Option<u32> {
        self.guess.map(|_| self.fingerprint)
    }
}

impl CatalogFigure {
    /// Shows the reader's `own` catalog or else the example, as the attributes change it.
    pub(super) fn start_with(&mut self, own: Option<Own>, given: &Attributes) -> Result<()> {
        let guess = own.as_ref().map(|own| own.guess);
        let ((mut class, mut server), listing) = match own {
            Some(own) => ((own.class, Server { next: own.guess, current: None }), own.listing),
            None => (example(), None),
        };
        server.next = counters(given, server.next)?;
        server.current = match CURRENT.map(|name| given.read(name, whole_number).transpose()) {
            [None, None] => server.current,
            [Some(xid), Some(multi)] => Some(Horizon { xid: Xid(xid?), multi: multi? }),
            _ => refuse!("The attributes \"datfrozenxid\" and \"datminmxid\" go together."),
        };
        let (fingerprint, opened) = (fingerprint(class.pages()), guess.map(|_| class.clone()));
        let frozen = given.read("frozen", |text| text.split(';').map(freezing).collect())?;
        let frozen: Vec<_> = frozen.unwrap_or_default();
        for &(tid, next) in &frozen {
            class.freeze(tid, next).map_err(Attributes::blame("frozen"))?;
        }
        (self.class, self.server, self.guess, self.frozen) = (class, server, guess, frozen);
        (self.fingerprint, self.listing, self.opened) = (fingerprint, listing, opened);
        self.rescan();
        Ok(())
    }

    pub(super) fn set_counters(&mut self, fields: &Attributes) -> Result<()> {
        let next = counters(fields, self.guess.unwrap_or_else(|| example().1.next))?;
        if next == self.server.next {
            return Ok(());
        }
        // The IDs of a listing may count back from the counters.
        if let Some(listing) = &self.listing {
            let fields = fields.without(&["frozen"]);
            return self.start_with(Some(Own::read(&listing.text, &fields)?), &fields);
        }
        self.server.next = next;
        self.rescan();
        Ok(())
    }
}

fn counters(fields: &Attributes, usual: Horizon) -> Result<Horizon> {
    let xid = fields.read(COUNTERS[0], large_number)?.unwrap_or(usual.xid.0.into());
    Horizon::next(xid, fields.read(COUNTERS[1], whole_number)?.unwrap_or(usual.multi))
}

fn freezing(text: &str) -> Result<(Tid, Horizon)> {
    let [tid, xid, multi] = text.split(':').collect::<Vec<_>>()[..] else {
        refuse!("Write a row's TID and the two values that it gets, such as \"3,4:9000:1\".");
    };
    Ok((tid.parse()?, Horizon::next(large_number(xid)?, whole_number(multi)?)?))
}

fn scan_times(text: &str) -> Result<ScanTimes> {
    match read_rows(text)?.concat()[..] {
        [rounds, layered, direct] => {
            Ok(ScanTimes { rounds: rounds as usize, ms: (layered, direct) })
        }
        _ => misfit(),
    }
}
