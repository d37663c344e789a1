//! The plain data that figures and their elements exchange.

use crate::scene::Point;
use compactify::compact::{Algorithm, Trace};
use compactify::page::inspect::HeapPageItem;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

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
    /// Whether the attribute `src` brought it, so that the other attributes apply to it.
    pub declared: bool,
    /// The name and the size of each file in it, if several were picked together.
    #[cfg_attr(not(feature = "full"), serde(skip))]
    pub parts: Vec<(String, u64)>,
    /// What the user has since told of how its transactions ended.
    #[serde(skip)]
    pub outcomes: String,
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

/// Where a key moves a cursor.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
    First,
    Last,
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
pub struct Nested {
    pub tag: &'static str,
    pub title: String,
    pub attributes: Vec<Fact>,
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

    /// An attribute that counts by being there.
    pub fn flag(name: &'static str, on: bool) -> Option<Self> {
        on.then(|| Self::new(name, ""))
    }
}
