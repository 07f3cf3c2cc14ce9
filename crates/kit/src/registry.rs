//! The puzzles, kinds and contest problems that a front end offers.

use idastar::{message, quoted};

use crate::any::AnyGame;
use crate::definition::{Define, Definition};
use crate::error::TextError;
use crate::game::Game;
use crate::problem::Problem;
use crate::read::in_ascii;

type Make<T> = Box<dyn Fn() -> T + Send + Sync>;
type Defined = Result<Box<dyn AnyGame>, TextError>;
type DefineKind = fn(&Definition) -> Defined;

/// What a front end offers, by name. A puzzle is made only when it is asked for.
#[must_use]
pub struct Registry {
    subject: &'static str,
    puzzles: Vec<(&'static str, Make<Box<dyn AnyGame>>)>,
    kinds: Vec<(&'static str, DefineKind)>,
    problems: Vec<(ProblemName, Make<Problem>)>,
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

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl Registry {
    /// A registry with nothing in it.
    pub fn new() -> Self {
        Self { subject: "puzzles", puzzles: Vec::new(), kinds: Vec::new(), problems: Vec::new() }
    }

    /// Says what the registry holds, to follow the words "solutions to".
    pub fn about(self, subject: &'static str) -> Self {
        Self { subject, ..self }
    }

    /// Adds a puzzle under a name.
    pub fn puzzle<G: Game>(mut self, name: &'static str, make: impl Fn() -> G + Send + Sync + 'static) -> Self {
        self.puzzles.push((name, Box::new(move || make().boxed())));
        self
    }

    /// Adds a kind of definition.
    pub fn kind<G: Define>(mut self) -> Self {
        self.kinds.push((G::KIND, Definition::define::<G>));
        self
    }

    /// Adds a contest problem.
    pub fn problem(mut self, name: ProblemName, make: impl Fn() -> Problem + Send + Sync + 'static) -> Self {
        self.problems.push((name, Box::new(make)));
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
    pub fn open(&self, name: &str) -> Option<Box<dyn AnyGame>> {
        self.puzzles.iter().find(|(known, _)| *known == name).map(|(_, make)| make())
    }

    /// The contest problem of this name or alias, in any case.
    pub fn open_problem(&self, name: &str) -> Option<Problem> {
        self.problems.iter().find(|(known, _)| known.matches(name)).map(|(_, make)| make())
    }

    /// The puzzle that the text of a definition describes.
    ///
    /// # Errors
    /// What is wrong with it, at its place.
    pub fn define(&self, text: &str) -> Defined {
        // Symbols and names may be any characters, so full-width ones are read as ASCII only where they must be.
        let as_ascii = || self.define_exactly(&text.chars().map(in_ascii).collect::<String>());
        self.define_exactly(text).or_else(|error| as_ascii().or(Err(error)))
    }

    fn define_exactly(&self, text: &str) -> Defined {
        let definition = Definition::new(text)?;
        let kind = definition.required::<String>("kind")?;
        let Some((_, define)) = self.kinds.iter().find(|(known, _)| known.eq_ignore_ascii_case(kind.get_ref())) else {
            let (found, known) = (quoted(kind.get_ref()), self.kinds().collect::<Vec<_>>().join(", "));
            return Err(definition.error(
                &kind,
                message!(unknown_kind { found, known }, "found the kind {found}, expected one of {known}"),
            ));
        };
        define(&definition)
    }
}
