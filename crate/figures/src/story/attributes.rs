//! The attributes of `<pg-story>`, and the file that `src` brings.

use super::StoryFigure;
use super::directions::{EXTRA_PARTS, USUAL_PARTS};
use compactify::error::{Result, refuse};

use compactify_kit::share::checksum;
use compactify_kit::{Attribute, Attributes, Configure, Description, Fact, Files, Upload, listed};
use std::ops::Range;

/// Far above any story that the recorder writes.
const LARGEST_FILE: u64 = 64 << 20;
const FROM_SERVER: &str = "A story holds its SQL and its rows, deleted ones too, and this one was \
    recorded from a server.";

impl Configure for StoryFigure {
    #[rustfmt::skip]
    fn attributes() -> Vec<Attribute> {
        let (usual, extra) = (listed(USUAL_PARTS), listed(EXTRA_PARTS));
        vec![
            Attribute::new("src", "The URL of a [story's file](stories.md). Not from `file://`", "None").source(),
            Attribute::new("data", "The text of that file instead", "That of a `<script type=\"text/plain\">` in the element"),
            Attribute::new("columns", "The columns that the cards show, as `id, name`", "All that fit"),
            Attribute::new("parts", format!("What the picture shows, with spaces between: {usual}, and also {extra}. With signs, as `+hints -index`, they change the default"), "All but the last two"),
            Attribute::new("highlight", "A row to mark in all its versions, as `name = 'bob'`", "None"),
            Attribute::new("block", "The page to show close up, from 0", "The one that each statement changes"),
            Attribute::new("algorithm", "The [algorithm](algorithms.md) that replays each compaction", "The server's own"),
        ]
    }

    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        let directions = self.directions.following(now, before)?;
        match now.text("data") {
            Some(text) if now.differ(before, &["data"]) => self.load(text, &directions)?,
            None if before.has("data") || now.differ(before, &["src"]) => {
                self.loaded = None;
                self.player.load([]);
            }
            _ => return self.direct(directions),
        }
        self.directions = directions;
        Ok(())
    }

    fn describe(&self, with_data: bool) -> Result<Description> {
        let is_private = self.private_data().is_some();
        if is_private && !with_data {
            refuse!("{FROM_SERVER} To share it, tick \"Include my rows\".");
        }
        let data = self.loaded.as_ref().map(|loaded| Fact::new("data", &loaded.text));
        let attributes = data.into_iter().chain(self.directions.attributes()).collect();
        Ok(Description::new(attributes).noting(is_private, FROM_SERVER))
    }

    fn private_data(&self) -> Option<u32> {
        let loaded = self.loaded.as_ref().filter(|loaded| loaded.story.is_from_own_server())?;
        Some(checksum(loaded.text.as_bytes()))
    }
}

impl Files for StoryFigure {
    fn bytes_to_read(&self, _head: &[u8], upload: &Upload) -> Result<Range<u64>> {
        if upload.size > LARGEST_FILE {
            refuse!("This file is no story: it has more than 64 MB.");
        }
        Ok(0..upload.size)
    }

    fn open(&mut self, input: &[u8], _upload: Upload) -> Result<()> {
        let Ok(text) = str::from_utf8(input) else {
            refuse!("This file is no story: it is not text.")
        };
        self.load(text, &self.directions.clone())
    }
}
