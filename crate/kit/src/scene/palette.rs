//! Colours by meaning. The hues are Okabe and Ito's, which colour-blind readers can tell apart.

use super::lerp;

/// The colours that a page may change, as `0xrrggbb`. The other inks follow from these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme([u32; 8]);

impl Theme {
    // Paper, panel, rule, muted, text, accent, dead and kept, as in `www/controls/theme.css`.
    pub const LIGHT: Self =
        Self([0xffffff, 0xf4f5f7, 0xc6cbd3, 0x5b6472, 0x161a20, 0x0072b2, 0xc55300, 0xb47a00]);
    pub const DARK: Self =
        Self([0x171b22, 0x0f1217, 0x3c4452, 0x9aa5b5, 0xeef1f5, 0x56b4e9, 0xf5803a, 0xe69f00]);

    /// From `0xrrggbbaa`. What is not opaque lies on a paper that suits the text.
    pub fn from_rgba(colors: [u32; 8]) -> Self {
        let over = |below, rgba: u32| mix(below, rgba >> 8, (rgba & 0xff) as f32 / 255.0);
        let usual = if is_light(colors[4] >> 8) { Self::DARK } else { Self::LIGHT };
        let paper = over(usual.0[0], colors[0]);
        let mut theme = Self(colors.map(|rgba| over(paper, rgba)));
        theme.0[0] = paper;
        theme
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// The figure's background.
    Paper,
    /// The background of a page, a buffer or a store.
    Panel,
    Rule,
    /// Bytes or entries that are there, but not of interest now.
    Neutral,
    Muted,
    Text,
    Accent,
    Dead,
    DeadTint,
    /// Dead, but not yet removable.
    Kept,
    KeptTint,
    Redirect,
    /// A place on the ramp from dark blue to yellow. Lightness rises all along it.
    Ramp(u8),
    /// Text on that place of the ramp.
    OnRamp(u8),
    /// The colour of one of several lines or bars.
    Series(u8),
    /// The colour of one row of a table, in all its versions. Paper can be read on it.
    Hue(u8),
    HueTint(u8),
}

const SERIES: [u32; 6] = [0x0072b2, 0x56b4e9, 0xd55e00, 0xe69f00, 0x009e73, 0xcc79a7];
/// None is near the orange of the dead.
const HUES: [u32; 7] = [0x0072b2, 0x00855f, 0xa04a94, 0x7d7400, 0x5a55c8, 0x00808f, 0xbd3f66];
const RAMP: [u32; 4] = [0x0072b2, 0x56b4e9, 0x8fd9bd, 0xf0e442];

impl Ink {
    /// The tint of the `index`-th of `total` things.
    pub fn ramp(index: usize, total: usize) -> Self {
        // The eye tells no more shades apart, and neighbours of one colour are quicker to paint.
        const STEP: usize = 5;
        Self::Ramp(((index * 255 / total.saturating_sub(1).max(1)).min(255) / STEP * STEP) as u8)
    }

    /// An ink that can be read on this one.
    pub fn lettering(self) -> Self {
        match self {
            Self::Ramp(place) => Self::OnRamp(place),
            Self::Dead | Self::Accent | Self::Text | Self::Muted | Self::Hue(_) => Self::Paper,
            _ => Self::Text,
        }
    }

    /// As `0xrrggbb`.
    pub fn rgb(self, theme: Theme) -> u32 {
        const TINT: f32 = 0.15;
        let Theme([paper, panel, rule, muted, text, accent, dead, kept]) = theme;
        match self {
            Self::Paper => paper,
            Self::Panel => panel,
            Self::Rule => rule,
            Self::Neutral => mix(rule, panel, 0.27),
            Self::Muted => muted,
            Self::Text => text,
            Self::Accent => accent,
            Self::Dead => dead,
            Self::DeadTint => mix(paper, dead, TINT),
            Self::Kept => kept,
            Self::KeptTint => mix(paper, kept, TINT),
            Self::Redirect => 0xcc79a7,
            Self::Series(index) => SERIES[usize::from(index) % SERIES.len()],
            Self::Hue(_) | Self::HueTint(_) if !crate::HAS_CLOSE_UP => accent,
            Self::Hue(index) => {
                let lightening = if is_light(text) { 0.4 } else { 0.0 };
                mix(HUES[usize::from(index) % HUES.len()], 0xffffff, lightening)
            }
            Self::HueTint(index) => mix(paper, Self::Hue(index).rgb(theme), TINT),
            Self::Ramp(place) => ramp(place),
            Self::OnRamp(..24) => 0xffffff,
            Self::OnRamp(_) => 0x0a1420,
        }
    }

    pub fn css(self, theme: Theme) -> String {
        format!("#{:06x}", self.rgb(theme))
    }
}

fn is_light(rgb: u32) -> bool {
    let [_, _, green, _] = rgb.to_be_bytes();
    green > 128
}

fn ramp(place: u8) -> u32 {
    let position = f32::from(place) / 255.0 * (RAMP.len() - 1) as f32;
    let leg = (position as usize).min(RAMP.len() - 2);
    mix(RAMP[leg], RAMP[leg + 1], position - leg as f32)
}

fn mix(from: u32, to: u32, share: f32) -> u32 {
    let (from, to) = (from.to_be_bytes(), to.to_be_bytes());
    let channel = |i: usize| lerp(from[i].into(), to[i].into(), share).round() as u8;
    u32::from_be_bytes(std::array::from_fn(channel))
}
