//! A figure in a URL's fragment. `docs/links.md` describes the format.

use crate::{Attributes, Fact};
use compactify::error::{Result, refuse};
use compactify::words::number;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::Serialize;
use tsify::Tsify;

const VERSION: &str = "1";
/// In characters of the fragment. Safari takes little more than this.
pub const LONGEST: usize = 65_536;
/// The rest passes through chat programs and Markdown unharmed.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b',').remove(b';').remove(b':');

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Link {
    pub figure: String,
    /// Which of its page's elements of that tag it came from.
    pub nth: u32,
    pub attributes: Attributes,
}

/// The fragment, with its `#`.
pub fn write(figure: &str, nth: u32, attributes: &[Fact]) -> Result<String> {
    let mut pairs = vec![Fact::new("figure", figure)];
    pairs.extend((nth > 0).then(|| Fact::new("nth", nth.to_string())));
    pairs.extend_from_slice(attributes);

    // The sum comes early, so that a link that is cut short still has it.
    let mut fragment = format!("#compactify={VERSION}&sum={}", sum(&pairs[..].into()));
    for Fact { name, value } in &pairs {
        fragment += &format!("&{name}={}", utf8_percent_encode(value, ESCAPED));
    }
    if fragment.len() > LONGEST {
        refuse!(
            "This link would have {} characters, and the limit is {}. Copy the embed code, or \
             export an HTML file.",
            number(fragment.len()),
            number(LONGEST)
        );
    }
    Ok(fragment)
}

/// Takes a whole URL, or its fragment.
pub fn read(url: &str) -> Result<Link> {
    let url = url.trim();
    let fragment = url.find('#').map_or(url, |start| &url[start..]);
    if fragment.len() > LONGEST {
        let (length, limit) = (number(fragment.len()), number(LONGEST));
        refuse!("This link is too long: it has {length} characters, and the limit is {limit}.");
    }
    if !fragment.trim_start_matches('#').starts_with("compactify=") {
        refuse!("This is no link to a figure: it lacks \"#compactify=\".");
    }
    let pairs = pairs(fragment.trim_start_matches('#'))?;
    match pairs.text("compactify").unwrap_or_default() {
        VERSION => {}
        other if other.parse::<u32>().is_ok_and(|version| version > 1) => refuse!(
            "This link has format {other}, and this release of compactify reads only format \
             {VERSION}. Open it in a later one."
        ),
        _ => return damaged("it has no format number"),
    }
    let content = pairs.without(&["compactify", "sum"]);
    if pairs.text("sum").is_some_and(|given| given != sum(&content)) {
        refuse!(
            "This link is damaged or cut short. Copy it again. If you have edited it on purpose, \
             remove its \"sum\"."
        );
    }
    let Some(figure) = content.text("figure") else { return damaged("it names no figure") };
    let Ok(nth) = content.text("nth").map_or(Ok(0), str::parse) else {
        return damaged("its \"nth\" is not a number");
    };
    Ok(Link { figure: figure.to_owned(), nth, attributes: content.without(&["figure", "nth"]) })
}

fn pairs(fragment: &str) -> Result<Attributes> {
    let mut pairs = Attributes::default();
    for pair in fragment.split('&').filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        let Ok(value) = percent_decode_str(value).decode_utf8() else {
            return damaged("part of it is not text");
        };
        if pairs.has(name) {
            return damaged(&format!("it sets \"{name:.40}\" twice"));
        }
        pairs.0.push((name.to_owned(), value.into_owned()));
    }
    Ok(pairs)
}

/// Of the decoded text, since programs that pass a link on may escape it in their own way.
fn sum(pairs: &Attributes) -> String {
    let text: String = pairs.0.iter().map(|(name, value)| format!("{name}={value}&")).collect();
    format!("{:08x}", adler2::adler32_slice(text.as_bytes()))
}

fn damaged<T>(cause: &str) -> Result<T> {
    refuse!("This link is damaged: {cause}. Copy it again.")
}
