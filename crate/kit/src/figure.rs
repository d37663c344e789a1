//! A figure: everything that an element does, apart from its HTML. There is a trait for each job.

use crate::scene::Scene;
use crate::{Attribute, Attributes, Description, Export, Panel, Player, Transport, Upload};
use compactify::error::{Result, refuse};
use compactify::job::Clock;
use serde::{Serialize, de::DeserializeOwned};
use std::ops::Range;

/// Talks to the element.
pub trait Figure: Parts + Default {
    const TAG: &str;
    type Command: DeserializeOwned;
    type View: Serialize;

    /// A refused command changes nothing.
    fn apply(&mut self, command: Self::Command) -> Result<()>;

    fn view(&self) -> Self::View;

    /// Takes over the subject of another figure of its kind, to which `for` joins it.
    fn adopt(&mut self, _other: &Self) {}
}

/// The jobs that can be asked of a figure without knowing its kind.
pub trait Parts: Configure + Draw + Play + Work + Files {}

impl<F: Configure + Draw + Play + Work + Files> Parts for F {}

/// Turns attributes into state, and state back into attributes.
pub trait Configure {
    /// Its own attributes. The element, its types, its manifest and its docs are made from these.
    fn attributes() -> Vec<Attribute>
    where
        Self: Sized;

    /// Follows the element's attributes. Those that are as `before` leave the user's work alone.
    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()>;

    /// The attributes that lead to the present state, but for the player's. They hold the user's
    /// own data only `with_data`.
    fn describe(&self, with_data: bool) -> Result<Description>;

    /// All of the user's work, for moving it from a light script to the full one.
    fn save(&self) -> Result<Vec<Attributes>> {
        Ok(vec![self.describe(true)?.attributes[..].into()])
    }

    /// Takes in what was saved, in a figure that has been configured with `given`.
    fn restore(&mut self, saved: &[Attributes], given: &Attributes) -> Result<()> {
        // What was saved names no source, and that is no reason to leave it.
        let before = given.without(&["src", "for"]);
        saved.iter().try_for_each(|attributes| self.configure(attributes, &before))
    }

    /// Lets Undo lead back to what was saved. Tells whether the figure has an Undo.
    fn succeed(&mut self, _saved: &[Attributes]) -> Result<bool> {
        Ok(false)
    }

    /// Identifies the user's own data, if there is any that a link should not give away. Their
    /// consent to share holds for as long as this stays the same.
    fn private_data(&self) -> Option<u32> {
        None
    }
}

pub trait Draw {
    /// The picture for the element's canvas number `pane`. The scene chooses its own height.
    fn scene(&self, pane: usize, width: f32) -> Scene;

    /// The same for a still or a film, with whatever else the element shows beside it as HTML.
    fn still(&self, pane: usize, width: f32) -> Scene {
        self.scene(pane, width)
    }

    /// The words that go with each pane in a still.
    fn panels(&self) -> Vec<Panel>;

    /// What the user should know before they pass a picture on.
    fn picture_note(&self) -> &'static str {
        ""
    }
}

/// Plays an animation. The defaults are those of a figure that has none.
pub trait Play {
    /// The player, if there is an animation on show.
    fn player(&self) -> Option<&Player> {
        None
    }

    fn drive(&mut self, _transport: Transport) -> Result<()> {
        Ok(())
    }

    /// Does what the primary button offers once there is no more to play, so that a clicker gets
    /// there too. Tells whether it offers anything.
    fn go_on(&mut self) -> Result<bool> {
        Ok(false)
    }

    /// The way back from that, at the first step.
    fn go_back(&mut self) -> bool {
        false
    }

    /// Steps that the attribute `step` can name, each with its number.
    fn named_steps(&self) -> Vec<(&'static str, usize)> {
        Vec::new()
    }
}

/// Does the long work that must come before there is anything to play. Most figures have none.
pub trait Work {
    /// Starts it, if it is due.
    fn prepare(&mut self) -> Result<()> {
        Ok(())
    }

    fn is_busy(&self) -> bool {
        false
    }

    /// Whether the steps on show only stand in for those that the work will bring.
    fn is_provisional(&self) -> bool {
        false
    }

    /// Does a slice of it right here. A still has no worker to leave it to.
    fn work(&mut self, _clock: Clock<'_>) -> Result<()> {
        Ok(())
    }
}

/// Opens the user's files, and makes files for them to save.
pub trait Files {
    /// Which bytes [`Files::open`] needs of an upload that begins with `head`.
    fn bytes_to_read(&self, _head: &[u8], upload: &Upload) -> Result<Range<u64>> {
        Ok(0..upload.size)
    }

    fn open(&mut self, _input: &[u8], _upload: Upload) -> Result<()> {
        refuse!("This figure does not open files.")
    }

    fn export(&self, name: &str) -> Result<Export> {
        refuse!("There is no download \"{name}\".")
    }
}
