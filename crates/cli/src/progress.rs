//! The progress line, shown on a terminal once the work has taken a while.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use console::Term;
use idastar::Progress;
use idastar_kit::wording::grouped;

use crate::terminal::bar;

const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

const BAR_WIDTH: usize = 30;
/// The last columns stay free, so that the `^C` which a terminal echoes does not begin another line.
const MARGIN: usize = 4;

static IS_SHOWN: AtomicBool = AtomicBool::new(false);

/// A line that says what is going on, until it is dropped. It shows only on a terminal.
pub struct Note;

impl Note {
    pub fn set(&self, text: &str) {
        let terminal = Term::buffered_stderr();
        if terminal.is_term() {
            let text: String = text.chars().take(usize::from(terminal.size().1).saturating_sub(MARGIN)).collect();
            IS_SHOWN.store(true, Relaxed);
            let _ = terminal.clear_line().and_then(|()| terminal.write_str(&text)).and_then(|()| terminal.flush());
        }
    }
}

impl Drop for Note {
    fn drop(&mut self) {
        clear();
    }
}

pub fn clear() {
    if IS_SHOWN.swap(false, Relaxed) {
        let _ = Term::stderr().clear_line();
    }
}

/// What the workers report.
#[derive(Default)]
pub struct Status {
    pub search: Progress,
    expected: AtomicU64,
}

impl Status {
    pub fn expect(&self, boards: u64) {
        self.expected.store(boards, Relaxed);
    }

    pub fn line(&self) -> ProgressLine<'_> {
        let (is_wanted, shares_screen) = (io::stderr().is_terminal(), io::stdout().is_terminal());
        ProgressLine { status: self, is_wanted, shares_screen, note: None, boards: 0, drawn: Instant::now(), nodes: 0 }
    }
}

pub struct ProgressLine<'a> {
    status: &'a Status,
    is_wanted: bool,
    /// Whether the answers go to the terminal too.
    pub shares_screen: bool,
    note: Option<Note>,
    boards: u64,
    /// When the line was last drawn or hidden, and the nodes by then.
    drawn: Instant,
    nodes: u64,
}

impl ProgressLine<'_> {
    pub fn advance(&mut self, boards: u64) {
        self.boards += boards;
        if !self.is_wanted || self.drawn.elapsed() < if self.note.is_some() { REDRAW } else { DELAY } {
            return;
        }
        let (expected, search) = (self.status.expected.load(Relaxed), &self.status.search);
        let rate = (search.nodes() - self.nodes) as f64 / self.drawn.elapsed().as_secs_f64();
        // With more boards under way, the two figures might be of different ones.
        let bounds = match search.best().filter(|_| expected <= self.boards + 1) {
            Some(best) => format!("{} to {best} moves", search.bound()),
            None => format!("at least {} moves", search.bound()),
        };
        let message = match rate {
            0.0 if expected > 1 => String::new(),
            0.0 if search.best().is_none() => "building tables".into(),
            0.0 => bounds,
            _ => format!("{bounds}, {:.1} M nodes/s", rate / 1e6),
        };
        let done = bar(BAR_WIDTH as f64 * (self.boards as f64 / expected as f64).min(1.0));
        let boards = format!("[{done:BAR_WIDTH$}] {}/{} boards  ", grouped(self.boards), grouped(expected));
        self.note.get_or_insert_with(|| Note).set(&if expected > 1 { boards + &message } else { message });
        (self.drawn, self.nodes) = (Instant::now(), search.nodes());
    }

    /// Clears the line. It comes back if the work goes on.
    pub fn hide(&mut self) {
        (self.note, self.drawn, self.nodes) = (None, Instant::now(), self.status.search.nodes());
    }
}
