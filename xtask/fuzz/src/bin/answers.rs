//! A byte that chooses a puzzle or a problem, and then moves to verify or an output to check.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    idastar_fuzz::split(input).inspect(|(subject, text)| subject.read_answer(text));
});
