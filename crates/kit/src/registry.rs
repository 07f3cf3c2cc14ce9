//! The puzzles, kinds and contest problems that a front end offers.

use crate::definition::{Define, Definition};
use crate::error::TextError;
use crate::game::Game;
use crate::problem::Problem;
use crate::read::in_ascii;
use crate::wording::quoted;

/// A program that runs any puzzle, such as the command line.
///
/// It wraps each puzzle in a type of its own choice, usually a boxed trait object. Its code inside
/// that wrapper is compiled for the puzzle, so nothing is dispatched for a node of the search.
///
/// ```
/// use idastar_kit::{FrontEnd, Game, Problem, Registry};
///
/// /// Wants nothing of a puzzle but the number of its heuristics.
/// struct Counter;
///
/// impl FrontEnd for Counter {
///     type Puzzle = usize;
///     type Problem = ();
///
///     fn puzzle<G: Game>(_: G) -> usize { G::HEURISTICS.len() }
///     fn problem<P: Problem>(_: P) {}
/// }
///
/// assert_eq!(Registry::<Counter>::new().open("knights"), None);
/// ```
pub trait FrontEnd: 'static {
    /// A wrapped puzzle.
    type Puzzle;
    /// A wrapped contest problem.
    type Problem;

    /// Wraps a puzzle.
    fn puzzle<G: Game>(game: G) -> Self::Puzzle;

    /// Wraps a contest problem.
    fn problem<P: Problem>(problem: P) -> Self::Problem;
}

type Make<T> = Box<dyn Fn() -> T>;
type DefineKind<T> = fn(&Definition) -> Result<T, TextError>;

/// What a front end offers, by name. A puzzle is made only when it is asked for.
#[must_use]
pub struct Registry<F: FrontEnd> {
    subject: &'static str,
    puzzles: Vec<(&'static str, Make<F::Puzzle>)>,
    kinds: Vec<(&'static str, DefineKind<F::Puzzle>)>,
    problems: Vec<(ProblemName, Make<F::Problem>)>,
}

/// What a contest problem is called.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ProblemName {
    /// Its usual name.
    pub name: &'static str,
    /// Its names on other judges.
    pub aliases: &'static [&'static str],
    /// A few words for the help.
    pub title: &'static str,
    /// What the commands for puzzles take in its place, usually the name of one.
    pub puzzle: &'static str,
}

impl ProblemName {
    /// A problem about `puzzle`.
    pub const fn new(
        name: &'static str,
        aliases: &'static [&'static str],
        title: &'static str,
        puzzle: &'static str,
    ) -> Self {
        Self { name, aliases, title, puzzle }
    }

    /// Whether `word` is the name or an alias, in any case.
    pub fn matches(&self, word: &str) -> bool {
        self.aliases.iter().chain([&self.name]).any(|known| known.eq_ignore_ascii_case(word))
    }
}

impl<F: FrontEnd> Default for Registry<F> {
    fn default() -> Self {
        Self::new()
    }
}

impl<F: FrontEnd> Registry<F> {
    /// A registry with nothing in it.
    pub fn new() -> Self {
        Self { subject: "puzzles", puzzles: Vec::new(), kinds: Vec::new(), problems: Vec::new() }
    }

    /// Says what the registry holds, to follow the words "solutions to".
    pub fn about(self, subject: &'static str) -> Self {
        Self { subject, ..self }
    }

    /// Adds a puzzle under a name.
    pub fn puzzle<G: Game>(mut self, name: &'static str, make: impl Fn() -> G + 'static) -> Self {
        self.puzzles.push((name, Box::new(move || F::puzzle(make()))));
        self
    }

    /// Adds a kind of definition.
    pub fn kind<G: Define>(mut self) -> Self {
        self.kinds.push((G::KIND, |definition| definition.define::<G>().map(F::puzzle)));
        self
    }

    /// Adds a contest problem.
    pub fn problem<P: Problem>(mut self, name: ProblemName, make: impl Fn() -> P + 'static) -> Self {
        self.problems.push((name, Box::new(move || F::problem(make()))));
        self
    }

    /// What [`about`](Self::about) said.
    pub fn subject(&self) -> &'static str {
        self.subject
    }

    /// The names of the puzzles.
    pub fn puzzles(&self) -> impl Iterator<Item = &'static str> {
        self.puzzles.iter().map(|(name, _)| *name)
    }

    /// The kinds of definition.
    pub fn kinds(&self) -> impl Iterator<Item = &'static str> {
        self.kinds.iter().map(|(kind, _)| *kind)
    }

    /// The names of the contest problems.
    pub fn problems(&self) -> impl Iterator<Item = ProblemName> {
        self.problems.iter().map(|(name, _)| *name)
    }

    /// The puzzle of this name.
    pub fn open(&self, name: &str) -> Option<F::Puzzle> {
        self.puzzles.iter().find(|(known, _)| *known == name).map(|(_, make)| make())
    }

    /// The contest problem of this name or alias, in any case.
    pub fn open_problem(&self, name: &str) -> Option<F::Problem> {
        self.problems.iter().find(|(known, _)| known.matches(name)).map(|(_, make)| make())
    }

    /// The puzzle that the text of a definition describes.
    ///
    /// # Errors
    /// What is wrong with it, at its place.
    pub fn define(&self, text: &str) -> Result<F::Puzzle, TextError> {
        // Symbols and names may be any characters, so full-width ones are read as ASCII only where they must be.
        let as_ascii = || self.define_exactly(&text.chars().map(in_ascii).collect::<String>());
        self.define_exactly(text).or_else(|error| as_ascii().or(Err(error)))
    }

    fn define_exactly(&self, text: &str) -> Result<F::Puzzle, TextError> {
        let definition = Definition::new(text)?;
        let kind = definition.required::<String>("kind")?;
        let Some((_, define)) = self.kinds.iter().find(|(known, _)| known.eq_ignore_ascii_case(kind.get_ref())) else {
            let (found, known) = (quoted(kind.get_ref()), self.kinds().collect::<Vec<_>>().join(", "));
            return Err(definition.error(&kind, format!("found the kind {found}, expected one of {known}")));
        };
        define(&definition)
    }
}
