//! Writes the animated figures of the README and the manual, each from a real simulation.
//!
//! `cargo run --example figures` rewrites docs/figures; an argument names another directory.

mod banner;
mod cue_ball;
mod film;
mod formulas;
mod marks;
mod pitfalls;
mod shot;

use std::path::PathBuf;

use carom::{Body, Error, World};

/// The balls of a world, at the start and after each of `steps` steps.
fn record(world: &mut World<f64>, dt: f64, steps: usize) -> Result<Vec<Vec<Body<f64>>>, Error> {
    let frame = |world: &World<f64>| world.bodies().map(|ball| *ball).collect();
    let mut frames = vec![frame(world)];
    for _ in 0..steps {
        world.step(dt)?;
        frames.push(frame(world));
    }
    Ok(frames)
}

fn world_of(balls: impl IntoIterator<Item = Body<f64>>) -> Result<World<f64>, Error> {
    let mut world = World::new();
    for ball in balls {
        world.add(ball)?;
    }
    Ok(world)
}

/// The figure as a link that holds it. The rendered reference can't load files from docs/.
fn data_url(svg: &str) -> String {
    let escape = |byte: u8| match byte {
        b'-' | b'.' | b',' | b';' | b'=' | b'/' | b':' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    format!("data:image/svg+xml,{}", svg.bytes().map(escape).collect::<String>())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let default = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/figures");
    let directory = PathBuf::from(std::env::args_os().nth(1).unwrap_or(default.into()));
    std::fs::create_dir_all(&directory)?;
    let mut embedded = String::new();
    for (name, svg) in [
        ("banner", banner::banner()?),
        ("line", formulas::on_a_line()?),
        ("swap", formulas::swap()?),
        ("steps", formulas::in_steps()?),
        ("compact", formulas::compact()?),
        ("overlap", pitfalls::overlap()),
        ("parting", pitfalls::parting()),
        ("tunnelling", pitfalls::tunnelling()?),
        ("stun", cue_ball::stun()?),
        ("follow", cue_ball::follow()?),
        ("draw", cue_ball::draw()?),
    ] {
        let path = directory.join(name).with_extension("svg");
        std::fs::write(&path, &svg)?;
        println!("{} ({} bytes)", path.display(), svg.len());
        if name != "banner" {
            embedded += &format!("[{name}.svg]: {}\n", data_url(&svg));
        }
    }
    std::fs::write(directory.join("embedded.md"), embedded)?;
    Ok(())
}
