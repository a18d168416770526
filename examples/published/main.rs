//! Measures a gas of hard discs against published results, prints the tables of `docs/physics.md`
//! and draws its plots. It takes a minute or two.
//!
//! `cargo run --release --example published [directory for the plots]`

#[path = "../../tests/published/gas.rs"]
mod gas;
#[path = "../../tests/scenes/mod.rs"]
mod scenes;

mod plot;

use std::path::PathBuf;

use gas::Bulk;
use plot::{Axis, Plot};

/// The gas is this many discs square.
const COLUMNS: usize = 100;
/// How long each pressure is measured for, in collisions a disc.
const COLLISIONS: f64 = 2000.0;

/// A progress bar on standard error, which is wiped when the share reaches 1.
fn progress_bar(label: String) -> impl FnMut(f64) {
    let mut shown = None;
    move |share| {
        let filled = (share * 40.0) as usize;
        if share >= 1.0 {
            eprint!("\r{:70}\r", "");
        } else if shown.replace(filled) != Some(filled) {
            eprint!("\r{label} [{:40}]", "#".repeat(filled));
        }
    }
}

/// Three cells of a table: measured, published and their difference.
fn cells(measured: f64, published: f64) -> String {
    format!("{measured:.4} | {published:.4} | {:+.2}%", (measured / published - 1.0) * 100.0)
}

fn pressure_and_rate() -> [String; 2] {
    println!("| Packing | Z | Published | Difference | Rate | Enskog | Difference |");
    println!("|---|---|---|---|---|---|---|");
    let measured = gas::PRESSURES.map(|(packing, _)| {
        let progress = progress_bar(format!("packing {packing}"));
        let bulk = gas::bulk::<f32>(COLUMNS, packing, COLLISIONS, progress);
        let pressure = cells(bulk.pressure, gas::published_pressure(bulk.packing));
        let rate = cells(bulk.rate, gas::enskog_rate(bulk.packing));
        println!("| {:.4} | {pressure} | {rate} |", bulk.packing);
        bulk
    });
    let plot = |title, up: Axis, published: fn(f64) -> f64, of: fn(&Bulk) -> f64| {
        let points = measured.iter().map(|bulk| (bulk.packing, of(bulk)));
        Plot::new(title, "packing fraction", [Axis { end: 0.65, step: 0.1 }, up])
            .compare(("measured", (0.35, up.end * 0.5)), published, points)
            .finish()
    };
    let (z_axis, rate_axis) = (Axis { end: 7.0, step: 1.0 }, Axis { end: 14.0, step: 2.0 });
    [
        plot("Pressure Z = PA/(NkT)", z_axis, gas::published_pressure, |bulk| bulk.pressure),
        plot("Collision rate", rate_axis, gas::enskog_rate, |bulk| bulk.rate),
    ]
}

fn cooling() -> String {
    let curve = gas::cooling::<f32>(COLUMNS, 20.0);
    let (collisions, energy) = curve[curve.len() - 1];
    let cells = cells(energy, gas::haff_energy(collisions));
    println!("| Energy left after {collisions:.1} collisions a disc | {cells} |");
    let axes = [Axis { end: 20.0, step: 5.0 }, Axis { end: 1.0, step: 0.2 }];
    let points = curve.iter().copied().step_by(curve.len() / 20);
    Plot::new("Energy of a lossy gas", "collisions a disc", axes)
        .compare(("measured", (12.5, 0.7)), gas::haff_energy, points)
        .finish()
}

fn equilibrium() -> String {
    let states = gas::mixing::<f32>(COLUMNS, 500.0);
    let (moments, energies) = gas::equilibrium(&states);
    println!("| ⟨v⁴⟩/⟨v²⟩² | {} |", cells(moments, 2.0));
    println!("| Heavy discs' mean energy over light discs' | {} |", cells(energies, 1.0));
    let early = states.iter().take_while(|state| state.collisions <= 20.0).step_by(5);
    let moments = early.clone().map(|state| (state.collisions, state.moments));
    let energies = early.map(|state| (state.collisions, state.energies));
    let axes = [Axis { end: 20.0, step: 5.0 }, Axis { end: 4.0, step: 1.0 }];
    Plot::new("A mixture reaches equilibrium", "collisions a disc", axes)
        .compare(("⟨v⁴⟩/⟨v²⟩²", (15.0, 2.3)), |_| 2.0, moments)
        .compare(("energy, heavy over light", (15.0, 0.55)), |_| 1.0, energies)
        .finish()
}

fn main() -> std::io::Result<()> {
    let default = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/figures");
    let directory = PathBuf::from(std::env::args_os().nth(1).unwrap_or(default.into()));
    std::fs::create_dir_all(&directory)?;
    let [pressure, rate] = pressure_and_rate();
    println!("\n| Quantity | Measured | Published | Difference |\n|---|---|---|---|");
    let (cooling, equilibrium) = (cooling(), equilibrium());
    let plots = [
        ("pressure", pressure),
        ("rate", rate),
        ("cooling", cooling),
        ("equilibrium", equilibrium),
    ];
    for (name, svg) in plots {
        std::fs::write(directory.join(name).with_extension("svg"), svg)?;
    }
    Ok(())
}
