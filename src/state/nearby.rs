//! Keeping the balls' cells up to date, and finding what is near a place.

use super::{Aabb, Ball, Flags, Node, Other, Role, State, View};
use crate::broadphase::cells::{Cells, CellsRef, Disc};
use crate::{Scalar, Vec2};

impl<T: Scalar> State<'_, T> {
    /// Sorts every live ball into the cells, with a disc round its path until `end`.
    pub fn rebuild_cells(&mut self, end: T) {
        for (index, ball) in self.balls[..self.core.ball_end as usize].iter().enumerate() {
            note_disc(self.nodes, index, ball, end);
        }
        self.sort_cells();
    }

    /// Sorts into the cells the discs that [`note_disc`] has noted for every slot.
    pub fn sort_cells(&mut self) {
        let (count, nodes) = (self.core.ball_end as usize, &*self.nodes);
        let mut cells = Cells {
            layout: &mut self.core.layout,
            scalars: self.cell_scalars,
            words: self.cell_words,
        };
        cells.rebuild(count, |ball| {
            let [x, y, radius, _] = nodes[ball as usize / 2].0[ball as usize % 2];
            Some(Disc { centre: Vec2::new(x, y), radius })
        });
        self.core.cells_fit = true;
    }

    /// Tells the cells of a ball's new path. They may then need rebuilding.
    #[inline]
    pub fn update_cells(&mut self, ball: u32, end: T) {
        let layout = &mut self.core.layout;
        let mut cells = Cells { layout, scalars: self.cell_scalars, words: self.cell_words };
        self.core.cells_fit =
            self.core.cells_fit && cells.update(ball, self.balls[ball as usize].bounds(end));
    }

    #[inline]
    pub fn mend_cells(&mut self, end: T) {
        if !self.core.cells_fit {
            self.rebuild_cells(end);
        }
    }
}

/// Notes the disc round a ball's path in half of an idle node. The cells ask for each disc twice, in
/// two orders, and would otherwise read four times as much memory.
#[inline(always)]
pub(crate) fn note_disc<T: Scalar>(nodes: &mut [Node<T>], index: usize, ball: &Ball<T>, end: T) {
    let Disc { centre, radius } = ball.bounds(end);
    let radius = if ball.flags.has(Flags::ALIVE) { radius } else { -T::ONE };
    nodes[index / 2].0[index % 2] = [centre.x, centre.y, radius, T::ZERO];
}

impl<'a, T: Scalar> View<'a, T> {
    #[inline(always)]
    pub fn cells(&self) -> CellsRef<'a, T> {
        CellsRef { layout: &self.core.layout, scalars: self.cell_scalars, words: self.cell_words }
    }

    /// Visits every live ball that may reach into `disc`, in no fixed order.
    pub fn balls_near(&self, disc: Disc<T>, visit: &mut dyn FnMut(u32)) {
        let visit_if_alive = |ball: u32| {
            if self.balls[ball as usize].flags.has(Flags::ALIVE) {
                visit(ball);
            }
        };
        if self.core.cells_fit {
            self.cells().query(disc, visit_if_alive);
        } else {
            (0..self.core.ball_end).for_each(visit_if_alive);
        }
    }

    /// Visits the other balls and the pieces of wall that may reach into `disc`, in no fixed order.
    pub fn obstacles_near(&self, ball: u32, disc: Disc<T>, visit: &mut dyn FnMut(Other)) {
        self.balls_near(disc, &mut |other| {
            if other != ball {
                visit(Other::ball(other));
            }
        });
        self.pieces_near(&Aabb::around(disc.centre, disc.radius), &mut |piece| {
            if self.fixture_of(piece).role == Role::Wall {
                visit(Other::piece(piece));
            }
        });
    }
}
