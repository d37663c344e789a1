//! Runs a figure of any kind, and reads the attributes that all have: `step`, `theme`, `controls`.

use crate::attributes::some_of;
use crate::measured::name_machine;
use crate::poster::poster;
use crate::scene::{Room, Scene, Theme, between};
use crate::{Attributes, Description, Fact, Parts, Player, PlayerView, Transport, if_full};
use compactify::error::{Result, choose, refuse};
use compactify::job::Clock;
use compactify::words::{hundredths, number, parse_decimal};
use serde::{Deserialize, Serialize};

const THEMES: [&str; 4] = ["auto", "light", "dark", "inherit"];
#[rustfmt::skip]
const CONTROLS: &[&str] = &[
    "settings", "caption", "counters", "code", "player", "more", "share", "none",
    // The lesser forms of `settings`, `player` and `share`.
    "choice", "play", "workbench",
];
/// These change how a figure looks, and not what it shows.
const LOOK: [&str; 4] = ["theme", "controls", "presenter", "remember"];

/// All of a figure's work: on its way from a light script to the full one, or kept over a reload.
#[derive(Serialize, Deserialize)]
pub struct Transfer {
    given: Attributes,
    saved: Vec<Attributes>,
}

pub struct Controller<F: Parts + ?Sized> {
    pub figure: Box<F>,
    /// The last ones that were accepted.
    attributes: Attributes,
    /// Waits until the figure has something to play.
    pending: Option<Transport>,
    /// The work for that has failed or was cancelled. A clicker must not start it over and over.
    gave_up: bool,
    /// Where this runs, for the label of times that were measured here.
    pub machine: String,
}

impl<F: Parts + ?Sized> Controller<F> {
    pub fn new(figure: Box<F>) -> Self {
        Self {
            figure,
            attributes: Attributes::default(),
            pending: None,
            gave_up: false,
            machine: String::new(),
        }
    }

    pub fn configure(&mut self, now: Attributes) -> Result<()> {
        now.read("theme", |name| choose("theme", name, &THEMES, |theme| theme))?;
        now.read("controls", |names| some_of("control", names, CONTROLS))?;
        now.read("step", |step| self.transport_to(step))?;

        let before = &self.attributes;
        let subject = |attributes: &Attributes| attributes.without(&LOOK).without(&["step"]);
        let is_new = subject(&now) != subject(before);
        if is_new {
            self.figure.configure(&now, before)?;
            self.gave_up = false;
        }
        let must_go = is_new || now.differ(before, &["step"]);
        self.attributes = now;
        if must_go { self.go_to_declared_step() } else { Ok(()) }
    }

    /// Goes to the step of the attribute, if there is one.
    pub fn go_to_declared_step(&mut self) -> Result<()> {
        let step = self.attributes.text("step").map(str::to_owned);
        step.map_or(Ok(()), |step| self.go_to(&step))
    }

    /// Goes to a step, written as in the attribute.
    pub fn go_to(&mut self, step: &str) -> Result<()> {
        self.drive(self.transport_to(step.trim())?).map(drop)
    }

    /// Tells whether there was anywhere to go.
    pub fn drive(&mut self, transport: Transport) -> Result<bool> {
        Ok(match transport {
            Transport::ClickOn => {
                let has_button = self.shows("player") || self.shows("play");
                self.play(Transport::Advance)? || has_button && self.figure.go_on()?
            }
            Transport::ClickBack => self.play(Transport::Retreat)? || self.figure.go_back(),
            _ => self.play(transport)?,
        })
    }

    fn play(&mut self, transport: Transport) -> Result<bool> {
        use Transport::*;
        let is_first_click = matches!(transport, Advance) && !self.gave_up;
        let is_nudge = matches!(transport, Forward | NextChapter) && self.figure.is_provisional();
        if is_first_click || is_nudge || matches!(transport, Toggle | Play | Step(_) | Seek(_)) {
            self.figure.prepare()?;
            if self.figure.is_busy() && !self.is_ready() {
                self.pending = Some(transport);
                return Ok(true);
            }
        }
        let PlayerView { position, steps, .. } = self.player().unwrap_or_default();
        if matches!(transport, Step(step) if step > steps as f64) {
            refuse!(
                "The value of \"step\" is wrong. This figure has the steps 0 to {}, and \"end\".",
                number(steps)
            );
        }
        if matches!(transport, Pause | Retreat) {
            self.pending = None;
        }
        let has_more = steps > 0 && position < 1.0;
        match transport {
            Advance if !has_more => Ok(false),
            Retreat if position == 0.0 => Ok(false),
            _ => self.figure.drive(transport).map(|()| has_more || matches!(transport, Retreat)),
        }
    }

    fn shows(&self, part: &str) -> bool {
        let parts = self.attributes.text("controls");
        parts.is_none_or(|parts| parts.split_ascii_whitespace().any(|it| it == part))
    }

    pub fn is_plain(&self) -> bool {
        self.attributes.has("controls") && self.shows("choice")
    }

    fn is_ready(&self) -> bool {
        self.player().is_some_and(|player| player.steps > 0) && !self.figure.is_provisional()
    }

    /// Due after each command, which may have ended the work that a step was waiting for.
    pub fn resume(&mut self) -> Result<()> {
        let is_ready = self.is_ready();
        match self.pending.take_if(|_| is_ready || !self.figure.is_busy()) {
            Some(transport) if is_ready => self.drive(transport).map(drop),
            dropped => {
                self.gave_up |= dropped.is_some();
                Ok(())
            }
        }
    }

    /// Does all the work that is due, however long it takes.
    pub fn finish_work(&mut self, clock: Clock<'_>) -> Result<()> {
        while self.figure.is_busy() {
            self.figure.work(clock)?;
            self.resume()?;
        }
        Ok(())
    }

    pub fn player(&self) -> Option<PlayerView> {
        self.figure.player().map(Player::view)
    }

    /// The steps at which a clicker stops, from 0 to the last.
    pub fn key_steps(&self) -> Vec<usize> {
        [0].into_iter()
            .chain(self.figure.player().into_iter().flat_map(|p| p.key_steps()))
            .collect()
    }

    /// All the attributes that bring back what is on show.
    pub fn describe(&self, with_data: bool) -> Result<Description> {
        let mut description = self.figure.describe(with_data)?;
        let given = |name| Some(Fact::new(name, self.attributes.text(name)?));
        description
            .attributes
            .extend(["theme", "controls", "counters"].into_iter().filter_map(given));
        if_full(|| name_machine(&mut description.attributes, &self.machine));
        let has_steps = |player: &&Player| description.is_whole && player.view().steps > 0;
        if let Some(player) = self.figure.player().filter(has_steps) {
            let step =
                if player.is_finished() { "end".to_owned() } else { within_step(player.place()) };
            description.attributes.push(Fact::new("step", step));
        }
        Ok(description)
    }

    pub fn save(&self) -> Result<Transfer> {
        Ok(Transfer { given: self.attributes.clone(), saved: self.figure.save()? })
    }

    /// Leaves the player at the start.
    pub fn restore(&mut self, Transfer { given, saved }: Transfer, clock: Clock<'_>) -> Result<()> {
        self.configure(given.without(&["step"]))?;
        self.figure.restore(&saved, &given)?;
        self.attributes = given;
        self.finish_work(clock)
    }

    /// Tells whether the figure's Undo now leads back to `earlier`.
    pub fn succeed(&mut self, earlier: &Transfer) -> Result<bool> {
        self.figure.succeed(&earlier.saved)
    }

    /// The colours that the attributes ask for, where there is no page to say more.
    pub fn theme(&self) -> Theme {
        if self.attributes.text("theme") == Some("dark") { Theme::DARK } else { Theme::LIGHT }
    }

    /// The whole figure as one picture, with its captions and counters, and those captions.
    pub fn poster(&self, width: Option<f32>, room: Room) -> (Scene, String) {
        let room = Room { is_plain: self.is_plain(), ..room };
        let mut panels = room.around(|| self.figure.panels());
        let words: Vec<_> = panels.iter().map(|p| format!("{}: {}", p.title, p.caption)).collect();
        for panel in &mut panels {
            panel.counters.retain(|_| self.shows("counters"));
            panel.caption.retain(|_| self.shows("caption"));
        }
        let still = |pane, width| room.draw(|| self.figure.still(pane, width));
        (room.around(|| poster(&panels, &still, width)), words.join(" "))
    }

    /// A fraction is part of the way through the next step.
    fn transport_to(&self, step: &str) -> Result<Transport> {
        let named = self.figure.named_steps();
        let number = named.iter().find(|(name, _)| *name == step).map(|&(_, step)| step as f64);
        match number.or_else(|| parse_decimal(step)) {
            Some(step) => Ok(Transport::Step(step)),
            None if step == "end" => Ok(Transport::Seek(1.0)),
            None => {
                let names: String = named.iter().map(|(name, _)| format!("\"{name}\", ")).collect();
                refuse!("\"{step}\" is not a step. Write a number from 0, {names}or \"end\".")
            }
        }
    }
}

/// To two places. A step that is under way stays so, or its counters would differ.
fn within_step(place: f64) -> String {
    let share = place.fract();
    hundredths(place.trunc() + if share > 0.0 { between(share, 0.01, 0.99) } else { 0.0 })
}
