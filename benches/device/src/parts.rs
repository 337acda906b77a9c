//! Reads what `../../matching/device` packs.

/// Parts that each start with their length, and are padded to a multiple of four bytes.
pub struct Parts<'p>(pub(crate) &'p [u8]);

impl<'p> Iterator for Parts<'p> {
    type Item = &'p [u8];

    fn next(&mut self) -> Option<&'p [u8]> {
        let (len, rest) = self.0.split_first_chunk()?;
        let len = u32::from_le_bytes(*len) as usize;
        self.0 = &rest[len.next_multiple_of(4)..];
        Some(&rest[..len])
    }
}

impl<'p> Parts<'p> {
    pub fn part(&mut self) -> &'p [u8] {
        self.next().unwrap()
    }

    /// A list of texts that each follow a verdict.
    pub fn verdicts(&mut self) -> impl Iterator<Item = (&'p [u8], bool)> + use<'p> {
        Parts(self.part()).map(|part| (&part[1..], part[0] == 1))
    }
}
