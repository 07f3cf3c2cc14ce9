//! The files of a test package, as each judge wants them.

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
    name: &str,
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
    let checker = |path: &str, main: &str| problem.checker.clone().map(|checker| (path.into(), checker + main));
    let if_checked = |lines| problem.checker.as_ref().map_or("", |_| lines);
    match layout {
        None => {}
        Some(Layout::Hydro) => {
            let checked = if_checked("checker_type: testlib\nchecker: checker.cpp\n");
            files.push(("config.yaml".into(), format!("type: default\ntime: 1s\nmemory: 256m\n{checked}")));
            files.extend(checker("checker.cpp", include_str!("testlib_main.cpp")));
        }
        Some(Layout::Kattis) => {
            // A JSON string is one in YAML too. Unless told, Kattis's own validator ignores letter case.
            let (name, flags) = (serde_json::Value::from(name), "validator_flags: case_sensitive\n");
            let checked = if problem.checker.is_some() { "validation: custom\n" } else { flags };
            files.push(("problem.yaml".into(), format!("name: {name}\nlimits:\n  memory: 256\n{checked}")));
            files.extend(checker("output_validators/checker/checker.cpp", include_str!("kattis_main.cpp")));
        }
    }
    files
}
