//! Text from a file or a pipe, read ahead by a thread so that waiting for it can be cut short. A small file is read at once.

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;
use idastar_kit::wording::{bytes, printable};
use same_file::Handle;

use crate::failure::{Failure, Result};
use crate::interrupt;

const CHUNK: usize = 1 << 16;
const CHUNKS_AHEAD: usize = 16;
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
fn decoded(source: impl Read) -> impl Read {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true);
    builder.build_with_buffer(Fused(Some(source)), vec![0; CHUNK]).expect("the buffer holds a character")
}

/// A whole file as text, whatever byte-order mark and line ends it was saved with.
pub fn text_of(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// `-` stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A path as messages show it.
pub fn name_of(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".into() } else { printable(&path.to_string_lossy()) }
}

/// The bytes of a file, which may have `most` of them. `what` it is begins the message if it has more.
pub fn read_whole(path: &Path, what: &str, most: u64) -> Result<Vec<u8>> {
    let (name, mut contents) = (name_of(path), Vec::new());
    let read = match is_standard_stream(path) {
        true => io::stdin().take(most + 1).read_to_end(&mut contents),
        false => File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut contents)),
    };
    if read.map_err(|error| Failure::unreadable(&name, error))? as u64 > most {
        return Err(Failure::Bad(format!("{name}: {what} has at most {}", bytes(most.into()))));
    }
    Ok(contents)
}

/// The bytes of a plain file, or 0.
fn length_of(file: &File) -> u64 {
    file.metadata().ok().filter(Metadata::is_file).map_or(0, |metadata| metadata.len())
}

pub enum Arrival {
    Text(String),
    /// Nothing came in the time allowed.
    Silence,
    End,
}

pub struct Source {
    pub name: String,
    /// Whether the source is a terminal.
    pub is_typed: bool,
    /// If not, it is a pipe or a terminal, whose writer may be waiting for an answer.
    pub is_file: bool,
    /// Whether it is a small file, which has been read at once.
    pub is_small: bool,
    chunks: Receiver<io::Result<String>>,
    /// The bytes that the source is known to have.
    size: Arc<AtomicU64>,
    bytes_read: u64,
}

impl Source {
    /// `None` and `-` are standard input.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| !is_standard_stream(path)) else {
            let size = Handle::stdin().map_or(0, |stdin| length_of(stdin.as_file()));
            return Ok(Self { is_typed: io::stdin().is_terminal(), ..Self::new("<stdin>".into(), io::stdin(), size)? });
        };
        let name = name_of(path);
        let file = File::open(path).map_err(|error| Failure::unreadable(&name, error))?;
        let size = length_of(&file);
        Self::new(name, file, size)
    }

    /// `size` is in bytes, or 0 if it is not known.
    pub fn new(name: String, mut source: impl Read + Send + 'static, size: u64) -> Result<Self> {
        let (is_small, (sender, chunks)) = ((1..=CHUNK as u64).contains(&size), sync_channel(CHUNKS_AHEAD));
        let (is_file, size) = (size > 0, Arc::new(AtomicU64::new(size)));
        if is_small {
            // Starting a thread would take longer than reading it all.
            let mut contents = Vec::new();
            let _ = sender.send(source.read_to_end(&mut contents).map(|_| text_of(&contents)));
        } else {
            let size = Arc::clone(&size);
            let thread = thread::Builder::new().spawn(move || pump(decoded(source), &sender, &size));
            thread.map_err(|error| Failure::Stopped(format!("cannot start a thread to read {name}: {error}")))?;
        }
        Ok(Self { name, is_typed: false, is_file, is_small, chunks, size, bytes_read: 0 })
    }

    pub fn share_read(&self) -> f64 {
        (self.bytes_read + 1) as f64 / (self.size.load(Relaxed) + 1) as f64
    }

    /// The next piece of text. With no `patience`, waits as long as it takes.
    pub fn next(&mut self, patience: Option<Duration>) -> Result<Arrival> {
        loop {
            interrupt::check()?;
            match self.chunks.recv_timeout(patience.unwrap_or(POLL)) {
                Ok(Ok(text)) => {
                    self.bytes_read += text.len() as u64;
                    return Ok(Arrival::Text(text));
                }
                Ok(Err(error)) => return Err(Failure::unreadable(&self.name, error)),
                Err(RecvTimeoutError::Timeout) if patience.is_some() => return Ok(Arrival::Silence),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(Arrival::End),
            }
        }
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

#[test]
fn the_first_end_of_a_terminal_is_final() {
    /// Typed lines, with an empty one for Ctrl-D.
    struct Keyboard(std::array::IntoIter<&'static str, 3>);
    impl Read for Keyboard {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.next().unwrap_or("").as_bytes().read(buffer)
        }
    }
    let typed = std::io::read_to_string(decoded(Keyboard(["123", "", "clear"].into_iter())));
    assert_eq!(typed.unwrap(), "123");
}
