//! Which piece a ball touches where two meet. Getting it wrong is what other engines call a ghost collision.
//!
//! A ball on a floor is a little below the surface, so it would catch on the end of the next piece.
//! Nothing is joined up in advance. The rule is that a ball ignores whatever doesn't stand out from
//! the surface that it is on. The step, the casts, the preview, `resolve_wall` and the sweeps all ask
//! here, and differ only in how they find that surface.

use super::{Feature, Nearest, Points, Pose, Wall};
use crate::{Body, Scalar, Vec2};

/// The cosine of the largest angle between two normals of what is felt as one surface.
pub(crate) const ALIGNED: f64 = 0.9;

/// The place on the surface of a piece that is nearest to a ball.
#[derive(Clone, Copy)]
pub(crate) struct Spot<T> {
    pub point: Vec2<T>,
    /// From the ball to the piece.
    pub normal: Vec2<T>,
    pub gap: T,
    pub feature: Feature,
}

impl<T: Scalar> Spot<T> {
    pub fn new(nearest: &Nearest<T>, radius: T, half_thickness: T) -> Self {
        let Nearest { point, normal, distance, feature } = *nearest;
        let gap = distance - (radius + half_thickness);
        Self { point: point - normal * half_thickness, normal, gap, feature }
    }

    /// Whether it doesn't stand out from the surface of another piece, on which the same ball's spot is
    /// `under`. `height` gives the distance of any point from that surface.
    pub fn is_hidden_by(&self, under: &Self, noise: T, height: impl FnOnce(Vec2<T>) -> T) -> bool {
        let behind = (self.point - under.point).dot(under.normal) >= -noise;
        // An end that lies on the other piece is part of it, however that curves and however deep the ball is.
        (behind && self.normal.dot(under.normal) > T::of(ALIGNED))
            || (self.feature == Feature::End && height(self.point) <= noise)
    }

    /// Whether it is the end of a piece, and comes after another spot: a nearer one, or a face that is as near.
    /// `loses_tie` decides between two ends at one corner.
    pub fn yields_to(&self, other: &Self, noise: T, loses_tie: bool) -> bool {
        let ties = other.gap <= self.gap + noise && (other.feature != Feature::End || loses_tie);
        self.feature == Feature::End && (other.gap < self.gap - noise || ties)
    }

    /// Whether a ball on this heading passes the end of a piece with no more than `noise` of overlap. Its own
    /// track is then the surface that hides the end, which serves where the next wall is not known.
    pub fn is_grazed_end(&self, heading: Vec2<T>, reach: T, noise: T) -> bool {
        let miss = heading.perp_dot(self.normal).abs() * (reach + self.gap);
        self.feature == Feature::End && miss >= reach - noise
    }
}

impl<T: Scalar, P: Points<T>> Wall<T, P> {
    /// Whether a ball's spot is the end of a piece that another of this wall's pieces hides.
    pub(crate) fn hides_end(
        &self,
        pose: &Pose<T>,
        ball: &Body<T>,
        end: &Spot<T>,
        noise: T,
    ) -> bool {
        end.feature == Feature::End
            && self.own_pieces().map(|own| pose.place_piece(own)).any(|piece| {
                let spot =
                    |centre, radius| Spot::new(&piece.nearest(centre), radius, self.half_thickness);
                let under = spot(ball.position, ball.radius);
                end.yields_to(&under, noise, false)
                    && self.blocks(pose, under.normal)
                    && end.is_hidden_by(&under, noise, |point| spot(point, T::ZERO).gap)
            })
    }
}
