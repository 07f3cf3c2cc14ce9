//! A picture whose size is not known yet.

use super::grammar::Kind;
use super::notation::Notation;

/// The words of each row of `text`, without its brackets, rules and comments.
pub fn picture_rows<'t, Board>(notation: &Notation<'_, Board>, text: &'t str) -> Vec<Vec<&'t str>> {
    let syntax = &notation.syntax;
    let lines = text.split(['\n', '\r']).filter(|line| !matches!(syntax.kind(line), Kind::Nothing));
    let rows = lines.flat_map(|line| syntax.without_comment(line).split(['/', ']', ')']));
    rows.map(|row| syntax.words(row).collect::<Vec<_>>()).filter(|words| !words.is_empty()).collect()
}
