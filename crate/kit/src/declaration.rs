//! What a figure declares of each of its attributes. The build reads this, so that the elements,
//! their types, the manifest and the docs need not say it again.

use serde::Serialize;
use std::fmt::Display;

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Attribute {
    pub name: &'static str,
    /// What it means and which values it takes, in Markdown.
    pub about: String,
    /// What holds without it, likewise.
    pub default: String,
    /// It counts by being there, and its property is a boolean.
    pub is_flag: bool,
    /// It names something outside the figure, so a link may not set it.
    pub is_source: bool,
    /// It says how the page lays the figure out, so a link neither sets nor removes it.
    pub is_layout: bool,
    /// It applies to what `src` brings, so a change fetches that again.
    pub applies_to_source: bool,
    /// It is about the page that `for` shares, so a link sets it on the figure that `for` names.
    pub is_shared: bool,
    /// It takes code that a light script leaves out.
    pub needs_full_script: bool,
}

impl Attribute {
    pub fn new(name: &'static str, about: impl Into<String>, default: impl Into<String>) -> Self {
        Self { name, about: about.into(), default: default.into(), ..Self::default() }
    }

    pub fn flag(name: &'static str, about: &str) -> Self {
        Self { is_flag: true, ..Self::new(name, about, "Absent") }
    }

    /// The attributes that every figure has.
    pub fn common() -> Vec<Self> {
        vec![
            Self::new(
                "step",
                "The step to show, from `0`, or `end`. `12.5` is halfway through step 13. Some \
                 figures also take their [key moments](talks.md#key-moments) by name",
                "Where the figure begins",
            ),
            Self::new(
                "theme",
                "`light` or `dark`; `auto` follows the system, and `inherit` the page's \
                 `color-scheme`",
                "`auto`",
            ),
            Self::new("controls", "The [parts to show](elements.md#parts), with spaces between them, or `none`", "All"),
            Self::flag("presenter", "The figure is [laid out as a slide](talks.md)").layout(),
            Self::flag("remember", "The reader's work [outlasts a reload](links.md#reload-back-and-undo), in that tab alone")
.layout(),
        ]
    }

    pub fn source(self) -> Self {
        Self { is_source: true, ..self }
    }

    pub fn layout(self) -> Self {
        Self { is_layout: true, ..self }
    }

    pub fn applied_to_source(self) -> Self {
        Self { applies_to_source: true, ..self }
    }

    pub fn needing_full_script(self) -> Self {
        Self { needs_full_script: true, ..self }
    }
}

/// Values as Markdown: `` `a`, `b` or `c` ``.
pub fn listed(values: impl IntoIterator<Item = impl Display>) -> String {
    let mut values: Vec<_> = values.into_iter().map(|value| format!("`{value}`")).collect();
    let last = values.pop().unwrap_or_default();
    if values.is_empty() { last } else { format!("{} or {last}", values.join(", ")) }
}
