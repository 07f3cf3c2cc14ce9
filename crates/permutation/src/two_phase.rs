//! Good solutions in two optimal halves: into a subgroup, and then within it (Kociemba, 1992).
//!
//! The subgroup is derived: it is that of the moves which keep a colouring, and is about as large as its number of cosets.
//! On the cube this finds the usual one, and solutions of about 23 moves.

use idastar::{Search, Solver};

use crate::group::Group;
use crate::map::{Cell, Map};
use crate::moves::Move;
use crate::rules::{Board, Permutation};
use crate::small::colourings::{Colouring, of_subgroups};
use crate::small::{CellMap, Engine};
use crate::{PermutationSolver, small};

/// A half with more positions takes too long to solve.
const MOST_POSITIONS: f64 = 1e11;
const MOST_NODES: u64 = 200_000_000;
/// For the tables of each half.
const MEMORY: usize = 16 << 20;

pub(crate) struct TwoPhase {
    colouring: Colouring,
    halves: [PermutationSolver; 2],
}

impl TwoPhase {
    /// `None` if no subgroup suits, or the whole puzzle is no harder than a half.
    pub fn new(puzzle: &Permutation, engine: &Engine) -> Option<Self> {
        let order = puzzle.solvability()?.group.order() as f64;
        if !engine.pieces.all_differ() || !(MOST_POSITIONS..MOST_POSITIONS.powi(2)).contains(&order) {
            return None;
        }
        let keeps = |colouring: &Colouring, map: &Map| colouring.is_fixed_by(&CellMap::from(map));
        let harder_half = |colouring: &Colouring| {
            let cosets = Some(colouring.arrangements(&engine.pieces.shapes))
                .filter(|cosets| cosets.max(order / cosets) <= MOST_POSITIONS)?;
            let within = Group::new(
                puzzle.moves.maps().filter(|map| keeps(colouring, map)),
                &Map::identity(puzzle.cell_count()).0,
            )?
            .order() as f64;
            ((within * cosets / order - 1.0).abs() < 1e-6).then_some(cosets.max(within) as u64)
        };
        let candidates =
            of_subgroups(&engine.moves).into_iter().filter_map(|colouring| Some((harder_half(&colouring)?, colouring)));
        let colouring = candidates.min_by_key(|(size, _)| *size)?.1;

        let first = Permutation::from_parts(
            puzzle.grid.clone(),
            &colouring.0.map(|colour| colour.to_string())[..puzzle.cell_count()],
            puzzle.moves.named.clone(),
        );
        let halves = [first, puzzle.keeping(|mv| keeps(&colouring, &mv.map))?]
            .map(|half| PermutationSolver::new(half).memory(MEMORY));
        Some(Self { colouring, halves })
    }

    pub fn solve(&self, puzzle: &Permutation, board: &Board, search: &Search<'_>) -> Option<Vec<Move>> {
        let ([first, second], search) =
            (&self.halves, search.side_search().max_nodes(MOST_NODES).memory(MEMORY).batch(4));
        let labels = small::labels_of(puzzle, board)?;
        let colour = |&label: &u8| first.puzzle().code(&self.colouring.0[usize::from(label)].to_string());
        let coloured = Board::new(labels[..puzzle.cell_count()].iter().map(colour).collect::<Option<Box<[Cell]>>>()?);
        let mut moves = first.solve(&coloured, &search).outcome.solved()?.moves().to_vec();
        let rest = second.solve(&puzzle.after(board, &moves), &search).outcome.solved()?;
        let rest = rest
            .moves()
            .iter()
            .map(|&mv| puzzle.moves.find(second.puzzle().moves.map(mv)))
            .collect::<Option<Vec<Move>>>()?;
        puzzle.moves.append(&mut moves, &rest);
        Some(moves)
    }
}
