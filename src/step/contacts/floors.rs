//! Floors: flat walls that stand still, which the short way takes as the second side of a pair.

use super::formulas::Space;
use crate::Scalar;
use crate::scalar::simd::{Lane, Lanes, WIDTH, Wide};
use crate::state::{PairKey, Side, any_own_rules};
use crate::step::scene::Scene;
use crate::wall::Feature;

/// The floors of one batch, with a row for each of their numbers.
#[derive(Clone, Copy)]
pub(super) struct Floors<T> {
    /// A bit for each lane that has one.
    pub taken: u8,
    normal: [[T; WIDTH]; 2],
    gap: [T; WIDTH],
    noise: [T; WIDTH],
    pub restitution: [T; WIDTH],
    pub friction: [T; WIDTH],
}

impl<T: Scalar> Floors<T> {
    pub const NONE: Self = Self {
        taken: 0,
        normal: [[T::ZERO; WIDTH]; 2],
        gap: [T::ZERO; WIDTH],
        noise: [T::ZERO; WIDTH],
        restitution: [T::ZERO; WIDTH],
        friction: [T::ZERO; WIDTH],
    };

    /// Puts a resting pair's wall in a lane, if it is a floor, and says whether it did.
    #[inline(never)]
    pub fn take(&mut self, lane: usize, scene: &Scene<'_, T>, key: PairKey) -> bool {
        let Scene { view, .. } = scene;
        // The general way sees to all of a ball's walls and sensors together, since two walls may share its load.
        let mut pieces =
            view.pairs.side(key.a, Side::A).filter_map(|(_, pair)| pair.key().b.as_piece());
        let (Some(piece), None) = (key.b.as_piece(), pieces.nth(1)) else { return false };
        let ball = &view.balls[key.a];
        if !ball.is_awake()
            || view.fixtures.of(piece).is_moving()
            || any_own_rules(view.balls, view.fixtures)
        {
            return false;
        }
        let touch = scene.wall_manifold(*ball.body(), ball.chord(), piece, T::ZERO);
        let is_floor = touch.feature == Feature::Flat
            && touch.line.belt == T::ZERO
            && touch.blocks
            && touch.may_rest();
        [self.normal[0][lane], self.normal[1][lane]] = touch.line.normal.to_array();
        (self.gap[lane], self.noise[lane]) = (touch.line.gap, touch.noise);
        (self.restitution[lane], self.friction[lane]) = (touch.b.restitution(), touch.b.friction());
        self.taken |= u8::from(is_floor) << lane;
        is_floor
    }

    /// Replaces, in their lanes, the normal and the space that were worked out for two balls.
    #[inline(always)]
    pub fn measure<L: Lanes>(
        &self,
        lanes: L,
        [x, y]: &mut [Wide<T, L>; 2],
        space: &mut Space<Wide<T, L>>,
    ) {
        let or =
            |own: [T; WIDTH], others: Wide<T, L>| Wide::new(lanes, own).or_else(self.taken, others);
        (*x, *y) = (or(self.normal[0], *x), or(self.normal[1], *y));
        (space.gap, space.noise) = (or(self.gap, space.gap), or(self.noise, space.noise));
    }
}
