//! The files of a test package, as each judge wants them.

use std::time::Duration;

use clap::ValueEnum;
use idastar_kit::Problem;

/// A judge whose packages can be written.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Layout {
    Hydro,
    Kattis,
}

/// Each file's path in the package and its text, from pairs of an input and an answer. The first pair is the sample.
pub fn package_files(
    layout: Option<Layout>,
    problem: &Problem,
    (name, time_limit): (&str, Duration),
    pairs: Vec<[String; 2]>,
) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for (index, [input, answer]) in pairs.into_iter().enumerate() {
        let (stem, ending) = match layout {
            Some(Layout::Kattis) if index == 0 => ("data/sample/1".into(), "ans"),
            // Kattis runs the tests in the order of their names.
            Some(Layout::Kattis) => (format!("data/secret/{index:02}"), "ans"),
            _ => ((index + 1).to_string(), "out"),
        };
        files.extend([(format!("{stem}.in"), input), (format!("{stem}.{ending}"), answer)]);
    }
    // The judges' own comparisons differ from `check` over empty lines, or take answers that share a line.
    let (own, compares) = problem.checker.as_deref().map_or((include_str!("same_lines.cpp"), true), |own| (own, false));
    let checker = format!("{own}\nconst bool COMPARES_WITH_ANSWER = {compares};\n{}", include_str!("verdict.cpp"));
    match layout {
        None => {}
        Some(Layout::Hydro) => {
            let time = time_limit.as_millis();
            let time = if time.is_multiple_of(1000) { format!("{}s", time / 1000) } else { format!("{time}ms") };
            let settings =
                format!("type: default\ntime: {time}\nmemory: 256m\nchecker_type: testlib\nchecker: checker.cpp\n");
            files.push(("config.yaml".into(), settings));
            files.push(("checker.cpp".into(), checker + include_str!("testlib_main.cpp")));
        }
        Some(Layout::Kattis) => {
            // A JSON string is one in YAML too.
            let name = serde_json::Value::from(name);
            files.push(("problem.yaml".into(), format!("name: {name}\nlimits:\n  memory: 256\nvalidation: custom\n")));
            // This is for DOMjudge. Kattis works out a limit from the package's own solutions.
            files.push((".timelimit".into(), format!("{}\n", time_limit.as_secs_f64())));
            files.push(("output_validators/checker/checker.cpp".into(), checker + include_str!("kattis_main.cpp")));
        }
    }
    files
}
