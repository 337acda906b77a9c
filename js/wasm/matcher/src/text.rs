//! Hands text to JavaScript.

use core::fmt;

/// Lines in a buffer that JavaScript has set aside. No text in a table has a line feed.
pub struct Lines<'b> {
    buffer: &'b mut [u8],
    len: usize,
}

impl Lines<'_> {
    /// # Safety
    ///
    /// `out` must lead to `room` bytes that nothing else refers to.
    pub unsafe fn new(out: *mut u8, room: usize) -> Self {
        Self { buffer: unsafe { core::slice::from_raw_parts_mut(out, room) }, len: 0 }
    }

    /// Appends `bytes`, and returns the length so far. What does not fit is counted but dropped, so
    /// that JavaScript can make room and ask again.
    pub fn bytes(&mut self, bytes: &[u8]) -> i32 {
        let free = self.buffer.iter_mut().skip(self.len);
        free.zip(bytes).for_each(|(slot, &byte)| *slot = byte);
        self.len += bytes.len();
        self.len as i32
    }

    /// Appends a line of ten digits. Formatting with `{}` would add its code to every Worker.
    pub fn number(&mut self, mut number: u32) {
        let mut line = [b'\n'; 11];
        for digit in line[..10].iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
        self.bytes(&line);
    }

    /// Appends each of `lines` with its line feed, and returns the length so far.
    pub fn of<'t>(&mut self, lines: impl IntoIterator<Item = &'t str>) -> i32 {
        for line in lines {
            self.bytes(line.as_bytes());
            self.bytes(b"\n");
        }
        self.len as i32
    }
}

impl fmt::Write for Lines<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.bytes(text.as_bytes());
        Ok(())
    }
}
