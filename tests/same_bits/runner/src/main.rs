//! Prints the scene's hash in each scalar, in the form of `hashes.txt`.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[path = "../../scene.rs"]
mod scene;

fn print_hashes(mut print: impl FnMut(core::fmt::Arguments<'_>)) {
    print(format_args!("f32 {:016x}\n", scene::hash::<f32>()));
    print(format_args!("f64 {:016x}\n", scene::hash::<f64>()));
    #[cfg(feature = "fixed")]
    print(format_args!("Fixed {:016x}\n", scene::hash::<carom::Fixed>()));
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
