//! What all figures are made of. It names none of them.
//!
//! An element sends commands to its [`Figure`], and asks for a view (text, numbers and the state
//! of controls) and for scenes. Both are pure functions of the figure's model, its trace and the
//! player's time.

pub mod attributes;
pub mod close_up;
mod controller;
mod declaration;
mod figure;
pub mod handover;
mod light;
pub mod measured;
mod messages;
mod player;
mod poster;
pub mod replay;
mod runner;
pub mod scene;
pub mod share;
mod timeline;

pub use attributes::Attributes;
pub use controller::{Controller, Transfer};
pub use declaration::{Attribute, listed};
pub use figure::{Configure, Draw, Figure, Files, Parts, Play, Work};
pub use light::{HAS_CLOSE_UP, IS_FULL, if_full};
pub use messages::*;
pub use player::{Player, PlayerView, Transport};
pub use poster::Panel;
pub use runner::{JobCommand, JobView, Runner};
pub use share::Description;
pub use timeline::{Moment, Timeline};
