//! The loop that tutorials teach, in `f32`: move, find pairs in a uniform grid, apply an impulse and
//! push apart. It has no friction, tunnels, and can't hold a pile; it shows what the least work costs.

use carom::Vec2;

use super::Engine;
use crate::setup::{DT, Setup, Walls};
use crate::tuning::Tuning;

const NO_DISC: u32 = u32::MAX;

struct Disc {
    position: Vec2,
    velocity: Vec2,
    radius: f32,
    inverse_mass: f32,
}

struct Baseline {
    discs: Vec<Disc>,
    walls: Walls,
    gravity: Vec2,
    restitution: f32,
    /// Where the grid starts.
    corner: Vec2,
    cell_size: f32,
    /// Cells along each side, of which the outermost stay empty.
    columns: usize,
    /// The last disc put in each cell, and for each disc the one put there before it.
    last_in_cell: Vec<u32>,
    earlier: Vec<u32>,
}

pub fn start(setup: &Setup, _: &Tuning) -> Box<dyn Engine> {
    let disc = |disc: &carom::Body<f64>| Disc {
        position: vector(disc.position),
        velocity: vector(disc.velocity),
        radius: disc.radius() as f32,
        inverse_mass: if disc.is_driven() { 0.0 } else { disc.mass().recip() as f32 },
    };
    let discs: Vec<Disc> = setup.discs.iter().map(disc).collect();
    let cell_size = 2.0 * discs.iter().map(|disc| disc.radius).fold(0.0, f32::max);
    let reach = discs.iter().map(|disc| disc.position.length()).fold(0.0, f32::max);
    let (corner, side) = match setup.walls {
        Walls::Box { side } => (Vec2::ZERO, side as f32),
        _ => (Vec2::splat(-reach), 2.0 * reach),
    };
    let columns = (side / cell_size) as usize + 3;
    Box::new(Baseline {
        walls: setup.walls,
        gravity: vector(setup.gravity),
        restitution: setup.restitution as f32,
        corner,
        cell_size,
        columns,
        last_in_cell: vec![NO_DISC; columns * columns],
        earlier: vec![NO_DISC; discs.len()],
        discs,
    })
}

impl Engine for Baseline {
    fn step(&mut self) {
        for disc in &mut self.discs {
            disc.velocity += self.gravity * DT as f32;
            disc.position += disc.velocity * DT as f32;
            meet_walls(disc, self.walls, self.restitution);
        }
        // Each disc meets those already in the grid and then joins them, so a pair meets once.
        self.last_in_cell.fill(NO_DISC);
        for index in 0..self.discs.len() {
            let (placed, rest) = self.discs.split_at_mut(index);
            let disc = &mut rest[0];
            let [column, row] = ((disc.position - self.corner) / self.cell_size)
                .to_array()
                .map(|cells| (cells as usize).min(self.columns - 3) + 1);
            let cell = row * self.columns + column;
            for middle in [cell - self.columns, cell, cell + self.columns] {
                for &last in &self.last_in_cell[middle - 1..middle + 2] {
                    let mut other = last;
                    while other != NO_DISC {
                        collide(&mut placed[other as usize], disc, self.restitution);
                        other = self.earlier[other as usize];
                    }
                }
            }
            self.earlier[index] = std::mem::replace(&mut self.last_in_cell[cell], index as u32);
        }
    }

    fn motion(&self, index: usize) -> [Vec2<f64>; 2] {
        let disc = &self.discs[index];
        [disc.position, disc.velocity].map(|v| v.to_array().map(f64::from).into())
    }

    fn set_velocity(&mut self, index: usize, velocity: Vec2<f64>) {
        self.discs[index].velocity = vector(velocity);
    }
}

fn collide(a: &mut Disc, b: &mut Disc, restitution: f32) {
    let (offset, reach) = (b.position - a.position, a.radius + b.radius);
    if offset.length_squared() >= reach * reach {
        return;
    }
    let normal = offset.try_normalize().unwrap_or(Vec2::X);
    let mass = (a.inverse_mass + b.inverse_mass).recip();
    let approach = (a.velocity - b.velocity).dot(normal).max(0.0);
    let impulse = normal * ((1.0 + restitution) * approach * mass);
    let push = normal * ((reach - offset.length()) * mass);
    a.velocity -= impulse * a.inverse_mass;
    b.velocity += impulse * b.inverse_mass;
    a.position -= push * a.inverse_mass;
    b.position += push * b.inverse_mass;
}

fn meet_walls(disc: &mut Disc, walls: Walls, restitution: f32) {
    let Disc { position, radius, .. } = *disc;
    let mut repel = |normal: Vec2, distance: f32| {
        if distance < radius {
            disc.position += normal * (radius - distance);
            disc.velocity -= normal * ((1.0 + restitution) * disc.velocity.dot(normal).min(0.0));
        }
    };
    match walls {
        Walls::None => {}
        Walls::Box { side } => {
            repel(Vec2::X, position.x);
            repel(Vec2::Y, position.y);
            repel(-Vec2::X, side as f32 - position.x);
            repel(-Vec2::Y, side as f32 - position.y);
        }
        Walls::Sheet(ends) => {
            let [start, end] = ends.map(vector);
            let along = (position - start).dot(end - start) / start.distance_squared(end);
            let offset = position - start.lerp(end, along.clamp(0.0, 1.0));
            repel(offset.normalize_or_zero(), offset.length());
        }
    }
}

fn vector(vector: Vec2<f64>) -> Vec2 {
    Vec2::new(vector.x as f32, vector.y as f32)
}
