//! Drops boards from a failing input while the failure remains.

use std::mem::discriminant;

use super::program::Ending;
use super::{Bench, Case, Finding};
use crate::failure::Result;
use crate::problem::Problem;

pub fn smallest<'a, P: Problem>(bench: &Bench<'_, P>, mut best: Finding<'a, P>) -> Result<Finding<'a, P>> {
    let kind = discriminant(&best.run.ending);
    let attempt = |cases: Vec<&'a Case<P>>| {
        Ok(bench.attempt(cases, None)?.filter(|found| discriminant(&found.run.ending) == kind))
    };

    // One board is usually enough, and trying them singly waits for a time-out only once.
    let suspect = best.first_wrong().filter(|_| best.run.ending == Ending::Finished).map_or(0, |(index, _)| index);
    for &case in best.cases[suspect..].iter().take(bench.problem.most_cases()).filter(|_| best.cases.len() > 1) {
        if let Some(found) = attempt(vec![case])? {
            return Ok(found);
        }
    }
    let mut span = best.cases.len() / 2;
    while span > 0 {
        let (mut start, before) = (0, best.cases.len());
        while start < best.cases.len() && span < best.cases.len() {
            let rest: Result<_> =
                attempt([&best.cases[..start], best.cases.get(start + span..).unwrap_or_default()].concat());
            match rest? {
                Some(found) => best = found,
                None => start += span,
            }
        }
        // Where no small group can go from a long file, its size or its form is what fails.
        let is_hopeless = best.cases.len() == before && before / span > bench.problem.most_cases();
        span = if is_hopeless { 0 } else { span / 2 };
    }
    Ok(best)
}
