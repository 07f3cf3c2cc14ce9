use idastar::{Outcome, Report, Solver};
use idastar_kit::answer::{moves_of, solution_summary, summary};
use idastar_kit::picture::{Storyboard, animation, key, still, strip};
use idastar_kit::{Game, default_solver};

use crate::args::Show;
use crate::failure::{Exit, Failure, Result, warn};
use crate::input::Input;
use crate::picture_file::PictureFile;
use crate::resources::BeamMemory;
use crate::terminal::screen_width;
use crate::{batch, interrupt};

const QUESTION: &str = "Reach the goal in the fewest moves";

pub fn run<G: Game>(game: &G, args: &Show, memory: usize) -> Result<Exit> {
    if game.as_draw().is_none() {
        return Err(Failure::Bad("this puzzle has no pictures; solve prints its moves".into()));
    }
    let input = Input::open(game, &args.boards)?;
    match args.svg.as_deref().map(|path| PictureFile::new(path, &args.boards)).transpose()? {
        Some(file) if args.question => {
            let board = input.first()?;
            game.why_unsolvable(&board).inspect(|reason| warn(format_args!("the board is unsolvable: {reason}")));
            file.write(&still(&question(game, &board), QUESTION)).map(|()| Exit::Answered)
        }
        Some(file) => solution_as_svg(game, &input.first()?, args, &file, memory),
        None => as_text(game, input, args, memory),
    }
}

fn question<'a, G: Game>(game: &'a G, board: &G::State) -> Storyboard<'a> {
    Storyboard::question(game, board).expect("the puzzle has pictures")
}

fn solution<'a, G: Game>(game: &'a G, board: &G::State, report: &Report<G::Move>) -> Storyboard<'a> {
    Storyboard::new(game, board, moves_of(report).unwrap_or_default()).expect("the puzzle has pictures")
}

fn as_text<G: Game>(game: &G, input: Input<'_, G::State>, args: &Show, memory: usize) -> Result<Exit> {
    let (beams, width) = (BeamMemory::out_of(memory), screen_width());
    let solver = default_solver(game, memory - beams.total);
    batch::run(input, &args.boards.time, anstream::stdout().lock(), |case, search, sink| {
        let (title, storyboard) = if args.question {
            if let Some(reason) = game.why_unsolvable(&case.board) {
                sink.warn(format!("board {} is unsolvable: {reason}", case.number));
            }
            (QUESTION.to_lowercase(), question(game, &case.board))
        } else {
            let report = solver.solve(&case.board, &beams.give(search));
            sink.note_outcome(&report.outcome);
            (summary(game, &case.board, &report), solution(game, &case.board, &report))
        };
        let (gap, key) = if case.number > 1 { ("\n", String::new()) } else { ("", key(&storyboard, width)) };
        sink.text.extend(format!("{gap}Board {}: {title}\n{}{key}", case.number, strip(&storyboard, width)).bytes());
    })
}

fn solution_as_svg<G: Game>(
    game: &G,
    board: &G::State,
    args: &Show,
    file: &PictureFile<'_>,
    memory: usize,
) -> Result<Exit> {
    let beams = BeamMemory::out_of(memory);
    let solver = default_solver(game, memory - beams.total);
    // Ctrl-C stops the search, and the best solution so far is still drawn.
    interrupt::deferred(|| {
        let report = solver.solve(board, &beams.give(args.boards.time.search().parallel(true)));
        let summary = summary(game, board, &report);
        let (title, exit) = match (&report.outcome, &report.best) {
            (Outcome::Stopped { .. }, None) => return interrupt::check().and(Err(Failure::Stopped(summary))),
            (Outcome::Stopped { lower_bound, .. }, Some(best)) => (
                format!("{} (at least {lower_bound} needed)", solution_summary(game, board, best.moves())),
                Exit::Stopped,
            ),
            _ => (summary.clone(), Exit::Answered),
        };
        if !matches!(report.outcome, Outcome::Solved(_)) {
            warn(summary);
        }
        let draw = if args.steps { still } else { animation };
        file.write(&draw(&solution(game, board, &report), &title)).map(|()| exit)
    })
}
