//! Runs carom and other physics engines on the same scenes, and prints speed and accuracy.

mod accuracy;
mod engine;
mod report;
#[path = "../../../tests/scenes/mod.rs"]
mod scenes;
mod setup;
mod speed;

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use engine::{ENTRANTS, Entrant};
use report::Report;

const USAGE: &str = "\
In benches/peers: cargo run --release -- [SCENE]... [ENGINE]... [--speed] [--accuracy] [--out DIR]

  SCENE       gas:N mixed:N pile:N (N discs), gas-gravity bounce cradle bullet pi heavy
  --speed     only time the scenes
  --accuracy  only measure their accuracy
  --out DIR   also write DIR/peers.md and DIR/peers.svg
  ENGINE     ";

const SIZED_SCENES: &[&str] = &["gas", "mixed", "pile"];

#[derive(Default)]
struct Options {
    scenes: Vec<String>,
    entrants: Vec<Entrant>,
    speed: bool,
    accuracy: bool,
    out: Option<PathBuf>,
}

fn main() -> ExitCode {
    if env::args().any(|argument| argument == "--help") {
        println!("{}", usage());
    } else if let Err(message) = parse(env::args().skip(1)).and_then(run) {
        eprintln!("{message}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn usage() -> String {
    ENTRANTS.iter().fold(USAGE.into(), |text, entrant| text + " " + entrant.name)
}

fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Options, String> {
    let mut options = Options::default();
    while let Some(argument) = arguments.next() {
        let entrant = ENTRANTS.iter().find(|entrant| entrant.name.eq_ignore_ascii_case(&argument));
        match (argument.as_str(), entrant) {
            (_, Some(&entrant)) => options.entrants.push(entrant),
            ("--speed", _) => options.speed = true,
            ("--accuracy", _) => options.accuracy = true,
            ("--out", _) => {
                options.out = Some(arguments.next().ok_or("--out needs a directory")?.into())
            }
            (scene, _) if is_scene(scene) => options.scenes.push(argument),
            _ => return Err(format!("`{argument}` is no scene, engine or option.\n\n{}", usage())),
        }
    }
    if options.entrants.is_empty() {
        options.entrants = ENTRANTS.into();
    }
    if !options.speed && !options.accuracy {
        (options.speed, options.accuracy) = (true, true);
    }
    Ok(options)
}

fn name_and_size(scene: &str) -> (&str, Option<usize>) {
    scene.split_once(':').map_or((scene, None), |(name, size)| (name, size.parse().ok()))
}

fn is_scene(scene: &str) -> bool {
    match name_and_size(scene) {
        (name, Some(1..)) => SIZED_SCENES.contains(&name),
        _ => accuracy::DEFAULT_SCENES.contains(&scene),
    }
}

fn run(options: Options) -> Result<(), String> {
    let tuned = cfg!(any(not(target_arch = "x86_64"), target_feature = "avx2"));
    if cfg!(debug_assertions) || !tuned {
        return Err("To be fair to the peers, run with --release from benches/peers, whose \
                    .cargo/config.toml has their build flags, and leave RUSTFLAGS unset."
            .into());
    }
    let picked = |wanted: bool, default: &[&'static str]| match &options.scenes[..] {
        _ if !wanted => vec![],
        [] => default.to_vec(),
        scenes => scenes.iter().map(String::as_str).collect(),
    };
    let entrants = &options.entrants;
    let mut report = Report { entrants: entrants.clone(), times: vec![], figures: vec![] };
    for scene in picked(options.speed, speed::DEFAULT_SCENES) {
        let (name, size) = name_and_size(scene);
        if let Some(times) = speed::measure(name, size, entrants) {
            eprintln!("timed {scene}");
            report.times.push((scene.into(), times));
        }
    }
    for scene in picked(options.accuracy, accuracy::DEFAULT_SCENES) {
        let (name, size) = name_and_size(scene);
        let columns = entrants.iter().map(|entrant| accuracy::measure(name, size, entrant));
        if let Some(columns) = columns.collect() {
            eprintln!("measured {scene}");
            report.figures.push((scene.into(), columns));
        }
    }
    if report.times.is_empty() && report.figures.is_empty() {
        return Err("Only gas, mixed and pile are timed.".into());
    }

    print!("\n{}", report.markdown());
    let Some(directory) = &options.out else { return Ok(()) };
    fs::create_dir_all(directory)
        .and_then(|()| fs::write(directory.join("peers.md"), report.markdown()))
        .and_then(|()| fs::write(directory.join("peers.svg"), report.svg()))
        .map_err(|error| format!("can't write to {}: {error}", directory.display()))
}
