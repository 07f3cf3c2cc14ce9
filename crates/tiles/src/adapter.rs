//! The tiles as front ends see them.

use std::borrow::Cow;

use idastar::Solver;
use idastar::grid::Grid;
use idastar::table::{Census, TooLarge};
use idastar_kit::{
    Count, Define, Definition, Draw, Game, Goal, Look, Notation, Random, Sample, SampleTable, TextError, play,
};

use crate::board::{slot, tile_of};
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
    const CLASSIC_HEURISTIC: Option<&str> = Some("manhattan");

    fn solver(&self, guide: Guide, memory: usize) -> impl Solver<State = Board, Move = Move> + Sync {
        TileSolver::new(self.clone()).guide(guide).memory(memory)
    }

    fn notation(&self) -> Notation<'_, Board> {
        let cells = self.cell_count();
        let code = move |word: &str| tile_of(word, cells.into()).filter(|&tile| tile < cells);
        let legend = format!("tiles from 1 to {} with spaces between, and 0 or x for the blank", cells - 1);
        let board = |tiles: &[u8]| self.board(tiles).map_err(|misfit| misfit.to_string());
        Notation::list(cells.into(), code, legend, board).on_grid(self.grid()).distinct().blank(Some('0'))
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

    fn why_unsolvable(&self, board: &Board) -> Option<String> {
        self.obstacle(board).map(|obstacle| obstacle.to_string())
    }

    fn why_illegal(&self, _: &Board, name: &str) -> Option<String> {
        match name.parse::<u64>() {
            Ok(tile) if (1..self.cell_count().into()).contains(&tile) => {
                Some(format!("tile {tile} is not beside the blank"))
            }
            Ok(tile) => Some(format!("there is no tile {tile}")),
            Err(_) => Some(format!("the blank is at the {} edge", edge_toward(name)?)),
        }
    }

    fn move_legend(&self, _: &Board) -> String {
        "a move is the way that the blank goes (U, L, R or D, or up, left, right or down), or the tile that slides"
            .into()
    }

    fn is_move_alias(&self, board: &Board, mv: &Move, word: &str) -> bool {
        word.parse() == Ok(board.tiles[slot(mv.from())]) || edge_toward(word) == edge_toward(mv.name())
    }

    fn other_convention(&self, board: &Board, moves: &str) -> Option<String> {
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
        let mut end = *board;
        let moves: Vec<&str> = play(self, &mut end, &reversed).ok()?.into_iter().map(Move::name).collect();
        let advice = "they solve it as the ways that each tile goes, but a move is the way that the blank goes";
        (end == self.goal).then(|| format!("{advice}: write {}", moves.join(" ")))
    }

    fn as_draw(&self) -> Option<&dyn Draw<Self>> {
        Some(self)
    }

    fn as_count(&self) -> Option<&dyn Count<Self>> {
        Some(self)
    }

    fn as_goal(&self) -> Option<&dyn Goal<Self>> {
        Some(self)
    }

    fn as_sample(&self) -> Option<&dyn Sample<Self>> {
        Some(self)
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

    fn with_goal(&self, picture: &str) -> Result<Self, String> {
        // A board with no rows keeps this puzzle's shape.
        let reshaped = self.parse(picture).ok().filter(|_| !picture.contains(['/', '\n']));
        Self::new(&reshaped.map_or(picture.into(), |board| self.picture_of(&board))).map_err(|error| error.to_string())
    }
}

impl Count<Self> for Tiles {
    fn census(&self, memory: usize) -> Result<Census<Board>, TooLarge> {
        self.census(memory)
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

    fn note(&self) -> &'static str {
        "A move is the way that the blank goes."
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
