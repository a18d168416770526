//! Each peer's setting for each scene. The README has the rule that they were chosen by.

use std::fmt;

use Aim::*;
use Knob::*;

/// Something that can be set in a peer. Lengths are in metres, but for Chipmunk's, which are in the
/// scene's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Knob {
    /// Whole steps in each 1/60 s.
    Steps,
    Substeps,
    /// Passes of the solver in a step or substep.
    Iterations,
    /// Passes in a substep that take back the speed which pushing discs apart gave them.
    Relax,
    /// The natural frequency of a contact's spring. Box2D caps it at 7.5 for each substep.
    Hertz,
    /// That spring's damping ratio.
    Damping,
    /// The most speed with which an overlap is pushed apart.
    Push,
    /// 0 turns continuous collision off.
    Ccd,
    /// The gap at which a speculative contact is made.
    Margin,
    /// How far a pair may move before its contact is computed afresh.
    Recycle,
    /// 0 turns warm starting off.
    Warm,
    /// How many of the scene's units the engine takes for a metre, which scales all its tolerances.
    Metre,
    /// The speed below which an impact doesn't bounce.
    Threshold,
    /// The overlap that is left alone.
    Slop,
    /// The share of an overlap that is removed in 1/60 s.
    Bias,
    /// The size of a cell of a spatial hash, to use in place of the tree.
    Hash,
    /// That hash's cells for each disc.
    Cells,
}

impl Knob {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Speed,
    Accuracy,
}

/// A setting and the scenes that it is for. The first that fits is used, and with none, the defaults.
pub struct Choice(pub Aim, pub &'static [&'static str], pub &'static [(Knob, f32)]);

#[rustfmt::skip]
pub const RAPIER: &[Choice] = &[
    Choice(Speed, &["gas", "mixed", "gas-gravity"], &[(Substeps, 1.0), (Ccd, 0.0)]),
    Choice(Speed, &["pile"], &[(Substeps, 2.0), (Ccd, 0.0)]),
    Choice(Speed, &["steered"], &[(Substeps, 1.0), (Ccd, 0.0), (Metre, 50.0)]),
    Choice(Speed, &["landing"], &[(Substeps, 3.0), (Ccd, 0.0), (Metre, 20.0)]),
    // Unrelaxed, pushing discs apart adds about as much energy as the impacts lose.
    Choice(Accuracy, &["gas", "mixed"], &[(Substeps, 1.0), (Relax, 0.0)]),
    Choice(Accuracy, &["gas-gravity"], &[(Substeps, 1.0), (Relax, 0.0), (Push, 0.3)]),
    Choice(Accuracy, &["bounce"], &[(Substeps, 6.0), (Hertz, 500.0)]),
    Choice(Accuracy, &["cradle"], &[(Substeps, 1.0), (Margin, 0.0), (Warm, 0.0)]),
    Choice(Accuracy, &["bullet"], &[(Ccd, 100.0), (Margin, 0.0)]),
    Choice(Accuracy, &["pile:1000"], &[(Substeps, 6.0), (Hertz, 120.0)]),
    Choice(Accuracy, &["pile", "heavy"], &[(Substeps, 6.0), (Hertz, 90.0)]),
    Choice(Accuracy, &["steered"], &[(Substeps, 6.0), (Hertz, 360.0), (Damping, 3.0), (Push, 10.0)]),
    Choice(Accuracy, &["landing"], &[(Steps, 2.0), (Hertz, 120.0), (Metre, 20.0)]),
];

#[rustfmt::skip]
pub const BOX2D: &[Choice] = &[
    Choice(Speed, &["gas", "mixed", "gas-gravity"], &[(Substeps, 1.0), (Ccd, 0.0), (Metre, 2.0)]),
    // Fewer substeps would soften its contacts, and a pile would sink.
    Choice(Speed, &["pile"], &[(Ccd, 0.0), (Recycle, 0.1)]),
    Choice(Speed, &["steered"], &[(Ccd, 0.0), (Metre, 25.0)]),
    Choice(Speed, &["landing"], &[(Ccd, 0.0), (Metre, 15.0)]),
    Choice(Accuracy, &["gas", "mixed", "bullet"], &[(Metre, 0.1)]),
    Choice(Accuracy, &["bounce", "pile", "heavy"], &[(Substeps, 6.0), (Hertz, 45.0)]),
    Choice(Accuracy, &["steered"], &[(Substeps, 7.0), (Hertz, 52.0), (Metre, 50.0)]),
    Choice(Accuracy, &["landing"], &[(Substeps, 7.0), (Hertz, 52.0), (Metre, 30.0)]),
];

#[rustfmt::skip]
pub const CHIPMUNK: &[Choice] = &[
    Choice(Speed, &["gas:1000"], &[]),
    Choice(Speed, &["gas", "mixed"], &[(Hash, 3.0), (Cells, 2.0)]),
    Choice(Speed, &["pile:1000"], &[(Iterations, 5.0), (Bias, 0.3)]),
    Choice(Speed, &["pile"], &[(Hash, 1.5), (Cells, 4.0)]),
    Choice(Speed, &["steered"], &[(Iterations, 3.0), (Bias, 0.5), (Hash, 30.0), (Cells, 4.0)]),
    Choice(Speed, &["landing"], &[(Hash, 15.0), (Cells, 4.0)]),
    Choice(Accuracy, &["gas", "mixed"], &[(Iterations, 40.0)]),
    Choice(Accuracy, &["gas-gravity"], &[(Iterations, 20.0)]),
    Choice(Accuracy, &["bounce", "heavy"], &[(Iterations, 13.0), (Bias, 0.0)]),
    Choice(Accuracy, &["pile:1000"], &[(Iterations, 13.0), (Bias, 0.3), (Slop, 0.0005)]),
    Choice(Accuracy, &["pile"], &[(Iterations, 16.0), (Bias, 0.2), (Hash, 1.5), (Cells, 4.0)]),
    Choice(Accuracy, &["steered"], &[(Iterations, 20.0), (Bias, 0.7), (Hash, 30.0), (Cells, 4.0)]),
    Choice(Accuracy, &["landing"], &[(Steps, 2.0), (Iterations, 5.0), (Bias, 0.3), (Hash, 15.0), (Cells, 4.0)]),
];

/// The knobs that aren't at their defaults.
#[derive(Clone, Default)]
pub struct Tuning(Vec<(Knob, f32)>);

impl Tuning {
    /// From `substeps=8,hertz=60`, or `None` unless each is one of `knobs` with a number from 0 up.
    pub fn parse(text: &str, knobs: &[Knob]) -> Option<Self> {
        let pair = |text: &str| {
            let (name, value) = text.split_once('=')?;
            let value = value.parse().ok().filter(|value| (0.0..f32::INFINITY).contains(value))?;
            Some((*knobs.iter().find(|knob| knob.name() == name)?, value))
        };
        text.split_terminator(',').map(pair).collect::<Option<_>>().map(Self)
    }

    pub fn get(&self, knob: Knob, default: f32) -> f32 {
        self.0.iter().find(|pair| pair.0 == knob).map_or(default, |pair| pair.1)
    }

    pub fn count(&self, knob: Knob, default: usize) -> usize {
        self.get(knob, default as f32) as usize
    }
}

impl From<&[(Knob, f32)]> for Tuning {
    fn from(pairs: &[(Knob, f32)]) -> Self {
        Self(pairs.into())
    }
}

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let pair = |(knob, value): &(Knob, f32)| format!("{}={value}", knob.name());
        f.write_str(&self.0.iter().map(pair).collect::<Vec<_>>().join(","))
    }
}
