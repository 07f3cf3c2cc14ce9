//! Tables that are built in the background.

use std::ops::ControlFlow::{self, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, mpsc};

use idastar::table::{Build, Deferred, Table, TableBudget};
use idastar::{Blind, Cancel, Outcome, Run, Search, Solver, Stop};

include!("../support/dial.rs");

struct Escalating<B> {
    table: Deferred<Table<Dial>>,
    budget: TableBudget,
    /// Runs before the real build, which it cancels by returning `None`.
    prelude: B,
}

fn escalating<B: Fn(&Build) -> Option<()>>(price: u64, memory: usize, prelude: B) -> Escalating<B> {
    Escalating { table: Deferred::new(price).bytes(2000), budget: TableBudget::new(memory), prelude }
}

impl<B: Fn(&Build) -> Option<()> + Clone + Send + 'static> Solver for Escalating<B> {
    type State = usize;
    type Move = usize;

    fn drive(&self, start: &usize, run: &mut Run<'_, usize>) -> ControlFlow<()> {
        let without =
            |run: &mut Run<'_, usize>, nodes| run.attempt_with_transpositions(&Dial, &Blind, start, nodes, 1 << 20);
        let builder = || {
            let prelude = self.prelude.clone();
            move |build: &Build| prelude(build).and_then(|()| Table::build_in_steps(Dial, 1 << 20, build)?.ok())
        };
        match self.table.escalate(run, &self.budget, without, builder)? {
            Some(table) => run.attempt(&Dial, table, start, u64::MAX),
            None => without(run, u64::MAX),
        }
    }
}

#[test]
fn a_table_that_does_not_fit_is_not_built() {
    for (memory, is_built) in [(1999, false), (2000, true)] {
        let solver = escalating(1, memory, |_| Some(()));
        assert_eq!((solver.cost(&123, &Search::new()), solver.table.get().is_some()), (Outcome::Solved(94), is_built));
    }
}

#[test]
fn counting_and_listing_move_on_to_the_table_and_repeat_nothing() {
    // Twelve turns of 10 and six of 1, in any order. The first solution is found long before the table pays.
    let (start, ways) = (874, 18_564);
    let solver = escalating(30_000, 1 << 20, |_| Some(()));
    assert_eq!(solver.count(&start, &Search::new().subtotals(0)).solutions, ways);
    assert!(solver.table.get().is_some());

    let (solver, mut listed) = (escalating(30_000, 1 << 20, |_| Some(())), Vec::new());
    solver.solve_all(&start, &Search::new(), |turns| {
        listed.push(turns.to_vec());
        Continue(())
    });
    assert!(solver.table.get().is_some() && listed.len() as u128 == ways && listed.is_sorted_by(|a, b| a < b));
}

#[test]
fn a_build_ends_with_the_search_that_is_cancelled_and_starts_again_for_the_next() {
    static TOKEN: Cancel = Cancel::new();
    let (builds, (ended, has_ended)) = (Arc::new(AtomicUsize::new(0)), mpsc::channel());
    let solver = escalating(1, 1 << 20, move |build| {
        if builds.fetch_add(1, SeqCst) > 0 {
            return Some(());
        }
        TOKEN.cancel();
        while build.step(std::thread::yield_now).is_some() {}
        ended.send(()).ok().and(None)
    });
    let outcome = solver.cost(&123, &Search::new().cancel(&TOKEN));
    assert!(matches!(outcome, Outcome::Stopped { reason: Stop::Cancelled, .. }));
    has_ended.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
    assert_eq!(solver.cost(&123, &Search::new()), Outcome::Solved(94));
    assert!(solver.table.get().is_some());
}

#[cfg(feature = "parallel")]
#[test]
fn builds_that_share_a_budget_share_the_threads() {
    use rayon::prelude::*;

    static WORKING: AtomicUsize = AtomicUsize::new(0);
    static MOST: AtomicUsize = AtomicUsize::new(0);
    struct Two(TableBudget, [Deferred<()>; 2]);

    impl Solver for Two {
        type State = usize;
        type Move = usize;

        fn drive(&self, which: &usize, run: &mut Run<'_, usize>) -> ControlFlow<()> {
            let work = || {
                MOST.fetch_max(WORKING.fetch_add(1, SeqCst) + 1, SeqCst);
                std::thread::sleep(std::time::Duration::from_millis(1));
                WORKING.fetch_sub(1, SeqCst);
            };
            let builder = || move |build: &Build| (0..100).into_par_iter().try_for_each(|_| build.step(work));
            self.1[*which].obtain(run, &self.0, |_, _| Continue(()), builder)?;
            run.unsolvable()
        }
    }

    let solver = Two(TableBudget::new(0), [Deferred::new(1), Deferred::new(1)]);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    pool.broadcast(|thread| solver.solve(&thread.index(), &Search::new()));
    assert!(solver.1.iter().all(|table| table.get().is_some()) && (1..=2).contains(&MOST.load(SeqCst)));
}

#[test]
fn a_suggestion_obeys_the_limit_on_cost() {
    struct Suggesting;

    impl Solver for Suggesting {
        type State = usize;
        type Move = usize;

        fn drive(&self, start: &usize, run: &mut Run<'_, usize>) -> ControlFlow<()> {
            run.suggest(&Dial, start, vec![1; 30]);
            run.stop(Stop::Nodes)
        }
    }

    let best = |limit| Suggesting.solve(&980, &Search::new().max_cost(limit)).best.map(|best| best.cost());
    assert_eq!([best(20), best(19)], [Some(20), None]);
}
