//! The options that change a puzzle's rules, as every front end takes them.

use idastar::{Message, message};

use crate::any::{AnyGame, AnyTwisty};
use crate::freedom::Freedom;

/// What a length counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// For a twisty puzzle: any turn is one move.
    Half,
    /// A half turn is two moves.
    Quarter,
    /// A turn of a slice is one move too.
    Slice,
    /// For a puzzle with [`Steps`](crate::Steps): every step.
    Moves,
    /// The steps that are no walk.
    Pushes,
}

impl Metric {
    /// Each of them.
    pub const ALL: [Self; 5] = [Self::Half, Self::Quarter, Self::Slice, Self::Moves, Self::Pushes];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["half", "quarter", "slice", "moves", "pushes"][self as usize]
    }

    /// The metric of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|metric| metric.name() == name)
    }
}

/// Changes to a puzzle. The default is none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules<'a> {
    /// Another goal, or the name of one.
    pub goal: Option<&'a str>,
    /// The only moves, with commas or spaces between them.
    pub only: Option<&'a str>,
    /// What a length counts.
    pub metric: Option<Metric>,
    /// As in [`Freedom`].
    pub any_side: bool,
    /// As in [`Freedom`].
    pub adjust: Option<&'a str>,
}

/// Why a puzzle does not take some options.
#[derive(Clone, Debug)]
pub struct Refused {
    /// The fields of [`Rules`] that are at fault.
    pub options: Vec<&'static str>,
    /// What is wrong with them.
    pub reason: Message,
}

impl dyn AnyGame + '_ {
    /// The puzzle as a twisty one, for an option that needs it.
    ///
    /// # Errors
    /// If it is not twisty.
    pub fn twisty_for(&self, option: &'static str) -> Result<&dyn AnyTwisty, Refused> {
        let reason = || message!(only_twisty, "this applies only to permutation puzzles, such as the cube");
        self.twisty().ok_or_else(|| Refused { options: vec![option], reason: reason() })
    }
}

impl Rules<'_> {
    /// The freedom that they give, without the slices.
    pub fn freedom(&self) -> Freedom<'_> {
        Freedom { slices: None, any_side: self.any_side, adjust: self.adjust }
    }

    /// The puzzle under these rules.
    ///
    /// # Errors
    /// If it does not take one of them.
    pub fn apply(&self, mut game: Box<dyn AnyGame>) -> Result<Box<dyn AnyGame>, Refused> {
        let refused = |options: &[&'static str], reason| Refused { options: options.into(), reason };
        if let Some(goal) = self.goal {
            game = game.with_goal(goal).map_err(|reason| refused(&["goal"], reason))?;
        }
        let counts_steps = matches!(self.metric, Some(Metric::Moves | Metric::Pushes));
        match (self.metric, game.steps()) {
            (Some(metric), Some(steps)) if counts_steps => game = steps.with_free_walks(metric == Metric::Pushes),
            (Some(_), Some(_)) => {
                return Err(refused(&["metric"], message!(step_metrics, "this puzzle has moves and pushes")));
            }
            _ if counts_steps => {
                return Err(refused(&["metric"], message!(only_steps, "moves and pushes apply only to Sokoban")));
            }
            _ => {}
        }
        let names = self.only.iter().flat_map(|names| names.trim_matches(['<', '>']).split([',', ' ']));
        let mut only = Vec::from_iter(names.filter(|name| !name.is_empty()));
        only.extend((self.only.is_some() && only.is_empty()).then_some(""));
        let option = self.only.map(|_| "only").or(self.metric.filter(|_| !counts_steps).map(|_| "metric"));
        let has_slices = self.metric == Some(Metric::Slice);
        if let Some(option) = option.filter(|_| !has_slices) {
            let restricted = game.twisty_for(option)?.restricted(&only, self.metric == Some(Metric::Quarter));
            game = restricted.map_err(|reason| refused(&[option], reason))?;
        }
        let options =
            [option.filter(|_| has_slices), self.any_side.then_some("any_side"), self.adjust.map(|_| "adjust")];
        let options = Vec::from_iter(options.into_iter().flatten());
        let Some(first) = options.first() else { return Ok(game) };
        let freedom = Freedom { slices: has_slices.then_some(&only), ..self.freedom() };
        game.twisty_for(first)?.with_freedom(&freedom).map_err(|reason| refused(&options, reason))
    }
}
