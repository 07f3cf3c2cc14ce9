//! A definition, in TOML or as a ksolve file. The files of `fixtures/puzzles` are good seeds.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    match idastar_catalogue::registry().define(text) {
        Ok(puzzle) => idastar_fuzz::Subject::Puzzle(puzzle).read_boards(""),
        Err(error) => assert!(error.to_string().starts_with(&error.line().to_string())),
    }
});
