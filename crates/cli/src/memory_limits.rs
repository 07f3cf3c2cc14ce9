//! The limits on memory that the system sets, in bytes.

/// The machine's memory, and what control groups, `ulimit -v` and `ulimit -d` allow.
#[cfg(target_os = "linux")]
pub fn all() -> impl Iterator<Item = u64> {
    use rustix::process::{Resource, getrlimit};

    let machine = rustix::system::sysinfo();
    let installed = u128::from(machine.totalram) * u128::from(machine.mem_unit);
    let process = [Resource::As, Resource::Data].map(|limit| getrlimit(limit).current);
    let membership = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    process.into_iter().chain([installed.try_into().ok(), of_groups("/sys/fs/cgroup".as_ref(), &membership)]).flatten()
}

/// The least limit of the process's control group and of those above it. `sysinfo` gives none where the process's own
/// group has no memory controller, which is usual under systemd.
#[cfg(target_os = "linux")]
fn of_groups(mount: &std::path::Path, membership: &str) -> Option<u64> {
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => (mount.to_owned(), "memory.max"),
            "memory" => (mount.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let read = |group| std::fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
        std::path::Path::new(group).ancestors().filter_map(read).min()
    };
    membership.lines().filter_map(limit_of).min()
}

/// The machine's memory, if it is known.
#[cfg(not(target_os = "linux"))]
pub fn all() -> impl Iterator<Item = u64> {
    use sysinfo::{MemoryRefreshKind, RefreshKind, System};

    let machine =
        System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()));
    machine.into_iter().map(|machine| machine.total_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_a_parent_group_counts() {
    let mount = tempfile::tempdir().unwrap();
    let files = [
        ("a/memory.max", "500\n"),
        ("a/b/memory.max", "max\n"),
        ("a/b/c/cgroup.procs", "1\n"),
        ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
        ("memory/x/memory.limit_in_bytes", "300\n"),
        ("memory/x/y/memory.limit_in_bytes", "400\n"),
    ];
    for (path, text) in files.map(|(name, text)| (mount.path().join(name), text)) {
        std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(&path, text)).unwrap();
    }
    let limits =
        ["0::/a/b/c\n", "5:cpu:/a\n4:memory:/x/y\n0::/\n", "0::/\n"].map(|groups| of_groups(mount.path(), groups));
    assert_eq!(limits, [Some(500), Some(300), None]);
}
