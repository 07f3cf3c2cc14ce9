//! A sheet to print: numbered questions, and their answers on pages of their own.

use std::fmt::Write;

use svg::Document;
use svg::node::Text;
use svg::node::element::Group;

use super::artwork::{CELL, INK};
use super::diagram::Diagram;
use super::page;
use super::storyboard::Storyboard;
use crate::any::{AnyBoard, AnyGame};
use crate::wording::printable;

/// A board of more cells across takes the whole width of the page.
const WIDEST_IN_A_COLUMN: usize = 16;
/// A key is laid out this wide. If it is then higher than the second number, it would be too small to read, and is left out.
const KEY_WIDTH: usize = 1300;
const HIGHEST_KEY: usize = 900;

/// One HTML file with no script. Add the boards, and then [`finish`](Self::finish) it.
pub struct Sheet<'a> {
    game: &'a dyn AnyGame,
    /// What holds for all questions: the goal, and what the moves do.
    legend: String,
    questions: String,
    answers: String,
}

/// Users' text, which stays text in HTML.
fn escaped(text: &str) -> String {
    Text::new(Vec::from_iter(text.lines().map(printable)).join(" · ")).to_string()
}

fn picture(group: Group, (width, height): (usize, usize)) -> Document {
    Document::new().set("viewBox", (0, 0, width, height)).set("role", "img").set("fill", INK).add(group)
}

impl<'a> Sheet<'a> {
    /// `None` for a puzzle that has no pictures.
    pub fn new(game: &'a dyn AnyGame) -> Option<Self> {
        let (legend, questions, answers) = Default::default();
        game.has_pictures().then_some(Self { game, legend, questions, answers })
    }

    /// Adds a question. Its `length` stands under it, and the `answer` in the key.
    pub fn add(&mut self, number: u64, title: Option<&str>, board: &AnyBoard, length: &str, answer: &str) {
        let Some(storyboard) = Storyboard::new(self.game, board, &[]) else { return };
        let diagram = Diagram::labelled(&storyboard);
        if self.legend.is_empty() {
            self.legend = self.legend_of(&storyboard, board);
        }
        let (title, length) = (escaped(title.unwrap_or("")), escaped(length));
        // A line would otherwise break at the hyphen of a move such as `b5-b4`.
        let unbroken = |word: &str| if word.contains('-') { format!("<span>{word}</span>") } else { word.into() };
        let answer = Vec::from_iter(escaped(answer).split(' ').map(unbroken)).join(" ");
        let class = if diagram.size().0 > WIDEST_IN_A_COLUMN * CELL { " class=wide" } else { "" };
        let drawn = picture(diagram.board(&storyboard.frames[0]), diagram.size());
        let _ = writeln!(
            self.questions,
            "<figure{class}><figcaption><b>{number}.</b> <bdi>{title}</bdi> <i>{length}</i></figcaption>{drawn}</figure>"
        );
        let _ = writeln!(self.answers, "<dt><b>{number}.</b> <bdi>{title}</bdi> <i>{length}</i></dt><dd>{answer}</dd>");
    }

    fn legend_of(&self, storyboard: &Storyboard<'_>, board: &AnyBoard) -> String {
        let (diagram, unit) = (Diagram::labelled(storyboard), self.game.unit().1);
        let moves = escaped(&format!("In the answers, {}.", self.game.move_legend(board)));
        let (task, goal) = match storyboard.is_level {
            true => ("Push every box onto a marked square", String::new()),
            false => {
                let (caption, drawn) =
                    (escaped(&storyboard.goal.name), picture(diagram.board(&storyboard.goal), diagram.size()));
                ("Reach the goal", format!("<figure><figcaption>{caption}</figcaption>{drawn}</figure>"))
            }
        };
        let key =
            page::key(storyboard, KEY_WIDTH).filter(|key| key.height <= HIGHEST_KEY).map_or(String::new(), |key| {
                format!(
                    "<div class=key><p>What each move does</p>{}</div>",
                    picture(key.group, (key.width, key.height))
                )
            });
        let note = escaped(&storyboard.note);
        format!("<header><div><h1>{task} in the fewest {unit}</h1><p>{note} {moves}</p></div>{goal}</header>{key}")
    }

    /// The whole page, under a name for the browser's tab.
    pub fn finish(self, name: &str) -> String {
        let (Self { legend, questions, answers, .. }, name, style) = (self, escaped(name), include_str!("sheet.css"));
        format!(
            "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content=\"width=device-width\">\n\
             <title>{name}</title>\n<style>\n{style}</style>\n{legend}\n<main>\n{questions}</main>\n\
             <section><h2>Answers</h2>\n<dl>\n{answers}</dl></section>\n</html>\n"
        )
    }
}
