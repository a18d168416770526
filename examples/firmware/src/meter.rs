//! Measures time and stack, and prints figures.

use cortex_m::peripheral::{SYST, syst::SystClkSource};
use cortex_m_rt::{STACK_PAINT_VALUE, heap_start};
use cortex_m_semihosting::hio;

/// SysTick has 24 bits.
const LONGEST: u32 = (1 << 24) - 1;

/// Counts ticks of the processor's clock.
pub struct Stopwatch(SYST);

impl Stopwatch {
    pub fn start(mut timer: SYST) -> Self {
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(LONGEST);
        timer.clear_current();
        timer.enable_counter();
        Self(timer)
    }

    /// The result of `work`, and the ticks it took.
    pub fn time<R>(&mut self, work: impl FnOnce() -> R) -> (R, u32) {
        let before = self.0.cvr.read();
        let result = work();
        (result, before.wrapping_sub(self.0.cvr.read()) & LONGEST)
    }
}

/// The most stack that has been in use, in bytes. The runtime paints all free RAM at reset.
pub fn peak_stack() -> u32 {
    unsafe extern "C" {
        static _stack_start: u32;
    }
    let (bottom, top) = (heap_start() as u32, &raw const _stack_start as u32);
    // SAFETY: every word from the end of the statics to the top of the stack is initialised RAM.
    let used = |&word: &u32| unsafe { (word as *const u32).read_volatile() } != STACK_PAINT_VALUE;
    top - (bottom..top).step_by(4).find(used).unwrap_or(top)
}

/// Prints a line on the debugger's console, without the 2 KB of `core::fmt`.
pub fn print(name: &str, value: u32) {
    let Ok(mut console) = hio::hstdout() else { return };
    let mut write = |bytes: &[u8]| _ = console.write_all(bytes);
    write(name.as_bytes());
    write(b" ");
    for place in (0..=value.checked_ilog10().unwrap_or(0)).rev() {
        write(&[b'0' + (value / 10_u32.pow(place) % 10) as u8]);
    }
    write(b"\n");
}
