//! TIDBitmap: a hash table whose buckets hold whole page bitmaps.

use super::buckets::{self, Buckets};
use super::{Picture, Subject, container};
use crate::tid_store::draw::sheet::Sheet;
use compactify::store::tbm::Tbm;

impl Picture for Tbm {
    fn about(&self) -> &'static str {
        "TIDBitmap hashes each block to a bucket that holds a bitmap of the whole page."
    }

    fn keeping(&self, subject: &Subject) -> String {
        match self.only_page() {
            Some(_) => "A single block needs no hash table.".to_owned(),
            None => buckets::keeping(self.table(), subject.tid.block),
        }
    }

    fn draw(&self, sheet: &mut Sheet, subject: &Subject) {
        let (table, block) = (self.table(), subject.tid.block);
        let words = match self.only_page() {
            Some((only, words)) => {
                sheet.blank_card("A hash table", "None until there is a second block.", 40.0);
                (*only == block).then_some(words)
            }
            None => {
                buckets::draw(table, sheet, subject);
                table.bucket_of(block).and_then(|bucket| Some(table.entry(bucket)?.1))
            }
        };
        match words {
            Some(words) => container::bitmap(sheet, subject, words.bitmap()),
            None => container::missing(sheet, subject),
        }
    }
}
