//! Reads format 1 of a story, which docs/story-format.md describes and www/record writes.

use super::body::{Body, add, damaged, out_of_range, unwrap};
use super::format_page::page;
use super::sessions::{Transaction, TransactionLog};
use super::values::{Column, Printed};
use super::*;
use crate::error::Error;
use crate::page::columns::Attribute;
use crate::page::{BLCKSZ, MAXALIGN, Member, Page, Tid, Xid};
use crate::zlib::{self, Inflate};
use std::rc::Rc;

const MAX_STEPS: usize = 1000;
const MAX_BLOCKS: usize = 256;
/// The free space map counts in units of this many bytes.
const FSM_CAT_STEP: usize = 32;
const VISIBILITYMAP_ALL_VISIBLE: usize = 1;
const VISIBILITYMAP_ALL_FROZEN: usize = 2;

impl std::str::FromStr for Story {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, zlib::inflate)
    }
}

impl Story {
    /// As `parse`, with the caller's way to unpack.
    pub fn read(text: &str, inflate: Inflate) -> Result<Self> {
        let bytes = unwrap(text, inflate)?;
        let mut body = Body::new(&bytes);
        let (major, is_from_own_server) = (body.number()?, body.flag()?);
        let mut steps: Vec<Step> = Vec::new();
        for number in 0..body.up_to(MAX_STEPS)? {
            steps.push(step(&mut body, number, steps.last())?);
        }
        if major < *Version::MAJORS.start() || steps.iter().all(|step| step.hidden) {
            return Err(out_of_range());
        }
        let last = steps.len() - 1;
        let log = transaction_log(&mut body, last)?;
        let mut indexes = body.list(|body| index(body, last))?;
        let glossary: Rc<[_]> = body.list(printed)?.into();
        body.finish()?;

        let tables = steps.iter_mut().flat_map(|step| &mut step.table).map(|t| &mut t.layout);
        for layout in tables.chain(indexes.iter_mut().map(|index| &mut index.layout)) {
            layout.glossary = glossary.clone();
        }
        let mut story = Self { major, is_from_own_server, steps, log, indexes };
        story.follow_rows();
        Ok(story)
    }
}

fn step(body: &mut Body, number: usize, before: Option<&Step>) -> Result<Step> {
    let sessions_before = before.map_or(&[][..], |step| &step.sessions);
    let blocks_before = before.and_then(|step| step.table.as_ref()).map_or(&[][..], |t| &t.blocks);
    Ok(Step {
        sql: body.text()?,
        session: body.text()?,
        comment: Some(body.text()?).filter(|comment| !comment.is_empty()),
        hidden: body.flag()?,
        directions: body.list(|body| Ok((body.text()?, body.text()?)))?,
        tag: body.text()?,
        error: body.optional(|body| Ok(Failure { message: body.text()?, detail: body.text()? }))?,
        notices: body.list(Body::text)?,
        result: QueryResult {
            columns: body.list(Body::text)?,
            rows: body.list(|body| body.list(|body| body.optional(Body::text)))?,
            row_count: body.number()? as usize,
        },
        sessions: body.list(|body| session(body, number, sessions_before))?,
        table: body.optional(|body| table(body, blocks_before))?,
    })
}

fn session(body: &mut Body, step: usize, before: &[Session]) -> Result<Session> {
    const STATES: [SessionState; 3] =
        [SessionState::Open, SessionState::Failed, SessionState::Prepared];
    let xid = |body: &mut Body| Ok(Some(Xid(body.number()?)).filter(|xid| xid.is_normal()));
    let (name, state) = (body.text()?, STATES[body.up_to(STATES.len() - 1)?]);
    let (isolation, xid, xmin) = (body.text()?, xid(body)?, xid(body)?);
    let earlier = before.iter().find(|earlier| earlier.name == name);
    let same_snapshot = earlier.filter(|earlier| earlier.xmin == xmin);
    Ok(Session {
        began_at: earlier.map_or(step, |earlier| earlier.began_at),
        snapshot_at: same_snapshot.map_or(xmin.map(|_| step), |earlier| earlier.snapshot_at),
        name,
        state,
        isolation,
        xid,
        xmin,
    })
}

fn table(body: &mut Body, before: &[Block]) -> Result<Table> {
    let mut table = Table {
        name: body.text()?,
        oid: body.number()?,
        file: body.number()?,
        fillfactor: body.number()?,
        layout: layout(body)?,
        blocks: Vec::new(),
    };
    for number in 0..body.list_length(MAX_BLOCKS)? {
        table.blocks.push(block(body, before.get(number).map(|block| &block.page))?);
    }
    Ok(table)
}

fn layout(body: &mut Body) -> Result<Layout> {
    let column = |body: &mut Body| {
        let (name, type_name) = (body.text()?, body.text()?);
        let length = Some(body.up_to(BLCKSZ)?).filter(|&length| length > 0);
        let alignment = body.up_to(MAXALIGN)?.max(1);
        Ok(Column {
            attribute: Attribute { name, type_name, length, alignment },
            missing: body.optional(Body::text)?,
        })
    };
    Ok(Layout { columns: body.list(column)?, glossary: Rc::default() })
}

fn printed(body: &mut Body) -> Result<Printed> {
    Ok(Printed { type_name: body.text()?, bytes: body.bytes()?.to_vec(), text: body.text()? })
}

fn block(body: &mut Body, before: Option<&Rc<Page>>) -> Result<Block> {
    let free_space = body.up_to(u8::MAX.into())? * FSM_CAT_STEP;
    let bits = body.up_to(VISIBILITYMAP_ALL_VISIBLE | VISIBILITYMAP_ALL_FROZEN)?;
    let page = match body.optional(|body| page(body, before.map_or(&Page::NEW, |page| page)))? {
        Some(page) => Rc::new(page),
        None => before.ok_or_else(|| damaged("a page is missing"))?.clone(),
    };
    Ok(Block {
        page,
        free_space,
        all_visible: bits & VISIBILITYMAP_ALL_VISIBLE != 0,
        all_frozen: bits & VISIBILITYMAP_ALL_FROZEN != 0,
        rows: Rc::default(),
    })
}

fn lifetime(body: &mut Body, last: usize) -> Result<Lifetime> {
    Ok(Lifetime { first: body.up_to(last)?, end: body.optional(|body| body.up_to(last))? })
}

fn transaction_log(body: &mut Body, last: usize) -> Result<TransactionLog> {
    let mut log = TransactionLog::default();
    body.list(|body| {
        let (xid, running, committed) = (body.number()?, lifetime(body, last)?, body.flag()?);
        log.transactions.set(xid, Transaction { running, committed });
        Ok(())
    })?;
    let member = |body: &mut Body| {
        let (xid, mode) = (Xid(body.number()?), body.text()?.parse());
        Ok(Member { xid, mode: mode.map_err(|_| damaged("a lock has no known mode"))? })
    };
    body.list(|body| {
        log.multixacts.set(body.number()?, body.list(member)?);
        Ok(())
    })?;
    Ok(log)
}

fn index(body: &mut Body, last: usize) -> Result<Index> {
    let (mut tid, mut key) = (Tid::new(0, 0), Vec::new());
    let entry = |body: &mut Body| {
        tid.block = tid.block.wrapping_add_signed(body.signed()?);
        tid.offset = tid.offset.wrapping_add_signed(body.signed()? as i16);
        let lifetime = lifetime(body, last)?;
        let (killed_at, nulls) = (body.optional(|body| body.up_to(last))?, body.number()?);
        let difference = body.bytes()?;
        key.resize(difference.len(), 0);
        add(&mut key, difference);
        Ok(Entry { tid, lifetime, killed_at, nulls, key: key.clone() })
    };
    Ok(Index {
        name: body.text()?,
        method: body.text()?,
        lifetime: lifetime(body, last)?,
        layout: layout(body)?,
        entries: body.list(entry)?,
    })
}
