//! The figure with all that can be undone: to move to the full script, or to outlast a reload.
//!
//! The first list of attributes holds the settings. Each state then takes three: its origin, the
//! page that it started from, and its page before any pass.

use super::clock::read_timings;
use super::describe::{bytes, conditions, own_work};
use super::origin::{Origin, Script, described, unpacked};
use super::{HeapFigure, State, Tool, Which};
use compactify::error::{Result, refuse};
use compactify_kit::attributes::whole_number;
use compactify_kit::handover::generator_attributes;
use compactify_kit::measured::Place;
use compactify_kit::{Attributes, Configure, Fact, IS_FULL};

const TOOLS: [Tool; 4] = [Tool::Delete, Tool::HotUpdate, Tool::Update, Tool::Inspect];

pub fn save(figure: &HeapFigure) -> Vec<Attributes> {
    let HeapFigure { history, drawers, hand, .. } = figure;
    let mut settings = conditions(figure);
    // An algorithm that was never chosen must go on following the version.
    settings.retain(|fact| fact.name != "algorithm" || figure.conditions.algorithm.is_some());
    settings.extend(own_work(figure));
    if IS_FULL && drawers.columns.is_some() {
        settings.push(Fact::new("columns", &drawers.columns_text));
    }
    settings.push(Fact::new("edits", history.edits.to_string()));
    settings.push(Fact::new("tool", (hand.tool as u32).to_string()));
    settings.push(Fact::new("note", &history.note));
    settings.extend(Fact::flag("lists-items", drawers.lists_items));

    let mut saved = vec![settings[..].into()];
    for state in history.past.iter().chain([&history.now]) {
        let mut origin = match &state.origin {
            Origin::Preset(preset) => vec![Fact::new("page", preset.name())],
            Origin::Generated(recipe) => generator_attributes(recipe),
            _ => bytes(&state.start),
        };
        origin.extend(Fact::flag("second", state.pass == Which::Second));
        origin.extend(Fact::flag("unpruned", state.unpruned.is_some()));
        origin.extend(Fact::flag("imported", state.origin.is_imported()));
        let page = state.unpruned.as_ref().unwrap_or(&state.page);
        for attributes in [origin, bytes(&state.start), bytes(page)] {
            saved.push(attributes[..].into());
        }
    }
    saved
}

pub fn restore(figure: &mut HeapFigure, saved: &[Attributes]) -> Result<()> {
    let Some((settings, states)) = saved.split_first() else { refuse!("Nothing was saved.") };
    let now = [conditions(figure), own_work(figure)].concat()[..].into();
    let (script, declared) = (figure.script.clone(), figure.declared.clone());
    figure.configure(&settings.without(&["pass"]), &Attributes::without(&now, &["pass"]))?;
    figure.conditions.algorithm = settings.parsed("algorithm")?;
    (figure.script, figure.declared) = (script, declared);

    let number = |name| settings.read(name, whole_number).map(Option::unwrap_or_default);
    let HeapFigure { history, drawers, hand, .. } = figure;
    history.past = states.as_chunks().0.iter().map(state).collect::<Result<_>>()?;
    history.now = history.past.pop_back().unwrap_or_else(|| history.now.clone());
    history.edits = number("edits")?;
    history.note = settings.text("note").unwrap_or_default().to_owned();
    hand.tool = TOOLS.get(number("tool")? as usize).copied().unwrap_or_default();
    drawers.lists_items = settings.has("lists-items");
    figure.replan();
    if let Some(timings) = settings.read("times", read_timings)? {
        figure.times.timings = timings;
        figure.times.place = Place::of(settings);
        figure.replan();
    }
    Ok(())
}

pub fn succeed(figure: &mut HeapFigure, saved: &[Attributes]) -> Result<()> {
    let states = saved.get(1..).unwrap_or_default().as_chunks().0;
    figure.history.past = states.iter().map(state).collect::<Result<_>>()?;
    Ok(())
}

fn state([origin, start, page]: &[Attributes; 3]) -> Result<State> {
    let Some(made) = described(origin, &Script::new(origin)?)? else {
        refuse!("A page was saved without its origin.");
    };
    let pass = if origin.has("second") { Which::Second } else { Which::First };
    let page = unpacked(page)?;
    Ok(State {
        unpruned: origin.has("unpruned").then(|| page.clone()),
        page,
        pass,
        start: unpacked(start)?,
        ..made
    })
}
