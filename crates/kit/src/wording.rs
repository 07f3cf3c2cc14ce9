//! Numbers and users' text, as they appear in messages.

use bytesize::ByteSize;

/// `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

/// `1 move`, `2 moves`.
pub fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// What a length counts, in the singular and in the plural.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit(pub &'static str, pub &'static str);

impl Unit {
    /// The usual one.
    pub const MOVES: Self = Self("move", "moves");

    /// `1 push`, `2 pushes`.
    pub fn counted(self, number: u64) -> String {
        format!("{} {}", grouped(number), if number == 1 { self.0 } else { self.1 })
    }
}

/// `1.5 MiB`.
pub fn bytes(size: u128) -> String {
    u64::try_from(size).map_or_else(|_| format!("{:.1e} bytes", size as f64), |size| ByteSize(size).to_string())
}

/// The text with nothing in it that a terminal would obey or hide.
pub fn printable(text: &str) -> String {
    // Marks of no width, and those that set the direction of the text after them.
    let is_invisible = |mark| matches!(mark, '\u{feff}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace('\t', " ").replace(|mark: char| mark.is_control() || is_invisible(mark), "\u{fffd}")
}
