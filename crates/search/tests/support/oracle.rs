// A plain breadth-first search over named moves, which the puzzles' tests compare their solvers with.

/// The first shortest solution with the number of shortest ones, and how many states the start reaches.
fn plain_search<S: Clone + Eq + std::hash::Hash>(
    start: S,
    moves: impl Fn(&S) -> Vec<(String, S)>,
    is_goal: impl Fn(&S) -> bool,
) -> (Option<(Vec<String>, u128)>, usize) {
    let mut seen = std::collections::HashMap::from([(start.clone(), 0)]);
    let (mut states, mut next) = (vec![(start, Vec::new(), 1u128)], 0);
    while let Some((state, path, ways)) = states.get(next).cloned() {
        for (name, child) in moves(&state) {
            let index = *seen.entry(child.clone()).or_insert(states.len());
            if index == states.len() {
                states.push((child, [&path[..], &[name]].concat(), 0));
            }
            if states[index].1.len() == path.len() + 1 {
                states[index].2 += ways;
            }
        }
        next += 1;
    }
    let goals = || states.iter().filter(|(state, ..)| is_goal(state));
    let ways = |length| goals().filter(|(_, path, _)| path.len() == length).map(|(.., ways)| ways).sum();
    (goals().next().map(|(_, path, _)| (path.clone(), ways(path.len()))), states.len())
}
