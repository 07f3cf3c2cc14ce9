//! Lines of text, read ahead by a thread so that waiting for them can be cut short.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::{Failure, Fault, Result};
use crate::interrupt;
use crate::wording::{bytes, printable};

const CHUNK: usize = 1 << 16;
const CHUNKS_AHEAD: usize = 16;
const LONGEST_LINE: usize = 16 << 20;
/// How often a wait looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

/// Ends for good at its first end. The decoder reads on, which at a terminal would take a second Ctrl-D.
struct Fused<R>(Option<R>);

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.as_mut().map_or(Ok(0), |source| source.read(buffer))?;
        self.0.take_if(|_| length == 0 && !buffer.is_empty());
        Ok(length)
    }
}

/// UTF-8, or the encoding that a byte-order mark names.
pub fn decoded(source: impl Read) -> impl Read {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true);
    builder.build_with_buffer(Fused(Some(source)), vec![0; CHUNK]).expect("the buffer holds a character")
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub number: u64,
    pub text: &'a str,
}

impl Line<'_> {
    #[cold]
    pub fn fault(&self, offset: usize, message: impl Into<String>) -> Box<Fault> {
        Fault::new(self.number, self.text, offset, message)
    }
}

pub enum Next<'a> {
    Line(Line<'a>),
    /// Nothing came in the time allowed.
    Silence,
    End,
}

pub struct Lines {
    pub name: String,
    /// Whether the source is a terminal.
    pub is_typed: bool,
    chunks: Receiver<io::Result<String>>,
    /// The bytes that the source is known to have.
    size: Arc<AtomicU64>,
    dropped: u64,
    buffer: String,
    /// Where the next line starts, and how far it is known to have no end.
    start: usize,
    scanned: usize,
    number: u64,
    is_after_return: bool,
}

impl Lines {
    /// `None` and `-` are standard input.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            return Ok(Self { is_typed: io::stdin().is_terminal(), ..Self::new("<stdin>".into(), io::stdin(), 0)? });
        };
        let name = printable(&path.to_string_lossy());
        let file = File::open(path).map_err(|error| Failure::unreadable(&name, error))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        Self::new(name, file, size)
    }

    pub fn new(name: String, source: impl Read + Send + 'static, size: u64) -> Result<Self> {
        let ((sender, chunks), size) = (sync_channel(CHUNKS_AHEAD), Arc::new(AtomicU64::new(size)));
        let shared_size = Arc::clone(&size);
        let thread = thread::Builder::new().spawn(move || pump(decoded(source), &sender, &shared_size));
        thread.map_err(|error| Failure::Stopped(format!("cannot start a thread to read {name}: {error}")))?;
        let (buffer, is_typed, is_after_return) = (String::new(), false, false);
        Ok(Self { name, is_typed, chunks, size, dropped: 0, buffer, start: 0, scanned: 0, number: 0, is_after_return })
    }

    pub fn bytes_read(&self) -> u64 {
        self.dropped + self.start as u64
    }

    pub fn share_read(&self) -> f64 {
        (self.bytes_read() + 1) as f64 / (self.size.load(Relaxed) + 1) as f64
    }

    /// The next line, which ends at LF, CRLF or CR. With no `patience`, waits as long as it takes.
    #[inline(always)]
    pub fn next(&mut self, patience: Option<Duration>) -> Result<Next<'_>> {
        loop {
            let Some(length) = memchr::memchr2(b'\n', b'\r', &self.buffer.as_bytes()[self.scanned..]) else {
                match self.refill(patience)? {
                    Some(next) => return Ok(next),
                    None => continue,
                }
            };
            let (start, end) = (self.start, self.scanned + length);
            (self.start, self.scanned) = (end + 1, end + 1);
            let is_return = self.buffer.as_bytes()[end] == b'\r';
            let was_after_return = std::mem::replace(&mut self.is_after_return, is_return);
            if is_return || start < end || !was_after_return {
                self.number += 1;
                return Ok(Next::Line(Line { number: self.number, text: &self.buffer[start..end] }));
            }
        }
    }

    /// Adds to the buffer, or says why it cannot.
    #[cold]
    fn refill(&mut self, patience: Option<Duration>) -> Result<Option<Next<'static>>> {
        self.buffer.drain(..self.start);
        (self.dropped, self.start, self.scanned) = (self.bytes_read(), 0, self.buffer.len());
        if self.buffer.len() > LONGEST_LINE {
            let message = format!("a line has at most {}", bytes(LONGEST_LINE as u128));
            return Err(Fault::new(self.number + 1, &self.buffer, 0, message).in_file(&self.name));
        }
        match self.chunks.recv_timeout(patience.unwrap_or(POLL)) {
            Ok(Ok(chunk)) => self.buffer.push_str(&chunk),
            Ok(Err(error)) => return Err(Failure::unreadable(&self.name, error)),
            Err(RecvTimeoutError::Timeout) if patience.is_some() => return Ok(Some(Next::Silence)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) if self.buffer.is_empty() => return Ok(Some(Next::End)),
            Err(RecvTimeoutError::Disconnected) => self.buffer.push('\n'),
        }
        interrupt::check().map(|()| None)
    }
}

/// Sends on whatever has arrived, until the source ends or nobody listens.
fn pump(mut source: impl Read, chunks: &SyncSender<io::Result<String>>, size: &AtomicU64) {
    let (mut buffer, mut total) = (vec![0; CHUNK], 0);
    loop {
        let chunk = match source.read(&mut buffer) {
            Ok(0) => return,
            Ok(length) => {
                total += length as u64;
                size.fetch_max(total, Relaxed);
                // The decoder writes whole characters.
                String::from_utf8(buffer[..length].to_vec()).map_err(io::Error::other)
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => Err(error),
        };
        let is_last = chunk.is_err();
        if chunks.send(chunk).is_err() || is_last {
            return;
        }
    }
}
