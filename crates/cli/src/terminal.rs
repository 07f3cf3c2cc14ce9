//! Styles, widths and bars for the terminal.

use anstyle::{AnsiColor, Style};

pub const ACCENT: Style = AnsiColor::Cyan.on_default();
pub const FAINT: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();

/// The columns of the terminal, or of `COLUMNS` in a pipe.
pub fn screen_width() -> usize {
    let terminal = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
    terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(80)
}

/// A bar of `length` characters, to an eighth of one. Anything above zero shows.
pub fn bar(length: f64) -> String {
    let eighths = (length * 8.0).ceil() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
