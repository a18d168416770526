//! One impact, stopped and taken apart with `two_d::decompose`.

use carom::two_d::{self, Decomposition};
use carom::{Body, Error, Event, Vec2, World};
use macroquad::miniquad::date;
use macroquad::prelude::{Color, Rect};

use crate::canvas::{CENTRE, Canvas, LEFT, RIGHT, centre};
use crate::field::{self, Field};
use crate::layout::{Layout, inset, take_row};
use crate::stage::View;
use crate::theme::{BACKGROUND, CORAL, DIM, GOLD, INK, LILAC, MINT, SKY, SURFACE, mix};

/// The share of the time until an impact that is replayed. At 1, rounding may include the impact.
const JUST_BEFORE: f32 = 0.999;
/// Velocities that differ by less than this share of the approach count as the same.
const CLOSE_ENOUGH: f32 = 0.02;
const ZOOM_SECONDS: f32 = 0.45;
const BALLS: [(&str, Color); 2] = [("A", CORAL), ("B", SKY)];
const NORMAL: Color = GOLD;
const TANGENT: Color = MINT;
const AFTER: Color = LILAC;

pub struct Impact {
    /// The world as the two balls touch.
    pub world: World,
    pub steps: Decomposition,
    /// The velocities that the world gave, if they are not those of the steps, and why not.
    pub really: Option<([Vec2; 2], &'static str)>,
    balls: [Body; 2],
    found_at: f64,
}

fn number(value: f32) -> String {
    // Adding zero turns −0 into 0.
    format!("{:.2}", (value * 100.0).round() / 100.0 + 0.0).replace('-', "−")
}

fn vector(value: Vec2) -> String {
    format!("({}, {})", number(value.x), number(value.y))
}

impl Impact {
    /// Replays a step from `before` up to the first impact between two balls among its `events`.
    pub fn find(
        before: &World,
        field: Option<Field>,
        events: &[Event],
    ) -> Result<Option<Self>, Error> {
        let first = events.iter().find_map(|event| match event {
            Event::Hit(hit) => Some((hit.time, [hit.a.body()?, hit.b.body()?])),
            _ => None,
        });
        let Some((time, ids)) = first else { return Ok(None) };
        let mut world = before.clone();
        field::step(&mut world, field, time * JUST_BEFORE)?;
        let after = field::just_after(before, field, time)?;
        let both = |world: &World| Some([*world.body(ids[0])?, *world.body(ids[1])?]);
        let Some((balls @ [a, b], new)) = both(&world).zip(both(&after)) else { return Ok(None) };
        let Some(steps) =
            two_d::decompose(&a, &b).filter(|it| it.normal_parts.0 > it.normal_parts.1)
        else {
            return Ok(None);
        };

        let (real, ideal) = (new.map(|ball| ball.velocity), steps.new_velocities);
        let miss = real[0].distance(ideal.0).max(real[1].distance(ideal.1));
        let why = if ids.iter().any(|&id| world.body(id).is_some_and(|ball| ball.is_held())) {
            "A held ball doesn't bounce: the hand absorbs it"
        } else if balls.iter().any(|ball| ball.restitution() < 1.0 || ball.friction() > 0.0) {
            "The steps are for elastic, smooth balls; these aren't"
        } else {
            "Something else touches one of them at this instant"
        };
        let approach = steps.normal_parts.0 - steps.normal_parts.1;
        let really = (miss > CLOSE_ENOUGH * approach).then_some((real, why));
        Ok(Some(Self { world, steps, really, balls, found_at: date::now() }))
    }

    fn point(&self) -> Vec2 {
        self.balls[0].position + self.steps.normal * self.balls[0].radius()
    }

    /// The camera, on its way from `whole` to a close-up.
    pub fn view(&self, whole: View, diagram: Rect) -> View {
        let largest = self.balls[0].radius().max(self.balls[1].radius());
        let close =
            View::new(self.point(), centre(diagram), diagram.size().min_element() * 0.14 / largest);
        let progress = ((date::now() - self.found_at) as f32 / ZOOM_SECONDS).min(1.0);
        whole.lerp(close, progress * progress * (3.0 - 2.0 * progress))
    }

    pub fn draw(&self, canvas: &mut Canvas, view: View, layout: &Layout) {
        canvas.rect(layout.stage, 0.0, BACKGROUND.with_alpha(0.86));
        self.draw_diagram(canvas, view, layout.diagram.size().min_element() * 0.42);
    }

    fn draw_diagram(&self, canvas: &mut Canvas, view: View, reach: f32) {
        let Decomposition { normal, tangent, .. } = self.steps;
        let touch = view.at(self.point());
        for (ball, (name, colour)) in self.balls.iter().zip(BALLS) {
            let (at, radius) = (view.at(ball.position), ball.radius() * view.scale);
            canvas.disc(at, radius, mix(BACKGROUND, colour, 0.25));
            canvas.ring(at, radius, 2.0, colour);
            let outward = (at - touch).normalize_or_zero().rotate(Vec2::from_angle(0.7));
            canvas.text(name, at + outward * (radius + 14.0), 16.0, CENTRE, colour);
        }
        for (name, axis, colour) in [("normal", normal, NORMAL), ("tangent", tangent, TANGENT)] {
            canvas.dotted(touch - axis * reach, touch + axis * reach, colour.with_alpha(0.6));
            // Beside the end of a level line, and beyond the end of an upright one.
            let label = touch + axis * reach + Vec2::Y * 12_f32.copysign(axis.y);
            canvas.text(name, label, 13.0, CENTRE, colour);
        }

        let before = self.balls.map(|ball| ball.velocity);
        let after: [Vec2; 2] = self.steps.new_velocities.into();
        let fastest = before.iter().chain(&after).map(|v| v.length()).fold(0.0, f32::max);
        let scale = 0.7 * reach / fastest;
        let parts = [self.steps.normal_parts, self.steps.tangent_parts].map(<[f32; 2]>::from);
        for i in 0..2 {
            let at = view.at(self.balls[i].position);
            for (part, colour) in [(normal * parts[0][i], NORMAL), (tangent * parts[1][i], TANGENT)]
            {
                canvas.dotted(at + part * scale, at + before[i] * scale, DIM.with_alpha(0.4));
                canvas.arrow(at, part * scale, 2.0, colour);
            }
            canvas.arrow(at, before[i] * scale, 3.0, INK);
            canvas.arrow(at, after[i] * scale, 3.0, AFTER);
        }
    }

    pub fn draw_numbers(&self, canvas: &mut Canvas, card: Rect) {
        let (steps, [a, b]) = (self.steps, self.balls);
        let numbers = |(a, b)| [number(a), number(b)];
        let vectors = |(a, b)| [vector(a), vector(b)];
        canvas.rect(card, 12.0, SURFACE);
        let mut rest = inset(card, 12.0);
        let mut row = |label: &str, cells: [String; 2], colours: [Color; 3]| {
            let row = take_row(&mut rest, 20.0, 0.0);
            let y = centre(row).y;
            canvas.text(label, [row.x, y], 12.0, LEFT, colours[0]);
            canvas.text(&cells[0], [row.right() - 106.0, y], 12.0, RIGHT, colours[1]);
            canvas.text(&cells[1], [row.right(), y], 12.0, RIGHT, colours[2]);
        };
        row("", BALLS.map(|(name, _)| name.into()), [DIM, BALLS[0].1, BALLS[1].1]);
        let mass = |ball: Body| if ball.is_driven() { "fixed".into() } else { number(ball.mass()) };
        row("Mass", [a, b].map(mass), [DIM; 3]);
        row("Before", vectors((a.velocity, b.velocity)), [INK; 3]);
        row("Tangent part, kept", numbers(steps.tangent_parts), [TANGENT; 3]);
        row("Normal part", numbers(steps.normal_parts), [NORMAL; 3]);
        row("Normal part after", numbers(steps.new_normal_parts), [NORMAL; 3]);
        row("After", vectors(steps.new_velocities), [AFTER; 3]);
        let axes = format!("n = {}, t = {}, y down", vector(steps.normal), vector(steps.tangent));
        row(&axes, Default::default(), [DIM; 3]);
        match self.really {
            Some((velocities, why)) => {
                row("After, in the world", velocities.map(vector), [CORAL; 3]);
                row(why, Default::default(), [CORAL; 3]);
            }
            None => row("This is what happens in the world", Default::default(), [DIM; 3]),
        }
    }
}
