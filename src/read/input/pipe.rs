//! Reads a pipe on a thread of its own, so that a fast writer fills whole blocks and a slow one is answered at once.

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use super::Stream;
use crate::read::More;

/// What a pipe usually holds.
const PIECE_BYTES: usize = 64 << 10;
const PIECES_AHEAD: usize = 8;
/// How long a block may wait to be filled.
const GATHERING: Duration = Duration::from_millis(5);
/// A writer that is silent for so long has paused.
const SILENCE: Duration = Duration::from_millis(100);

pub(super) struct Pipe {
    pieces: Receiver<io::Result<Vec<u8>>>,
    paused: bool,
}

impl Pipe {
    pub fn new(mut stream: Stream) -> Pipe {
        let (sender, pieces) = sync_channel(PIECES_AHEAD);
        std::thread::spawn(move || {
            let mut buffer = vec![0; PIECE_BYTES];
            loop {
                let piece = match stream.read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|count| buffer[..count].to_vec()),
                };
                let failed = piece.is_err();
                if sender.send(piece).is_err() || failed {
                    return;
                }
            }
        });
        Pipe {
            pieces,
            paused: false,
        }
    }

    /// Adds to `bytes` until it has `wanted`, or the writer is slow.
    pub fn fill(&mut self, bytes: &mut Vec<u8>, wanted: usize) -> io::Result<More> {
        let mut next = if self.paused {
            self.pieces.recv().map_err(Into::into)
        } else {
            self.pieces.recv_timeout(SILENCE)
        };
        self.paused = next
            .as_ref()
            .is_err_and(|error| *error == RecvTimeoutError::Timeout);
        let deadline = Instant::now() + GATHERING;
        loop {
            match next {
                Ok(piece) => bytes.extend_from_slice(&piece?),
                Err(RecvTimeoutError::Disconnected) => return Ok(More::None),
                Err(RecvTimeoutError::Timeout) => {
                    return Ok(if self.paused {
                        More::Paused
                    } else {
                        More::Coming
                    });
                }
            }
            if bytes.len() >= wanted {
                return Ok(More::Coming);
            }
            next = self
                .pieces
                .recv_timeout(deadline.saturating_duration_since(Instant::now()));
        }
    }
}
