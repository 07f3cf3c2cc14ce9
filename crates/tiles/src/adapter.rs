//! The tiles as front ends see them.

use std::borrow::Cow;

use idastar::Solver;
use idastar::grid::Grid;
use idastar::table::{Build, Census, TooLarge};
use idastar_kit::{
    AnyGame, Count, Define, Definition, Draw, Extras, Game, Goal, Look, Message, Notation, Random, Sample, SampleTable,
    TextError, message,
};

use crate::board::{legend, slot, tile_of};
use crate::{Board, Guide, Move, TileSolver, Tiles};

/// Each move's name, its word, and the edge at which the blank cannot make it.
const DIRECTIONS: [(&str, &str, &str); 4] =
    [("U", "up", "top"), ("L", "left", "left"), ("R", "right", "right"), ("D", "down", "bottom")];

/// The edge for a direction that is given by its name or its word.
fn edge_toward(direction: &str) -> Option<&'static str> {
    let is_it = |name: &str| name.eq_ignore_ascii_case(direction);
    DIRECTIONS.into_iter().find(|(name, word, _)| is_it(name) || is_it(word)).map(|(_, _, edge)| edge)
}

impl Game for Tiles {
    type Heuristic = Guide;
    const HEURISTICS: &[(&str, Guide)] = Guide::NAMED;
    const EXTRAS: Extras<Self> = Extras::NONE.draw().count().goal().sample();
    const CLASSIC_HEURISTIC: Option<&str> = Some("manhattan");

    fn solver(&self, guide: Guide, memory: usize) -> impl Solver<State = Board, Move = Move> + Sync {
        TileSolver::new(self.clone()).guide(guide).memory(memory)
    }

    fn boxed(self) -> Box<dyn AnyGame> {
        Box::new(self)
    }

    fn notation(&self) -> Notation<'_, Board> {
        let cells = self.cell_count();
        let code = move |word: &str| tile_of(word, cells.into()).filter(|&tile| tile < cells);
        let board = |tiles: &[u8]| self.board(tiles);
        Notation::words(cells.into(), code, legend(cells.into()), board)
            .on_grid(self.grid())
            .distinct()
            .blank(Some('0'))
    }

    fn write(&self, board: &Board) -> String {
        self.format(board)
    }

    fn move_name(&self, mv: &Move) -> Cow<'_, str> {
        mv.name().into()
    }

    fn solved_board(&self, _: &mut Random) -> Board {
        self.goal()
    }

    fn why_unsolvable(&self, board: &Board) -> Option<Message> {
        self.obstacle(board)
    }

    fn why_illegal(&self, _: &Board, name: &str) -> Option<Message> {
        match name.parse::<u64>() {
            Ok(tile) if (1..self.cell_count().into()).contains(&tile) => {
                Some(message!(tile_not_beside { tile }, "tile {tile} is not beside the blank"))
            }
            Ok(tile) => Some(message!(no_tile { tile }, "there is no tile {tile}")),
            Err(_) => Some(message!(blank_at_edge { edge = edge_toward(name)? }, "the blank is at the {edge} edge")),
        }
    }

    fn attempted_move(&self, board: &Board, from: usize, _: Option<usize>) -> Option<String> {
        let can_slide = idastar::Puzzle::moves(self, board).any(|mv| Draw::shifts(self, &mv)[0].0 == from);
        let Look::Block(tile, _) = Draw::looks(self, board).swap_remove(from) else { return None };
        (!can_slide).then_some(tile)
    }

    fn move_legend(&self, _: &Board) -> Message {
        message!(
            tile_moves,
            "a move is the way that the blank goes (U, L, R or D, or up, left, right or down), or the tile that slides"
        )
    }

    fn is_move_alias(&self, board: &Board, mv: &Move, word: &str) -> bool {
        word.parse() == Ok(board.tiles[slot(mv.from())]) || edge_toward(word) == edge_toward(mv.name())
    }

    fn other_convention(&self, moves: &str) -> Option<(String, Message)> {
        let opposite = |way: &str| {
            let index = DIRECTIONS.iter().position(|(_, _, edge)| edge_toward(way) == Some(edge))?;
            Some(DIRECTIONS[DIRECTIONS.len() - 1 - index].0)
        };
        let is_letter = |mark: char| mark.is_ascii_alphabetic();
        let mut reversed = String::new();
        for part in moves.split_inclusive(|mark| !is_letter(mark)) {
            let word = part.trim_end_matches(|mark| !is_letter(mark));
            let letters = || word.split_inclusive(is_letter).map(opposite).collect::<Option<String>>();
            reversed += &(opposite(word).map(String::from).or_else(letters)? + &part[word.len()..]);
        }
        Some((
            reversed,
            message!(
                tile_convention,
                "they solve it as the ways that each tile goes, but a move is the way that the blank goes"
            ),
        ))
    }
}

impl Define for Tiles {
    const KIND: &str = "tiles";
    const KEYS: &[&str] = &["goal"];

    fn define(definition: &Definition) -> Result<Self, TextError> {
        let goal = definition.required::<String>("goal")?;
        Self::new(goal.get_ref()).map_err(|error| definition.picture_error(&goal, &error))
    }
}

impl Tiles {
    fn picture_of(&self, board: &Board) -> String {
        let row = |tiles: &[u8]| tiles.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        self.tiles(board).chunks(self.grid().columns()).map(row).collect::<Vec<_>>().join("/")
    }
}

impl Goal<Self> for Tiles {
    fn picture(&self) -> String {
        self.picture_of(&self.goal)
    }

    fn with_goal(&self, picture: &str) -> Result<Self, Message> {
        // A board with no rows keeps this puzzle's shape.
        let reshaped = self.parse(picture).ok().filter(|_| !picture.contains(['/', '\n']));
        Self::new(&reshaped.map_or(picture.into(), |board| self.picture_of(&board))).map_err(Message::from)
    }
}

impl Count<Self> for Tiles {
    fn census(&self, memory: usize, build: &Build) -> Result<Census<Board>, TooLarge> {
        self.census_within(memory, build)
    }
}

impl Draw<Self> for Tiles {
    fn grid(&self) -> &Grid {
        self.grid()
    }

    fn looks(&self, board: &Board) -> Vec<Look> {
        // Tiles that belong in one row share a colour, so the goal shows as stripes.
        let home_row = |tile| usize::from(self.homes[slot(tile)]) / self.grid().columns();
        let look = |&tile| if tile == 0 { Look::Empty } else { Look::Block(format!("{tile}"), Some(home_row(tile))) };
        self.tiles(board).iter().map(look).collect()
    }

    fn shifts(&self, mv: &Move) -> Vec<(usize, usize)> {
        vec![mv.cells()]
    }

    fn note(&self) -> Option<Message> {
        Some(message!(tile_note, "A move is the way that the blank goes."))
    }
}

impl Sample<Self> for Tiles {
    fn shuffled(&self, count: usize, random: &mut Random) -> Option<Vec<Board>> {
        let shuffle = |_| {
            let mut tiles = self.tiles(&self.goal).to_vec();
            loop {
                random.shuffle(&mut tiles);
                if let Some(board) = self.board(&tiles).ok().filter(|board| self.obstacle(board).is_none()) {
                    return board;
                }
            }
        };
        Some((0..count).map(shuffle).collect())
    }

    fn is_small(&self) -> bool {
        self.positions() <= 4_000_000
    }

    fn table(&self, memory: usize) -> Option<Box<dyn SampleTable<Board>>> {
        Some(Box::new(self.distances(memory).ok()?))
    }
}
