//! The progress line, shown on a terminal once the work has taken a while.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use idastar::Progress;
use idastar_kit::Unit;
use indicatif::{ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// The last columns stay free, so that the `^C` which a terminal echoes does not begin another line.
const TEXT: &str = "{wide_msg}    ";
const BOARDS: &str = "[{bar:30}] {human_pos}/{human_len} boards  {wide_msg}    ";

static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Says what is going on, and how many `boards` of how many are done, until [`clear`]. It shows only on a terminal.
pub fn show(text: String, boards: Option<(u64, u64)>) {
    let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let (bar, (done, all)) = (shown.get_or_insert_with(ProgressBar::no_length), boards.unwrap_or_default());
    bar.set_style(ProgressStyle::with_template(boards.map_or(TEXT, |_| BOARDS)).expect("the template is well formed"));
    bar.update(|state| (state.set_len(all), state.set_pos(done)).0);
    bar.set_message(text);
}

/// Shows `text`, which begins as given, whenever the `work` has gone on for a while. The work gets a function that changes the text.
pub fn during<T>(text: &str, work: impl FnOnce(&dyn Fn(String)) -> T) -> T {
    let (text, (working, done)) = (&Mutex::new(text.to_owned()), std::sync::mpsc::channel::<()>());
    std::thread::scope(|scope| {
        let began = Instant::now();
        let tell = move || {
            while done.recv_timeout(DELAY) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                let text = text.lock().unwrap_or_else(PoisonError::into_inner);
                show(format!("{text}, {} s so far", began.elapsed().as_secs()), None);
            }
            clear();
        };
        // Without this thread, only the line is lost.
        let _ = io::stderr().is_terminal().then(|| std::thread::Builder::new().spawn_scoped(scope, tell));
        let result = work(&|new| *text.lock().unwrap_or_else(PoisonError::into_inner) = new);
        drop(working);
        result
    })
}

pub fn clear() {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner).take().inspect(|bar| bar.finish_and_clear());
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

    pub fn line(&self, unit: Unit) -> ProgressLine<'_> {
        let (is_wanted, shares_screen) = (io::stderr().is_terminal(), io::stdout().is_terminal());
        ProgressLine {
            status: self,
            unit,
            is_wanted,
            shares_screen,
            is_shown: false,
            boards: 0,
            drawn: Instant::now(),
            nodes: 0,
            build: None,
        }
    }
}

pub struct ProgressLine<'a> {
    status: &'a Status,
    unit: Unit,
    is_wanted: bool,
    /// Whether the answers go to the terminal too.
    pub shares_screen: bool,
    is_shown: bool,
    boards: u64,
    /// When the line was last drawn or hidden, and the nodes by then.
    drawn: Instant,
    nodes: u64,
    /// When the table at hand was first seen being built, and its share that was done then.
    build: Option<(Instant, f64)>,
}

impl ProgressLine<'_> {
    pub fn advance(&mut self, boards: u64) {
        self.boards += boards;
        if !self.is_wanted || self.drawn.elapsed() < if self.is_shown { REDRAW } else { DELAY } {
            return;
        }
        let (expected, search) = (self.status.expected.load(Relaxed), &self.status.search);
        let rate = (search.nodes() - self.nodes) as f64 / self.drawn.elapsed().as_secs_f64();
        // With more boards under way, the two figures might be of different ones.
        let bounds = match search.best().filter(|_| expected <= self.boards + 1) {
            Some(best) => format!("{} to {best} {}", search.bound(), self.unit.1),
            None => format!("at least {}", self.unit.counted(search.bound())),
        };
        self.build = search
            .built()
            .map(|done| self.build.filter(|&(_, before)| before <= done).unwrap_or((Instant::now(), done)));
        let message = match rate {
            _ if let Some(((began, before), done)) = self.build.zip(search.built()) => {
                building(began.elapsed(), before, done)
            }
            0.0 if expected > 1 => String::new(),
            0.0 => bounds,
            _ => format!("{bounds}, {:.1} M nodes/s", rate / 1e6),
        };
        show(message, (expected > 1).then_some((self.boards, expected)));
        (self.is_shown, self.drawn, self.nodes) = (true, Instant::now(), search.nodes());
    }

    /// Clears the line. It comes back if the work goes on.
    pub fn hide(&mut self) {
        clear();
        (self.is_shown, self.drawn, self.nodes) = (false, Instant::now(), self.status.search.nodes());
    }
}

/// A table's share has gone from `before` to `done` in this `time`.
fn building(time: Duration, before: f64, done: f64) -> String {
    if done < before + 0.02 {
        return "building a table".into();
    }
    format!(
        "building a table: {:.0}%, about {:.0} s left",
        100.0 * done,
        (time.as_secs_f64() * (1.0 - done) / (done - before)).ceil()
    )
}
