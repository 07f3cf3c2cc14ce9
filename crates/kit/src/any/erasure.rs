//! Makes every [`Game`] an [`AnyGame`].

use std::collections::HashSet;

use idastar::grid::SyntaxError;
use idastar::table::{Build, TooLarge};
use idastar::{Cost, Message, Search, Solver, breadth_first, message, quoted};

use super::solver::Solving;
use super::{
    AnyBoard, AnyGame, AnySolver, AnySteps, AnyTwisty, BoardCensus, Drawing, Memory, Name, Sampling, Scrambler, Skip,
};
use crate::extras::{Steps, Twisty};
use crate::freedom::{Ending, Freedom};
use crate::game::Game;
use crate::look::Look;
use crate::random::Random;
use crate::read::Notation;
use crate::wording::Unit;

/// What a player may do next.
fn legal<G: Game>(game: &G, board: &G::State) -> Vec<G::Move> {
    G::EXTRAS.steps.map_or_else(|| idastar::Puzzle::moves(game, board).collect(), |steps| steps(game).steps(board))
}

fn nth_move<G: Game>(game: &G, board: &AnyBoard, index: usize) -> G::Move {
    let mv = match G::EXTRAS.steps {
        Some(_) => legal(game, board.state()).into_iter().nth(index),
        None => idastar::Puzzle::moves(game, board.state()).nth(index),
    };
    mv.expect("the board has this move")
}

impl<G: Game> AnyGame for G {
    fn notation(&self) -> Notation<'_, AnyBoard> {
        Game::notation(self).map(AnyBoard::new)
    }

    fn write(&self, board: &AnyBoard) -> String {
        Game::write(self, board.state())
    }

    fn solved_board(&self, random: &mut Random) -> AnyBoard {
        AnyBoard::new(Game::solved_board(self, random))
    }

    fn has_fixed_pieces(&self) -> bool {
        Game::has_fixed_pieces(self)
    }

    fn is_goal(&self, board: &AnyBoard) -> bool {
        idastar::Puzzle::is_goal(self, board.state())
    }

    fn why_unsolvable(&self, board: &AnyBoard) -> Option<Message> {
        Game::why_unsolvable(self, board.state())
    }

    fn moves(&self, board: &AnyBoard) -> Vec<Name<'_>> {
        legal(self, board.state()).iter().map(|mv| self.move_name(mv)).collect()
    }

    fn apply(&self, board: &mut AnyBoard, mv: usize) {
        let mv = nth_move(self, board, mv);
        idastar::Puzzle::apply(self, board.state_mut(), &mv);
    }

    fn is_move_alias(&self, board: &AnyBoard, mv: usize, word: &str) -> bool {
        Game::is_move_alias(self, board.state(), &nth_move(self, board, mv), word)
    }

    fn why_illegal(&self, board: &AnyBoard, name: &str) -> Option<Message> {
        Game::why_illegal(self, board.state(), name)
    }

    fn attempted_move(&self, board: &AnyBoard, from: usize, to: Option<usize>) -> Option<String> {
        Game::attempted_move(self, board.state(), from, to)
    }

    fn whose_turn(&self, board: &AnyBoard) -> Option<Message> {
        Game::whose_turn(self, board.state())
    }

    fn fitted(&self, board: &AnyBoard, line: &str) -> Option<(Box<dyn AnyGame>, AnyBoard)> {
        Game::fitted(self, board.state(), line).map(|(game, board)| (game.boxed(), AnyBoard::new(board)))
    }

    fn move_legend(&self, board: &AnyBoard) -> Message {
        Game::move_legend(self, board.state())
    }

    fn other_convention(&self, moves: &str) -> Option<(String, Message)> {
        Game::other_convention(self, moves)
    }

    fn heuristics(&self) -> Vec<&'static str> {
        let (solver, goal) = (super::default_solver(self, 0), Game::solved_board(self, &mut Random::new(0)));
        let mut names = G::HEURISTICS.iter().map(|(name, _)| *name).collect();
        solver.retain_heuristics(&goal, &mut names);
        names
    }

    fn classic_heuristic(&self) -> &'static str {
        let names = self.heuristics();
        let weakest = names.iter().skip(1).find(|name| **name != "none").or(names.get(1)).unwrap_or(&names[0]);
        G::CLASSIC_HEURISTIC.unwrap_or(weakest)
    }

    fn heuristic_help(&self, name: &str) -> Option<Message> {
        Game::heuristic_help(self, name)
    }

    fn search_moves(&self, board: &AnyBoard, last: Option<(&AnyBoard, &str)>) -> Vec<(Name<'_>, Option<Skip>)> {
        let (board, moves) = (board.state(), |board| idastar::Puzzle::moves(self, board));
        let last = last.and_then(|(before, name)| {
            Some((before.state(), moves(before.state()).find(|mv| self.move_name(mv) == name)?))
        });
        let Some((before, last)) = last else { return moves(board).map(|mv| (self.move_name(&mv), None)).collect() };
        let useful: HashSet<Name<'_>> = self.moves_after(board, &last).map(|mv| self.move_name(&mv)).collect();
        let with_skip = |mv| {
            let name = self.move_name(&mv);
            let skip = match useful.contains(&name) {
                true => self.is_reordering(&last, &mv).then_some(Skip::Reordering),
                false => Some(if self.successor(board, &mv) == *before { Skip::Undoes } else { Skip::Detour }),
            };
            (name, skip)
        };
        moves(board).map(with_skip).collect()
    }

    fn solver(&self, name: &str, memory: usize) -> Result<Box<dyn AnySolver + '_>, Message> {
        let index = G::HEURISTICS.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
        let index = index.filter(|&index| index == 0 || self.heuristics().contains(&G::HEURISTICS[index].0));
        let Some(index) = index.or((name == "auto").then_some(0)) else {
            let (name, known) = (quoted(name), self.heuristics().join(", "));
            return Err(message!(
                unknown_heuristic { name, known },
                "no heuristic is named {name}; this puzzle has {known}"
            ));
        };
        let (name, heuristic) = G::HEURISTICS[index];
        Ok(Box::new(Solving {
            game: self,
            solver: Game::solver(self, heuristic, memory),
            name,
            // A `Strategy` sees to this itself, but a game need not have one.
            is_plain: index > 0,
            memory,
        }))
    }

    fn memory_of_searches(&self, board: &AnyBoard, depth: Cost, search: &Search<'_>) -> Memory {
        Memory::measure(self, board.state(), depth, search)
    }

    fn has_pictures(&self) -> bool {
        G::EXTRAS.draw.is_some() || G::EXTRAS.draw_level.is_some()
    }

    fn drawing<'a>(&'a self, board: &'a AnyBoard) -> Option<Drawing<'a>> {
        if let Some(draw) = G::EXTRAS.draw_level.map(|draw| draw(self)) {
            let (grid, goal) = (draw.grid(board.state()), draw.goal(board.state()));
            let tinted = (0..goal.len()).filter(|&cell| goal[cell] == Look::Crate).collect();
            let (faces, coordinates, named_moves, note) = Default::default();
            return Some(Drawing {
                grid,
                tinted,
                faces,
                is_level: true,
                exit: None,
                coordinates,
                named_moves,
                goal: ("goal", goal),
                note,
            });
        }
        let draw = G::EXTRAS.draw?(self);
        let named_moves = draw.named_moves().iter().map(|mv| (self.move_name(mv).into(), draw.shifts(mv))).collect();
        let goal = draw.goals().unwrap_or_else(|| ("goal", draw.looks(&Game::solved_board(self, &mut Random::new(0)))));
        Some(Drawing {
            grid: draw.grid(),
            tinted: draw.tinted(),
            faces: draw.faces(),
            is_level: false,
            exit: draw.exit(),
            coordinates: draw.coordinates(),
            named_moves,
            goal,
            note: draw.note(),
        })
    }

    fn looks(&self, board: &AnyBoard) -> Vec<Look> {
        let of_level = || G::EXTRAS.draw_level.map_or(Vec::new(), |draw| draw(self).looks(board.state()));
        G::EXTRAS.draw.map_or_else(of_level, |draw| draw(self).looks(board.state()))
    }

    fn shifts(&self, board: &AnyBoard, mv: usize) -> Vec<(usize, usize)> {
        let mv = nth_move(self, board, mv);
        let of_level = || G::EXTRAS.draw_level.map_or(Vec::new(), |draw| draw(self).shifts(board.state(), &mv));
        G::EXTRAS.draw.map_or_else(of_level, |draw| draw(self).shifts(&mv))
    }

    fn census(&self, board: Option<&AnyBoard>, search: &Search<'_>) -> Result<BoardCensus<'_>, TooLarge> {
        if let Some(count) = G::EXTRAS.count.filter(|_| board.is_none()) {
            let layers = count(self).census(search.memory_limit(), &Build::new().within(search))?.map(AnyBoard::new);
            let to_goal = layers.is_whole.then(|| layers.clone());
            return Ok(BoardCensus { layers, to_goal, counted: count(self).counted() });
        }
        let goal = Game::solved_board(self, &mut Random::new(0));
        let (reached, end) = breadth_first(self, board.map_or(&goal, AnyBoard::state), search, |_| false);
        let layers = reached.census(end, search.memory_limit())?.map(AnyBoard::new);
        let to_goal = layers.is_whole.then(|| reached.census_to_goal(self, search).ok()).flatten();
        Ok(BoardCensus { layers, to_goal: to_goal.map(|census| census.map(AnyBoard::new)), counted: "positions" })
    }

    fn goal_names(&self) -> Vec<&str> {
        G::EXTRAS.goal.map_or_else(Vec::new, |goal| goal(self).names())
    }

    fn goal(&self) -> Option<(String, bool)> {
        G::EXTRAS.goal.map(|goal| (goal(self).picture(), goal(self).can_resize()))
    }

    fn with_goal_picture(&self, picture: &str) -> Result<Box<dyn AnyGame>, Message> {
        let fixed = || message!(fixed_goal, "this puzzle's goal is not one picture, and cannot be replaced");
        Ok(Box::new(G::EXTRAS.goal.ok_or_else(fixed)?(self).with_goal(picture)?))
    }

    fn detail_name(&self) -> Option<&'static str> {
        G::EXTRAS.detail.map(|detail| detail(self).name())
    }

    fn detail(&self, start: &AnyBoard, names: &[Name<'_>]) -> Option<(u64, String)> {
        let (detail, mut board, mut moves) = (G::EXTRAS.detail?(self), start.state::<G::State>().clone(), Vec::new());
        for name in names {
            let mv = legal(self, &board).into_iter().find(|mv| self.move_name(mv) == *name)?;
            idastar::Puzzle::apply(self, &mut board, &mv);
            moves.push(mv);
        }
        detail.of(start.state(), &moves).map(|value| (value, detail.describe(value)))
    }

    fn detail_in_words(&self, value: u64) -> Option<String> {
        G::EXTRAS.detail.map(|detail| detail(self).in_words(value))
    }

    #[inline]
    fn steps(&self) -> Option<&dyn AnySteps> {
        G::EXTRAS.steps.map(|_| self as _)
    }

    fn twisty(&self) -> Option<&dyn AnyTwisty> {
        G::EXTRAS.twisty.map(|_| self as _)
    }

    fn sampling(&self) -> &dyn Sampling {
        self
    }
}

fn steps<G: Game>(game: &G) -> &dyn Steps<G> {
    G::EXTRAS.steps.expect("only a puzzle with steps is handed out as one")(game)
}

impl<G: Game> AnySteps for G {
    fn is_walk(&self, name: &str) -> bool {
        steps(self).is_walk(name)
    }

    fn unit_without_walks(&self) -> Option<Unit> {
        steps(self).unit_without_walks()
    }

    fn with_free_walks(&self, are_free: bool) -> Box<dyn AnyGame> {
        steps(self).with_free_walks(are_free).boxed()
    }

    fn read_steps(&self, text: &str) -> Result<String, Message> {
        steps(self).read_steps(text)
    }
}

fn twisty<G: Game>(game: &G) -> &dyn Twisty<G> {
    G::EXTRAS.twisty.expect("only a twisty puzzle is handed out as one")(game)
}

impl<G: Game> AnyTwisty for G {
    fn scramble(&self, text: &str) -> Result<AnyBoard, SyntaxError> {
        twisty(self).scramble(text).map(AnyBoard::new)
    }

    fn scrambler(&self, memory: usize) -> Scrambler<'_, AnyBoard> {
        let scrambler = twisty(self).scrambler(memory);
        Box::new(move |board| scrambler(board.state()))
    }

    fn restricted(&self, only: &[&str], in_quarter_turns: bool) -> Result<Box<dyn AnyGame>, Message> {
        twisty(self).restricted(only, in_quarter_turns).map(G::boxed)
    }

    fn with_freedom(&self, freedom: &Freedom<'_>) -> Result<Box<dyn AnyGame>, Message> {
        twisty(self).with_freedom(freedom).map(G::boxed)
    }

    fn ending(&self, board: &AnyBoard) -> Option<Ending> {
        twisty(self).ending(board.state())
    }

    fn is_adjustment(&self, name: &str) -> bool {
        twisty(self).is_adjustment(name)
    }

    fn move_names(&self) -> Vec<&str> {
        twisty(self).move_names()
    }

    fn commute(&self, one: usize, other: usize) -> bool {
        twisty(self).commute(one, other)
    }

    fn forbids_positions(&self) -> bool {
        twisty(self).forbids_positions()
    }

    fn shortest_scramble(&self) -> usize {
        twisty(self).shortest_scramble()
    }

    fn merge(&self, moves: &[usize]) -> bool {
        twisty(self).merge(moves)
    }
}
