//! Tells the linker about the memory. QEMU's `mps2-an386` has more, at the same addresses.

use std::{env, fs, path::PathBuf};

fn main() -> std::io::Result<()> {
    // The first micro:bit has 16 KiB. `Fixed` is twice as wide, and needs the chip's larger sibling.
    let ram = if cfg!(feature = "fixed") { 32 } else { 16 };
    let memory = format!(
        "MEMORY {{\n FLASH : ORIGIN = 0, LENGTH = 256K\n RAM : ORIGIN = 0x20000000, LENGTH = {ram}K\n}}\n"
    );
    let directory = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    println!("cargo::rustc-link-search={}", directory.display());
    fs::write(directory.join("memory.x"), memory)
}
