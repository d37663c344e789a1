//! Each step in plain words, with the real numbers.

use super::draw::picture;
use super::table::Pointer;
use super::{Phase, StoreFigure};
use compactify::page::Tid;
use compactify::words::{count, number};
use compactify_kit::Moment;
use compactify_kit::scene::Room;

pub fn of(figure: &StoreFigure) -> String {
    if !figure.is_read() {
        let (read, all) = (figure.whole.read as usize, figure.table.size() as usize);
        return format!("Reading the table: {} of {}.", number(read), count(all, "block"));
    }
    match (figure.cursor, figure.phase, figure.moment()) {
        (Some(cursor), ..) => pointing(figure, cursor),
        (_, Phase::Collect, None) => introduction(figure),
        (_, Phase::Collect, Some(moment)) => collecting(figure, moment),
        (_, Phase::Lookup, None) => format!(
            "Is {} dead?{}",
            figure.tid(),
            Room::hint(" Step through the search, or pick another TID by clicking or typing.")
        ),
        (_, Phase::Lookup, Some(_)) => looking_up(figure),
        (_, Phase::Scan, None) => format!(
            "An index is sorted by key, not by TID, so VACUUM asks the store about all {}.",
            count(figure.table.index_len(), "entry")
        ),
        (_, Phase::Scan, Some(moment)) => scanning(figure, moment),
    }
}

/// How the store on display keeps the focus's block.
fn keeping(figure: &StoreFigure) -> String {
    match &figure.shown().stores[..] {
        [store] => picture::of(store).keeping(&figure.subject(store)),
        _ => "Every store gets the same TIDs.".to_owned(),
    }
}

fn pointing(figure: &StoreFigure, cursor: Tid) -> String {
    let state = match figure.table.pointer(cursor) {
        Some(Pointer::Dead) => "is dead",
        Some(Pointer::Indexed) => "is alive",
        _ => "is in no index",
    };
    let dead = figure.table.dead(cursor.block).len();
    let more = match figure.phase {
        Phase::Collect if dead > 0 && figure.blocks_collected().is_none() => keeping(figure),
        Phase::Collect => String::new(),
        _ => "Press Enter, or click a pointer, to look it up.".to_owned(),
    };
    format!("{cursor} {state}, and its block has {}. {more}", count(dead, "dead TID"))
}

fn introduction(figure: &StoreFigure) -> String {
    let own = figure.table.own;
    format!(
        "Pruning leaves {} on the page, block {own}, and {} in {}. {} Press play to watch \
         them arrive.",
        count(figure.table.dead(own).len(), "dead pointer"),
        number(figure.whole.tids()),
        match figure.table.real_size() {
            Some(_) => format!("{} of your table", count(figure.table.size() as usize, "block")),
            None => "the table".to_owned(),
        },
        match &figure.whole.stores[..] {
            [store] => picture::of(store).about(),
            _ => "All the stores hold the same TIDs.",
        }
    )
}

fn collecting(figure: &StoreFigure, moment: Moment) -> String {
    let (table, reads) = (&figure.table, &figure.script.reads);
    let before = moment.step.checked_sub(1).map_or(0, |step| reads[step]);
    let (first, last) = (table.blocks.start + before, table.blocks.start + reads[moment.step] - 1);
    let newest = figure.shown().newest.map(|tid| tid.block).filter(|&block| block >= first);
    let adds =
        |block| format!("adds {}. {}", count(table.dead(block).len(), "dead TID"), keeping(figure));
    match newest {
        None if first == last => format!("Block {first} has no dead pointers, and adds nothing."),
        None => format!("VACUUM reads blocks {first} to {last}."),
        Some(block) if first < last => {
            format!("VACUUM reads blocks {first} to {last}. Block {block} {}", adds(block))
        }
        Some(block) if block == table.own => format!("Block {block}, the page, {}", adds(block)),
        Some(block) => format!("Block {block} {}", adds(block)),
    }
}

fn looking_up(figure: &StoreFigure) -> String {
    let stores = &figure.whole.stores;
    if let [store] = &stores[..] {
        let subject = figure.subject(store);
        return subject.steps().last().map_or(String::new(), |step| step.caption.clone());
    }
    let subjects: Vec<_> = stores.iter().map(|store| figure.subject(store)).collect();
    let names = |keep: &dyn Fn(usize) -> bool| {
        let kept = (0..stores.len()).filter(|&nth| keep(nth));
        kept.map(|nth| stores[nth].kind().name()).collect::<Vec<_>>().join(", ")
    };
    let busy = names(&|nth| subjects[nth].steps().len() < subjects[nth].path.len());
    if !busy.is_empty() {
        return format!(
            "Each store takes a step towards {}. Still searching: {busy}.",
            figure.tid()
        );
    }
    let lines: Vec<_> = (0..stores.len()).map(|nth| figure.cost(nth).cache_lines).collect();
    let fewest = lines.iter().copied().fold(usize::MAX, usize::min);
    let most = lines.iter().copied().fold(0, usize::max);
    format!(
        "{} is {}. That took from {} ({}) to {most} ({}).",
        figure.tid(),
        if subjects[0].found { "in every store" } else { "in no store" },
        count(fewest, "cache line"),
        names(&|nth| lines[nth] == fewest),
        names(&|nth| lines[nth] == most),
    )
}

fn scanning(figure: &StoreFigure, moment: Moment) -> String {
    let (table, entries) = (&figure.table, &figure.script.entries);
    if let Some(entry) = entries.get(moment.step) {
        let fate = match entry.dead {
            true => "is in the store: it drops out",
            false => "is not in the store: it stays",
        };
        return format!("Entry {} points at {}, which {fate}.", number(moment.step + 1), entry.tid);
    }
    let rest = match table.index_len() - entries.len() {
        0 => String::new(),
        rest => format!("The other {} go the same way, uncounted here. ", count(rest, "entry")),
    };
    format!(
        "{rest}The index has lost {}, and no longer leads to a dead pointer. The second pass \
         makes them unused, {} of them on the page.",
        count(figure.whole.tids(), "entry"),
        number(table.dead(table.own).len())
    )
}
