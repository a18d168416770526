//! The balls that the game has added or teleported since the last step. Only a heap has room for them.
//!
//! The grid can take no new ball and few that have gone far, and sorting it after each edit would take time with the
//! square of their number. So it is left as the step had it, and hears of these balls when the next begins.

use super::chains::Chains;
use crate::Scalar;
use crate::geometry::Disc;
use crate::state::{BallIx, Balls};

/// Which balls are in the chains.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Scope {
    /// None, because none has moved.
    Unused,
    /// Those that are not where the grid has them.
    Moved,
    /// Every one, because the grid doesn't fit.
    All,
    /// None, for want of memory. Any ball may have moved.
    Lost,
}

#[derive(Debug)]
pub(crate) struct Moved<T> {
    chains: Chains<T>,
    scope: Scope,
}

impl<T: Clone> Clone for Moved<T> {
    fn clone(&self) -> Self {
        let chains = if self.is_in_use() { self.chains.clone() } else { Chains::EMPTY };
        Self { chains, scope: self.scope }
    }

    /// Rolling a world back must not allocate.
    fn clone_from(&mut self, source: &Self) {
        self.chains.drain(drop);
        let copied = !source.is_in_use() || self.chains.try_copy(&source.chains);
        self.scope = if copied { source.scope } else { Scope::Lost };
    }
}

impl<T> Moved<T> {
    pub const NONE: Self = Self { chains: Chains::EMPTY, scope: Scope::Unused };

    /// If not, the grid is all that there is to know.
    #[inline]
    pub fn is_in_use(&self) -> bool {
        self.scope != Scope::Unused
    }

    /// Whether these balls, and those of a grid that `fits` or not, are all the balls.
    #[inline]
    pub(super) fn completes(&self, fits: bool) -> bool {
        self.scope == Scope::All || (fits && self.scope != Scope::Lost)
    }

    /// Whether the grid is not to be believed about a ball.
    #[inline]
    pub fn overrules(&self, ball: BallIx) -> bool {
        self.scope == Scope::Lost || self.chains.has(ball)
    }
}

impl<T: Scalar> Moved<T> {
    /// Notes a ball's new place or size. The two must be [complete](Self::completes) but for it.
    #[inline]
    pub(super) fn note(&mut self, balls: Balls<'_, T>, ball: BallIx) {
        if self.scope == Scope::Unused {
            self.scope = Scope::Moved;
        }
        if self.scope != Scope::Lost && !self.chains.file(balls, ball) {
            self.lose();
        }
    }

    /// Takes every ball, in place of a grid that doesn't fit.
    #[cold]
    pub(super) fn note_all(&mut self, balls: Balls<'_, T>) {
        self.scope = Scope::All;
        let mut live = balls.slots().filter(|&ball| balls[ball].is_alive());
        if !live.all(|ball| self.chains.file(balls, ball)) {
            self.lose();
        }
    }

    #[cold]
    fn lose(&mut self) {
        *self = Self { scope: Scope::Lost, ..Self::NONE };
    }

    /// Visits the balls that the grid has to hear of, and forgets them. False if that may be any ball.
    pub(super) fn hand_over(&mut self, visit: impl FnMut(BallIx)) -> bool {
        let listed = core::mem::replace(&mut self.scope, Scope::Unused) == Scope::Moved;
        if listed {
            self.chains.drain(visit);
        } else {
            // A world that is filled once and then only stepped shouldn't keep the memory.
            self.chains = Chains::EMPTY;
        }
        listed
    }

    #[inline]
    pub(super) fn search(&self, balls: Balls<'_, T>, disc: Disc<T>, visit: &mut dyn FnMut(BallIx)) {
        self.chains.search(balls, disc, visit);
    }

    pub fn validate(&self, balls: Balls<'_, T>) {
        self.chains.validate(balls);
        for ball in balls.slots().filter(|&ball| balls[ball].is_alive()) {
            let has = self.chains.has(ball);
            assert!(self.scope == Scope::Moved || has == (self.scope == Scope::All), "{ball:?}");
        }
    }
}
