//! The view close up: a sheet for each step of each lane, made from the page and its pass.

use super::HeapFigure;
use super::lane::Lane;
use compactify::page::columns::{Columns, FieldKind};
use compactify::page::tuple::{HEAP_XMAX_IS_MULTI, Tuple};
use compactify::page::{
    FROZEN_XMIN, Fate, HeapPage, LpState, OffsetNumber, PD_ALL_VISIBLE, Page, Pending,
};
use compactify::words::hex;
use compactify_kit::close_up::{Condition, Face, Head, Layout, Needs, Ruler, Sheet, one_line};
use compactify_kit::replay::{Stage, Step};
use compactify_kit::scene::{Ink, Scene, ease};
use compactify_kit::{IS_FULL, Moment};
use std::rc::Rc;

/// A page with more is drawn to scale, or if its layout is unknown has the others folded away.
pub const MOST_POINTERS: OffsetNumber = 12;
/// Stands for the old transaction's snapshot, on the tuples that it sees.
const OLD_TRANSACTION: char = 'S';

pub struct CloseUp {
    /// For each lane: how things stand before its first step, and after each.
    sheets: Vec<Vec<Sheet>>,
    needs: Needs,
}

impl HeapFigure {
    /// Whether the page suits both views.
    pub(super) fn offers_close_up(&self) -> bool {
        let lane = &self.plan.lanes[0];
        lane.problems.is_empty()
            && lane.pass.before.page.max_offset() <= MOST_POINTERS
            && !lane.lacks_layout()
    }

    /// If that view is wanted and suits the page, or if there is no layout to draw to scale.
    #[inline(always)] // So that a light script sees that there never is one.
    pub(super) fn close_up(&self) -> Option<&CloseUp> {
        let lane = &self.plan.lanes[0];
        let is_needed = lane.lacks_layout() && lane.problems.is_empty();
        if !(IS_FULL && (is_needed || self.wants_close_up && self.offers_close_up())) {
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
    let own_ruler = |page: &Page| Ruler::folding(page, &|lp| lettering.is_shown[usize::from(lp)]);
    let mut sheets = vec![blank.showing(&before.page, &faces, &own_ruler(&before.page))];

    let (mut stage, ruler) = (Stage::new(&before.page), Ruler::new(&[&before.page, &after.page]));
    for (index, &step) in lane.steps.iter().enumerate() {
        stage.apply(step, pass);
        if step == Step::Freeze {
            faces = lettering.faces(after);
        }
        let mut sheet = match lane.lacks_layout() {
            true => {
                // A hole keeps the row of its tuple until the compaction.
                let has_moved = lane.steps[..=index].contains(&Step::MoveUpper);
                let ruler = own_ruler(if has_moved { &after.page } else { &before.page });
                blank.replaying(pass, step, &stage, &faces, &ruler)
            }
            false => blank.replaying(pass, step, &stage, &faces, &ruler),
        };
        sheet.title = title(stage.page.has_flag(PD_ALL_VISIBLE));
        if index + 1 == lane.steps.len() {
            (sheet.aside, sheet.ringed) = Default::default();
        }
        sheets.push(sheet);
    }
    if lane.lacks_layout() {
        // What looks like a hole before the pass is the place of tuples that are not listed.
        let mut unlisted = sheets[0].gaps.clone();
        unlisted.retain(|gap| gap.tuples.is_empty());
        for sheet in &mut sheets {
            sheet.gaps.retain(|gap| !unlisted.contains(gap));
            sheet.forget_layout();
        }
    }
    sheets
}

/// By pointer: as many as there is room for, and first those that the pass changes.
fn shown(lane: &Lane) -> Vec<bool> {
    let (pass, last) = (&lane.pass, lane.pass.before.page.max_offset());
    let mut wanted = Vec::new();
    for chain in &pass.pruned {
        wanted.extend(chain.changes().map(|(lp, _)| lp));
        wanted.push(chain.becomes.target());
    }
    wanted.extend(pass.freed.iter().copied().chain(1..=last));
    let mut is_shown = vec![false; usize::from(last) + 1];
    for lp in wanted.into_iter().filter(|&lp| lp > 0 && pass.before.is_listed(lp)) {
        let was_shown = std::mem::replace(&mut is_shown[usize::from(lp)], true);
        // A run of folded pointers takes one place.
        let places = is_shown[1..].chunk_by(|a, b| !a && !b).count();
        is_shown[usize::from(lp)] = was_shown || places <= MOST_POINTERS.into();
    }
    is_shown
}

/// What is written on the cards.
struct Lettering<'a> {
    lane: &'a Lane,
    /// If they are known, and the page has its data.
    columns: Option<&'a Columns>,
    names: Vec<String>,
    is_shown: Vec<bool>,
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
        Self { lane, columns, names, is_shown: shown(lane) }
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
            let is_folded = !self.is_shown[usize::from(lp)];
            let blank = Face { hue: (self.root(lp) - 1) as u8, is_folded, ..Face::default() };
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
            let value = |name: &String| match name.as_str() {
                "lp" => lp.to_string(),
                "lp_len" => tuple.bytes.len().to_string(),
                _ => hex(tuple.data().unwrap_or_default()),
            };
            return self.names.iter().map(value).collect();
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
