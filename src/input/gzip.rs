//! Unpacks all the members of a gzip file. Tapes and some backup programs pad one with zeros, which `gzip` passes over.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use super::stream::Stream;

const BUFFER_BYTES: usize = 32 << 10;

/// It holds the member that is being read, until the file has ended.
pub(super) struct Members(Option<GzDecoder<BufReader<Stream>>>);

impl Members {
    pub fn new(stream: Stream) -> Members {
        Members(Some(GzDecoder::new(BufReader::with_capacity(
            BUFFER_BYTES,
            stream,
        ))))
    }
}

impl Read for Members {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = skip_zeros(member.get_mut())?;
            let ended = self.0.take();
            if has_more {
                self.0 = ended.map(|member| GzDecoder::new(member.into_inner()));
            }
        }
        Ok(0)
    }
}

/// Says whether anything follows them.
fn skip_zeros(stream: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = stream.fill_buf()?;
        let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!bytes.is_empty());
        }
        stream.consume(zeros);
    }
}
