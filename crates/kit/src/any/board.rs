//! A position of any puzzle.

use std::any::Any;

/// A position. It has a meaning only for the [`AnyGame`](super::AnyGame) that made it, and others panic at it.
pub struct AnyBoard(Box<dyn Position>);

trait Position: Any + Send + Sync {
    fn copy(&self) -> AnyBoard;
    fn equals(&self, other: &AnyBoard) -> bool;
}

impl<S: Any + Clone + Eq + Send + Sync> Position for S {
    fn copy(&self) -> AnyBoard {
        AnyBoard::new(self.clone())
    }

    fn equals(&self, other: &AnyBoard) -> bool {
        self == other.state()
    }
}

const FOREIGN: &str = "the board belongs to another puzzle";

impl AnyBoard {
    /// Wraps a puzzle's state.
    #[inline]
    pub fn new<S: Any + Clone + Eq + Send + Sync>(state: S) -> Self {
        Self(Box::new(state))
    }

    /// The state, whose type must be `S`.
    #[inline]
    pub fn state<S: Any>(&self) -> &S {
        (&*self.0 as &dyn Any).downcast_ref().expect(FOREIGN)
    }

    pub(super) fn state_mut<S: Any>(&mut self) -> &mut S {
        (&mut *self.0 as &mut dyn Any).downcast_mut().expect(FOREIGN)
    }
}

impl Clone for AnyBoard {
    fn clone(&self) -> Self {
        self.0.copy()
    }
}

impl PartialEq for AnyBoard {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}
