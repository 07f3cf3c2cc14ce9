//! Where large tables are kept between runs.

use std::path::PathBuf;
use std::sync::OnceLock;

use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;
use idastar::Cache;

/// Unset where nothing may be cached.
pub static CACHE: OnceLock<Cache> = OnceLock::new();

/// The cache in `IDASTAR_CACHE`, or in the platform's folder for caches. This touches no file yet.
pub fn usual_cache() -> Option<Cache> {
    let named = std::env::var_os("IDASTAR_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(choose_native_strategy().ok()?.cache_dir().join("idastar"))).map(Cache::new)
}

pub fn choose_folder() {
    if let Some(cache) = usual_cache() {
        CACHE.get_or_init(|| cache);
    }
}
