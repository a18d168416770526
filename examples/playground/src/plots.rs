//! The live plots of energy, momentum and the time that a step takes.

use std::collections::VecDeque;

use carom::{Vec2, World, conserved};
use macroquad::prelude::{Color, Rect};

use crate::canvas::{Canvas, LEFT, RIGHT};
use crate::layout::{inset, take_row};
use crate::scenes::Scene;
use crate::theme::{CORAL, DIM, GOLD, INK, LILAC, RAISED, SKY, SURFACE};

/// Five seconds of steps.
const SAMPLES: usize = 300;

#[derive(Clone, Copy, Default)]
struct Sample {
    energy: f32,
    momentum: Vec2,
    milliseconds: f32,
}

type Series = (fn(&Sample) -> f32, Color);

#[derive(Default)]
pub struct Plots {
    samples: VecDeque<Sample>,
}

/// About four figures, in a width that doesn't jump about.
fn short(value: f32) -> String {
    match value.abs() {
        0.0 => "0".into(),
        ..0.005 => "≈ 0".into(),
        ..100.0 => format!("{value:.2}"),
        ..1e4 => format!("{value:.0}"),
        ..1e6 => format!("{:.1}k", value / 1e3),
        _ => format!("{:.2}M", value / 1e6),
    }
}

impl Plots {
    pub fn record(&mut self, scene: &dyn Scene, world: &World, seconds: f64) {
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample {
            energy: conserved::kinetic_energy(scene.bodies(world)),
            momentum: conserved::momentum(scene.bodies(world)),
            milliseconds: seconds as f32 * 1e3,
        });
    }

    /// The mean over the last second, because a browser's clock is too coarse for one step.
    pub fn milliseconds_a_step(&self) -> f32 {
        let recent = self.samples.iter().rev().take(60).map(|sample| sample.milliseconds);
        recent.sum::<f32>() / self.samples.len().clamp(1, 60) as f32
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let Sample { energy, momentum, .. } = self.samples.back().copied().unwrap_or_default();
        let height = (area.h - 16.0) / 3.0;
        let plots: [(_, _, &[Series]); 3] = [
            ("Kinetic energy", short(energy), &[(|sample| sample.energy, GOLD)]),
            (
                "Momentum",
                short(momentum.length()),
                &[(|sample| sample.momentum.x, SKY), (|sample| sample.momentum.y, CORAL)],
            ),
            (
                "Time per step",
                format!("{:.2} ms", self.milliseconds_a_step()),
                &[(|sample| sample.milliseconds, LILAC)],
            ),
        ];
        for (name, reading, series) in plots {
            let card = take_row(&mut area, height, 8.0);
            canvas.rect(card, 10.0, SURFACE);
            let mut inside = inset(card, 10.0);
            let y = take_row(&mut inside, 14.0, 8.0).y + 7.0;
            canvas.text(name, [inside.x, y], 12.0, LEFT, DIM);
            canvas.text(&reading, [inside.right(), y], 12.0, RIGHT, INK);
            if let [(_, x_colour), (_, y_colour)] = *series {
                let x = inside.x + canvas.text_width(name, 12.0);
                canvas.text("x", [x + 6.0, y], 12.0, LEFT, x_colour);
                canvas.text("y", [x + 17.0, y], 12.0, LEFT, y_colour);
            }
            self.draw_lines(canvas, inside, series);
        }
    }

    /// The scale always includes zero, so that rounding noise looks as flat as it is.
    fn draw_lines(&self, canvas: &mut Canvas, area: Rect, series: &[Series]) {
        let values = series.iter().flat_map(|(value, _)| self.samples.iter().map(value));
        let (low, high) = values.fold((0.0, 0.01), |(low, high), v| (v.min(low), v.max(high)));
        let point = |index: usize, value: f32| {
            let across = index as f32 / (SAMPLES - 1) as f32;
            Vec2::new(area.x + area.w * across, area.y + area.h * (high - value) / (high - low))
        };
        canvas.line(point(0, 0.0), point(SAMPLES - 1, 0.0), 1.0, RAISED);
        for &(value, colour) in series {
            let points = self.samples.iter().map(value).enumerate().map(|(i, v)| point(i, v));
            canvas.path(points, 1.5, colour);
        }
    }
}
