//! Keeps each site's rules in flash under its origin. sequential-storage appends each save, and erases a
//! page only when all are full, which spreads the wear.

use core::ops::Range;
use core::time::Duration;

use embedded_storage_async::nor_flash::NorFlash;
use robots_dfa::Agent;
use robots_stream::{FixedRules, LoadError};
use sequential_storage::Error::{self as FlashError, BufferTooSmall, Corrupted};
use sequential_storage::cache::{Cache, Uncached};
use sequential_storage::map::{MapConfig, MapStorage, SerializationError, Value};

pub type Rules = FixedRules<1536, Agent<'static>>;

const MAX_ORIGIN_LEN: usize = 96;
type Origin = heapless::String<MAX_ORIGIN_LEN>;

/// An origin with its length, and a saved site, rounded up to a multiple of any flash's word.
const MAX_ITEM_LEN: usize = (2 + MAX_ORIGIN_LEN + Rules::MAX_SAVED_LEN).next_multiple_of(32);

#[derive(Debug)]
#[expect(dead_code, reason = "the causes are only printed")]
pub enum Error<E> {
    OriginTooLong,
    Flash(FlashError<E>),
    Load(LoadError),
}

pub struct SavedSites<F: NorFlash>(
    MapStorage<Origin, F, Cache<Uncached, Uncached, Uncached, Origin>>,
);

impl<F: NorFlash> SavedSites<F> {
    /// `range` must have a page for each site, and two pages more. An item never spans two pages, so a
    /// site with many rules takes a page of its own.
    pub fn new(flash: F, range: Range<u32>) -> Self {
        // An item has a header, and a page has a marker at each end. Each takes at least a word.
        const {
            let overhead = 8usize.next_multiple_of(F::WRITE_SIZE) + 2 * F::WRITE_SIZE;
            assert!(MAX_ITEM_LEN + overhead <= F::ERASE_SIZE, "a saved site must fit in a page");
        }
        Self(MapStorage::new(flash, MapConfig::new(range), Cache::new_uncached()))
    }

    /// Gives `rules` the state that was saved for `origin`. If there is none, or an error, they stay as they are.
    pub async fn restore(
        &mut self,
        origin: &str,
        rules: &mut Rules,
        now: Duration,
    ) -> Result<(), Error<F::Error>> {
        let key = Origin::try_from(origin).map_err(|_| Error::OriginTooLong)?;
        let mut buffer = [0; MAX_ITEM_LEN];
        match self.0.fetch_item::<&[u8]>(&mut buffer, &key).await {
            Ok(Some(bytes)) => rules.restore(bytes, now).map_err(Error::Load),
            Ok(None) => Ok(()),
            Err(error) => {
                self.erase_if_unreadable(&error).await?;
                Err(Error::Flash(error))
            }
        }
    }

    /// If the power fails on the way, the last whole save of the site stays.
    pub async fn save(&mut self, origin: &str, rules: &Rules) -> Result<(), Error<F::Error>> {
        let key = Origin::try_from(origin).map_err(|_| Error::OriginTooLong)?;
        let mut buffer = [0; MAX_ITEM_LEN];
        let mut outcome = self.0.store_item(&mut buffer, &key, &Unsaved(rules)).await;
        if let Err(error) = &outcome
            && self.erase_if_unreadable(error).await?
        {
            outcome = self.0.store_item(&mut buffer, &key, &Unsaved(rules)).await;
        }
        outcome.map_err(Error::Flash)
    }

    /// Some errors last until the flash is erased: it holds other data, or what an earlier firmware with
    /// larger limits has saved. Every wake would then fetch the rules again. Returns whether it has erased.
    async fn erase_if_unreadable(
        &mut self,
        error: &FlashError<F::Error>,
    ) -> Result<bool, Error<F::Error>> {
        let is_unreadable = matches!(
            error,
            Corrupted { .. } | BufferTooSmall(_) | FlashError::SerializationError(_)
        );
        if is_unreadable {
            self.0.erase_all().await.map_err(Error::Flash)?;
        }
        Ok(is_unreadable)
    }
}

/// Writes a site straight into sequential-storage's buffer, so that the device needs no second one.
struct Unsaved<'r>(&'r Rules);

impl Value<'_> for Unsaved<'_> {
    fn serialize_into(&self, buffer: &mut [u8]) -> Result<usize, SerializationError> {
        let bytes = self.0.save();
        let room = buffer.get_mut(..bytes.len()).ok_or(SerializationError::BufferTooSmall)?;
        room.iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = byte);
        Ok(room.len())
    }

    /// A site is read back as plain bytes.
    fn deserialize_from(_: &[u8]) -> Result<(Self, usize), SerializationError> {
        Err(SerializationError::InvalidFormat)
    }
}
