//! Drops boards from a failing input while the failure remains.

use std::mem::discriminant;

use super::trial::{Tester, Trial};
use crate::contest::Test;
use crate::failure::Result;

pub fn smallest<'a>(tester: &Tester<'_>, mut best: Trial<'a>) -> Result<Trial<'a>> {
    let kind = discriminant(&best.execution.ending);
    let attempt = |tests: Vec<&'a Test>| {
        Ok(Some(tester.attempt(tests, None)?)
            .filter(|found| !found.has_passed() && discriminant(&found.execution.ending) == kind))
    };

    // One board is usually enough, and trying them singly waits for a time-out only once.
    let suspect = best.fault.as_ref().and_then(|fault| fault.test).unwrap_or(0);
    for &test in best.tests[suspect..].iter().take(tester.problem.tests.most_cases).filter(|_| best.tests.len() > 1) {
        if let Some(found) = attempt(vec![test])? {
            return Ok(found);
        }
    }
    let mut span = best.tests.len() / 2;
    while span > 0 {
        let (mut start, before) = (0, best.tests.len());
        while start < best.tests.len() && span < best.tests.len() {
            let rest: Result<_> =
                attempt([&best.tests[..start], best.tests.get(start + span..).unwrap_or_default()].concat());
            match rest? {
                Some(found) => best = found,
                None => start += span,
            }
        }
        // Where no small group can go from a long file, its size or its form is what fails.
        let is_hopeless = best.tests.len() == before && before / span > tester.problem.tests.most_cases;
        span = if is_hopeless { 0 } else { span / 2 };
    }
    Ok(best)
}
