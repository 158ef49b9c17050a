//! What the machine has, and what this process has used of it.

use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

/// The memory that this process can count on: the least of the machine's, its container's and its own limits.
pub fn memory() -> Option<u64> {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()));
    let container = system.cgroup_limits().map(|limits| limits.total_memory);
    [system.total_memory()]
        .into_iter()
        .chain(container)
        .chain(control_groups())
        .chain(own_limits())
        .filter(|&bytes| bytes > 0)
        .min()
}

/// The cores that this process may use, but no more than its share of the machine's among so many processes.
pub fn cores(sharers: usize) -> usize {
    let own = std::thread::available_parallelism().map_or(1, usize::from);
    if sharers <= 1 {
        return own;
    }
    let all = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing())).cpus().len();
    (all / sharers).clamp(1, own)
}

/// The limits of this process's control group and of those above it, as a batch scheduler sets them.
fn control_groups() -> Vec<u64> {
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = groups.lines().filter_map(|line| match line.splitn(3, ':').collect::<Vec<_>>()[..] {
        [_, "", path] => Some((format!("/sys/fs/cgroup{path}"), "memory.max")),
        [_, "memory", path] => Some((format!("/sys/fs/cgroup/memory{path}"), "memory.limit_in_bytes")),
        _ => None,
    });
    let files = limits.flat_map(|(group, file)| {
        std::path::Path::new(&group).ancestors().map(|dir| dir.join(file)).collect::<Vec<_>>()
    });
    files.filter_map(|file| std::fs::read_to_string(file).ok()?.trim().parse().ok()).collect()
}

#[cfg(unix)]
fn own_limits() -> Vec<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current).collect()
}

#[cfg(not(unix))]
fn own_limits() -> Vec<u64> {
    Vec::new()
}

/// The most bytes that this process has had resident, where the system tells.
pub fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    kibibytes.parse::<u64>().ok().map(|kibibytes| kibibytes << 10)
}
