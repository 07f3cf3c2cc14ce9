//! A picture whose size is not known yet.

use super::grammar::Kind;
use super::notation::Notation;

/// The words of each row of `text`, without its brackets, rules and comments.
pub fn picture_rows<Board>(notation: &Notation<'_, Board>, text: &str) -> Vec<Vec<String>> {
    let (syntax, mut rows) = (&notation.syntax, Vec::new());
    for line in text.split(['\n', '\r']).map(|line| syntax.respelled(line)) {
        if !matches!(syntax.kind(&line), Kind::Nothing) {
            let words = |row| syntax.words(row).map(String::from).collect::<Vec<_>>();
            rows.extend(syntax.without_comment(&line).split(['/', ']', ')']).map(words).filter(|row| !row.is_empty()));
        }
    }
    rows
}
