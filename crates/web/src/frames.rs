//! Boards as the page draws them and reads them out.

use std::collections::HashMap;

use idastar_kit::picture::{Storyboard, sprite};
use idastar_kit::{AnyBoard, AnyGame, Look, Message, message};
use serde_json::{Value, json};

use crate::protocol::as_json;

/// A list of boards. Each cell names its piece by an index into one list of pieces.
pub struct Frames<'a> {
    game: &'a dyn AnyGame,
    indices: HashMap<Look, usize>,
    frames: Vec<Value>,
}

impl<'a> Frames<'a> {
    pub fn new(game: &'a dyn AnyGame) -> Self {
        Self { game, indices: HashMap::new(), frames: Vec::new() }
    }

    /// Adds a board to which no move led.
    pub fn push(&mut self, board: &AnyBoard, looks: Vec<Look>) {
        self.add(board, "", Vec::new(), looks);
    }

    /// Makes a legal move, or several steps whose names are run together, and adds the board after that.
    pub fn play(&mut self, board: &mut AnyBoard, name: &str) -> Option<()> {
        let (game, mut shifts) = (self.game, Vec::new());
        for step in name.split_inclusive(|_| game.steps().is_some()) {
            let before = board.clone();
            shifts = game.shifts(&before, game.play_named(board, step)?);
        }
        self.add(board, name, shifts, game.looks(board));
        Some(())
    }

    fn add(&mut self, board: &AnyBoard, last: &str, shifts: Vec<(usize, usize)>, looks: Vec<Look>) {
        let Self { game, indices, frames } = self;
        let index = |look| {
            let next = indices.len();
            *indices.entry(look).or_insert(next)
        };
        frames.push(json!({
            "board": game.write(board),
            "isGoal": game.is_goal(board),
            "turn": game.whose_turn(board).as_ref().map(as_json),
            "cells": looks.into_iter().map(index).collect::<Vec<_>>(),
            "move": last,
            "shifts": shifts,
        }));
    }

    /// Any board of the puzzle tells how its pieces are drawn.
    pub fn finish(self, board: &AnyBoard) -> Value {
        let (storyboard, mut pieces) = (Storyboard::new(self.game, board, &[]), vec![Value::Null; self.indices.len()]);
        for (look, index) in self.indices {
            let markup = storyboard.as_ref().and_then(|storyboard| sprite(storyboard, &look));
            let is_main = matches!(look, Look::Player | Look::Part { colour: 0, .. });
            pieces[index] = json!({ "markup": markup, "isMain": is_main, "name": as_json(&name_of(look)) });
        }
        json!({ "pieces": pieces, "frames": self.frames })
    }
}

fn name_of(look: Look) -> Message {
    match look {
        Look::WhiteKnight | Look::WhiteCounter => message!(white_piece, "white"),
        Look::BlackKnight | Look::BlackCounter => message!(black_piece, "black"),
        Look::Block(label, _) | Look::Part { label, .. } => label.into(),
        Look::Player => message!(player, "player"),
        Look::Crate => message!(pushed_box, "box"),
        Look::Wall => message!(wall, "wall"),
        _ => message!(empty_cell, "empty"),
    }
}
