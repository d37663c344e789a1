//! One path's call tree with the running stack lit, above the buffers that it points into.

use crate::catalog_scan::calls::{Calls, Frame};
use compactify::page::Tid;
use compactify::vacuum::catalog::{Call, Holder, Path};
use compactify::words::{count, number};
use compactify_kit::Player;
use compactify_kit::scene::{Font, HEADING, Ink, Pen, Point, Rect, Scene, ease};

const LINE: f32 = 21.0;
const INDENT: f32 = 11.0;

/// A line of the tree. Both paths use the same lines, so that what one skips shows as a gap.
struct Node {
    name: &'static str,
    depth: u8,
    call: Call,
}

const fn node(depth: u8, name: &'static str, call: Call) -> Node {
    Node { name, depth, call }
}

const LAYERED: [Node; 13] = [
    node(1, "systable_getnext", Call::SystableGetnext),
    node(2, "table_scan_getnextslot", Call::TableScanGetnextslot),
    node(3, "heap_getnextslot", Call::HeapGetnextslot),
    node(4, "heapgettup_pagemode", Call::HeapgettupPagemode),
    node(5, "ReleaseBuffer", Call::ReleaseScanBuffer),
    node(5, "ReadBuffer", Call::ReadBuffer),
    node(4, "ExecStoreBufferHeapTuple", Call::ExecStoreBufferHeapTuple),
    node(5, "tts_buffer_heap_store_tuple", Call::TtsBufferHeapStoreTuple),
    node(6, "ReleaseBuffer", Call::ReleaseSlotBuffer),
    node(6, "IncrBufferRefCount", Call::IncrBufferRefCount),
    node(4, "ExecClearTuple", Call::ExecClearTuple),
    node(2, "ExecFetchSlotHeapTuple", Call::ExecFetchSlotHeapTuple),
    node(3, "tts_buffer_heap_get_heap_tuple", Call::TtsBufferHeapGetHeapTuple),
];
const HEAP_GETNEXT: Node = node(3, "heap_getnext", Call::HeapGetnext);

fn on_path(node: &Node, path: Path) -> Option<&Node> {
    match (path, node.call) {
        (Path::Layered, _) => Some(node),
        (_, Call::HeapGetnextslot) => Some(&HEAP_GETNEXT),
        (_, Call::HeapgettupPagemode | Call::ReleaseScanBuffer | Call::ReadBuffer) => Some(node),
        _ => None,
    }
}

pub fn scene(calls: &Calls, path: Path, player: &Player, width: f32) -> Scene {
    let frame = calls.frame(path, player);
    let buffers =
        Rect::new(1.0, (LAYERED.len() + 1) as f32 * LINE + HEADING + 26.0, width - 2.0, 24.0);
    let mut scene = Scene::new(width, buffers.bottom() + 24.0);
    let line = |index: usize, depth: u8| {
        let x = f32::from(depth) * INDENT;
        Rect::new(x, index as f32 * LINE, width - x, LINE - 2.0)
    };

    let running = frame.begun && !frame.finished;
    let top = frame.stack.last();
    let rows = count(frame.rows, "row");
    let lit = running.then_some(if top.is_none() { frame.progress } else { 0.0 });
    draw_node(&mut scene, line(0, 0), "vac_update_datfrozenxid", &rows, lit);
    for (index, layered) in LAYERED.iter().enumerate() {
        let rect = line(index + 1, layered.depth);
        match on_path(layered, path) {
            Some(Node { name, call, .. }) => {
                let lit = frame.stack.contains(call).then_some(if top == Some(call) {
                    frame.progress
                } else {
                    0.0
                });
                draw_node(&mut scene, rect, name, &number(frame.counts[*call as usize]), lit);
            }
            None => {
                scene.outline(rect.inset(0.5), Pen::HAIRLINE.dashed());
                scene.text(Point::new(rect.x + 6.0, rect.center().y), "skipped", Font::NOTE);
            }
        }
    }
    draw_buffers(&mut scene, buffers, calls, &frame);
    scene
}

/// A function on the stack is outlined. The running one fills up as its step goes by.
fn draw_node(scene: &mut Scene, rect: Rect, name: &str, tally: &str, lit: Option<f32>) {
    let mut font = Font::LABEL;
    scene.fill(rect, Ink::Panel);
    if let Some(progress) = lit {
        scene.wash(rect, Ink::Accent, 0.12);
        scene.wash(Rect { width: rect.width * ease(progress), ..rect }, Ink::Accent, 0.35);
        scene.outline(rect.inset(0.75), Pen::new(Ink::Accent, 1.5));
        font.bold = progress > 0.0;
    }
    let y = rect.center().y;
    scene.text(Point::new(rect.x + 6.0, y), name, font);
    scene.text(Point::new(rect.right() - 6.0, y), tally, Font::LABEL.right());
}

/// The scan points at its tuple from above, and the slot at the same bytes from below.
fn draw_buffers(scene: &mut Scene, panel: Rect, calls: &Calls, frame: &Frame) {
    scene.heading(
        panel.shifted(0.0, -20.0),
        "Buffers",
        &["pointers only: no tuple leaves its page"],
    );
    let pages = calls.class.pages();
    let each = (panel.width + 6.0) / pages.len() as f32;
    for (block, page) in (0..).zip(pages) {
        let rect = Rect { x: panel.x + block as f32 * each, width: each - 6.0, ..panel };
        let cell = |lp: u16| {
            let width = rect.width / f32::from(page.max_offset());
            Rect { x: rect.x + f32::from(lp - 1) * width, width, ..rect }
        };
        let pins = frame.pinned.iter().filter(|&&pinned| pinned == Some(block)).count();
        scene.fill(rect, if pins > 0 { Ink::KeptTint } else { Ink::Panel });
        scene
            .outline(rect, if pins > 0 { Pen::new(Ink::Kept, pins as f32) } else { Pen::HAIRLINE });

        for (holder, name, edge, way) in
            [(Holder::Scan, "scan", rect.y, -1.0), (Holder::Slot, "slot", rect.bottom(), 1.0)]
        {
            let pointing =
                frame.pointing[holder as usize].filter(|_| frame.pinned[holder as usize].is_some());
            let Some(Tid { offset, .. }) = pointing.filter(|tid| tid.block == block) else {
                continue;
            };
            let x = cell(offset).center().x;
            scene.fill(cell(offset), Ink::Accent);
            scene.arrow(
                Point::new(x, edge + way * 17.0),
                Point::new(x, edge + way * 2.0),
                Pen::new(Ink::Text, 1.5),
            );
            let (dx, font) = if x + 44.0 < panel.right() {
                (7.0, Font::LABEL)
            } else {
                (-7.0, Font::LABEL.right())
            };
            scene.text(Point::new(x + dx, edge + way * 12.0), name, font);
        }
        let text = [format!("page {block}"), "1 pin".to_owned(), "2 pins".to_owned()];
        scene.label(rect, &text[pins], if pins > 0 { Font::TITLE } else { Font::NOTE });
    }
}
