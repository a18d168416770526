//! Prints each scene's hash in each scalar, in the form of `hashes.txt`.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[path = "../../billiards.rs"]
mod billiards;
#[path = "../../rules/mod.rs"]
mod rules;
#[path = "../../scene.rs"]
mod scene;

use core::fmt::Arguments;

fn print_hashes(mut print: impl FnMut(Arguments<'_>)) {
    print(format_args!("f32 {:016x}\n", scene::hash::<f32>()));
    print(format_args!("f64 {:016x}\n", scene::hash::<f64>()));
    #[cfg(feature = "fixed")]
    print(format_args!("Fixed {:016x}\n", scene::hash::<carom::Fixed>()));
    print_rules::<f32>("f32", &mut print);
    print_rules::<f64>("f64", &mut print);
    #[cfg(feature = "fixed")]
    print_rules::<carom::Fixed>("Fixed", &mut print);
    print(format_args!("billiards {:016x}\n", billiards::hash()));
}

fn print_rules<T: scene::Bits>(scalar: &str, print: &mut impl FnMut(Arguments<'_>)) {
    for scene in rules::scenes::<T>() {
        match scene.hash() {
            Ok(hash) => print(format_args!("{scalar} {hash:016x} {}\n", scene.name)),
            Err(fault) => print(format_args!("{scalar} FAILED {}: {fault}\n", scene.name)),
        }
    }
}

#[cfg(not(any(target_os = "none", target_family = "wasm")))]
fn main() {
    print_hashes(|line| print!("{line}"));
}

#[cfg(target_family = "wasm")]
fn main() {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn write_byte(byte: u8);
    }
    print_hashes(|line| line.to_string().bytes().for_each(|byte| write_byte(byte)));
}

#[cfg(target_os = "none")]
mod bare_metal {
    use cortex_m_semihosting::{debug, heprintln, hprint};

    #[cortex_m_rt::entry]
    fn main() -> ! {
        super::print_hashes(|line| hprint!("{}", line));
        loop {
            debug::exit(debug::EXIT_SUCCESS);
        }
    }

    #[panic_handler]
    fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
        heprintln!("{}", info);
        loop {
            debug::exit(debug::EXIT_FAILURE);
        }
    }
}
