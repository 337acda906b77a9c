//! Reads a body with reqwless, and tells a whole one from one that broke off.

use embedded_io_async::Read;
pub use reqwless::Error;
use reqwless::client::HttpClient;
use reqwless::response::{BodyReader, Response};

use crate::board::Modem;

pub type Client<'m> = HttpClient<'m, Modem, Modem>;

/// The most bytes that the head of a response may have.
pub const HEAD_LEN: usize = 4 << 10;

/// Hands `take` each chunk of the body, and succeeds only if that was all of it.
///
/// reqwless 0.14 gives `Ok(0)` when the connection closes early, just as at the end, so this asks the
/// reader what it still expects. A body with neither a length nor chunks can't be told from a broken one.
pub async fn read_body(
    response: Response<'_, '_, impl Read>,
    mut take: impl FnMut(&[u8]),
) -> Result<(), Error> {
    let mut body = response.body().reader();
    let mut buffer = [0; 64];
    loop {
        let room = match &body {
            BodyReader::Empty => 0,
            BodyReader::FixedLength(reader) => reader.remaining.min(buffer.len()),
            BodyReader::Chunked(_) => buffer.len(),
            BodyReader::ToEnd(_) => return Err(Error::Codec),
        };
        if room == 0 {
            return Ok(());
        }
        let outcome = body.read(&mut buffer[..room]).await;
        // After the last chunk the body is whole, though reqwless fails on any trailer that follows.
        if matches!(&body, BodyReader::Chunked(reader) if reader.is_done()) {
            return Ok(());
        }
        match outcome? {
            0 => return Err(Error::ConnectionAborted),
            len => take(&buffer[..len]),
        }
    }
}
