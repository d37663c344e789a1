//! Colours by meaning. The hues are Okabe and Ito's, which colour-blind readers can tell apart.

use super::lerp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// The figure's background. `www/controls/theme.css` has the same colour.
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
}

const SERIES: [u32; 6] = [0x0072b2, 0x56b4e9, 0xd55e00, 0xe69f00, 0x009e73, 0xcc79a7];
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
            Self::Dead | Self::Accent | Self::Text | Self::Muted => Self::Paper,
            _ => Self::Text,
        }
    }

    /// As `0xrrggbb`.
    pub fn rgb(self, theme: Theme) -> u32 {
        let (light, dark) = match self {
            Self::Paper => (0xffffff, 0x171b22),
            Self::Panel => (0xf4f5f7, 0x0f1217),
            Self::Rule => (0xc6cbd3, 0x3c4452),
            Self::Neutral => (0xd5d9e0, 0x333b48),
            Self::Muted => (0x5b6472, 0x9aa5b5),
            Self::Text => (0x161a20, 0xeef1f5),
            Self::Accent => (0x0072b2, 0x56b4e9),
            Self::Dead => (0xc55300, 0xf5803a),
            Self::DeadTint => (0xfde9dc, 0x3a2114),
            Self::Kept => (0xb47a00, 0xe69f00),
            Self::KeptTint => (0xfff3d1, 0x382d10),
            Self::Redirect => (0xcc79a7, 0xcc79a7),
            Self::Series(index) => return SERIES[usize::from(index) % SERIES.len()],
            Self::Ramp(place) => return ramp(place),
            Self::OnRamp(place) => return if place < 24 { 0xffffff } else { 0x0a1420 },
        };
        if theme == Theme::Dark { dark } else { light }
    }
}

fn ramp(place: u8) -> u32 {
    let position = f32::from(place) / 255.0 * (RAMP.len() - 1) as f32;
    let leg = (position as usize).min(RAMP.len() - 2);
    let (from, to) = (RAMP[leg].to_be_bytes(), RAMP[leg + 1].to_be_bytes());
    let channel =
        |i: usize| lerp(from[i].into(), to[i].into(), position - leg as f32).round() as u8;
    u32::from_be_bytes(std::array::from_fn(channel))
}
