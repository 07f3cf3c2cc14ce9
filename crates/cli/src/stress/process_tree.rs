//! What this process's descendants use while they run. Only Linux tells that.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::launcher::Usage;

/// The unit of the times in `/proc`, on all common processors.
const TICK: Duration = Duration::from_millis(10);

pub fn is_visible() -> bool {
    Path::new("/proc/thread-self/children").exists()
}

/// Their processor time so far and their memory now, both in sum.
pub fn usage() -> Usage {
    let (mut processes, mut next) = (children_of("self"), 0);
    while let Some(process) = processes.get(next) {
        processes.extend(children_of(process));
        next += 1;
    }
    // Pages that several share must count once, which is slower to find out.
    let (file, field) = if processes.len() > 1 { ("smaps_rollup", "\nPss:") } else { ("status", "VmHWM:") };
    let read = |process: &str, file: &str| fs::read_to_string(format!("/proc/{process}/{file}")).ok();
    let kibibytes =
        |process: &String| read(process, file)?.split_once(field)?.1.split_whitespace().next()?.parse::<u64>().ok();
    // After the name come eleven other fields, and then its own times and those of the children that it has waited for.
    let ticks = |process: &String| {
        Some(
            read(process, "stat")?
                .rsplit_once(')')?
                .1
                .split_whitespace()
                .skip(11)
                .take(4)
                .flat_map(str::parse::<u32>)
                .sum::<u32>(),
        )
    };
    Usage {
        time: TICK * processes.iter().filter_map(ticks).sum(),
        memory: processes.iter().filter_map(kibibytes).sum::<u64>() << 10,
    }
}

fn children_of(process: &str) -> Vec<String> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children")));
    String::from_iter(lists).split_whitespace().map(String::from).collect()
}
