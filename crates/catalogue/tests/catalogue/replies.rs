//! Solutions as people and models write them in a chat.

fn check(puzzle: &str, board: &str, reply: &str) -> Result<String, String> {
    let game = idastar_catalogue::registry().open(puzzle).unwrap();
    let board = game.notation().read_all(board).unwrap().remove(0);
    game.check_solution(&board, reply).map(|moves| moves.join(" ")).map_err(|flaw| flaw.to_string())
}

#[test]
fn what_is_put_round_the_moves_does_no_harm() {
    let replies = [
        "L D R R.",
        "left, down, right, and then right",
        "['L', 'D', 'R', 'R']",
        "**LDRR**",
        "`L D R R`",
        "```text\nL D R R\n```",
        "1. Left\n2. Down\n3. Right\n4. Right",
        "- left\n- down\n- right\n- right",
        "L -> D -> R -> R",
        "L → D → R → R",
        "L;D;R;R",
        "L D // the first two\nR R",
        "←↓→→",
        "**Final answer:** L D R R",
    ];
    for reply in replies {
        assert_eq!(check("eight", "1 2 3 5 0 6 4 7 8", reply).as_deref(), Ok("L D R R"), "{reply}");
        assert_eq!(check("sokoban", "6#|#-@--#|#-$-.#|6#", reply).as_deref(), Ok("l d R R"), "{reply}");
    }
    assert_eq!(check("cube", "R U'", r#"['U', "R'"]"#).as_deref(), Ok("U R'"));
    assert_eq!(check("sokoban", "6#|#@-$.#|6#", "Right, right.").as_deref(), Ok("r R"));
}

#[test]
fn a_wrong_move_among_them_is_still_the_one_that_is_named() {
    let flaw = check("eight", "1 2 3 5 0 6 4 7 8", "**Answer:** left, then left").unwrap_err();
    assert_eq!(flaw, r#"move 2, "left", is illegal: the blank is at the left edge"#);
    assert!(check("eight", "1 2 3 4 5 6 7 8 0", "I give up.").is_err());
}
