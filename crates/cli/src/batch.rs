//! Answers boards on all threads, and prints the answers in input order.
//!
//! Each worker takes a run of boards from the input and queues a slot for their answers. The
//! calling thread drains the slots in turn. The queue and each slot are bounded, and so is memory.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use idastar::{Outcome, Search};
use idastar_kit::{AnyBoard, Case, TextError};

use crate::args::Time;
use crate::failure::{Exit, Result, warn};
use crate::input::Input;
use crate::interrupt::{self, CANCEL};
use crate::progress::{ProgressLine, Status};

/// Runs grow until they take this long, so that handing them round costs nothing.
const RUN_TIME: Duration = Duration::from_millis(4);
const LONGEST_RUN: usize = 8192;
const SLOTS_PER_THREAD: usize = 16;
const SLOT_BYTES: usize = 1 << 18;
const IDLE: Duration = Duration::from_millis(5);
/// How long an answer may wait behind a slow board of its own run.
const TICK: Duration = Duration::from_millis(50);

#[derive(Default)]
struct Answers {
    text: Vec<u8>,
    warnings: Vec<String>,
    boards: u64,
    is_done: bool,
    /// Whether nothing after these may be printed.
    is_cut: bool,
}

#[derive(Default)]
struct Slot {
    answers: Mutex<Answers>,
    changed: Condvar,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where a command writes its answer to a board.
pub struct Sink<'a> {
    pub text: Vec<u8>,
    slot: Arc<Slot>,
    was_stopped: &'a AtomicBool,
}

impl Sink<'_> {
    pub fn warn(&mut self, message: String) {
        lock(&self.slot.answers).warnings.push(message);
    }

    /// Notes if the board has no answer, for want of time or memory.
    pub fn note_outcome<T>(&mut self, outcome: &Outcome<T>) {
        if matches!(outcome, Outcome::Stopped { reason, .. } if *reason != idastar::Stop::Enough) {
            self.was_stopped.store(true, Relaxed);
        }
    }

    /// Prints nothing from here on, where a gap would misplace the answers after it.
    pub fn cut(&mut self) {
        self.was_stopped.store(true, Relaxed);
        lock(&self.slot.answers).is_cut = true;
    }

    /// Hands over the text so far, and waits if too much is unprinted.
    pub fn flush(&mut self) {
        self.hand_over(0);
    }

    #[inline]
    fn hand_over(&mut self, boards: u64) {
        let mut answers = lock(&self.slot.answers);
        if !answers.is_cut {
            answers.text.extend_from_slice(&self.text);
        }
        self.text.clear();
        answers.boards += boards;
        while answers.text.len() >= SLOT_BYTES && !CANCEL.is_cancelled() {
            self.slot.changed.notify_all();
            answers = self.slot.changed.wait_timeout(answers, TICK).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

/// Also after a panic, so that the printer does not wait for ever.
impl Drop for Sink<'_> {
    fn drop(&mut self) {
        lock(&self.slot.answers).is_done = true;
        self.slot.changed.notify_all();
    }
}

/// Calls `answer` on each board, with a search that suits the batch.
pub fn run(
    input: Input<'_>,
    time: &Time,
    output: &mut dyn Write,
    answer: &(dyn Fn(&Case<AnyBoard>, Search<'_>, &mut Sink<'_>) + Sync),
) -> Result<Exit> {
    run_with_errors(input, time, output, answer, &|_, _| {})
}

/// The same for an input that keeps going. `refuse` writes about each bad board.
pub fn run_with_errors(
    input: Input<'_>,
    time: &Time,
    output: &mut dyn Write,
    answer: &(dyn Fn(&Case<AnyBoard>, Search<'_>, &mut Sink<'_>) + Sync),
    refuse: &(dyn Fn(&Case<TextError>, &mut Vec<u8>) + Sync),
) -> Result<Exit> {
    let (has_bad_board, unit) = (AtomicBool::new(false), input.unit);
    let (input, status, was_stopped) = (Mutex::new(input), Status::default(), AtomicBool::new(false));
    let untimed = Time { timeout: None }.search().parallel(true).progress(&status.search);
    let work = |queue: &SyncSender<Arc<Slot>>| {
        let mut run_length = 1;
        while !CANCEL.is_cancelled() {
            let mut input = lock(&input);
            if !input.fill(1, Some(IDLE)) {
                // While no input comes, help with a hard board of another worker's.
                drop(input);
                rayon::yield_now();
                continue;
            }
            let (cases, expected, slot) = (input.take(run_length), input.expected(), Arc::<Slot>::default());
            if cases.is_empty() || queue.send(Arc::clone(&slot)).is_err() {
                return;
            }
            let batch = expected.max(if input.may_continue() { 2 } else { 1 });
            drop(input);
            status.expect(expected);
            let (start, mut sink) = (Instant::now(), Sink { text: Vec::new(), slot, was_stopped: &was_stopped });
            let (search, length) = (untimed.batch(batch), cases.len());
            for case in cases {
                match case.transpose() {
                    Ok(case) => answer(&case, time.limited(search), &mut sink),
                    Err(case) => {
                        has_bad_board.store(true, Relaxed);
                        refuse(&case, &mut sink.text);
                    }
                }
                sink.hand_over(1);
            }
            let pace = start.elapsed().as_nanos() / length as u128;
            run_length = ((RUN_TIME.as_nanos() / pace.max(1)) as usize).clamp(1, LONGEST_RUN.min(4 * run_length));
        }
    };
    interrupt::deferred(|| {
        rayon::in_place_scope(|scope| {
            let (queue, slots) = sync_channel(SLOTS_PER_THREAD * rayon::current_num_threads());
            // No search starts until each thread has its job, or one might take it up inside another's.
            let starting = lock(&input);
            scope.spawn_broadcast(move |_, _| work(&queue));
            drop(starting);
            print(slots, status.line(unit), output).inspect_err(|_| CANCEL.cancel())
        })?;
        Ok(())
    })?;
    input.into_inner().unwrap_or_else(PoisonError::into_inner).finish()?;
    Ok(match (has_bad_board.into_inner(), was_stopped.into_inner()) {
        (true, _) => Exit::BadBoard,
        (_, true) => Exit::Stopped,
        _ => Exit::Answered,
    })
}

fn print(slots: Receiver<Arc<Slot>>, mut line: ProgressLine<'_>, mut output: impl Write) -> io::Result<()> {
    loop {
        let slot = match slots.recv_timeout(TICK) {
            Ok(slot) => slot,
            Err(RecvTimeoutError::Timeout) => {
                line.hide();
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        loop {
            let is_early = |answers: &mut Answers| !answers.is_done && answers.text.len() < SLOT_BYTES;
            let waited = slot.changed.wait_timeout_while(lock(&slot.answers), TICK, is_early);
            let answers = std::mem::take(&mut *waited.unwrap_or_else(PoisonError::into_inner).0);
            slot.changed.notify_all();
            if !answers.warnings.is_empty() || (!answers.text.is_empty() && line.shares_screen) {
                line.hide();
            }
            answers.warnings.iter().for_each(warn);
            output.write_all(&answers.text)?;
            output.flush()?;
            line.advance(answers.boards);
            if answers.is_cut {
                return Ok(());
            } else if answers.is_done {
                break;
            }
        }
    }
}
