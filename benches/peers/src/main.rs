//! Runs carom and other physics engines on the same scenes, and prints speed and accuracy.

mod accuracy;
#[path = "../../../tests/scenes/crowds.rs"]
mod crowds;
mod engine;
mod report;
#[path = "../../../tests/scenes/mod.rs"]
mod scenes;
mod setup;
mod speed;
mod tuning;

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use accuracy::Figure;
use engine::{Entrant, KINDS};
use report::Report;
use setup::{Setup, crowd_steps};
use tuning::Aim;

const USAGE: &str = "\
In benches/peers: cargo run --release -- [SCENE]... [ENGINE]... [--speed] [--accuracy] [--figure FILE]

  SCENE          gas:N mixed:N pile:N (N discs), steered landing gas-gravity bounce cradle bullet pi heavy
  --speed        only time the scenes
  --accuracy     only measure their accuracy
  --figure FILE  also draw the times, as SVG
  ENGINE         a name, for the settings chosen for each scene; or a name, a colon and any of its
                 knobs, the rest being at their defaults: box2d:substeps=8,hertz=60
";

#[derive(Default)]
struct Options {
    scenes: Vec<String>,
    entrants: Vec<Entrant>,
    speed: bool,
    accuracy: bool,
    figure: Option<PathBuf>,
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
    KINDS.iter().fold(USAGE.into(), |text, kind| {
        let knobs: Vec<String> = kind.knobs.iter().map(|knob| knob.name()).collect();
        text + format!("\n  {:14} {}", kind.name, knobs.join(" ")).trim_end()
    })
}

fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Options, String> {
    let mut options = Options::default();
    while let Some(argument) = arguments.next() {
        match (argument.as_str(), Entrant::parse(&argument)) {
            (_, Some(entrant)) => options.entrants.push(entrant),
            ("--speed", _) => options.speed = true,
            ("--accuracy", _) => options.accuracy = true,
            ("--figure", _) => {
                options.figure = Some(arguments.next().ok_or("--figure needs a file")?.into())
            }
            (scene, _) if is_scene(scene) => options.scenes.push(argument),
            _ => return Err(format!("`{argument}` is no scene, engine or option.\n\n{}", usage())),
        }
    }
    if options.entrants.is_empty() {
        options.entrants = KINDS.iter().map(Entrant::new).collect();
    }
    if !options.speed && !options.accuracy {
        (options.speed, options.accuracy) = (true, true);
    }
    Ok(options)
}

fn is_scene(scene: &str) -> bool {
    accuracy::DEFAULT_SCENES.contains(&scene) || Setup::shared(scene).is_some()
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
    let mut report = Report::new(&options.entrants);
    for scene in picked(options.speed, speed::DEFAULT_SCENES) {
        let entrants = report.tune(Aim::Speed, scene);
        let Some(times) = speed::measure(scene, &entrants) else { continue };
        if crowd_steps(scene).is_some() {
            report.add_crowd(scene, &times, &figures(scene, &entrants));
        } else {
            report.add_speed(scene, &times);
        }
        eprintln!("timed {scene}");
    }
    for scene in picked(options.accuracy, accuracy::DEFAULT_SCENES) {
        let entrants = report.tune(Aim::Accuracy, scene);
        report.add_accuracy(scene, &figures(scene, &entrants));
        eprintln!("measured {scene}");
    }
    if report.is_empty() {
        return Err("Only gas, mixed, pile, steered and landing are timed.".into());
    }

    print!("\n{}", report.markdown());
    let Some(path) = &options.figure else { return Ok(()) };
    fs::write(path, report.svg())
        .map_err(|error| format!("can't write {}: {error}", path.display()))
}

fn figures(scene: &str, entrants: &[Entrant]) -> Vec<Vec<Figure>> {
    let measure = |entrant| accuracy::measure(scene, entrant).expect("the scene was checked");
    entrants.iter().map(measure).collect()
}
