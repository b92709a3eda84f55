//! Where Cargo gets Telson's crates from.

use std::path::PathBuf;

use cargo_metadata::Dependency;
use toml::Table;

/// Where they are.
#[derive(Debug, PartialEq)]
pub enum Origin {
    /// In this folder.
    Checkout(PathBuf),
    /// The keys of a dependency, which are the same for each of the crates.
    Remote(Table),
}

impl Origin {
    /// That of a game's dependency on `telson`.
    pub(super) fn of(dependency: &Dependency) -> Self {
        let git = || Self::of_git(&dependency.source.as_ref()?.repr);
        let checkout = dependency.path.clone().map(|path| Self::Checkout(path.into()));
        checkout.or_else(git).unwrap_or_else(|| Self::of_registry(&dependency.req.to_string()))
    }

    /// Reads `git+URL?KEY=VALUE#COMMIT`. A commit overrides the rest.
    pub fn of_git(source: &str) -> Option<Self> {
        let source = source.strip_prefix("git+")?;
        let (source, commit) = source.split_once('#').map_or((source, None), |(source, commit)| (source, Some(commit)));
        let (url, query) = source.split_once('?').unwrap_or((source, ""));
        let reference = commit
            .map(|commit| ("rev".into(), commit.into()))
            .or(form_urlencoded::parse(query.as_bytes()).into_owned().next());
        let keys = [("git".to_owned(), url.to_owned())].into_iter().chain(reference);
        Some(Self::Remote(keys.map(|(key, value)| (key, value.into())).collect()))
    }

    /// The packages of a version.
    pub fn of_registry(version: &str) -> Self {
        Self::Remote(Table::from_iter([("version".into(), version.into())]))
    }

    /// The keys of a dependency on the crate that a checkout has in `folder`.
    pub fn dependency(&self, folder: &str) -> Table {
        match self {
            Self::Checkout(root) => {
                let path: PathBuf = root.join(folder).components().collect();
                Table::from_iter([("path".into(), path.to_string_lossy().as_ref().into())])
            }
            Self::Remote(keys) => keys.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use toml::Value;

    use super::*;

    #[test]
    fn a_git_source_keeps_its_branch_unless_it_names_a_commit() {
        let keys = |source| Value::from(Origin::of_git(source).unwrap().dependency("hal/host")).to_string();
        assert_eq!(keys("git+file:///a%20b"), r#"{ git = "file:///a%20b" }"#);
        assert_eq!(keys("git+file:///t?branch=new%2Fart"), r#"{ branch = "new/art", git = "file:///t" }"#);
        assert_eq!(keys("git+file:///t?tag=v1#0123abc"), r#"{ git = "file:///t", rev = "0123abc" }"#);
        assert_eq!(Origin::of_git("path+file:///t"), None);
    }
}
