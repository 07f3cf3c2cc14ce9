//! A byte that chooses a puzzle or a problem, and then a file of boards, which is also tried as a goal.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    idastar_fuzz::split(input).inspect(|(subject, text)| subject.read_boards(text));
});
