//! Reads a pipe on a thread of its own, so that a fast writer fills whole blocks and a slow one is answered at once.

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use super::stream::Stream;
use crate::read::More;

/// What a pipe usually holds.
const PIECE_BYTES: usize = 64 << 10;
const PIECES_AHEAD: usize = 8;
/// How long a block may wait to be filled.
const GATHERING: Duration = Duration::from_millis(5);
/// A writer that is silent for so long has paused.
const SILENCE: Duration = Duration::from_millis(100);
/// A writer that stays silent for so long after that is not in the middle of a record.
const LONG_SILENCE: Duration = Duration::from_secs(2);

/// What one read of the pipe gave.
type PipeRead = io::Result<Vec<u8>>;

pub(super) struct Pipe {
    pieces: Receiver<PipeRead>,
    /// What was last reported of the writer.
    last: More,
}

impl Pipe {
    pub fn new(stream: Stream) -> Pipe {
        let (sender, pieces) = sync_channel(PIECES_AHEAD);
        std::thread::spawn(move || forward(stream, &sender));
        Pipe {
            pieces,
            last: More::Coming,
        }
    }

    /// Adds to `bytes` until it has `wanted`, or the writer is slow.
    pub fn fill(&mut self, bytes: &mut Vec<u8>, wanted: usize) -> io::Result<More> {
        let mut next = match self.last {
            More::Idle => self.pieces.recv().map_err(RecvTimeoutError::from),
            More::Paused => self.pieces.recv_timeout(LONG_SILENCE),
            More::Coming | More::None => self.pieces.recv_timeout(SILENCE),
        };
        if matches!(next, Err(RecvTimeoutError::Timeout)) {
            self.last = match self.last {
                More::Paused => More::Idle,
                _ => More::Paused,
            };
            return Ok(self.last);
        }
        self.last = More::Coming;
        let deadline = Instant::now() + GATHERING;
        loop {
            match next {
                Ok(piece) => bytes.extend_from_slice(&piece?),
                Err(RecvTimeoutError::Disconnected) => return Ok(More::None),
                Err(RecvTimeoutError::Timeout) => return Ok(More::Coming),
            }
            if bytes.len() >= wanted {
                return Ok(More::Coming);
            }
            let time_left = deadline.saturating_duration_since(Instant::now());
            next = self.pieces.recv_timeout(time_left);
        }
    }
}

/// Sends on all that the stream gives, until it ends or fails, or nobody is listening.
fn forward(mut stream: Stream, sender: &SyncSender<PipeRead>) {
    let mut buffer = vec![0; PIECE_BYTES];
    loop {
        let piece = match stream.read(&mut buffer) {
            Ok(0) => return,
            Ok(count) => Ok(buffer[..count].to_vec()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => Err(error),
        };
        let failed = piece.is_err();
        if sender.send(piece).is_err() || failed {
            return;
        }
    }
}
