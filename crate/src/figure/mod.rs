//! The figures: everything that an element does, apart from its HTML.
//!
//! An element sends commands, and asks for a view (text, numbers and the state of controls) and
//! for scenes. Both are pure functions of the figure's model, its trace and the player's time.

// One folder for each element.
pub mod catalog;
pub mod heap;
pub mod map;
pub mod race;
pub mod store;
pub mod vacuum;

// What they share.
mod attributes;
mod exhibit;
mod messages;
mod player;
mod poster;
mod pruned;
mod runner;
pub mod share;
mod timeline;

pub use attributes::Attributes;
pub use exhibit::Exhibit;
pub use messages::*;
pub use player::{Player, PlayerView, Transport};
pub use poster::Panel;
pub use pruned::PrunedPage;
pub use runner::{JobCommand, JobView, Runner};
pub use share::Description;
pub use timeline::{Moment, Timeline};

use crate::error::{Result, refuse};
use crate::scene::Scene;
use serde::{Serialize, de::DeserializeOwned};

pub trait Figure {
    type Command: DeserializeOwned
    where
        Self: Sized;
    type View: Serialize
    where
        Self: Sized;

    /// Follows the element's attributes. Those that are as `before` leave the user's work alone.
    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()>;

    /// The attributes that lead to the present state, but for the player's. They hold the user's
    /// own data only `with_data`.
    fn describe(&self, with_data: bool) -> Result<Description>;

    fn apply(&mut self, command: Self::Command) -> Result<()>
    where
        Self: Sized;

    fn view(&self) -> Self::View
    where
        Self: Sized;

    /// The picture for the element's canvas number `pane`. The scene chooses its own height.
    fn scene(&self, pane: usize, width: f32) -> Scene;

    /// The words that go with each pane in a still.
    fn panels(&self) -> Vec<Panel>;

    /// The player, if there is an animation on show.
    fn player(&self) -> Option<&Player> {
        None
    }

    /// Steps that the attribute `step` can name, each with its number.
    fn named_steps(&self) -> Vec<(&'static str, usize)> {
        Vec::new()
    }

    fn drive(&mut self, _transport: Transport) -> Result<()> {
        Ok(())
    }

    /// Starts the work that must be done before there is anything to play.
    fn prepare(&mut self) -> Result<()> {
        Ok(())
    }

    /// Whether such work is under way.
    fn is_busy(&self) -> bool {
        false
    }

    /// Does a slice of it right here. A still has no worker to leave it to.
    fn work(&mut self) -> Result<()> {
        Ok(())
    }

    /// Identifies the user's own data, if there is any that a link should not give away. Their
    /// consent to share holds for as long as this stays the same.
    fn private_data(&self) -> Option<u32> {
        None
    }

    /// What the user should know of a picture of the figure.
    fn picture_note(&self) -> &'static str {
        ""
    }

    /// Takes a file or pasted text. Of a large binary file, `input` may be one block alone.
    fn open(&mut self, _input: &[u8], _upload: Upload) -> Result<()> {
        refuse!("This figure does not open files.")
    }

    /// The contents of a file for the user to save.
    fn export(&self, name: &str) -> Result<Export> {
        refuse!("There is no download \"{name}\".")
    }
}
