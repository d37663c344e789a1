//! The view close up: a sheet for each step of each lane, made from the page and its pass.

use super::HeapFigure;
use super::lane::Lane;
use compactify::page::columns::{Columns, FieldKind};
use compactify::page::tuple::{HEAP_XMAX_IS_MULTI, Tuple};
use compactify::page::{
    FROZEN_XMIN, Fate, HeapPage, LpState, OffsetNumber, PD_ALL_VISIBLE, Pending,
};
use compactify::words::hex;
use compactify_kit::close_up::{Condition, Face, Head, Layout, Needs, Ruler, Sheet, one_line};
use compactify_kit::replay::{Stage, Step};
use compactify_kit::scene::{Ink, Scene, ease};
use compactify_kit::{IS_FULL, Moment};
use std::rc::Rc;

/// A page with more is drawn to scale.
pub const MOST_POINTERS: OffsetNumber = 12;
/// Stands for the old transaction's snapshot, on the tuples that it sees.
const OLD_TRANSACTION: char = 'S';

pub struct CloseUp {
    /// For each lane: how things stand before its first step, and after each.
    sheets: Vec<Vec<Sheet>>,
    needs: Needs,
}

impl HeapFigure {
    pub(super) fn can_show_close_up(&self) -> bool {
        let lane = &self.plan.lanes[0];
        lane.problems.is_empty() && lane.pass.before.page.max_offset() <= MOST_POINTERS
    }

    /// If that view is wanted, and suits the page.
    #[inline(always)] // So that a light script sees that there never is one.
    pub(super) fn close_up(&self) -> Option<&CloseUp> {
        if !(IS_FULL && self.wants_close_up && self.can_show_close_up()) {
            return None;
        }
        let make = || Box::new(CloseUp::new(&self.plan.lanes, self.drawers.columns.as_ref())) as _;
        Some(self.plan.close_up.get_or_init(make).as_ref().borrow())
    }
}

impl CloseUp {
    fn new(lanes: &[Lane], columns: Option<&Columns>) -> Self {
        let sheets: Vec<_> = lanes.iter().map(|lane| sheets(lane, columns)).collect();
        let mut needs = Needs::default();
        sheets.iter().flatten().for_each(|sheet| needs.include(sheet));
        Self { sheets, needs }
    }

    pub fn layout(&self, width: f32) -> Layout<'_> {
        Layout::new(&self.needs, &self.sheets[0][0].heads, width)
    }

    /// After the steps that are complete at `moment`.
    pub fn sheet(&self, pane: usize, moment: Option<Moment>) -> &Sheet {
        &self.lane(pane)[moment.map_or(0, Moment::steps_done)]
    }

    pub fn draw(
        &self,
        pane: usize,
        moment: Option<Moment>,
        pointed: Option<OffsetNumber>,
        width: f32,
    ) -> Scene {
        let mut next = self.lane(pane)[moment.map_or(0, |moment| moment.step + 1)].clone();
        pointed.into_iter().for_each(|lp| next.point_out(lp));
        let progress = moment.map_or(1.0, |moment| ease(moment.progress));
        self.layout(width).draw(self.sheet(pane, moment), &next, progress)
    }

    fn lane(&self, pane: usize) -> &[Sheet] {
        self.sheets.get(pane).unwrap_or(&self.sheets[0])
    }
}

fn sheets(lane: &Lane, columns: Option<&Columns>) -> Vec<Sheet> {
    let (pass, before, after) = (&lane.pass, &lane.pass.before, &lane.pass.after);
    let title = |is_all_visible: bool| {
        let block = format!("block {}", before.block);
        [format!("{block}{}", if is_all_visible { ", all-visible" } else { "" }), block]
    };
    let lettering = Lettering::new(lane, columns);
    let blank = Sheet {
        heads: lettering.heads(),
        seen_by: "old snapshot",
        title: title(before.page.has_flag(PD_ALL_VISIBLE)),
        ..Sheet::default()
    };
    let mut faces = lettering.faces(before);
    let mut sheets = vec![blank.showing(&before.page, &faces, &Ruler::new(&[&before.page]))];

    let (mut stage, ruler) = (Stage::new(&before.page), Ruler::new(&[&before.page, &after.page]));
    for (index, &step) in lane.steps.iter().enumerate() {
        stage.apply(step, pass);
        if step == Step::Freeze {
            faces = lettering.faces(after);
        }
        let mut sheet = blank.replaying(pass, step, &stage, &faces, &ruler);
        sheet.title = title(stage.page.has_flag(PD_ALL_VISIBLE));
        if index + 1 == lane.steps.len() {
            (sheet.aside, sheet.ringed) = Default::default();
        }
        sheets.push(sheet);
    }
    sheets
}

/// What is written on the cards.
struct Lettering<'a> {
    lane: &'a Lane,
    /// If they are known, and the page has its data.
    columns: Option<&'a Columns>,
    names: Vec<String>,
}

impl<'a> Lettering<'a> {
    fn new(lane: &'a Lane, columns: Option<&'a Columns>) -> Self {
        let page = &lane.pass.before;
        let columns = columns.filter(|_| page.knows("t_data"));
        let names = match columns {
            Some(columns) => {
                let decoded =
                    page.page.tuples().filter_map(|(lp, _)| columns.decode(page, lp).ok());
                let fields = decoded.map(|tuple| tuple.fields).max_by_key(Vec::len);
                fields.into_iter().flatten().map(|field| field.name).collect()
            }
            None => ["lp", "lp_len", "t_data"]
                .into_iter()
                .filter(|name| page.knows(name))
                .map(String::from)
                .collect(),
        };
        Self { lane, columns, names }
    }

    fn heads(&self) -> Rc<[Head]> {
        let values = self.names.iter().map(|name| Head { name: name.clone(), is_field: false });
        values
            .chain(["xmin", "xmax"].map(|name| Head { name: name.to_owned(), is_field: true }))
            .collect()
    }

    /// `page` is the one before the pass, or after it.
    fn faces(&self, page: &HeapPage) -> Vec<Rc<Face>> {
        let face = |lp| {
            let blank = Face { hue: (self.root(lp) - 1) as u8, ..Face::default() };
            Rc::new(match page.page.tuple(lp) {
                Some(tuple) => self.face(page, lp, tuple, blank),
                None => blank,
            })
        };
        (1..=self.lane.pass.before.page.max_offset()).map(face).collect()
    }

    /// The pointer with which the chain of `lp` begins. It gives all its members their colour.
    fn root(&self, lp: OffsetNumber) -> OffsetNumber {
        let page = &self.lane.pass.before.page;
        let leads_to = |&earlier: &OffsetNumber, later| match page.item_id(earlier) {
            id if id.state() == LpState::Redirect => id.target() == later,
            _ => successor(&self.lane.pass.before, earlier) == Some(later),
        };
        let previous = |&later: &OffsetNumber| {
            (1..=page.max_offset()).find(|earlier| leads_to(earlier, later))
        };
        std::iter::successors(Some(lp), previous).take(MOST_POINTERS.into()).last().unwrap_or(lp)
    }

    fn face(&self, page: &HeapPage, lp: OffsetNumber, tuple: Tuple<'_>, blank: Face) -> Face {
        let (lane, header) = (self.lane, tuple.header);
        let successor = successor(page, lp)
            .filter(|_| lane.fate(lp) != Some(Fate::Live) || lane.pending(lp).is_some());
        let (condition, state) = match (lane.fate(lp), lane.pending(lp)) {
            (Some(Fate::Dead), _) => (Condition::Dead, ["dead"; 2]),
            (Some(Fate::RecentlyDead), _) => (Condition::Kept, ["dead, but kept", "kept"]),
            (_, Some(Pending::Insert)) => (Condition::Pending, ["uncommitted", "new"]),
            (_, Some(Pending::Delete)) => (Condition::Pending, ["being deleted", "going"]),
            _ if header.is_frozen() => (Condition::Live, ["frozen"; 2]),
            _ if header.is_heap_only() => (Condition::Live, ["live, heap-only", "HOT"]),
            _ => (Condition::Live, ["live"; 2]),
        };
        let mut state = state.map(String::from);
        if let (Some(next), Condition::Dead) = (successor, condition) {
            state[0] = format!("updated → {next}");
        }

        let ink = if condition == Condition::Dead { Ink::Muted } else { Ink::Text };
        let mut cells: Vec<_> =
            self.values(page, lp, tuple).iter().map(|text| (one_line(text), ink)).collect();
        cells.resize(self.names.len(), (String::new(), ink));
        let known = |is_known: bool, text: String| if is_known { text } else { "?".to_owned() };
        let knows_xmin = page.knows("t_xmin") && (page.knows(FROZEN_XMIN) || !header.is_frozen());
        let multi = if header.has(HEAP_XMAX_IS_MULTI) { "multi " } else { "" };
        cells.extend([
            (
                known(knows_xmin, header.xmin.0.to_string()),
                if header.is_frozen() { Ink::Accent } else { Ink::Muted },
            ),
            (
                known(page.knows("t_xmax"), format!("{multi}{}", header.xmax.0)),
                if condition != Condition::Live && header.has_deleter() {
                    Ink::Dead
                } else {
                    Ink::Muted
                },
            ),
        ]);
        let seen_by = lane.is_seen(lp).map(|is_seen| is_seen.then_some(OLD_TRANSACTION));
        Face { cells, condition, state, successor, seen_by: seen_by.into_iter().collect(), ..blank }
    }

    fn values(&self, page: &HeapPage, lp: OffsetNumber, tuple: Tuple<'_>) -> Vec<String> {
        let Some(columns) = self.columns else {
            return vec![
                lp.to_string(),
                tuple.bytes.len().to_string(),
                hex(tuple.data().unwrap_or_default()),
            ];
        };
        let fields = columns.decode(page, lp).unwrap_or_default().fields.into_iter();
        let absent = |kind| if kind == FieldKind::Missing { "default" } else { "NULL" };
        fields.map(|field| field.text.unwrap_or_else(|| absent(field.kind).to_owned())).collect()
    }
}

/// The row's next version on this page, by a HOT update or any other.
fn successor(page: &HeapPage, lp: OffsetNumber) -> Option<OffsetNumber> {
    let old = page.page.tuple(lp)?.header;
    let new = page.page.tuple(old.ctid.offset)?.header;
    let follows = old.ctid.block == page.block && old.ctid.offset != lp && new.xmin == old.xmax;
    page.page
        .hot_successor(lp)
        .or(follows.then_some(old.ctid.offset))
        .filter(|_| page.knows("t_ctid"))
}
