//! Boards as the page draws them.

use idastar_kit::picture::{Storyboard, sprite};
use idastar_kit::{AnyBoard, AnyGame, Look};
use serde_json::{Value, json};

/// A list of boards. Each cell names its piece by an index into one list of sprites.
pub struct Frames<'a> {
    game: &'a dyn AnyGame,
    looks: Vec<Look>,
    frames: Vec<Value>,
}

impl<'a> Frames<'a> {
    pub fn new(game: &'a dyn AnyGame) -> Self {
        Self { game, looks: Vec::new(), frames: Vec::new() }
    }

    /// Adds a board to which no move led.
    pub fn push(&mut self, board: &AnyBoard, looks: Vec<Look>) {
        self.add(board, None, Vec::new(), looks);
    }

    /// Makes a legal move, and adds the board after it.
    pub fn play(&mut self, board: &mut AnyBoard, name: &str) -> Option<()> {
        let (game, before) = (self.game, board.clone());
        let shifts = game.shifts(&before, game.play_named(board, name)?);
        self.add(board, Some(name), shifts, game.looks(board));
        Some(())
    }

    fn add(&mut self, board: &AnyBoard, last: Option<&str>, shifts: Vec<(usize, usize)>, looks: Vec<Look>) {
        let Self { game, looks: known, frames } = self;
        let index = |look| {
            known.iter().position(|known| *known == look).unwrap_or_else(|| {
                known.push(look);
                known.len() - 1
            })
        };
        frames.push(json!({
            "board": game.write(board),
            "isGoal": game.is_goal(board),
            "cells": looks.into_iter().map(index).collect::<Vec<_>>(),
            "move": last,
            "shifts": shifts,
        }));
    }

    /// Any board of the puzzle tells how its pieces are drawn.
    pub fn finish(self, board: &AnyBoard) -> Value {
        let storyboard = Storyboard::new(self.game, board, &[]);
        let sprites: Vec<_> = self.looks.iter().map(|look| sprite(storyboard.as_ref()?, look)).collect();
        json!({ "sprites": sprites, "frames": self.frames })
    }
}
