//! Tells text from binary.

/// The input as text, if it is text. A page never is: its header holds control characters.
pub fn decode(input: &[u8]) -> Option<String> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match input {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(input).into_owned(),
    };
    let binary = |c: char| c.is_ascii_control() && !c.is_ascii_whitespace() && c != '\x1b';
    (!text.contains(binary)).then_some(text)
}
