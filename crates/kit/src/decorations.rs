//! A list of moves without what a chat or a worksheet puts round it.

const ARROWS: [(char, &str); 4] = [('←', " left "), ('↑', " up "), ('→', " right "), ('↓', " down ")];

/// Drops Markdown, `//` comments, the numbers and bullets of a list, a label such as `Answer:`, and the marks and words between moves.
pub fn undecorated(text: &str) -> String {
    let is_fence = |line: &str| line.trim().strip_prefix("```").is_some_and(|rest| !rest.contains('`'));
    let lines = text.lines().filter(|line| !is_fence(line)).flat_map(|line| line.split("//").next());
    let mut text = Vec::from_iter(lines.map(without_label)).join(" ").replace("->", " ").replace(';', " ");
    // Between names, an arrow says "and then".
    let are_moves = !text.contains(char::is_alphanumeric);
    for (arrow, word) in ARROWS.into_iter().filter(|&(arrow, _)| are_moves || arrow == '→') {
        text = text.replace(arrow, if are_moves { word } else { " " });
    }
    let words = text.split(|mark: char| mark.is_whitespace() || ",[]".contains(mark)).map(|word| {
        let word = word.trim_end_matches(['*', '`', '.', '。']).trim_start_matches(['*', '`']);
        word.strip_prefix('\'').and_then(|quoted| quoted.strip_suffix('\'')).unwrap_or(word)
    });
    Vec::from_iter(words.filter(|word| !["", "and", "then"].contains(word))).join(" ")
}

fn without_label(line: &str) -> &str {
    let line = line.trim();
    let is_number = |word: &str| word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok());
    let item = line.split_once(' ').filter(|(first, _)| ["-", "*", "•"].contains(first) || is_number(first));
    let line = item.map_or(line, |(_, rest)| rest);
    let is_label = |label: &str| label.contains(char::is_lowercase) && label.split_whitespace().count() <= 2;
    line.split_once(':').filter(|(label, _)| is_label(label)).map_or(line, |(_, rest)| rest)
}
