use super::*;

fn shows(figure: &StoreFigure, wanted: &str) -> bool {
    texts(figure).iter().any(|text| text.contains(wanted))
}

/// The captions of a whole phase, step by step.
fn captions(figure: &mut StoreFigure) -> String {
    send(figure, C::Player(Transport::Calm(true)));
    let step = |_| {
        send(figure, C::Player(Transport::Forward));
        figure.view().caption
    };
    (0..300).map(step).collect()
}

#[test]
fn each_store_shows_its_shape_on_its_default_table() {
    for (kind, parts) in [
        ("array", &["(4,", "ip_posid"][..]),
        ("array-encoded", &["0x00000004"]),
        ("tbm", &["+1", "+3", "40 bytes"]),
        ("vtbm", &["+1", "Block 4: bitmap"]),
        ("rtbm", &["2 A", "1: bitmap", "R"]),
        ("intset", &["The root", "Leaf 1 of", "selector"]),
        ("radix", &["Byte 1 is 0", "Byte 0 is 4: a node256"]),
        ("packed", &[": indexed", ": lists", ": pairs", ": bitmaps", ": ranked", ": ranges"]),
    ] {
        let figure = configured(&[("kind", kind)]);
        for part in parts {
            assert!(shows(&figure, part), "{kind}: {part} is not in {:?}", texts(&figure));
        }
    }
}

#[test]
fn a_radix_node_is_seen_to_grow_through_every_class() {
    let story = captions(&mut configured(&[("kind", "radix")]));
    for event in [
        "Child 5 overflows a node4, which grows into a node16_lo",
        "Child 17 overflows a node16_lo",
        "Child 33 overflows a node16_hi",
        "Child 65 overflows a node48, which grows into a node256",
        "fit in the pointer itself",
    ] {
        assert!(story.contains(event), "{event}");
    }
}

#[test]
fn the_default_radix_tree_has_a_node_of_every_class() {
    let mut figure: StoreFigure = configured(&[("kind", "radix")]);
    for (block, class) in
        [(512, "node4"), (1024, "node16_lo"), (1536, "node16_hi"), (1792, "node48"), (0, "node256")]
    {
        send(&mut figure, C::Lookup(format!("{block},1")));
        assert!(texts(&figure).contains(&format!("Byte 0 is 0: a {class}")), "{class}");
    }
}

#[test]
fn a_click_on_a_bucket_that_collided_steps_through_the_collision() {
    let mut figure: StoreFigure = configured(&[("kind", "tbm")]);
    let mark = |shape| match shape {
        Shape::Text { at, text, .. } if text == "+3" => Some(at),
        _ => None,
    };
    let at = figure.scene(0, WIDTH).shapes.into_iter().find_map(mark).unwrap();
    send(&mut figure, C::Press(compactify_kit::Spot { pane: 0, width: WIDTH, x: at.x, y: at.y }));
    seek(&mut figure, 0.0);
    let story = captions(&mut figure);
    assert_eq!(story.matches("a collision").count(), 3);
    assert!(story.ends_with("found."));
}

#[test]
fn the_picture_keeps_its_height_during_a_scan() {
    for kind in kinds() {
        let mut figure = configured(&[("kind", kind), ("blocks", "2000"), ("phase", "scan")]);
        send(&mut figure, C::Fill);
        let height = figure.scene(0, WIDTH).height;
        for moment in 1..=40 {
            seek(&mut figure, f64::from(moment) / 40.0);
            assert_eq!(figure.scene(0, WIDTH).height, height, "{kind}");
        }
    }
}

fn assert_phase_fits(figure: &mut StoreFigure, start: C, context: &str) {
    send(figure, start.clone());
    for moment in [0.0, 0.01, 0.1, 0.33, 0.62, 0.9, 1.0] {
        seek(figure, moment);
        for width in [300.0, 640.0, 1100.0] {
            assert_fits(&figure.scene(0, width), &format!("{context}, {start:?} at {moment}"));
        }
    }
}

#[test]
fn every_store_fits_its_canvas_for_any_page_and_tid() {
    let pages = [(0, String::new()), (4, "di".repeat(50)), (u32::MAX - 1, "d".repeat(291))];
    for kind in kinds() {
        for blocks in ["1", "7", "2000"] {
            for (block, pointers) in &pages {
                let mut figure = configured(&[("kind", kind), ("blocks", blocks)]);
                send(&mut figure, page(*block, pointers));
                let tids = [(*block, 1), (0, 0), (600, 7), (u32::MAX, u16::MAX)];
                let lookups = tids.map(|(block, offset)| C::Lookup(format!("{block},{offset}")));
                for start in lookups.into_iter().chain([Phase::Collect, Phase::Scan].map(C::Phase))
                {
                    assert_phase_fits(
                        &mut figure,
                        start,
                        &format!("{kind}, {blocks} around {block}"),
                    );
                }
            }
        }
    }
}
