//! The lines of a paste, and what each looks like.

/// No terminal wraps a shorter line.
pub const NARROWEST_SCREEN: usize = 40;

#[derive(Clone)]
pub struct Lines<'a> {
    text: &'a str,
    position: usize,
    /// What turns each line of the present table into a comment.
    pub margin: &'a str,
    /// The last line that was taken and was not blank.
    pub last: &'a str,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, position: 0, margin: "", last: "" }
    }

    pub fn offset(&self) -> usize {
        self.position
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.clone().next()
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let rest = self.text.get(self.position..).filter(|rest| !rest.is_empty())?;
        let line = rest.split('\n').next()?;
        self.position = self.text.len().min(self.position + line.len() + 1);
        let line = line.strip_prefix(self.margin).unwrap_or(line);
        if !is_blank(line) {
            self.last = line;
        }
        Some(line)
    }
}

/// The start of a line up to the end of its comment mark, if it has one.
pub fn comment_mark(line: &str) -> &str {
    let start = line.trim_ascii_start();
    let rest = ["--", "#", "//", "* "].iter().find_map(|mark| start.strip_prefix(mark));
    &line[..rest.map_or(0, |rest| line.len() - rest.len())]
}

pub fn is_blank(line: &str) -> bool {
    line.trim_ascii().is_empty()
}

pub fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"-+=|: \t".contains(&byte)) && line.contains(['-', '+', '='])
}

/// Dots in place of rows, such as `...` or `[...]`.
pub fn is_ellipsis(line: &str) -> bool {
    let start = line.trim_start_matches([' ', '\t', '|', '[', '(', '<', '-']);
    start.starts_with("..") || start.starts_with('⋮') || start.trim_ascii_end() == "."
}

/// Whether this can be the rest of a long value, which a terminal has wrapped.
pub fn is_remainder(line: &str) -> bool {
    let line = line.trim_ascii();
    let is_list = line.contains(['_', '}']) && !line.contains(|c: char| c.is_ascii_lowercase());
    let fits = |byte: u8| byte.is_ascii_hexdigit() || b"\\x(,)\"N{}".contains(&byte);
    !line.is_empty() && (line.bytes().all(fits) || is_list && !line.contains(' '))
}
