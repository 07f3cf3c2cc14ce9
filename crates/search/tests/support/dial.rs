// The puzzle of the examples in the docs.

/// A dial with 1000 marks that turns forward by 1 or by 10. The goal is 0.
#[derive(Clone, Copy)]
pub struct Dial;

impl idastar::Puzzle for Dial {
    type State = usize;
    type Move = usize;

    fn moves(&self, _: &usize) -> impl Iterator<Item = usize> {
        [1, 10].into_iter()
    }
    fn apply(&self, mark: &mut usize, turn: &usize) {
        *mark = (*mark + turn) % 1000;
    }
    fn undo(&self, mark: &mut usize, turn: &usize) {
        *mark = (*mark + 1000 - turn) % 1000;
    }
    fn is_goal(&self, mark: &usize) -> bool {
        *mark == 0
    }
}

impl idastar::table::Space for Dial {
    type State = usize;

    fn size(&self) -> u128 {
        1000
    }
    fn rank(&self, mark: &usize) -> usize {
        *mark
    }
    fn unrank(&self, rank: usize) -> usize {
        rank
    }
    fn goals(&self, mut visit: impl FnMut(usize)) {
        visit(0);
    }
    fn predecessors(&self, mark: &usize, visit: impl FnMut(usize)) {
        [1, 10].map(|turn| (mark + 1000 - turn) % 1000).into_iter().for_each(visit);
    }
}
