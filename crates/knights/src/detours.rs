//! Which detours can break a deadlock, if a solution may make only one.
//!
//! The empty square gets into a deadlock only when one of its knights *exits*, by a jump that is in no optimal flow. A
//! solution with one detour differs from an optimal flow by a cycle with one uphill jump, and that cycle must hold an
//! exit. So an uphill jump is of use only if it is an exit itself, or closes a cycle through a downhill one.
//! This stays true for as long as only useful moves are made, so it is worked out once for a whole subtree.

use crate::Move;
use crate::bitboard::Bitboard;
use crate::flow::{Flow, Network, Owners};

/// The squares where one colour's uphill jump may begin and end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Detours {
    from: Bitboard,
    to: Bitboard,
}

impl Detours {
    pub const ANY: Self = Self { from: Bitboard::ALL, to: Bitboard::ALL };

    #[inline(always)]
    pub fn allows(&self, mv: Move) -> bool {
        self.from.has(mv.from) & self.to.has(mv.to)
    }

    /// Those that can break a deadlock, which has these knights of the colour.
    pub fn breaking(deadlock: Bitboard, knights: Bitboard, flow: &Flow, network: Network<'_>, owners: &Owners) -> Self {
        let (mut exit_tails, mut exit_heads, mut uphill_heads) = (Bitboard::NONE, Bitboard::NONE, Bitboard::NONE);
        for knight in knights {
            let heads = flow.downhill(network.puzzle, knight) - deadlock;
            (exit_tails, exit_heads) = (exit_tails | Bitboard::of(knight).when(!heads.is_empty()), exit_heads | heads);
            uphill_heads = uphill_heads | (flow.uphill(network.puzzle, knight) - deadlock);
        }
        Self {
            from: knights | flow.descendants(network, owners, exit_heads, Bitboard::ALL, Bitboard::NONE),
            to: uphill_heads | flow.ancestors(network, owners, exit_tails, Bitboard::ALL),
        }
    }
}
