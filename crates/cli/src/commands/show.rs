use idastar::Outcome;
use idastar_kit::answer::{solution_summary, summary};
use idastar_kit::picture::{Storyboard, animation, key, still, strip};
use idastar_kit::{Answer, AnyBoard, AnyGame};

use crate::args::Show;
use crate::failure::{Exit, Failure, Result, warn};
use crate::input::Input;
use crate::picture_file::PictureFile;
use crate::resources::BeamMemory;
use crate::terminal::screen_width;
use crate::{batch, interrupt};

pub fn run(game: &dyn AnyGame, args: &Show, memory: usize) -> Result<Exit> {
    if !game.has_pictures() {
        return Err(no_pictures());
    }
    let input = Input::of(game, &args.boards)?;
    match args.svg.as_deref().map(|path| PictureFile::svg(path, &args.boards)).transpose()? {
        Some(file) if args.question => {
            let board = input.first()?;
            game.why_unsolvable(&board).inspect(|reason| warn(format_args!("the board is unsolvable: {reason}")));
            file.write(&still(&question(game, &board), &task(game))).map(|()| Exit::Answered)
        }
        Some(file) => solution_as_svg(game, &input.first()?, args, &file, memory),
        None => as_text(game, input, args, memory),
    }
}

pub fn no_pictures() -> Failure {
    Failure::Bad("this puzzle has no pictures; solve prints its moves".into())
}

fn task(game: &dyn AnyGame) -> String {
    format!("Reach the goal in the fewest {}", game.unit().1)
}

fn question<'a>(game: &'a dyn AnyGame, board: &'a AnyBoard) -> Storyboard<'a> {
    Storyboard::question(game, board).expect("the puzzle has pictures")
}

fn solution<'a>(game: &'a dyn AnyGame, board: &'a AnyBoard, answer: &Answer<'_>) -> Storyboard<'a> {
    Storyboard::new(game, board, answer.report.moves().unwrap_or_default()).expect("the puzzle has pictures")
}

fn headline(game: &dyn AnyGame, board: &AnyBoard, answer: &Answer<'_>) -> String {
    let ending = answer.report.moves().and_then(|moves| game.ending(board, moves));
    summary(game, board, answer) + &ending.unwrap_or_default().side_in_words()
}

fn as_text(game: &dyn AnyGame, input: Input<'_>, args: &Show, memory: usize) -> Result<Exit> {
    let (beams, width) = (BeamMemory::out_of(memory), screen_width());
    let solver = game.default_solver(memory - beams.total);
    batch::run(input, &args.boards.time, &mut anstream::stdout().lock(), &|case, search, sink| {
        let (title, storyboard) = if args.question {
            if let Some(reason) = game.why_unsolvable(&case.board) {
                sink.warn(format!("board {} is unsolvable: {reason}", case.number));
            }
            (task(game).to_lowercase(), question(game, &case.board))
        } else {
            let answer = solver.solve(&case.board, &beams.give(search));
            sink.note_outcome(&answer.report.outcome);
            (headline(game, &case.board, &answer), solution(game, &case.board, &answer))
        };
        let (gap, key) = if case.number > 1 { ("\n", String::new()) } else { ("", key(&storyboard, width)) };
        sink.text.extend(format!("{gap}Board {}: {title}\n{}{key}", case.number, strip(&storyboard, width)).bytes());
    })
}

fn solution_as_svg(
    game: &dyn AnyGame,
    board: &AnyBoard,
    args: &Show,
    file: &PictureFile<'_>,
    memory: usize,
) -> Result<Exit> {
    let beams = BeamMemory::out_of(memory);
    let solver = game.default_solver(memory - beams.total);
    // Ctrl-C stops the search, and the best solution so far is still drawn.
    interrupt::deferred(|| {
        let answer = solver.solve(board, &beams.give(args.boards.time.search().parallel(true)));
        let summary = headline(game, board, &answer);
        let (title, exit) = match (&answer.report.outcome, &answer.report.best) {
            (Outcome::Stopped { .. }, None) => return interrupt::check().and(Err(Failure::Stopped(summary))),
            (Outcome::Stopped { lower_bound, .. }, Some(best)) => (
                format!("{} (at least {lower_bound} needed)", solution_summary(game, best.moves(), answer.detail)),
                Exit::Stopped,
            ),
            _ => (summary.clone(), Exit::Answered),
        };
        if !matches!(answer.report.outcome, Outcome::Solved(_)) {
            warn(summary);
        }
        let draw = if args.steps { still } else { animation };
        file.write(&draw(&solution(game, board, &answer), &title)).map(|()| exit)
    })
}
