//! A definition. The files of `fixtures/puzzles` are good seeds.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    match idastar_catalogue::registry::<idastar_fuzz::Fuzzer>().define(text) {
        Ok(puzzle) => puzzle.read_boards(""),
        Err(error) => assert!(error.to_string().starts_with(&error.line().to_string())),
    }
});
