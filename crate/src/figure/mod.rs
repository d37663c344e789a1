//! The figures: everything that an element does, apart from its HTML.
//!
//! An element sends commands, and asks for a view (text, numbers and the state of controls) and
//! for scenes. Both are pure functions of the figure's model, its trace and the player's time.

mod attributes;
pub mod catalog;
pub mod heap;
pub mod map;
mod player;
pub mod race;
mod runner;
pub mod store;
mod timeline;
pub mod vacuum;

pub use attributes::Attributes;
pub use player::{Player, PlayerView, Transport};
pub use runner::{JobCommand, JobView, Runner};
pub use timeline::{Moment, Timeline};

use crate::compact::{Algorithm, Trace};
use crate::error::{Result, refuse};
use crate::page::inspect::HeapPageItem;
use crate::scene::{Point, Scene};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tsify::Tsify;

pub trait Figure {
    type Command: DeserializeOwned;
    type View: Serialize;

    /// Follows the element's attributes. Those that are as `before` leave the user's work alone.
    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()>;

    fn apply(&mut self, command: Self::Command) -> Result<()>;

    fn view(&self) -> Self::View;

    /// The picture for the element's canvas number `pane`. The scene chooses its own height.
    fn scene(&self, pane: usize, width: f32) -> Scene;

    /// Takes a file or pasted text. Of a large binary file, `input` may be one block alone.
    fn open(&mut self, _input: &[u8], _upload: Upload) -> Result<()> {
        refuse!("This figure does not open files.")
    }

    /// The contents of a file for the user to save.
    fn export(&self, name: &str) -> Result<Export> {
        refuse!("There is no download \"{name}\".")
    }
}

/// Something that the user has brought.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Upload {
    /// The same for all the blocks that are opened from it.
    pub id: u32,
    /// `None` for pasted text.
    pub name: Option<String>,
    pub size: u64,
    /// Which of its blocks to open.
    pub block: u32,
    /// That block's number in its table, if the user has said.
    pub block_number: Option<u32>,
}

/// The last two are saved as JSON.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Export {
    Binary(Vec<u8>),
    Text(String),
    Items(Vec<HeapPageItem>),
    Trace(Trace),
}

/// A place on a canvas, with what it takes to lay that canvas out again.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
pub struct Spot {
    pub pane: usize,
    pub width: f32,
    pub x: f32,
    pub y: f32,
}

impl Spot {
    pub fn point(self) -> Point {
        Point::new(self.x, self.y)
    }
}

/// An option of a menu.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Choice {
    pub value: String,
    pub label: String,
}

impl Choice {
    pub fn new(value: impl Into<String>, label: impl Into<String>) -> Self {
        Self { value: value.into(), label: label.into() }
    }

    pub fn algorithms() -> Vec<Self> {
        Algorithm::ALL
            .iter()
            .map(|algorithm| Self::new(algorithm.name(), algorithm.about().label))
            .collect()
    }
}

/// Part of a figure, to be shown by another element.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Opened {
    pub tag: &'static str,
    pub title: String,
    pub attributes: Vec<Fact>,
    /// For a `<pg-tid-store>`: contents that no attribute describes.
    pub batch: Option<store::Batch>,
}

/// The first cell of each row names it.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct TableView {
    pub title: String,
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// A name and its value, worded for display.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Fact {
    pub name: &'static str,
    pub value: String,
}

impl Fact {
    pub fn new(name: &'static str, value: impl Into<String>) -> Self {
        Self { name, value: value.into() }
    }
}
