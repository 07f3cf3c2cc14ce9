//! Boards as the page draws them.

use idastar_kit::picture::{Storyboard, sprite};
use idastar_kit::{Game, Look};
use serde_json::{Value, json};

/// A list of boards. Each cell names its piece by an index into one list of sprites.
pub struct Frames<'a, G: Game> {
    game: &'a G,
    looks: Vec<Look>,
    frames: Vec<Value>,
}

impl<'a, G: Game> Frames<'a, G> {
    pub fn new(game: &'a G) -> Self {
        Self { game, looks: Vec::new(), frames: Vec::new() }
    }

    /// Adds a board, with the move that led to it.
    pub fn push(&mut self, board: &G::State, last: Option<&G::Move>) {
        self.push_with_looks(board, last, self.game.as_draw().map_or(Vec::new(), |draw| draw.looks(board)));
    }

    pub fn push_with_looks(&mut self, board: &G::State, last: Option<&G::Move>, looks: Vec<Look>) {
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
            "move": last.map(|mv| game.move_name(mv)),
            "shifts": game.as_draw().zip(last).map_or(Vec::new(), |(draw, mv)| draw.shifts(mv)),
        }));
    }

    /// Any board of the puzzle tells how its pieces are drawn.
    pub fn finish(self, board: &G::State) -> Value {
        let storyboard = Storyboard::new(self.game, board, &[]);
        let sprites: Vec<_> = self.looks.iter().map(|look| sprite(storyboard.as_ref()?, look)).collect();
        json!({ "sprites": sprites, "frames": self.frames })
    }
}
