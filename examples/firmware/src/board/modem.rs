//! A modem on the serial port. It has one socket, knows the time, and switches the board's power.
//!
//! A command is a letter, the length of its data, and the data. A reply is a length and that many bytes,
//! or one of the two codes below.

use core::net::{IpAddr, SocketAddr};
use core::time::Duration;

use embassy_time::Timer;
use embedded_io_async::{ErrorKind, ErrorType, Read, Write};
use embedded_nal_async::{AddrType, Dns, TcpConnect};

use super::Register;

const NOT_YET: u8 = 254;
const FAILED: u8 = 255;
const MAX_DATA_LEN: usize = 250;

const START_RECEIVING: Register = Register(0x4000_2000);
const START_SENDING: Register = Register(0x4000_2008);
const HAS_RECEIVED: Register = Register(0x4000_2108);
const HAS_SENT: Register = Register(0x4000_211C);
const ENABLE: Register = Register(0x4000_2500);
const RECEIVED: Register = Register(0x4000_2518);
const TO_SEND: Register = Register(0x4000_251C);

pub struct Modem(());

impl Modem {
    pub(super) fn start() -> Self {
        ENABLE.set(4);
        START_RECEIVING.set(1);
        START_SENDING.set(1);
        Self(())
    }

    /// The time since 1970, or zero if the modem does not know it.
    pub(super) fn time(&self) -> Duration {
        let mut seconds = [0; 4];
        let _ = self.ask(b'T', &[], &mut seconds);
        Duration::from_secs(u32::from_le_bytes(seconds).into())
    }

    pub fn power_down(&self, seconds: u32) -> ! {
        let _ = self.ask(b'S', &seconds.to_le_bytes(), &mut []);
        loop {
            cortex_m::asm::wfi();
        }
    }

    /// The length of the reply, or `None` if the modem has none yet. It does not await, so that a timeout
    /// never falls between a command and its reply.
    fn ask(&self, command: u8, data: &[u8], reply: &mut [u8]) -> Result<Option<usize>, ErrorKind> {
        for &byte in [command, data.len() as u8].iter().chain(data) {
            HAS_SENT.set(0);
            TO_SEND.set(byte.into());
            HAS_SENT.wait();
        }
        let receive = || {
            HAS_RECEIVED.wait();
            HAS_RECEIVED.set(0);
            RECEIVED.get() as u8
        };
        match receive() {
            NOT_YET => Ok(None),
            FAILED => Err(ErrorKind::ConnectionReset),
            len => {
                reply[..len.into()].fill_with(receive);
                Ok(Some(len.into()))
            }
        }
    }
}

impl Dns for Modem {
    type Error = ErrorKind;

    async fn get_host_by_name(&self, host: &str, _: AddrType) -> Result<IpAddr, ErrorKind> {
        let mut address = [0; 4];
        self.ask(b'N', host.as_bytes(), &mut address).map(|_| address.into())
    }

    async fn get_host_by_address(&self, _: IpAddr, _: &mut [u8]) -> Result<usize, ErrorKind> {
        Err(ErrorKind::Unsupported)
    }
}

impl TcpConnect for Modem {
    type Error = ErrorKind;
    type Connection<'m> = Socket<'m>;

    /// It closes the socket that was open.
    async fn connect(&self, remote: SocketAddr) -> Result<Socket<'_>, ErrorKind> {
        let IpAddr::V4(address) = remote.ip() else { return Err(ErrorKind::Unsupported) };
        let [a, b, c, d] = address.octets();
        let [high, low] = remote.port().to_be_bytes();
        self.ask(b'C', &[a, b, c, d, high, low], &mut []).map(|_| Socket(self))
    }
}

pub struct Socket<'m>(&'m Modem);

impl ErrorType for Socket<'_> {
    type Error = ErrorKind;
}

impl Read for Socket<'_> {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        loop {
            match self.0.ask(b'R', &[buffer.len().min(MAX_DATA_LEN) as u8], buffer)? {
                Some(len) => return Ok(len),
                None => Timer::after_millis(5).await,
            }
        }
    }
}

impl Write for Socket<'_> {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        let len = bytes.len().min(MAX_DATA_LEN);
        self.0.ask(b'W', &bytes[..len], &mut []).map(|_| len)
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}
