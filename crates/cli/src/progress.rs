//! The progress line, shown on a terminal once the work has taken a while.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use idastar::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// A line that says what is going on, until it is dropped. It shows only on a terminal.
pub fn spinner() -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(REDRAW);
    }
    spinner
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
        ProgressLine { status: self, is_wanted, shares_screen, bar: None, boards: 0, drawn: Instant::now(), nodes: 0 }
    }
}

pub struct ProgressLine<'a> {
    status: &'a Status,
    is_wanted: bool,
    /// Whether the answers go to the terminal too.
    pub shares_screen: bool,
    bar: Option<ProgressBar>,
    boards: u64,
    /// When the line was last drawn or hidden, and the nodes by then.
    drawn: Instant,
    nodes: u64,
}

impl ProgressLine<'_> {
    pub fn advance(&mut self, boards: u64) {
        self.boards += boards;
        if !self.is_wanted || self.drawn.elapsed() < if self.bar.is_some() { REDRAW } else { DELAY } {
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
        let bar = self.bar.get_or_insert_with(|| {
            let template =
                if expected > 1 { "{bar:30} {human_pos}/{human_len} boards  {msg}" } else { "{spinner} {msg}" };
            let style = ProgressStyle::with_template(template).expect("the template is well formed");
            ProgressBar::new(expected).with_style(style).with_finish(ProgressFinish::AndClear)
        });
        bar.update(|state| {
            state.set_len(expected);
            state.set_pos(self.boards);
        });
        bar.set_message(message);
        (self.drawn, self.nodes) = (Instant::now(), search.nodes());
    }

    /// Clears the line. It comes back if the work goes on.
    pub fn hide(&mut self) {
        (self.bar, self.drawn, self.nodes) = (None, Instant::now(), self.status.search.nodes());
    }
}
