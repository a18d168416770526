//! The rules: clear the table in as few shots as you can.

use carom::billiards::{Ball, Event, Physics, Stroke, Table};
use carom::{Error, Vec2};

/// A small table with large balls, so that their numbers can be read on a phone.
pub const CLOTH: Vec2 = Vec2::new(1.83, 0.915);
pub const RADIUS: f32 = 0.03075;
pub const CUE_BALL: usize = 0;
/// The numbers of the rack, row by row from its point.
pub const RACK: [usize; 15] = [1, 9, 2, 10, 8, 3, 11, 4, 12, 5, 6, 13, 7, 14, 15];
/// The seconds between two points of a forecast path.
const SAMPLING: f32 = 0.02;

pub struct Game {
    pub table: Table,
    pub potted: Vec<usize>,
    pub shots: usize,
    pub scratches: usize,
}

/// What a stroke will do.
#[derive(Default)]
pub struct Paths {
    /// The cue ball's, until it stops or drops.
    pub cue_ball: Vec<Vec2>,
    /// Where the cue ball first hits a ball, and that ball's path until it meets something in its turn.
    pub first_hit: Option<(Vec2, Vec<Vec2>)>,
}

impl Game {
    pub fn new() -> Result<Self, Error> {
        let (mut table, mut physics) = (Table::pool(CLOTH)?, Physics::default());
        // A slow cloth, or a shot would take a quarter of a minute.
        (physics.radius, physics.rolling_friction) = (RADIUS, 0.02);
        table.set_physics(physics)?;
        let places = (0..5_i8).flat_map(|row| (0..=row).map(move |seat| (row, 2 * seat - row)));
        for ((row, across), number) in places.zip(RACK) {
            let offset = Vec2::new(f32::from(row) * 3_f32.sqrt(), f32::from(across));
            table.place(
                number,
                Ball::at(Vec2::new(0.72 * CLOTH.x, CLOTH.y / 2.0) + offset * RADIUS),
            )?;
        }
        let mut game = Self { table, potted: Vec::new(), shots: 0, scratches: 0 };
        game.spot_the_cue_ball()?;
        Ok(game)
    }

    /// At the first free place on the long line, from the head spot on.
    fn spot_the_cue_ball(&mut self) -> Result<(), Error> {
        let mut spot = Vec2::new(0.25 * CLOTH.x, CLOTH.y / 2.0);
        while self.table.balls().any(|(_, ball)| ball.position.distance(spot) < 2.01 * RADIUS) {
            spot.x += RADIUS / 2.0;
        }
        self.table.place(CUE_BALL, Ball::at(spot))
    }

    /// Side spin may go on for seconds after every ball has stopped, and nobody waits for that.
    pub fn is_ready(&self) -> bool {
        self.table
            .balls()
            .all(|(_, ball)| ball.velocity == Vec2::ZERO && ball.spin[..2] == [0.0; 2])
    }

    pub fn strike(&mut self, stroke: Stroke) -> Result<(), Error> {
        self.table.strike(CUE_BALL, stroke)?;
        self.shots += 1;
        Ok(())
    }

    pub fn advance(&mut self, seconds: f32) -> Result<(), Error> {
        let until = self.table.time() + seconds;
        while let Some(event) = self.table.next_event(until) {
            match event {
                Event::Pocketed { ball: CUE_BALL, .. } => self.scratches += 1,
                Event::Pocketed { ball, .. } => self.potted.push(ball),
                _ => {}
            }
        }
        if self.is_ready() && self.table.ball(CUE_BALL).is_none() {
            self.spot_the_cue_ball()?;
        }
        Ok(())
    }

    /// The table a little later. Sampling it changes no result, so a frame may be drawn at any time.
    pub fn after(&self, seconds: f32) -> Table {
        let mut table = self.table.clone();
        while table.next_event(self.table.time() + seconds).is_some() {}
        table
    }

    pub fn forecast(&self, stroke: Stroke) -> Result<Paths, Error> {
        let (mut ahead, mut paths) = (self.table.clone(), Paths::default());
        ahead.strike(CUE_BALL, stroke)?;
        let (mut followed, mut event) = (None, None);
        loop {
            let place = |number| match event {
                Some(Event::Pocketed { ball, position, .. }) if ball == number => Some(position),
                _ => ahead.ball(number).map(|ball| ball.position),
            };
            paths.cue_ball.extend(place(CUE_BALL));
            if let Some(((_, path), number)) = paths.first_hit.as_mut().zip(followed) {
                path.extend(place(number));
            }
            match event {
                Some(Event::Hit { a: CUE_BALL, b, .. }) if paths.first_hit.is_none() => {
                    paths.first_hit =
                        place(CUE_BALL).map(|at| (at, place(b).into_iter().collect()));
                    followed = Some(b);
                }
                Some(Event::Hit { a, b, .. }) => {
                    _ = followed.take_if(|number| [a, b].contains(number))
                }
                Some(Event::Cushion { ball, .. }) => _ = followed.take_if(|number| *number == ball),
                _ => {}
            }
            if ahead.is_at_rest() {
                return Ok(paths);
            }
            event = ahead.next_event(ahead.time() + SAMPLING);
        }
    }
}
