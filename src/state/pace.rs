//! How fast a pointer that holds a ball is moving.
//!
//! A pointer jumps once in a frame. Unless each frame is one short step, the ball that follows it surges and slows,
//! and its velocity at the moment of release says little. So each held ball keeps its pointer's *stride*, the usual
//! move in a frame, and the world keeps the length of a frame.
//!
//! That length has to be averaged for long: 50 frames a second come 1, 1, 1, 1 and 2 fixed steps apart. The stride is
//! averaged only briefly, so a flick counts at once.

use super::BallIx;
use super::range::clamp_both;
use crate::{Scalar, Vec2};

/// The newest frame's share of a stride. More lets a mouse's uneven reports through; less blunts a flick.
const NEWEST: f64 = 0.4;
/// After this many frames in one step, the earlier ones have no share left to speak of.
const MOST_FRAMES_IN_A_STEP: u16 = 32;
/// Past this many steps, the older half are forgotten. The frames' length is then known to 2%.
const MOST_STEPS: u16 = 96;
/// Fewer frames are a jump and no motion.
const FEWEST_FRAMES: u16 = 3;
/// A pointer that hasn't moved for this many ticks has stopped. Less would leave out games of 10 frames a second.
const LONGEST_FRAME: f64 = 8.0;
/// A throw is from this little to this much of the ball's own speed, so one that is blocked or far behind isn't flung.
const CORRECTION: (f64, f64) = (0.5, 4.0);

/// The frames in which a pointer has moved without a pause. All zeros is a pointer at rest.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub(crate) struct Pace<T> {
    /// The slot of the first ball whose pointer has moved since the last step. Only its moves count as frames.
    leader: u32,
    /// The frames since the last step.
    new_frames: u16,
    /// The frames before those, and the steps that they have taken.
    frames: u16,
    steps: u16,
    /// The steps since the last frame.
    waited: u16,
    /// The length of a step, averaged as a stride is.
    dt: T,
}

impl<T: Scalar> Pace<T> {
    pub const AT_REST: Self =
        Self { leader: 0, new_frames: 0, frames: 0, steps: 0, waited: 0, dt: T::ZERO };

    /// Notes that a ball's pointer has moved by `way`, and gives its new stride.
    pub fn note_move(&mut self, ball: BallIx, stride: Vec2<T>, way: Vec2<T>) -> Vec2<T> {
        let moved_before = self.new_frames > 0 && self.leader == ball.number();
        if moved_before || self.new_frames == 0 {
            (self.leader, self.new_frames) = (ball.number(), self.new_frames.saturating_add(1));
        }
        let stride = if moved_before || self.frames > 0 { stride } else { Vec2::ZERO };
        clamp_both(stride.lerp(way, T::of(NEWEST)))
    }

    pub fn note_step(&mut self, dt: T, tick: T) {
        if (self.frames, self.new_frames) == (0, 0) {
            return;
        }
        let new_frames = core::mem::take(&mut self.new_frames);
        if new_frames > 0 {
            self.forget_old_frames();
            (self.frames, self.waited) = (self.frames.saturating_add(new_frames), 0);
            for _ in 0..new_frames.min(MOST_FRAMES_IN_A_STEP) {
                self.dt += (dt - self.dt) * T::of(NEWEST);
            }
        }
        (self.steps, self.waited) = (self.steps.saturating_add(1), self.waited.saturating_add(1));
        if self.is_overdue() || count::<T>(self.waited) * dt > tick * T::of(LONGEST_FRAME) {
            *self = Self::AT_REST;
        }
    }

    fn forget_old_frames(&mut self) {
        if self.steps > MOST_STEPS && self.frames > 2 * FEWEST_FRAMES {
            let [frames, steps] = [self.frames, self.steps].map(u32::from);
            self.steps = ((steps * (frames / 2) + frames / 2) / frames) as u16;
            self.frames /= 2;
        }
    }

    /// Whether the present frame is longer than the earlier ones by more than whole steps explain.
    fn is_overdue(&self) -> bool {
        let [frames, steps, waited] = [self.frames, self.steps, self.waited].map(u32::from);
        frames > 1 && waited > 1 + steps.saturating_sub(waited).div_ceil(frames - 1)
    }

    /// The velocity of a ball that is let go: in its own direction, at the pointer's speed that way.
    pub fn throw(&self, velocity: Vec2<T>, stride: Vec2<T>) -> Vec2<T> {
        let moving = velocity.direction_and_length().filter(|_| self.frames >= FEWEST_FRAMES);
        let Some((heading, speed)) = moving else { return velocity };
        let frame = self.dt * (count::<T>(self.steps) / count(self.frames));
        let (least, most) = (speed * T::of(CORRECTION.0), speed * T::of(CORRECTION.1));
        clamp_both(heading * most.at_most(stride.dot(heading) / frame).at_least(least))
    }

    #[cfg(feature = "serde")]
    pub fn dt(&self) -> T {
        self.dt
    }
}

fn count<T: Scalar>(count: u16) -> T {
    T::from_count(count.into())
}
