//! Solutions in LURD notation, as people paste them.

use idastar_kit::{Message, message};

use crate::text::expand_runs;

const MOST_STEPS: usize = 1_000_000;

fn is_letter(mark: char) -> bool {
    "lurdLURD".contains(mark)
}

pub fn legend() -> Message {
    message!(lurd_moves, "a step is l, u, r or d, in capitals where it pushes")
}

/// The steps, with a space between them. Lines may be wrapped anywhere, the letters may be a JSON array, and a word such as `left` does for its letter.
pub fn read(text: &str) -> Result<String, Message> {
    let as_letter = |part: &str| {
        let word = part.trim_end_matches(|mark: char| !mark.is_alphabetic());
        let is_word = ["left", "up", "right", "down"].iter().any(|known| known.eq_ignore_ascii_case(word));
        if is_word { [&part[..1], &part[word.len()..]].concat() } else { part.into() }
    };
    let text = String::from_iter(text.split_inclusive(|mark: char| !mark.is_alphabetic()).map(as_letter));
    let text = text.replace(|mark: char| mark.is_whitespace() || ",[]\"'\u{feff}".contains(mark), "");
    let steps = expand_runs(&text, MOST_STEPS).map_err(|(_, message)| message)?;
    if steps.len() > MOST_STEPS {
        return Err(message!(too_many_steps { most = MOST_STEPS }, "a solution has at most {most} steps"));
    }
    Ok(steps.join(" "))
}

/// `3r u` for `r3 u`, if the text has counts and may mean them so.
pub fn with_counts_first(text: &str) -> Option<String> {
    let (mut turned, mut last_letter) = (String::new(), None);
    for mark in text.chars() {
        if mark.is_ascii_digit() {
            turned.insert(turned.len() - last_letter?, mark);
        } else {
            last_letter = is_letter(mark).then_some(1);
            turned.push(mark);
        }
    }
    (turned != text).then_some(turned)
}

/// Whether a line of a collection could be a saved solution, or part of one.
pub fn is_solution(line: &str) -> bool {
    line.contains(is_letter)
        && line.trim().chars().all(|mark| is_letter(mark) || mark.is_ascii_digit() || "()[]*".contains(mark))
}
