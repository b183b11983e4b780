//! The folders that the system gives for a user's settings, data and pictures.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use directories::{ProjectDirs, UserDirs};

pub(crate) fn config_folder() -> Result<PathBuf> {
    Ok(folders()?.config_dir().to_owned())
}

pub(crate) fn data_folder() -> Result<PathBuf> {
    Ok(folders()?.data_dir().to_owned())
}

pub(crate) fn pictures_folder() -> Result<PathBuf> {
    let user = UserDirs::new().context("there is no home folder")?;
    Ok(user
        .picture_dir()
        .map_or_else(|| user.home_dir().join("Pictures"), Path::to_owned)
        .join("Safari Ride"))
}

fn folders() -> Result<ProjectDirs> {
    ProjectDirs::from("", "", "safari-ride").context("there is no home folder")
}
