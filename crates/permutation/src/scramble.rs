//! Boards as the moves that make them.

use std::ops::Range;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use foldhash::HashSet;
use idastar::grid::SyntaxError;
use idastar::{Message, message};

use crate::map::{Cell, Map};
use crate::moves::{Move, Moves};
use crate::rules::{Board, Permutation};

/// No solid has more ways to be held.
const MOST_ROTATIONS: usize = 120;
const MOST_NESTED: usize = 16;
/// A longer scramble is not kept as a solution, nor one whose moves have more cells in all.
const LONGEST_INVERSE: usize = 10_000;
const MOST_STEP_CELLS: usize = 1 << 23;
const PRIMES: [char; 7] = ['\'', '’', '‘', '′', 'ʼ', '`', '´'];

/// All that a scramble may use, whichever moves a solution may.
#[derive(Clone, Debug)]
pub(crate) struct Vocabulary {
    pub moves: Arc<Moves>,
    /// Turns of the whole puzzle, and other names for moves and their sequences.
    pub others: Vec<(String, Effect)>,
    /// The goal of the definition.
    pub solved: Box<[Cell]>,
    pub faces: Vec<Face>,
    pub rotations: OnceLock<Vec<Map>>,
}

/// A face's letter, and its cells in the order in which they are written. The middle one is its centre.
#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub name: String,
    pub cells: Vec<Cell>,
}

/// What some moves come to.
#[derive(Clone, Debug)]
pub(crate) struct Effect {
    pub map: Map,
    /// The part of that which turns the whole puzzle.
    pub rotation: Map,
}

impl Effect {
    pub fn of_move(map: Map) -> Self {
        Self { rotation: Map::identity(map.0.len()), map }
    }

    #[cfg(feature = "kit")]
    pub fn of_rotation(map: Map) -> Self {
        Self { rotation: map.clone(), map }
    }

    fn then(&self, next: &Self) -> Self {
        Self { map: self.map.then(&next.map), rotation: self.rotation.then(&next.rotation) }
    }

    fn inverse(&self) -> Self {
        Self { map: self.map.inverse(), rotation: self.rotation.inverse() }
    }

    /// Takes a number of times and a prime off `text`, and applies them.
    fn with_suffix(self, text: &mut &str) -> Self {
        self.repeated(take_suffix(text))
    }

    fn repeated(mut self, (times, is_inverse): (u32, bool)) -> Self {
        if times > 1 {
            self = Self { map: self.map.power(times), rotation: self.rotation.power(times) };
        }
        if is_inverse { self.inverse() } else { self }
    }
}

/// Takes a number of times and a prime off `text`, in either order. Either may be missing.
fn take_suffix(text: &mut &str) -> (u32, bool) {
    let strip_prime = |text: &mut &str| text.strip_prefix(PRIMES).map(|rest| *text = rest).is_some();
    let is_primed = strip_prime(text);
    let digits = text.len() - text.trim_start_matches(|mark: char| mark.is_ascii_digit()).len();
    let times = text[..digits].parse().ok().filter(|&times| times > 0).inspect(|_| *text = &text[digits..]);
    (times.unwrap_or(1), is_primed || strip_prime(text))
}

fn is_gap(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, ',' | '，' | '"' | '\u{feff}')
}

impl Vocabulary {
    pub fn new(moves: Arc<Moves>, solved: Box<[Cell]>) -> Self {
        Self { moves, others: Vec::new(), solved, faces: Vec::new(), rotations: OnceLock::new() }
    }

    /// The names, but for powers.
    pub fn legend(&self, has_others: bool) -> Message {
        let moves =
            self.moves.named.iter().filter(|mv| !mv.is_multiple && !mv.name.ends_with('\'')).map(|mv| &*mv.name);
        let others = self.others.iter().filter(|_| has_others).map(|(name, _)| &**name);
        message!(move_names { names = moves.chain(others).take(64).collect::<Vec<_>>().join(" ") }, "one of the moves {names}")
    }

    pub fn has(&self, name: &str) -> bool {
        self.moves.named.iter().any(|mv| mv.name == name) || self.others.iter().any(|(known, _)| known == name)
    }

    /// Takes the longest name off `text`, with its suffix.
    fn take(&self, text: &mut &str) -> Option<Effect> {
        let moves = self.moves.named.iter().map(|mv| (&mv.name, &mv.map, None));
        let all = moves.chain(self.others.iter().map(|(name, effect)| (name, &effect.map, Some(effect))));
        let (name, map, effect) =
            all.filter(|(name, ..)| text.starts_with(*name)).max_by_key(|(name, ..)| name.len())?;
        // `R23` is `R` 23 times, and not `R2` three times.
        let stem = name.trim_end_matches(|mark: char| mark.is_ascii_digit());
        let goes_on = text[name.len()..].starts_with(|mark: char| mark.is_ascii_digit()) && stem.len() < name.len();
        if let Some(base) = self.moves.named.iter().find(|mv| goes_on && mv.name == stem) {
            *text = &text[stem.len()..];
            return Some(Effect::of_move(base.map.clone()).with_suffix(text));
        }
        *text = &text[name.len()..];
        Some(effect.cloned().unwrap_or_else(|| Effect::of_move(map.clone())).with_suffix(text))
    }

    /// Whether a word is one move, perhaps with a power.
    #[cfg(feature = "kit")]
    pub fn is_move(&self, mut word: &str) -> bool {
        self.take(&mut word).is_some() && word.is_empty()
    }

    /// What a sequence comes to.
    pub fn read(&self, whole: &str) -> Result<Effect, SyntaxError> {
        Ok(self.read_steps(whole)?.0)
    }

    /// The same, with its moves one by one, unless they are too many.
    fn read_steps(&self, whole: &str) -> Result<(Effect, Option<Vec<Step>>), SyntaxError> {
        let most_steps = LONGEST_INVERSE.min(MOST_STEP_CELLS / self.solved.len());
        let (mut text, mut parser) = (whole, Parser { vocabulary: self, whole, steps: Some(Vec::new()), most_steps });
        let effect = parser.sequence(&mut text, None, 0)?;
        if text.is_empty() { Ok((effect, parser.steps)) } else { Err(parser.unexpected(text)) }
    }

    /// All turns of the whole puzzle, with no turn first.
    pub fn rotations(&self) -> &[Map] {
        self.rotations.get_or_init(|| {
            let (mut all, mut next) = (vec![Map::identity(self.solved.len())], 0);
            let mut seen = HashSet::from_iter(all.clone());
            while next < all.len().min(MOST_ROTATIONS) {
                let turned: Vec<Map> = self.others.iter().map(|(_, effect)| all[next].then(&effect.rotation)).collect();
                all.extend(turned.into_iter().filter(|map| seen.insert(map.clone())));
                next += 1;
            }
            all
        })
    }

    /// Whether two boards agree on the cells that no move changes.
    pub fn agree(&self, one: &[Cell], other: &[Cell]) -> bool {
        (0..one.len())
            .all(|cell| one[cell] == other[cell] || self.moves.maps().any(|map| usize::from(map.0[cell]) != cell))
    }
}

/// Reads a sequence of moves, and the groups within it.
struct Parser<'a> {
    vocabulary: &'a Vocabulary,
    whole: &'a str,
    /// The moves so far, with every group written out, until they are more than `most_steps`.
    steps: Option<Vec<Step>>,
    most_steps: usize,
}

/// One move or rotation of a scramble, and whether it is made backward.
type Step = (Rc<Effect>, bool);

impl Parser<'_> {
    fn step_count(&self) -> usize {
        self.steps.as_ref().map_or(0, Vec::len)
    }

    /// Makes some of the steps again, backward.
    fn take_back(&mut self, range: Range<usize>) {
        if let Some(steps) = &mut self.steps {
            let back = Vec::from_iter(steps[range].iter().rev().map(|(effect, is_back)| (Rc::clone(effect), !is_back)));
            steps.extend(back);
        }
        self.steps.take_if(|steps| steps.len() > self.most_steps);
    }

    /// Repeats the steps from the `first` on, and perhaps reverses them.
    fn repeat(&mut self, first: usize, (times, is_inverse): (u32, bool)) {
        let total = ((self.step_count().saturating_sub(first)) as u64).saturating_mul(times.into());
        self.steps.take_if(|_| total.saturating_add(first as u64) > self.most_steps as u64);
        let Some(steps) = &mut self.steps else { return };
        let mut group = steps.split_off(first);
        if is_inverse {
            group = group.into_iter().rev().map(|(effect, is_back)| (effect, !is_back)).collect();
        }
        steps.extend(group.iter().cycle().take(total as usize).cloned());
    }

    /// Takes moves and groups off `text`, as long as there are any. Between square brackets, a comma ends them.
    fn sequence(&mut self, text: &mut &str, bracket: Option<char>, depth: usize) -> Result<Effect, SyntaxError> {
        let mut effect = Effect::of_move(Map::identity(self.vocabulary.solved.len()));
        loop {
            *text = text.trim_start_matches(
                |mark: char| if bracket == Some('[') { mark.is_whitespace() } else { is_gap(mark) },
            );
            if let Some(next) = self.vocabulary.take(text) {
                effect = effect.then(&next);
                self.steps.take_if(|steps| steps.len() >= self.most_steps);
                if let Some(steps) = &mut self.steps {
                    steps.push((Rc::new(next), false));
                }
            } else if text.starts_with(['(', '[']) && depth < MOST_NESTED {
                effect = effect.then(&self.group(text, depth + 1)?);
            } else {
                return Ok(effect);
            }
        }
    }

    /// Takes `(A)`, `[A]`, the commutator `[A, B]` or the conjugate `[A: B]` off `text`, with its power.
    fn group(&mut self, text: &mut &str, depth: usize) -> Result<Effect, SyntaxError> {
        let (opening, (bracket, closing)) = (*text, if text.starts_with('(') { ('(', ')') } else { ('[', ']') });
        *text = &text[1..];
        let first = self.step_count();
        let mut effect = self.sequence(text, Some(bracket), depth)?;
        let middle = self.step_count();
        if let Some(rest) = text.strip_prefix([',', ':']).filter(|_| bracket == '[') {
            let is_commutator = std::mem::replace(text, rest).starts_with(',');
            let second = self.sequence(text, Some(bracket), depth)?;
            effect = effect.then(&second).then(&effect.inverse());
            let end = self.step_count();
            self.take_back(first..middle);
            if is_commutator {
                effect = effect.then(&second.inverse());
                self.take_back(middle..end);
            }
        }
        let unclosed = || SyntaxError::new(self.whole, opening, message!(open_bracket, "this bracket is not closed"));
        let rest = text
            .strip_prefix(closing)
            .ok_or_else(|| if text.is_empty() { unclosed() } else { self.unexpected(text) })?;
        *text = self.without_times_sign(rest)?;
        let suffix = take_suffix(text);
        self.repeat(first, suffix);
        Ok(effect.repeated(suffix))
    }

    /// What follows a group, without the sign of `(R U)*3` or `(R U)x3`. Where `x` is a move too, only ` x2` is that move.
    fn without_times_sign<'t>(&self, text: &'t str) -> Result<&'t str, SyntaxError> {
        let (sign, has_x) = (text.trim_start(), self.vocabulary.has("x"));
        match sign.strip_prefix(['*', '×', 'x']).filter(|times| times.starts_with(|mark: char| mark.is_ascii_digit()))
        {
            Some(times) if !(has_x && sign.starts_with('x')) => Ok(times),
            Some(times) if sign.len() == text.len() || !times.starts_with('2') => Err(SyntaxError::new(
                self.whole,
                sign,
                message!(
                    times_or_rotation,
                    "x is either a repeat or a rotation here; write a repeat as in (R U)2, and a rotation as in (R U) x2"
                ),
            )),
            _ => Ok(text),
        }
    }

    fn unexpected(&self, text: &str) -> SyntaxError {
        let word = text.split(is_gap).next().filter(|word| !word.is_empty()).unwrap_or(text);
        SyntaxError::new(self.whole, text, Message::unexpected(word, self.vocabulary.legend(true)))
    }
}

impl Permutation {
    /// The board that some moves make of the goal. They may have a number before them, a comment on each line, brackets, powers
    /// such as `R2'`, commutators such as `[R, U]`, and no spaces. After turns of the whole puzzle, the board is the puzzle
    /// as it is then held.
    ///
    /// # Errors
    /// Where the text has no move.
    pub fn scramble(&self, text: &str) -> Result<Board, SyntaxError> {
        // A comment ends with its line. Spaces take its place, so that an error keeps its offset.
        let mut bare = String::with_capacity(text.len());
        for line in text.split_inclusive(['\n', '\r']) {
            let moves = line.split("//").next().unwrap_or(line);
            let moves = moves.split('#').next().filter(|_| !self.vocabulary.has("#")).unwrap_or(moves);
            bare.push_str(moves);
            bare.extend(std::iter::repeat_n(' ', line.len() - moves.len()));
        }
        let numbered = bare.split_once(['.', ')', ':']).filter(|(number, _)| number.trim().parse::<u64>().is_ok());
        let moves = numbered.map_or(&bare[..], |(_, moves)| moves);
        let place = |error: &SyntaxError| text.floor_char_boundary(text.len() - moves.len() + error.offset());
        self.play(moves).map_err(|error| SyntaxError::new(text, &text[place(&error)..], error))
    }

    /// The same for a text that is nothing but moves.
    pub(crate) fn play(&self, moves: &str) -> Result<Board, SyntaxError> {
        let (Effect { map, rotation }, steps) = self.vocabulary.read_steps(moves)?;
        // Begin with the solved puzzle rotated the opposite way, so that the scramble's rotations leave it held as usual.
        let from = |rotation: &Map| map.carry(&rotation.gather(&self.origin));

        let symbols = [&rotation]
            .into_iter()
            .chain(self.vocabulary.rotations())
            .map(from)
            .find(|symbols| self.vocabulary.agree(symbols, &self.origin))
            .unwrap_or_else(|| from(&rotation));
        let steps = steps.filter(|_| self.illegal.is_empty() && self.meets_goal(&self.origin));
        Ok(Board {
            inverse_scramble: steps.and_then(|steps| self.taken_back(&steps)).map(Arc::from),
            ..Board::new(symbols)
        })
    }

    /// Moves that take a scramble back, for the puzzle as it is held at the end. A step may need two, as a slice does.
    fn taken_back(&self, steps: &[Step]) -> Option<Vec<Move>> {
        let (mut way, mut held) = (Vec::new(), None::<Map>);
        for (effect, is_back) in steps.iter().rev() {
            let back = if *is_back { Effect::clone(effect) } else { effect.inverse() };
            let mut map = back.map;
            // `held` turns the puzzle from how it is held at the end to how it was held after this step.
            if let Some(held) = &held {
                map = held.then(&map);
            }
            // Where slices are moves, one takes its turn of the whole puzzle along.
            let as_it_is =
                || self.moves.find(&held.as_ref().map_or_else(|| map.clone(), |held| map.then(&held.inverse())));
            if !back.rotation.is_identity()
                && let Some(mv) = as_it_is()
            {
                self.moves.append(&mut way, &[mv]);
                continue;
            } else if !back.rotation.is_identity() {
                held = Some(held.map_or_else(|| back.rotation.clone(), |held| held.then(&back.rotation)));
            }
            if let Some(held) = &held {
                map = map.then(&held.inverse());
            }
            let in_two = |first: Move| Some(vec![first, self.moves.find(&self.moves.map(first).inverse().then(&map))?]);
            let in_one = self.moves.find(&map).map(|mv| vec![mv]).or_else(|| map.is_identity().then(Vec::new));
            self.moves.append(&mut way, &in_one.or_else(|| self.moves.all().find_map(in_two))?);
        }
        Some(way)
    }

    /// Moves that lead from the end of a solution back to its start, unless one is too hard to take back.
    pub fn inverse(&self, moves: &[Move]) -> Option<Vec<Move>> {
        let mut inverse = Vec::new();
        for &mv in moves.iter().rev() {
            self.moves.append(&mut inverse, &self.moves.reversal(mv, LONGEST_INVERSE)?);
        }
        Some(inverse)
    }
}
