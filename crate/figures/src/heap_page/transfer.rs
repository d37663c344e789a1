//! Moves the figure, with all that can be undone, from a light script to the full one.
//!
//! The first list of attributes holds the settings. Each state then takes three: its origin, the
//! page that it started from, and its page.

use super::describe::{bytes, conditions};
use super::origin::{Origin, Script, described, unpacked};
use super::{HeapFigure, State, Tool, Which};
use compactify::error::{Result, refuse};
use compactify_kit::attributes::whole_number;
use compactify_kit::handover::generator_attributes;
use compactify_kit::{Attributes, Configure, Fact};

const TOOLS: [Tool; 4] = [Tool::Delete, Tool::HotUpdate, Tool::Update, Tool::Inspect];

pub fn save(figure: &HeapFigure) -> Vec<Attributes> {
    let HeapFigure { history, drawers, hand, .. } = figure;
    let mut settings = conditions(figure);
    // An algorithm that was never chosen must go on following the version.
    settings.retain(|fact| fact.name != "algorithm" || figure.conditions.algorithm.is_some());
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
        for attributes in [origin, bytes(&state.start), bytes(&state.page)] {
            saved.push(attributes[..].into());
        }
    }
    saved
}

pub fn restore(figure: &mut HeapFigure, saved: &[Attributes]) -> Result<()> {
    let Some((settings, states)) = saved.split_first() else { refuse!("Nothing was saved.") };
    let (now, script) = (conditions(figure)[..].into(), figure.script.clone());
    figure.configure(&settings.without(&["pass"]), &now)?;
    figure.conditions.algorithm = settings.parsed("algorithm")?;
    figure.script = script;

    let number = |name| settings.read(name, whole_number).map(Option::unwrap_or_default);
    let HeapFigure { history, drawers, hand, .. } = figure;
    history.past = states.as_chunks().0.iter().map(state).collect::<Result<_>>()?;
    history.now = history.past.pop_back().unwrap_or_else(|| history.now.clone());
    history.edits = number("edits")?;
    history.note = settings.text("note").unwrap_or_default().to_owned();
    hand.tool = TOOLS.get(number("tool")? as usize).copied().unwrap_or_default();
    drawers.lists_items = settings.has("lists-items");
    figure.replan();
    Ok(())
}

fn state([origin, start, page]: &[Attributes; 3]) -> Result<State> {
    let Some(made) = described(origin, &Script::new(origin)?)? else {
        refuse!("A page was saved without its origin.");
    };
    let pass = if origin.has("second") { Which::Second } else { Which::First };
    Ok(State { page: unpacked(page)?, pass, start: unpacked(start)?, ..made })
}
