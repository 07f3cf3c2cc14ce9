//! Good solutions in two optimal phases: into a subgroup, and then within it (Kociemba, 1992).
//!
//! The subgroup is derived: it is that of the moves which keep a colouring, and is about as large as its number of cosets.
//! On the cube this finds the usual one, and solutions of about 25 moves.

use idastar::{Search, Solver};

use crate::group::Group;
use crate::map::{Cell, Map};
use crate::moves::Move;
use crate::rules::{Board, Permutation};
use crate::small::colourings::{Colouring, of_subgroups};
use crate::small::{CellMap, Model};
use crate::{PermutationSolver, small};

/// A phase with more positions takes too long to solve.
const MOST_POSITIONS: f64 = 1e11;
const MOST_NODES: u64 = 200_000_000;
/// The most bytes that the tables of each phase take.
const MOST_MEMORY: usize = 16 << 20;

pub(crate) struct TwoPhase {
    colouring: Colouring,
    phases: [PermutationSolver; 2],
}

impl TwoPhase {
    /// The part of a solver's memory that it gets.
    pub fn share_of(memory: usize) -> usize {
        (memory / 16).min(2 * MOST_MEMORY)
    }

    /// `None` if no subgroup suits, or the whole puzzle is no harder than a phase.
    pub fn new(puzzle: &Permutation, model: &Model, memory: usize) -> Option<Self> {
        let order = puzzle.solvability()?.group.order() as f64;
        if !model.pieces.all_differ() || !(MOST_POSITIONS..MOST_POSITIONS.powi(2)).contains(&order) {
            return None;
        }
        let keeps = |colouring: &Colouring, map: &Map| colouring.is_fixed_by(&CellMap::from(map));
        let harder_phase = |colouring: &Colouring| {
            let cosets = Some(colouring.arrangements(&model.pieces.shapes))
                .filter(|cosets| cosets.max(order / cosets) <= MOST_POSITIONS)?;
            let within = Group::new(
                puzzle.moves.maps().filter(|map| keeps(colouring, map)),
                &Map::identity(puzzle.cell_count()).0,
            )?
            .order() as f64;
            ((within * cosets / order - 1.0).abs() < 1e-6).then_some(cosets.max(within) as u64)
        };
        let candidates =
            of_subgroups(&model.moves).into_iter().filter_map(|colouring| Some((harder_phase(&colouring)?, colouring)));
        let colouring = candidates.min_by_key(|(size, _)| *size)?.1;

        let first = Permutation::from_parts(
            puzzle.grid.clone(),
            &colouring.0.map(|colour| colour.to_string())[..puzzle.cell_count()],
            puzzle.moves.named.clone(),
        );
        let phases = [first, puzzle.keeping(|mv| keeps(&colouring, &mv.map))?]
            .map(|phase| PermutationSolver::new(phase).memory(memory / 2));
        Some(Self { colouring, phases })
    }

    pub fn solve(&self, puzzle: &Permutation, board: &Board, search: &Search<'_>) -> Option<Vec<Move>> {
        let ([first, second], search) = (&self.phases, search.side_search().max_nodes(MOST_NODES).batch(4));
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
