//! The reader's own `pg_class`, from its file or from a listing.

use super::COUNTERS;
use compactify::error::Result;
use compactify::input::{ClassListing, read_pg_class};
use compactify::vacuum::catalog::{Horizon, PgClass};
use compactify_kit::Attributes;
use compactify_kit::attributes::{large_number, whole_number};

pub struct Own {
    pub class: PgClass,
    /// The server's counters, as far as it tells them.
    pub guess: Horizon,
    pub listing: Option<Listing>,
}

pub struct Listing {
    /// Pages could not say what it leaves open, so a link holds this.
    pub text: Vec<u8>,
    /// Whether the transaction IDs and the multixact IDs are the server's.
    pub has_ids: [bool; 2],
    pub note: String,
}

impl Own {
    /// A listing of ages counts back from the counters among the `given` attributes.
    pub fn read(input: &[u8], given: &Attributes) -> Result<Self> {
        let Some(bare) = ClassListing::find(input, None, None)? else {
            let class = read_pg_class(input, None)?;
            return Ok(Self { guess: class.guess_next(), class, listing: None });
        };
        // The form sends both counters, also the one that the user has left as it was.
        let guess = bare.next;
        let xid =
            given.read(COUNTERS[0], large_number)?.filter(|&xid| xid != u64::from(guess.xid.0));
        let multi = given.read(COUNTERS[1], whole_number)?.filter(|&multi| multi != guess.multi);
        let ClassListing { class, has_ids, notes, .. } = match (xid, multi) {
            (None, None) => bare,
            _ => ClassListing::find(input, xid, multi)?.unwrap_or(bare),
        };
        let listing = Listing { text: input.to_vec(), has_ids, note: notes.join(" ") };
        Ok(Self { class, guess, listing: Some(listing) })
    }
}
