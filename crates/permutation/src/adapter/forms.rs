//! Tells apart the forms that a line may have: symbols, a scramble, facelets, or the start of a ksolve block.

use idastar::grid::Marks;
use idastar_kit::{Form, Message, in_ascii, message};

use crate::map::Cell;
use crate::scramble::bare;
use crate::{Board, Permutation};

impl Permutation {
    /// A board in any form but its symbols in reading order, which the kit reads.
    pub(super) fn read_other_form(&self, line: &str) -> Form<Board> {
        let text = bare(line, &self.vocabulary);
        if let Some(facelets) = self.facelets(text) {
            return facelets.map_or_else(|message| Form::Fault(0, message), Form::Board);
        }
        let is_symbol = |word: &str| self.symbols.codes.contains_key(word);
        let is_symbols = |word: &str| is_symbol(word) || Marks::Characters.split(word).all(is_symbol);
        let words = || Marks::Words.split(text);
        let may_be_row = words().all(is_symbols);
        let is_whole = || [words().count(), Marks::Characters.split(text).count()].contains(&self.cell_count());
        if may_be_row
            && (text.is_empty() || is_whole() || self.symbols.names.iter().all(|symbol| self.vocabulary.has(symbol)))
        {
            return Form::Other;
        }
        let as_ascii = || self.scramble(&line.chars().map(in_ascii).collect::<String>());
        match self.scramble(line).or_else(|error| if line.is_ascii() { Err(error) } else { as_ascii().or(Err(error)) })
        {
            Ok(board) if may_be_row => Form::BoardOrRow(board),
            Ok(board) => Form::Board(board),
            Err(error) => {
                // A line that is mostly moves has a mistake in it, and is no title.
                let (moves, symbols) =
                    (words().filter(|word| self.scramble(word).is_ok()), words().filter(|word| is_symbols(word)));
                let (moves, read) =
                    (moves.count(), error.offset().saturating_sub(text.as_ptr().addr() - line.as_ptr().addr()));
                let is_mostly_moves = 2 * moves >= words().count() && moves > symbols.count()
                    || words().count() == 1 && read >= 3.max(text.len() / 2) && !may_be_row;
                if is_mostly_moves { Err(error).into() } else { Form::Other }
            }
        }
    }

    /// A word with a letter for each cell, in the order of the faces, unless it is the symbols in reading order.
    fn facelets(&self, text: &str) -> Option<Result<Board, Message>> {
        let letters = Vec::from_iter(Marks::Characters.split(text).filter(|_| !self.vocabulary.faces.is_empty()));
        let faces = self.vocabulary.faces.len();
        if letters.len() != self.cell_count()
            || Marks::Words.split(text).count() > faces
            || !letters.iter().all(|letter| letter.chars().all(char::is_alphanumeric))
        {
            return None;
        }
        let board = self.by_faces(&letters).map(|codes| self.board(codes.into_iter().flatten().collect()));
        let are_names = letters.iter().all(|letter| self.vocabulary.faces.iter().any(|face| face.name == *letter));
        if letters.iter().all(|letter| self.code(letter).is_some()) && !are_names {
            // The colours' own letters could be in either order. Only one of them keeps the pieces whole.
            let is_whole =
                |board: &Result<Board, Message>| board.as_ref().is_ok_and(|board| self.has_whole_pieces(board));
            return board.filter(|board| is_whole(board) && !is_whole(&self.parse(text)));
        }
        // A scramble with no spaces may have as many letters, but hardly as many of each.
        let unlike =
            || Err(message!(facelet_centres, "the centres must differ, and each facelet must be like one of them"));
        match board {
            Some(Ok(board)) => Some(Ok(board)),
            _ if !are_names && self.scramble(text).is_ok() => None,
            board => Some(board.unwrap_or_else(unlike)),
        }
    }

    /// For a puzzle whose symbols are on one line too.
    pub(super) fn read_any_form(&self, text: &str) -> Form<Board> {
        let first = text.split_whitespace().next().unwrap_or("");
        if self.sets.is_some() && matches!(first, "Scramble" | "ScrambleState" | "ScrambleAlg") {
            let is_ended = text
                .rsplit_once('\n')
                .is_some_and(|(_, last)| last.split('#').next().is_some_and(|last| last.trim() == "End"));
            return if is_ended { self.parse_ksolve(text).into() } else { Form::Unfinished };
        }
        let (earlier, line) = text.rsplit_once('\n').unwrap_or(("", text));
        let words: Vec<&str> =
            Marks::Words.split(line.split('#').next().unwrap_or("").trim_matches(['[', ']', '\u{feff}'])).collect();
        let place = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
        // A row may come after its length, and the first after the number of rows.
        let length = earlier.split_whitespace().next_back().and_then(|length| length.parse::<usize>().ok());
        match words[..] {
            [] if earlier.is_empty() => return Form::Other,
            [] => return Form::Unfinished,
            [word]
                if self.has_short_boards
                    && word.parse::<usize>().is_ok()
                    && !(length == Some(1) && word == "1")
                    && earlier.split_whitespace().count() < 2 =>
            {
                return Form::Unfinished;
            }
            _ => {}
        }
        let codes: Result<Box<[Cell]>, &str> = words.iter().map(|&word| self.code(word).ok_or(word)).collect();
        match (codes, self.read_other_form(line)) {
            (Ok(codes), Form::Other | Form::Fault(..)) => {
                self.board(codes).map_or_else(|message| Form::Fault(place(words[0]), message), Form::Board)
            }
            (_, Form::Board(board) | Form::BoardOrRow(board)) => Form::Board(board),
            (Err(word), _) if self.sets.is_none() && self.code(words[0]).is_some() => {
                Form::Fault(place(word), Message::unexpected(word, self.legend()))
            }
            _ => self.scramble(line).into(),
        }
    }
}
